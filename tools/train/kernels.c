// The network of engine/gomoku/eval/network.h in floating point, with its gradients, for
// network.py. A batch's activations would fill gigabytes if PyTorch held them; here those of one
// position are made, used and dropped. One thread.
#include <math.h>
#include <string.h>

#include "engine/gomoku/eval/network.h"
#include "tools/train/samples.h"

// Eight numbers at any address. Left to itself, the compiler gathers across points.
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(32)));

enum {
    LANE_COUNT = sizeof(Lanes) / sizeof(float),
    WIDTH = NETWORK_WIDTH / LANE_COUNT,
    HALF = WIDTH / 2,
    HIDDEN = NETWORK_HIDDEN / LANE_COUNT,
    POOL_DIVISOR = 8,
};

static const float LARGEST_FEATURE = 127.0F / 32;
static const float LARGEST_STRETCH = 255.0F / 32;
static const float LARGEST_QUERY = 127.0F / 64;

// The structures down to `Batch` are mirrored in network.py.
typedef struct {
    Lanes hidden_weights[NETWORK_INPUTS][HIDDEN];
    Lanes query_weights[NETWORK_HIDDEN][WIDTH];
    float value_weights[NETWORK_HIDDEN];
    Lanes hidden_bias[HIDDEN];
    Lanes query_bias[WIDTH];
    float value_bias;
} Head;

// The weights, or their gradients.
typedef struct {
    Lanes (*rows)[WIDTH];
    Head *heads;
    Lanes (*gates)[KIND_COUNT][NETWORK_STRETCHES][WIDTH];
} Weights;

// How the rows are made from what is learnt: each shape sums one term from each of its classes.
typedef struct {
    int64_t class_count;
    const int32_t *classes; // `class_count` for each shape
    const int32_t *swapped; // each shape with its colours exchanged
    const float *steps;     // scales each term
} Classes;

typedef struct {
    int64_t size;
    const int64_t *positions;
    const Sample *samples;
    const EmptyPoint *points;
    const Candidate *candidates;
    const EmptyPoint *bare_points;
    const int64_t *first_point;
    const int64_t *first_candidate;
} Batch;

// Everything that is worked out for one position. The slopes are those of the loss.
typedef struct {
    const Sample *sample;
    const EmptyPoint *points;
    const Candidate *candidates;
    int turned; // exclusive-ored with an index of Lanes, it puts the mover's features first
    Lanes inputs[WIDTH + 1];
    Lanes hidden[HIDDEN];
    Lanes query[WIDTH];
    float value;
    float logits[BOARD_MAX_POINTS];
    float shortlist_bar;
    float first_logits[BOARD_MAX_POINTS];
    Lanes pooled_slope[WIDTH];
} Pass;

void compose_rows(const Classes *classes, const Lanes (*start)[HALF], const Lanes (*terms)[HALF],
                  Lanes (*rows)[WIDTH]);
void decompose_slopes(const Classes *classes, Lanes (*rows)[WIDTH], Lanes (*terms)[HALF]);
void run_batch(const Batch *batch, const Weights *weights, const Weights *slopes,
               double move_weight, double losses[2]);

#ifdef __x86_64__
#define KERNEL __attribute__((target_clones("arch=x86-64-v3", "default"), flatten))
#else
#define KERNEL
#endif

#define EACH(i, count) _Pragma("GCC unroll 8") for (int(i) = 0; (i) < (count); (i)++)
#define WHERE(mask, lanes) ((Lanes)((mask) & (Mask)(lanes)))
#define AT_MOST(lanes, most)                                                                       \
    ((Lanes)((Mask)WHERE((lanes) < (most), lanes) |                                                \
             (~((lanes) < (most)) & (Mask)((Lanes){0} + (most)))))

// The features are all zeros between positions, so stones and the margin have none.
static Lanes padded_features[NETWORK_MARGIN + POINT_LIMIT + NETWORK_MARGIN][WIDTH];
static Lanes padded_slopes[NETWORK_MARGIN + POINT_LIMIT + NETWORK_MARGIN][WIDTH];
static Lanes (*const features)[WIDTH] = &padded_features[NETWORK_MARGIN];
static Lanes (*const feature_slopes)[WIDTH] = &padded_slopes[NETWORK_MARGIN];

static float dot(const Lanes *a, const Lanes *b, int count)
{
    Lanes sum = {0};
    EACH(i, count)
    sum += a[i] * b[i];
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

static void add_scaled(Lanes *sum, const Lanes *addend, float scale, int count)
{
    EACH(i, count)
    sum[i] += addend[i] * scale;
}

// Rounded as in the engine, since a common shape's error would be summed many times over.
KERNEL void compose_rows(const Classes *classes, const Lanes (*start)[HALF],
                         const Lanes (*terms)[HALF], Lanes (*rows)[WIDTH])
{
    const int32_t *class = classes->classes;
    for (int shape = 0; shape < SHORT_SHAPE_COUNT; shape++) {
        Lanes sum[HALF];
        memcpy(sum, start[shape], sizeof sum);
        for (int n = 0; n < classes->class_count; n++, class ++)
            add_scaled(sum, terms[*class], classes->steps[*class], HALF);
        EACH(i, HALF)
        {
            Lanes capped = AT_MOST(sum[i], LARGEST_FEATURE);
            Lanes raised = (LARGEST_FEATURE - AT_MOST(-capped, LARGEST_FEATURE)) * 32 + 0.5F;
            Lanes whole = __builtin_convertvector(__builtin_convertvector(raised, Mask), Lanes);
            rows[shape][i] = rows[classes->swapped[shape]][HALF + i] = whole / 32 - LARGEST_FEATURE;
        }
    }
}

// Adds the rows' slopes to their terms', and clears them.
KERNEL void decompose_slopes(const Classes *classes, Lanes (*rows)[WIDTH], Lanes (*terms)[HALF])
{
    const int32_t *class = classes->classes;
    for (int shape = 0; shape < SHORT_SHAPE_COUNT; shape++) {
        Lanes sum[HALF];
        EACH(i, HALF)
        sum[i] = rows[shape][i] + rows[classes->swapped[shape]][HALF + i];
        for (int n = 0; n < classes->class_count; n++, class ++)
            add_scaled(terms[*class], sum, classes->steps[*class], HALF);
    }
    memset(rows, 0, SHORT_SHAPE_COUNT * sizeof *rows);
}

static void pool(const Weights *weights, const EmptyPoint *points, int count, Lanes *pooled)
{
    const Lanes(*rows)[WIDTH] = (const Lanes(*)[WIDTH])weights->rows;
    Lanes total[WIDTH] = {0};
    for (int n = 0; n < count; n++) {
        EmptyPoint at = points[n];
        EACH(i, WIDTH)
        {
            Lanes sum = rows[at.shapes[0]][i] + rows[at.shapes[1]][i] + rows[at.shapes[2]][i] +
                        rows[at.shapes[3]][i];
            total[i] += features[at.point][i] = WHERE(sum > 0, AT_MOST(sum, LARGEST_FEATURE));
            feature_slopes[at.point][i] = (Lanes){0};
        }
    }
    memcpy(pooled, total, sizeof total);
}

// Passes the slopes back to the rows, if there are any, and clears the board for the next.
static void unpool(const Weights *slopes, const EmptyPoint *points, int count,
                   const Lanes *pooled_slope)
{
    for (int n = 0; n < count; n++) {
        EmptyPoint at = points[n];
        Lanes passed[WIDTH];
        EACH(i, WIDTH)
        {
            Lanes feature = features[at.point][i];
            passed[i] = WHERE((feature > 0) & (feature < LARGEST_FEATURE),
                              pooled_slope[i] + feature_slopes[at.point][i]);
            features[at.point][i] = (Lanes){0};
        }
        for (int direction = 0; slopes && direction < DIRECTION_COUNT; direction++)
            add_scaled(slopes->rows[at.shapes[direction]], passed, 1, WIDTH);
    }
}

static void run_head(Pass *pass, const Head *head)
{
    const float *inputs = (const float *)pass->inputs;
    const float *hidden = (const float *)pass->hidden;
    Lanes sums[WIDTH];
    memcpy(sums, head->hidden_bias, sizeof head->hidden_bias);
    for (int in = 0; in < NETWORK_INPUTS; in++)
        add_scaled(sums, head->hidden_weights[in], inputs[in], HIDDEN);
    EACH(i, HIDDEN)
    pass->hidden[i] = WHERE(sums[i] > 0, sums[i]);
    pass->value = inputs[NETWORK_WIDTH] + head->value_bias +
                  dot(pass->hidden, (const Lanes *)head->value_weights, HIDDEN);
    memcpy(sums, head->query_bias, sizeof sums);
    for (int in = 0; in < NETWORK_HIDDEN; in++)
        add_scaled(sums, head->query_weights[in], hidden[in], WIDTH);
    EACH(i, WIDTH)
    {
        Lanes capped = AT_MOST(sums[i], LARGEST_QUERY);
        pass->query[i ^ pass->turned] = -AT_MOST(-capped, 2.0F);
    }
}

static void unrun_head(Pass *pass, const Head *head, Head *slopes, float value_slope,
                       const Lanes *query_slope)
{
    const float *inputs = (const float *)pass->inputs;
    const float *hidden = (const float *)pass->hidden;
    Lanes passed[WIDTH];
    EACH(i, WIDTH)
    passed[i ^ pass->turned] =
        WHERE((pass->query[i] > -2) & (pass->query[i] < LARGEST_QUERY), query_slope[i]);
    slopes->value_bias += value_slope;
    add_scaled(slopes->query_bias, passed, 1, WIDTH);
    float hidden_slope[NETWORK_HIDDEN] = {0};
    for (int in = 0; in < NETWORK_HIDDEN; in++) {
        if (hidden[in] <= 0)
            continue;
        slopes->value_weights[in] += value_slope * hidden[in];
        add_scaled(slopes->query_weights[in], passed, hidden[in], WIDTH);
        hidden_slope[in] =
            value_slope * head->value_weights[in] + dot(head->query_weights[in], passed, WIDTH);
    }
    add_scaled(slopes->hidden_bias, (const Lanes *)hidden_slope, 1, HIDDEN);
    for (int in = 0; in < NETWORK_INPUTS; in++)
        add_scaled(slopes->hidden_weights[in], (const Lanes *)hidden_slope, inputs[in], HIDDEN);
    for (int in = 0; in < NETWORK_WIDTH; in++)
        ((float *)pass->pooled_slope)[in ^ pass->turned * LANE_COUNT] =
            dot(head->hidden_weights[in], (const Lanes *)hidden_slope, HIDDEN) / POOL_DIVISOR;
}

// What a candidate's lines add to its logit. With `slopes`, also passes back the logit's `slope`.
static float follow_lines(const Pass *pass, int n, const Weights *weights, const Weights *slopes,
                          float slope)
{
    Point point = pass->points[n].point;
    float logit = 0;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Kind own = kinds_get(pass->candidates[n].own_kinds, direction);
        Kind other = kinds_get(pass->candidates[n].other_kinds, direction);
        for (int stretch = 0; stretch < NETWORK_STRETCHES; stretch++) {
            const Lanes *gate = weights->gates[own][other][stretch];
            const Stretch around = network_stretch(direction, stretch);
            Lanes sums[WIDTH];
            EACH(i, WIDTH)
            {
                Lanes sum = features[point - around.far][i] + features[point - around.near][i] +
                            features[point + around.near][i] + features[point + around.far][i];
                sums[i ^ pass->turned] = AT_MOST(sum, LARGEST_STRETCH);
            }
            if (!slopes) {
                logit += dot(sums, gate, WIDTH);
                continue;
            }
            add_scaled(slopes->gates[own][other][stretch], sums, slope, WIDTH);
            EACH(i, WIDTH)
            {
                int j = i ^ pass->turned;
                Lanes passed = WHERE(sums[j] < LARGEST_STRETCH, gate[j] * slope);
                feature_slopes[point - around.far][i] += passed;
                feature_slopes[point - around.near][i] += passed;
                feature_slopes[point + around.near][i] += passed;
                feature_slopes[point + around.far][i] += passed;
            }
        }
    }
    return logit;
}

// Turns logits into chances, and returns the cross-entropy of the first.
static float softmax(float *logits, int count)
{
    float highest = -INFINITY;
    for (int n = 0; n < count; n++)
        highest = logits[n] > highest ? logits[n] : highest;
    float surprise = highest - logits[0];
    float total = 0;
    for (int n = 0; n < count; n++)
        total += logits[n] = expf(logits[n] - highest);
    for (int n = 0; n < count; n++)
        logits[n] /= total;
    return surprise + logf(total);
}

static void score_moves(Pass *pass, const Weights *weights)
{
    int count = pass->sample->candidate_count;
    float best = -INFINITY;
    for (int n = 0; n < count; n++) {
        float logit = (float)pass->candidates[n].pattern_score / MOVE_SCORE_PER_LOGIT +
                      dot(features[pass->points[n].point], pass->query, WIDTH);
        pass->logits[n] = pass->first_logits[n] = logit;
        best = logit > best ? logit : best;
    }
    pass->shortlist_bar = best - (float)NETWORK_SHORTLIST_GAP / MOVE_SCORE_PER_LOGIT;
    for (int n = 0; n < count; n++)
        if (pass->first_logits[n] >= pass->shortlist_bar)
            pass->logits[n] += follow_lines(pass, n, weights, NULL, 0);
}

// The logits have become chances.
static void unscore_moves(const Pass *pass, const Weights *weights, const Weights *slopes,
                          float scale, Lanes *query_slope)
{
    for (int n = 0; n < pass->sample->candidate_count; n++) {
        Point point = pass->points[n].point;
        float slope = (pass->logits[n] - (float)(n == 0)) * scale;
        add_scaled(query_slope, features[point], slope, WIDTH);
        add_scaled(feature_slopes[point], pass->query, slope, WIDTH);
        if (pass->first_logits[n] >= pass->shortlist_bar)
            follow_lines(pass, n, weights, slopes, slope);
    }
}

static const EmptyPoint *bare_board(const Batch *batch, int side)
{
    const EmptyPoint *points = batch->bare_points;
    for (int smaller = BOARD_MIN_SIDE; smaller < side; smaller++)
        points += smaller * smaller;
    return points;
}

// Adds up the cross-entropies of the value and of the best move. With `slopes`, adds to them the
// gradient of the mean of the first plus `move_weight` times the second.
KERNEL void run_batch(const Batch *batch, const Weights *weights, const Weights *slopes,
                      double move_weight, double losses[2])
{
    Lanes bare[BOARD_MAX_SIDE + 1][WIDTH];
    Lanes bare_slopes[BOARD_MAX_SIDE + 1][WIDTH] = {0};
    for (int side = BOARD_MIN_SIDE; side <= BOARD_MAX_SIDE; side++) {
        pool(weights, bare_board(batch, side), side * side, bare[side]);
        unpool(NULL, bare_board(batch, side), side * side, bare_slopes[side]);
    }
    static Pass pass;
    for (int n = 0; n < batch->size; n++) {
        int64_t position = batch->positions[n];
        const Sample *sample = pass.sample = &batch->samples[position];
        pass.points = &batch->points[batch->first_point[position]];
        pass.candidates = &batch->candidates[batch->first_candidate[position]];
        pass.turned = sample->turn == WHITE ? HALF : 0;
        Lanes pooled[WIDTH];
        pool(weights, pass.points, sample->point_count, pooled);
        EACH(i, WIDTH)
        pass.inputs[i ^ pass.turned] =
            (pooled[i] - bare[sample->board_side][i]) / (float)POOL_DIVISOR;
        pass.inputs[WIDTH] = (Lanes){(float)sample->pattern_score / SCORE_PER_LOGIT};
        run_head(&pass, &weights->heads[sample->mover]);
        score_moves(&pass, weights);
        losses[0] +=
            log1pf(expf(-fabsf(pass.value))) + fmaxf(pass.value, 0) - pass.value * sample->target;
        losses[1] += sample->candidate_count ? softmax(pass.logits, sample->candidate_count) : 0;
        if (slopes) {
            float scale = 1.0F / (float)batch->size;
            Lanes query_slope[WIDTH] = {0};
            unscore_moves(&pass, weights, slopes, (float)move_weight * scale, query_slope);
            unrun_head(&pass, &weights->heads[sample->mover], &slopes->heads[sample->mover],
                       (1 / (1 + expf(-pass.value)) - sample->target) * scale, query_slope);
            add_scaled(bare_slopes[sample->board_side], pass.pooled_slope, -1, WIDTH);
        }
        unpool(slopes, pass.points, sample->point_count, pass.pooled_slope);
    }
    for (int side = BOARD_MIN_SIDE; slopes && side <= BOARD_MAX_SIDE; side++) {
        pool(weights, bare_board(batch, side), side * side, bare[side]);
        unpool(slopes, bare_board(batch, side), side * side, bare_slopes[side]);
    }
}
