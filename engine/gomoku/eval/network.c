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
    PART_BITS = FEATURE_BITS + GATE_BITS - NETWORK_GATE_PART_SHIFT,
    MOVE_SCORE_BITS = 6,
};

_Static_assert(MOVE_SCORE_PER_LOGIT == 1 << MOVE_SCORE_BITS, "move scores are found by shifting");
_Static_assert(NETWORK_HIDDEN == NETWORK_FEATURES, "one call narrows the hidden layer");
_Static_assert(PART_BITS == HIDDEN_BITS, "the context adds to the move layer's sums unscaled");
_Static_assert(BOARD_MAX_SIDE + NETWORK_REACH <= POINT_STRIDE, "no stretch reaches the next row");

static Features *features_of(Network *network)
{
    return &network->padded[NETWORK_MARGIN];
}

static const NetworkHead *head_for(const Network *network, const Board *board)
{
    return &network->weights->heads[side_of(board->rule, board->turn)];
}

static bool knows_places(const Network *network)
{
    return network->weights != &STEADY_WEIGHTS;
}

static void list_peaks(Network *network, const Board *board, int16_t *inputs)
{
    uint8_t peaks[2][NETWORK_FEATURES];
    network->kernels->find_peaks(features_of(network), network_blocks(board->width),
                                 network_blocks(board->height), (uint8_t *)peaks);
    for (int i = 0; i < NETWORK_FEATURES; i++) {
        inputs[i] = (int16_t)(peaks[board->turn][i] * NETWORK_PEAK_SCALE);
        inputs[NETWORK_FEATURES + i] =
            (int16_t)(peaks[color_other(board->turn)][i] * NETWORK_PEAK_SCALE);
    }
}

// Goes through a layer, and cuts its outputs off at zero.
static void activate(const NetworkKernels *kernels, const int16_t *inputs, int input_count,
                     const int16_t *weights, const int32_t *bias, int16_t *hidden)
{
    int32_t sums[NETWORK_HIDDEN];
    kernels->layer(inputs, input_count, weights, bias, sums, NETWORK_HIDDEN);
    kernels->narrow(sums, INPUT_BITS + WEIGHT_BITS - HIDDEN_BITS, 0, NETWORK_LARGEST_INPUT, hidden);
}

static int32_t weigh(const int16_t *hidden, const int16_t *weights)
{
    int32_t sum = 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        sum += hidden[i] * weights[i];
    return sum;
}

static void find_hidden(Network *network, NetworkFrame *frame, const Board *board)
{
    const NetworkKernels *kernels = network->kernels;
    int16_t inputs[NETWORK_INPUTS];
    for (Color color = BLACK; color <= WHITE; color++)
        kernels->narrow(&frame->pooled[color * NETWORK_FEATURES], 0, -NETWORK_LARGEST_INPUT,
                        NETWORK_LARGEST_INPUT, &inputs[(color ^ board->turn) * NETWORK_FEATURES]);
    inputs[NETWORK_WIDTH] = (int16_t)(pattern_score(board) * (1 << INPUT_BITS) / SCORE_PER_LOGIT);
    inputs[NETWORK_WIDTH + 1] = 0;
    if (knows_places(network))
        list_peaks(network, board, &inputs[NETWORK_FIRST_PEAK]);

    const NetworkHead *head = head_for(network, board);
    activate(kernels, inputs, knows_places(network) ? NETWORK_INPUTS : NETWORK_FIRST_PEAK,
             head->hidden_weights, head->hidden_bias, frame->hidden);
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
    int32_t sum = head->value_bias + weigh(frame->hidden, head->value_weights);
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

// Corrects a move's score by its place, which includes the product with the query.
static int judge_place(Network *network, const Board *board, Point move, const Features *query,
                       const int32_t *context)
{
    const NetworkHead *head = head_for(network, board);
    int16_t parts[NETWORK_PARTS];
    network->kernels->follow_lines(network->weights, board, features_of(network), move, query,
                                   parts);
    int16_t hidden[NETWORK_HIDDEN];
    activate(network->kernels, parts, NETWORK_PARTS, head->move_weights, context, hidden);
    int32_t sum = weigh(hidden, head->score_weights) >> WEIGHT_BITS;
    for (int i = 0; i < NETWORK_PARTS; i++)
        sum += parts[i];
    return sum >> (PART_BITS - MOVE_SCORE_BITS);
}

void network_moves(Network *network, const Board *board, const Point *moves, int count, int *scores)
{
    Features query = find_query(network, board);
    int products[BOARD_MAX_POINTS];
    network->kernels->match(features_of(network), moves, count, &query, products);
    int best = INT16_MIN;
    for (int i = 0; i < count; i++) {
        products[i] >>= FEATURE_BITS + QUERY_BITS - MOVE_SCORE_BITS;
        scores[i] += products[i];
        best = int_max(best, scores[i]);
    }
    if (!knows_places(network))
        return;

    int shortlist[BOARD_MAX_POINTS];
    int listed = 0;
    for (int i = 0; i < count; i++) {
        shortlist[listed] = i;
        listed += scores[i] >= best - NETWORK_SHORTLIST_GAP;
    }
    const NetworkHead *head = head_for(network, board);
    int32_t context[NETWORK_HIDDEN];
    network->kernels->layer(network->frames[network->top].hidden, NETWORK_HIDDEN,
                            head->context_weights, head->context_bias, context, NETWORK_HIDDEN);
    for (const int *i = shortlist; i < &shortlist[listed]; i++)
        scores[*i] += judge_place(network, board, moves[*i], &query, context) - products[*i];
}
