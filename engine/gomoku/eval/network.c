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
    GATE_BITS = 7,
    MOVE_SCORE_BITS = 6,
};

_Static_assert(MOVE_SCORE_PER_LOGIT == 1 << MOVE_SCORE_BITS, "move scores are found by shifting");
_Static_assert(NETWORK_HIDDEN == NETWORK_FEATURES, "one call narrows the hidden layer");
_Static_assert(BOARD_MAX_SIDE + NETWORK_REACH <= POINT_STRIDE, "no stretch reaches the next row");

static Features *features_of(Network *network)
{
    return &network->padded[NETWORK_MARGIN];
}

static const NetworkHead *head_for(const Network *network, const Board *board)
{
    return &network->weights->heads[side_of(board->rule, board->turn)];
}

static void find_hidden(const Network *network, NetworkFrame *frame, const Board *board)
{
    const NetworkKernels *kernels = network->kernels;
    int16_t inputs[NETWORK_INPUTS];
    for (Color color = BLACK; color <= WHITE; color++)
        kernels->narrow(&frame->pooled[color * NETWORK_FEATURES], 0, -NETWORK_LARGEST_INPUT,
                        NETWORK_LARGEST_INPUT, &inputs[(color ^ board->turn) * NETWORK_FEATURES]);
    inputs[NETWORK_WIDTH] = (int16_t)(pattern_score(board) * (1 << INPUT_BITS) / SCORE_PER_LOGIT);
    inputs[NETWORK_WIDTH + 1] = 0;

    const NetworkHead *head = head_for(network, board);
    int32_t sums[NETWORK_HIDDEN];
    kernels->layer(inputs, NETWORK_INPUTS, head->hidden_weights, head->hidden_bias, sums,
                   NETWORK_HIDDEN);
    kernels->narrow(sums, INPUT_BITS + WEIGHT_BITS - HIDDEN_BITS, 0, INT16_MAX, frame->hidden);
}

static void refresh(Network *network, const Board *board, int first, int end, int32_t *pooled)
{
    for (; first < end; first += NETWORK_MOST_REFRESHED)
        network->kernels->refresh(network->weights, board, &network->saved_points[first],
                                  int_min(end - first, NETWORK_MOST_REFRESHED),
                                  features_of(network), &network->saved[first], pooled);
}

void network_begin(Network *network, const Board *board, const NetworkWeights *weights,
                   const NetworkKernels *kernels)
{
    network->weights = weights;
    kernels = kernels ? kernels : network_avx2_kernels();
    network->kernels = kernels ? kernels : &NETWORK_SCALAR_KERNELS;
    network->top = 0;
    NetworkFrame *frame = network->frames;
    *frame = (NetworkFrame){.hash = board_state(board)->hash};
    memset(network->padded, 0,
           (size_t)(2 * NETWORK_MARGIN + board->height * POINT_STRIDE) * sizeof(Features));

    // Each point goes from how it would look on the board without stones to how it does look.
    int count = 0;
    for (int y = 0; y < board->height; y++) {
        for (int x = 0; x < board->width; x++) {
            Spot bare = board_bare_spot(board, x, y);
            features_of(network)[point_at(x, y)] = network_point_features(weights, &bare);
            network->saved_points[count++] = point_at(x, y);
        }
    }
    refresh(network, board, 0, count, frame->pooled);
    find_hidden(network, frame, board);
}

// Goes back to the newest frame whose position lies on the way to the board's.
static NetworkFrame *retreat(Network *network, const Board *board)
{
    NetworkFrame *frame = &network->frames[network->top];
    int end = frame->saved_count;
    while (frame->ply > board->ply || frame->hash != board->states[frame->ply].hash)
        frame--;
    int first = frame->saved_count;
    if (first < end)
        network->kernels->restore(&network->saved_points[first], end - first, features_of(network),
                                  &network->saved[first]);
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
    Point *points = network->saved_points;
    int end = last->saved_count;
    for (int ply = last->ply + 1; ply <= board->ply; ply++) {
        points[end] = board->states[ply].move;
        end += points[end] != POINT_PASS;
    }
    for (int i = board->states[last->ply].trail_size; i < board_state(board)->trail_size; i++)
        points[end++] = (Point)board->trail[i].point;
    refresh(network, board, last->saved_count, end, frame->pooled);
    frame->saved_count = end;
    frame->hash = board_state(board)->hash;
    frame->ply = board->ply;
    find_hidden(network, frame, board);
    return frame;
}

Score network_value(Network *network, const Board *board)
{
    const NetworkFrame *frame = catch_up(network, board);
    const NetworkHead *head = head_for(network, board);
    int32_t sum = head->value_bias;
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        sum += frame->hidden[i] * head->value_weights[i];
    return (Score)((int64_t)sum * SCORE_PER_LOGIT >> (HIDDEN_BITS + WEIGHT_BITS));
}

static Features find_query(Network *network, const Board *board)
{
    const NetworkFrame *frame = catch_up(network, board);
    const NetworkHead *head = head_for(network, board);
    int32_t sums[NETWORK_WIDTH];
    network->kernels->layer(frame->hidden, NETWORK_HIDDEN, head->query_weights, head->query_bias,
                            sums, NETWORK_WIDTH);
    int16_t narrowed[NETWORK_WIDTH];
    for (Color color = BLACK; color <= WHITE; color++)
        network->kernels->narrow(&sums[(color ^ board->turn) * NETWORK_FEATURES],
                                 HIDDEN_BITS + WEIGHT_BITS - QUERY_BITS, INT8_MIN, INT8_MAX,
                                 &narrowed[color * NETWORK_FEATURES]);
    Features query;
    for (int i = 0; i < NETWORK_WIDTH; i++)
        query.values[i] = (int8_t)narrowed[i];
    return query;
}

void network_moves(Network *network, const Board *board, const Point *moves, int count, int *scores)
{
    Features query = find_query(network, board);
    int products[BOARD_MAX_POINTS];
    network->kernels->match(features_of(network), moves, count, &query, products);
    int best = INT16_MIN;
    for (int i = 0; i < count; i++) {
        scores[i] += products[i] >> (FEATURE_BITS + QUERY_BITS - MOVE_SCORE_BITS);
        best = int_max(best, scores[i]);
    }
    if (network->weights == &STEADY_WEIGHTS) // no gates
        return;

    int shortlist[BOARD_MAX_POINTS];
    int listed = 0;
    for (int i = 0; i < count; i++) {
        shortlist[listed] = i;
        listed += scores[i] >= best - NETWORK_SHORTLIST_GAP;
    }
    for (const int *i = shortlist; i < &shortlist[listed]; i++)
        scores[*i] += network->kernels->follow_lines(network->weights, board, features_of(network),
                                                     moves[*i]) >>
                      (FEATURE_BITS + GATE_BITS - MOVE_SCORE_BITS);
}
