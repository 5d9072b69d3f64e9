// The network of engine/gomoku/eval/network.h in floating point, with its gradients, for
// network.py. A batch's activations would fill gigabytes if PyTorch held them; here those of one
// position are made, used and dropped. One thread.
#include <math.h>
#include <string.h>

#include "tools/train/lanes.h"
#include "tools/train/samples.h"

enum {
    POOL_DIVISOR = 8,
    PEAK_DIVISOR = POOL_DIVISOR / NETWORK_PEAK_SCALE,
};

static const float LARGEST_SUM = 255.0F / 32;
static const float LARGEST_QUERY = 127.0F / 64;

// The structures down to `Batch` are mirrored in network.py.
typedef struct {
    Lanes hidden_weights[NETWORK_INPUTS][HIDDEN];
    Lanes query_weights[NETWORK_HIDDEN][WIDTH];
    Lanes context_weights[NETWORK_HIDDEN][HIDDEN];
    Lanes move_weights[NETWORK_PARTS][HIDDEN];
    Lanes value_weights[HIDDEN];
    Lanes score_weights[HIDDEN];
    Lanes hidden_bias[HIDDEN];
    Lanes query_bias[WIDTH];
    Lanes context_bias[HIDDEN];
    float value_bias;
} Head;

// The weights, or their gradients.
typedef struct {
    Lanes (*rows)[WIDTH];
    Head *heads;
    Lanes (*gates)[KIND_COUNT][NETWORK_STRETCHES][WIDTH];
} Weights;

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

// A move that is judged by its place.
typedef struct {
    int candidate;
    float parts[NETWORK_PARTS];
    Lanes hidden[HIDDEN];
} Judged;

// Everything that is worked out for one position. The slopes are those of the loss.
typedef struct {
    const Sample *sample;
    const EmptyPoint *points;
    const Candidate *candidates;
    int turned; // exclusive-ored with an index of Lanes, it puts the mover's features first
    Lanes regions[NETWORK_MOST_BLOCKS][NETWORK_MOST_BLOCKS][WIDTH]; // by their last block
    Lanes peaks[WIDTH];
    float inputs[NETWORK_INPUTS];
    Lanes hidden[HIDDEN];
    Lanes query[WIDTH];
    Lanes context[HIDDEN];
    float value;
    float logits[BOARD_MAX_POINTS];
    Judged shortlist[BOARD_MAX_POINTS];
    int listed;
} Pass;

// What flows back through a Pass.
typedef struct {
    Lanes query[WIDTH];
    Lanes context[HIDDEN];
    Lanes pooled[WIDTH];
    Lanes peaks[WIDTH];
} PassSlopes;

void run_batch(const Batch *batch, const Weights *weights, const Weights *slopes,
               double move_weight, double losses[2]);

// The features are all zeros between positions, so stones and the margin have none.
static Lanes padded_features[NETWORK_MARGIN + POINT_LIMIT + NETWORK_MARGIN][WIDTH];
static Lanes padded_slopes[NETWORK_MARGIN + POINT_LIMIT + NETWORK_MARGIN][WIDTH];
static Lanes (*const features)[WIDTH] = &padded_features[NETWORK_MARGIN];
static Lanes (*const feature_slopes)[WIDTH] = &padded_slopes[NETWORK_MARGIN];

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

static Lanes *block_of(const Pass *pass, Lanes (*blocks)[NETWORK_MOST_BLOCKS][WIDTH], Point point)
{
    int overhang = network_blocks(pass->sample->board_side).overhang;
    return blocks[(point_y(point) + overhang) / NETWORK_BLOCK]
                 [(point_x(point) + overhang) / NETWORK_BLOCK];
}

static void find_peaks(Pass *pass)
{
    int count = network_blocks(pass->sample->board_side).count;
    Lanes blocks[NETWORK_MOST_BLOCKS][NETWORK_MOST_BLOCKS][WIDTH];
    memset(blocks, 0, count * sizeof *blocks);
    for (const EmptyPoint *at = pass->points; at < &pass->points[pass->sample->point_count]; at++)
        add_scaled(block_of(pass, blocks, at->point), features[at->point], 1, WIDTH);
    memset(pass->peaks, 0, sizeof pass->peaks);
    for (int y = 1; y < count; y++) {
        for (int x = 1; x < count; x++) {
            EACH(i, WIDTH)
            {
                Lanes sum = pass->regions[y][x][i] = blocks[y - 1][x - 1][i] + blocks[y - 1][x][i] +
                                                     blocks[y][x - 1][i] + blocks[y][x][i];
                Lanes capped = AT_MOST(sum, LARGEST_SUM);
                pass->peaks[i] = -AT_MOST(-capped, -pass->peaks[i]);
            }
        }
    }
}

// A peak's slope goes to the first region that reaches it.
static void unfind_peaks(const Pass *pass, Lanes *peak_slopes)
{
    int count = network_blocks(pass->sample->board_side).count;
    Lanes blocks[NETWORK_MOST_BLOCKS][NETWORK_MOST_BLOCKS][WIDTH];
    memset(blocks, 0, count * sizeof *blocks);
    for (int y = 1; y < count; y++) {
        for (int x = 1; x < count; x++) {
            EACH(i, WIDTH)
            {
                Lanes passed = WHERE(pass->regions[y][x][i] == pass->peaks[i], peak_slopes[i]);
                peak_slopes[i] -= passed;
                for (int corner = 0; corner < 4; corner++)
                    blocks[y - corner / 2][x - corner % 2][i] += passed;
            }
        }
    }
    for (const EmptyPoint *at = pass->points; at < &pass->points[pass->sample->point_count]; at++)
        add_scaled(feature_slopes[at->point], block_of(pass, blocks, at->point), 1, WIDTH);
}

static void run_head(Pass *pass, const Head *head, const Lanes *pooled)
{
    EACH(i, WIDTH)
    {
        int j = i ^ pass->turned;
        ((Lanes *)pass->inputs)[j] = pooled[i] / (float)POOL_DIVISOR;
        ((Lanes *)&pass->inputs[NETWORK_FIRST_PEAK])[j] = pass->peaks[i] / (float)PEAK_DIVISOR;
    }
    pass->inputs[NETWORK_WIDTH] = (float)pass->sample->pattern_score / SCORE_PER_LOGIT;
    run_layer(pass->inputs, NETWORK_INPUTS, *head->hidden_weights, head->hidden_bias, pass->hidden,
              HIDDEN);
    keep_where_positive(pass->hidden, pass->hidden);
    pass->value = pass->inputs[NETWORK_WIDTH] + head->value_bias +
                  dot(pass->hidden, head->value_weights, HIDDEN);

    const float *hidden = (const float *)pass->hidden;
    Lanes query[WIDTH];
    run_layer(hidden, NETWORK_HIDDEN, *head->query_weights, head->query_bias, query, WIDTH);
    EACH(i, WIDTH)
    {
        Lanes capped = AT_MOST(query[i], LARGEST_QUERY);
        pass->query[i ^ pass->turned] = -AT_MOST(-capped, 2.0F);
    }
    run_layer(hidden, NETWORK_HIDDEN, *head->context_weights, head->context_bias, pass->context,
              HIDDEN);
}

static void unrun_head(const Pass *pass, const Head *head, Head *slopes, float value_slope,
                       PassSlopes *back)
{
    const float *hidden = (const float *)pass->hidden;
    Lanes hidden_slopes[HIDDEN] = {0};
    slopes->value_bias += value_slope;
    add_scaled(slopes->value_weights, pass->hidden, value_slope, HIDDEN);
    add_scaled(hidden_slopes, head->value_weights, value_slope, HIDDEN);
    Lanes query[WIDTH];
    EACH(i, WIDTH)
    query[i ^ pass->turned] =
        WHERE((pass->query[i] > -2) & (pass->query[i] < LARGEST_QUERY), back->query[i]);
    unrun_layer(hidden, NETWORK_HIDDEN, *head->query_weights, *slopes->query_weights,
                slopes->query_bias, (float *)hidden_slopes, query, WIDTH);
    unrun_layer(hidden, NETWORK_HIDDEN, *head->context_weights, *slopes->context_weights,
                slopes->context_bias, (float *)hidden_slopes, back->context, HIDDEN);

    keep_where_positive(hidden_slopes, pass->hidden);
    float inputs[NETWORK_INPUTS] = {0};
    unrun_layer(pass->inputs, NETWORK_INPUTS, *head->hidden_weights, *slopes->hidden_weights,
                slopes->hidden_bias, inputs, hidden_slopes, HIDDEN);
    EACH(i, WIDTH)
    {
        int j = i ^ pass->turned;
        back->pooled[i] = ((const Lanes *)inputs)[j] / (float)POOL_DIVISOR;
        back->peaks[i] = ((const Lanes *)&inputs[NETWORK_FIRST_PEAK])[j] / (float)PEAK_DIVISOR;
    }
}

// Adds what lies along a candidate's lines to its `products`, the mover's first. With `slopes`,
// `products` holds their slopes instead, which are passed back.
static void follow_lines(const Pass *pass, int n, const Weights *weights, const Weights *slopes,
                         Lanes *products)
{
    Point point = pass->points[n].point;
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        Kind own = kinds_get(pass->candidates[n].own_kinds, direction);
        Kind other = kinds_get(pass->candidates[n].other_kinds, direction);
        for (int stretch = 0; stretch < NETWORK_STRETCHES; stretch++) {
            const Lanes *gate = weights->gates[own][other][stretch];
            const Stretch around = network_stretch(direction, stretch);
            EACH(j, WIDTH)
            {
                int i = j ^ pass->turned;
                Lanes sum = features[point - around.far][i] + features[point - around.near][i] +
                            features[point + around.near][i] + features[point + around.far][i];
                sum = AT_MOST(sum, LARGEST_SUM);
                if (!slopes) {
                    products[j] += sum * gate[j];
                    continue;
                }
                slopes->gates[own][other][stretch][j] += sum * products[j];
                Lanes passed = WHERE(sum < LARGEST_SUM, gate[j] * products[j]);
                feature_slopes[point - around.far][i] += passed;
                feature_slopes[point - around.near][i] += passed;
                feature_slopes[point + around.near][i] += passed;
                feature_slopes[point + around.far][i] += passed;
            }
        }
    }
}

// What a move's place adds to its pattern score, which includes the product with the query.
static float judge_place(const Pass *pass, Judged *move, const Weights *weights)
{
    const Head *head = &weights->heads[pass->sample->mover];
    Lanes products[WIDTH];
    EACH(i, WIDTH)
    products[i ^ pass->turned] = features[pass->points[move->candidate].point][i] * pass->query[i];
    follow_lines(pass, move->candidate, weights, NULL, products);
    float logit = 0;
    for (int i = 0; i < NETWORK_PARTS; i++)
        logit += move->parts[i] = ((float *)products)[2 * i] + ((float *)products)[2 * i + 1];
    run_layer(move->parts, NETWORK_PARTS, *head->move_weights, pass->context, move->hidden, HIDDEN);
    keep_where_positive(move->hidden, move->hidden);
    return logit + dot(move->hidden, head->score_weights, HIDDEN);
}

// Passes back all but what the query's product adds directly, which every candidate has.
static void unjudge_place(const Pass *pass, const Judged *move, const Weights *weights,
                          const Weights *slopes, float slope, PassSlopes *back)
{
    const Head *head = &weights->heads[pass->sample->mover];
    Head *head_slopes = &slopes->heads[pass->sample->mover];
    add_scaled(head_slopes->score_weights, move->hidden, slope, HIDDEN);
    Lanes hidden[HIDDEN] = {0};
    add_scaled(hidden, head->score_weights, slope, HIDDEN);
    keep_where_positive(hidden, move->hidden);
    float parts[NETWORK_PARTS] = {0};
    unrun_layer(move->parts, NETWORK_PARTS, *head->move_weights, *head_slopes->move_weights,
                back->context, parts, hidden, HIDDEN);

    Lanes products[WIDTH];
    for (int i = 0; i < NETWORK_WIDTH; i++)
        ((float *)products)[i] = parts[i / 2];
    Point point = pass->points[move->candidate].point;
    EACH(j, WIDTH)
    {
        int i = j ^ pass->turned;
        back->query[i] += features[point][i] * products[j];
        feature_slopes[point][i] += pass->query[i] * products[j];
        products[j] += slope;
    }
    follow_lines(pass, move->candidate, weights, slopes, products);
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

static float pattern_logit(const Pass *pass, int n)
{
    return (float)pass->candidates[n].pattern_score / MOVE_SCORE_PER_LOGIT;
}

static void score_moves(Pass *pass, const Weights *weights)
{
    int count = pass->sample->candidate_count;
    float best = -INFINITY;
    for (int n = 0; n < count; n++) {
        pass->logits[n] =
            pattern_logit(pass, n) + dot(features[pass->points[n].point], pass->query, WIDTH);
        best = pass->logits[n] > best ? pass->logits[n] : best;
    }
    pass->listed = 0;
    for (int n = 0; n < count; n++) {
        if (pass->logits[n] < best - (float)NETWORK_SHORTLIST_GAP / MOVE_SCORE_PER_LOGIT)
            continue;
        Judged *move = &pass->shortlist[pass->listed++];
        move->candidate = n;
        pass->logits[n] = pattern_logit(pass, n) + judge_place(pass, move, weights);
    }
}

// The logits have become chances, and become their own slopes.
static void unscore_moves(Pass *pass, const Weights *weights, const Weights *slopes, float scale,
                          PassSlopes *back)
{
    for (int n = 0; n < pass->sample->candidate_count; n++) {
        Point point = pass->points[n].point;
        float slope = pass->logits[n] = (pass->logits[n] - (float)(n == 0)) * scale;
        add_scaled(back->query, features[point], slope, WIDTH);
        add_scaled(feature_slopes[point], pass->query, slope, WIDTH);
    }
    for (const Judged *move = pass->shortlist; move < &pass->shortlist[pass->listed]; move++)
        unjudge_place(pass, move, weights, slopes, pass->logits[move->candidate], back);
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
        add_scaled(pooled, bare[sample->board_side], -1, WIDTH);
        find_peaks(&pass);
        run_head(&pass, &weights->heads[sample->mover], pooled);
        score_moves(&pass, weights);
        losses[0] +=
            log1pf(expf(-fabsf(pass.value))) + fmaxf(pass.value, 0) - pass.value * sample->target;
        losses[1] += sample->candidate_count ? softmax(pass.logits, sample->candidate_count) : 0;
        PassSlopes back = {0};
        if (slopes) {
            float scale = 1.0F / (float)batch->size;
            unscore_moves(&pass, weights, slopes, (float)move_weight * scale, &back);
            unrun_head(&pass, &weights->heads[sample->mover], &slopes->heads[sample->mover],
                       (1 / (1 + expf(-pass.value)) - sample->target) * scale, &back);
            unfind_peaks(&pass, back.peaks);
            add_scaled(bare_slopes[sample->board_side], back.pooled, -1, WIDTH);
        }
        unpool(slopes, pass.points, sample->point_count, back.pooled);
    }
    for (int side = BOARD_MIN_SIDE; slopes && side <= BOARD_MAX_SIDE; side++) {
        pool(weights, bare_board(batch, side), side * side, bare[side]);
        unpool(slopes, bare_board(batch, side), side * side, bare_slopes[side]);
    }
}
