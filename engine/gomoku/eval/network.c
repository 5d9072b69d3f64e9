#include "engine/gomoku/eval/network.h"

#include <string.h>

#include "engine/gomoku/eval/evaluation.h"

// Each quantity stands for a real number times two to this power.
enum {
    FEATURE_BITS = 5,
    INPUT_BITS = 8, // so the hidden layer sees pooled features divided by 8
    WEIGHT_BITS = 12,
    HIDDEN_BITS = 8,
    QUERY_BITS = 6,
    MOVE_SCORE_BITS = 6,
};

_Static_assert(MOVE_SCORE_PER_LOGIT == 1 << MOVE_SCORE_BITS, "move scores are found by shifting");

#ifdef _WIN32
#define ENTER_CONSTANTS ".section .rdata,\"dr\"\n"
#define LEAVE_CONSTANTS ".text\n"
#else
#define ENTER_CONSTANTS ".pushsection .rodata\n"
#define LEAVE_CONSTANTS ".popsection\n"
#endif

__asm__(ENTER_CONSTANTS ".balign 64\n"
                        ".globl NETWORK_WEIGHTS\n"
                        "NETWORK_WEIGHTS:\n"
                        ".incbin \"" NETWORK_WEIGHTS_FILE "\"\n" LEAVE_CONSTANTS);

static const NetworkHead *head_for(const Board *board)
{
    return &NETWORK_WEIGHTS.heads[side_of(board->rule, board->turn)];
}

static void find_hidden(const Network *network, NetworkFrame *frame, const Board *board)
{
    int16_t inputs[NETWORK_INPUTS];
    size_t half = NETWORK_FEATURES * sizeof *inputs;
    memcpy(inputs, &frame->pooled[board->turn * NETWORK_FEATURES], half);
    memcpy(&inputs[NETWORK_FEATURES], &frame->pooled[color_other(board->turn) * NETWORK_FEATURES],
           half);
    inputs[NETWORK_WIDTH] = (int16_t)(pattern_score(board) * (1 << INPUT_BITS) / SCORE_PER_LOGIT);
    inputs[NETWORK_WIDTH + 1] = 0;

    const NetworkHead *head = head_for(board);
    int32_t sums[NETWORK_HIDDEN];
    network->kernels->layer(inputs, NETWORK_INPUTS, head->hidden_weights, head->hidden_bias, sums,
                            NETWORK_HIDDEN);
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        frame->hidden[i] =
            (int16_t)int_clamp(sums[i] >> (INPUT_BITS + WEIGHT_BITS - HIDDEN_BITS), 0, INT16_MAX);
}

static void take_from_pool(int16_t *restrict pooled, const Features *restrict features)
{
    for (int i = 0; i < NETWORK_WIDTH; i++)
        pooled[i] = (int16_t)(pooled[i] - features->values[i]);
}

void network_begin(Network *network, const Board *board, const NetworkKernels *kernels)
{
    kernels = kernels ? kernels : network_avx2_kernels();
    network->kernels = kernels = kernels ? kernels : &NETWORK_SCALAR_KERNELS;
    network->top = 0;
    NetworkFrame *frame = network->frames;
    *frame = (NetworkFrame){.hash = board_state(board)->hash};

    // Each point goes from how it would look on the board without stones to how it does look.
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            Point point = point_at(x, y);
            Spot bare = board_bare_spot(board, x, y);
            network->features[point] = network_point_features(&bare);
            if (board->cells[point] == NO_COLOR)
                kernels->refresh(board, &point, 1, network->features, network->saved,
                                 frame->pooled);
            else
                take_from_pool(frame->pooled, &network->features[point]);
        }
    }
    find_hidden(network, frame, board);
}

// Goes back to the newest frame whose position lies on the way to the board's.
static NetworkFrame *retreat(Network *network, const Board *board)
{
    NetworkFrame *frame = &network->frames[network->top];
    int saved_count = frame->saved_count;
    while (frame->ply > board->ply || frame->hash != board->states[frame->ply].hash)
        frame--;
    while (saved_count-- > frame->saved_count)
        network->features[network->saved_points[saved_count]] = network->saved[saved_count];
    network->top = (int)(frame - network->frames);
    return frame;
}

static const NetworkFrame *catch_up(Network *network, const Board *board)
{
    const NetworkFrame *last = retreat(network, board);
    if (last->ply == board->ply)
        return last;

    NetworkFrame *frame = &network->frames[++network->top];
    memcpy(frame->pooled, last->pooled, sizeof frame->pooled);
    Point *points = &network->saved_points[last->saved_count];
    int count = 0;
    for (int ply = last->ply + 1; ply <= board->ply; ply++) {
        const BoardState *state = &board->states[ply];
        if (state->move != POINT_PASS)
            take_from_pool(frame->pooled, &network->features[state->move]);
        for (int i = state[-1].trail_size; i < state->trail_size; i++) {
            points[count] = (Point)board->trail[i].point;
            count += board->cells[points[count]] == NO_COLOR;
        }
    }
    network->kernels->refresh(board, points, count, network->features,
                              &network->saved[last->saved_count], frame->pooled);
    frame->saved_count = last->saved_count + count;
    frame->hash = board_state(board)->hash;
    frame->ply = board->ply;
    find_hidden(network, frame, board);
    return frame;
}

Score network_value(Network *network, const Board *board)
{
    const NetworkFrame *frame = catch_up(network, board);
    const NetworkHead *head = head_for(board);
    uint32_t sum = (uint32_t)head->value_bias;
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        sum += (uint32_t)(frame->hidden[i] * head->value_weights[i]);
    return (Score)((int64_t)(int32_t)sum * SCORE_PER_LOGIT >> (HIDDEN_BITS + WEIGHT_BITS));
}

void network_moves(Network *network, const Board *board, const Point *moves, int count, int *scores)
{
    const NetworkFrame *frame = catch_up(network, board);
    const NetworkHead *head = head_for(board);
    int32_t sums[NETWORK_WIDTH];
    network->kernels->layer(frame->hidden, NETWORK_HIDDEN, head->query_weights, head->query_bias,
                            sums, NETWORK_WIDTH);
    Features query;
    for (Color color = BLACK; color <= WHITE; color++) {
        const int32_t *half = &sums[color == board->turn ? 0 : NETWORK_FEATURES];
        for (int i = 0; i < NETWORK_FEATURES; i++)
            query.values[color * NETWORK_FEATURES + i] = (int8_t)int_clamp(
                half[i] >> (HIDDEN_BITS + WEIGHT_BITS - QUERY_BITS), INT8_MIN, INT8_MAX);
    }
    network->kernels->match(network->features, moves, count, &query, scores);
    for (int i = 0; i < count; i++)
        scores[i] >>= FEATURE_BITS + QUERY_BITS - MOVE_SCORE_BITS;
}
