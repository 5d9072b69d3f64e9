// The network's arithmetic in plain C: the definition that other versions must match.
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/eval/network.h"

static int saturate(int value)
{
    return int_clamp(value, INT8_MIN, INT8_MAX);
}

Features network_point_features(const NetworkWeights *weights, const Spot *spot)
{
    const int8_t *rows[DIRECTION_COUNT];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        rows[direction] = weights->rows[spot_short_shape(spot, direction)].values;
    Features features;
    for (int i = 0; i < NETWORK_WIDTH; i++) {
        int sum = saturate(rows[0][i] + rows[1][i]) + saturate(rows[2][i] + rows[3][i]);
        features.values[i] = (int8_t)int_clamp(sum, 0, INT8_MAX);
    }
    return features;
}

static void refresh(const NetworkWeights *weights, const Board *board, const Point *points,
                    int count, Features *features, Features *saved, int32_t *pooled)
{
    for (int n = 0; n < count; n++) {
        Features old = saved[n] = features[points[n]];
        Features now = board->cells[points[n]] == NO_COLOR
                           ? network_point_features(weights, &board->spots[points[n]])
                           : (Features){0};
        features[points[n]] = now;
        for (int i = 0; i < NETWORK_WIDTH; i++)
            pooled[i] += now.values[i] - old.values[i];
    }
}

static void restore(const Point *points, int count, Features *features, const Features *saved)
{
    while (count-- > 0)
        features[points[count]] = saved[count];
}

static void find_peaks(const Features *features, Blocks across, Blocks down, uint8_t *peaks)
{
    const Features *corner = &features[-down.overhang * POINT_STRIDE - across.overhang];
    int16_t blocks[NETWORK_MOST_BLOCKS][NETWORK_MOST_BLOCKS][NETWORK_WIDTH];
    memset(blocks, 0, (size_t)down.count * sizeof *blocks);
    for (int y = 0; y < down.count * NETWORK_BLOCK; y++) {
        for (int x = 0; x < across.count * NETWORK_BLOCK; x++) {
            int16_t *block = blocks[y / NETWORK_BLOCK][x / NETWORK_BLOCK];
            for (int i = 0; i < NETWORK_WIDTH; i++)
                block[i] = (int16_t)(block[i] + corner[y * POINT_STRIDE + x].values[i]);
        }
    }
    memset(peaks, 0, NETWORK_WIDTH);
    for (int y = 1; y < down.count; y++) {
        for (int x = 1; x < across.count; x++) {
            for (int i = 0; i < NETWORK_WIDTH; i++) {
                int region = blocks[y - 1][x - 1][i] + blocks[y - 1][x][i] + blocks[y][x - 1][i] +
                             blocks[y][x][i];
                peaks[i] = (uint8_t)int_clamp(region, peaks[i], UINT8_MAX);
            }
        }
    }
}

static void narrow(const int32_t *sums, int shift, int16_t least, int16_t most, int16_t *outputs)
{
    for (int i = 0; i < NETWORK_FEATURES; i++)
        outputs[i] = (int16_t)int_clamp(sums[i] >> shift, least, most);
}

static void layer(const int16_t *inputs, int input_count, const int16_t *weights,
                  const int32_t *bias, int32_t *outputs, int output_count)
{
    for (int out = 0; out < output_count; out++)
        outputs[out] = bias[out];
    for (int in = 0; in < input_count; in += 2, weights += 2 * output_count)
        for (int out = 0; out < output_count; out++)
            outputs[out] += inputs[in] * weights[2 * out] + inputs[in + 1] * weights[2 * out + 1];
}

static void match(const Features *features, const Point *points, int count, const Features *query,
                  int *products)
{
    for (int n = 0; n < count; n++) {
        int product = 0;
        for (int i = 0; i < NETWORK_WIDTH; i++)
            product += features[points[n]].values[i] * query->values[i];
        products[n] = product;
    }
}

static void add_to_parts(const int *products, int shift, int16_t *parts)
{
    for (int i = 0; i < NETWORK_PARTS; i++) {
        int pair = products[2 * i] + products[2 * i + 1];
        parts[i] = (int16_t)(parts[i] + ((pair + (1 << (shift - 1))) >> shift));
    }
}

static void follow_lines(const NetworkWeights *weights, const Board *board,
                         const Features *features, Point move, const Features *query,
                         int16_t *parts)
{
    const Features *at = &features[move];
    int turned = (int)board->turn * NETWORK_FEATURES;
    int products[NETWORK_WIDTH];
    for (int i = 0; i < NETWORK_WIDTH; i++)
        products[i ^ turned] = at->values[i] * query->values[i];
    memset(parts, 0, NETWORK_PARTS * sizeof *parts);
    add_to_parts(products, NETWORK_QUERY_PART_SHIFT, parts);

    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        for (int stretch = 0; stretch < NETWORK_STRETCHES; stretch++) {
            const int8_t *gate = network_gates(weights, board, move, direction)[stretch].values;
            Stretch around = network_stretch(direction, stretch);
            for (int i = 0; i < NETWORK_WIDTH; i++) {
                int sum = at[-around.far].values[i] + at[-around.near].values[i] +
                          at[around.near].values[i] + at[around.far].values[i];
                products[i ^ turned] = int_min(sum, UINT8_MAX) * gate[i ^ turned];
            }
            add_to_parts(products, NETWORK_GATE_PART_SHIFT, parts);
        }
    }
}

const NetworkKernels NETWORK_SCALAR_KERNELS = {refresh, restore, find_peaks,  narrow,
                                               layer,   match,   follow_lines};
