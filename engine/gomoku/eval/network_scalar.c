// The network's arithmetic in plain C: the definition that other versions must match.
#include "engine/common/numbers.h"
#include "engine/gomoku/eval/network.h"

static int saturate(int value)
{
    return int_clamp(value, INT8_MIN, INT8_MAX);
}

Features network_point_features(const Spot *spot)
{
    const int8_t *rows[DIRECTION_COUNT];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        rows[direction] = NETWORK_WEIGHTS.rows[spot_short_shape(spot, direction)].values;
    Features features;
    for (int i = 0; i < NETWORK_WIDTH; i++) {
        int sum = saturate(rows[0][i] + rows[1][i]) + saturate(rows[2][i] + rows[3][i]);
        features.values[i] = (int8_t)int_clamp(sum, 0, INT8_MAX);
    }
    return features;
}

static void refresh(const Board *board, const Point *points, int count, Features *features,
                    Features *saved, int16_t *pooled)
{
    for (int n = 0; n < count; n++) {
        Features old = saved[n] = features[points[n]];
        Features now = features[points[n]] = network_point_features(&board->spots[points[n]]);
        for (int i = 0; i < NETWORK_WIDTH; i++)
            pooled[i] = (int16_t)(pooled[i] + now.values[i] - old.values[i]);
    }
}

static void layer(const int16_t *inputs, int input_count, const int16_t *weights,
                  const int32_t *bias, int32_t *outputs, int output_count)
{
    for (int out = 0; out < output_count; out++)
        outputs[out] = bias[out];
    for (int in = 0; in < input_count; in += 2, weights += 2 * output_count)
        for (int out = 0; out < output_count; out++)
            outputs[out] =
                (int32_t)((uint32_t)outputs[out] + (uint32_t)(inputs[in] * weights[2 * out]) +
                          (uint32_t)(inputs[in + 1] * weights[2 * out + 1]));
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

const NetworkKernels NETWORK_SCALAR_KERNELS = {refresh, layer, match};
