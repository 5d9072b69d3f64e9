// The vector arithmetic of the training kernels. Widths are counted in Lanes.
#pragma once

#include <string.h>

#include "engine/gomoku/eval/network.h"

// Eight numbers at any address. Left to itself, the compiler gathers across points.
typedef float Lanes __attribute__((vector_size(32), aligned(4), may_alias));
typedef int32_t Mask __attribute__((vector_size(32)));

enum {
    LANE_COUNT = sizeof(Lanes) / sizeof(float),
    WIDTH = NETWORK_WIDTH / LANE_COUNT,
    HALF = WIDTH / 2,
    HIDDEN = NETWORK_HIDDEN / LANE_COUNT,
};

#define LARGEST_FEATURE (127.0F / 32)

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

static inline float dot(const Lanes *a, const Lanes *b, int count)
{
    Lanes sum = {0};
    EACH(i, count)
    sum += a[i] * b[i];
    return ((sum[0] + sum[4]) + (sum[1] + sum[5])) + ((sum[2] + sum[6]) + (sum[3] + sum[7]));
}

static inline void add_scaled(Lanes *sum, const Lanes *addend, float scale, int count)
{
    EACH(i, count)
    sum[i] += addend[i] * scale;
}

static inline void run_layer(const float *inputs, int input_count, const Lanes *weights,
                             const Lanes *bias, Lanes *outputs, int width)
{
    Lanes sums[WIDTH];
    memcpy(sums, bias, width * sizeof *sums);
    for (int in = 0; in < input_count; in++)
        add_scaled(sums, &weights[in * width], inputs[in], width);
    memcpy(outputs, sums, width * sizeof *sums);
}

// Adds to the slopes of a layer's weights, biases and inputs, given those of its outputs.
static inline void unrun_layer(const float *inputs, int input_count, const Lanes *weights,
                               Lanes *weight_slopes, Lanes *bias_slopes, float *input_slopes,
                               const Lanes *output_slopes, int width)
{
    Lanes passed[WIDTH];
    memcpy(passed, output_slopes, width * sizeof *passed);
    add_scaled(bias_slopes, passed, 1, width);
    for (int in = 0; in < input_count; in++) {
        add_scaled(&weight_slopes[in * width], passed, inputs[in], width);
        input_slopes[in] += dot(&weights[in * width], passed, width);
    }
}

static inline void keep_where_positive(Lanes *kept, const Lanes *signs)
{
    EACH(i, HIDDEN)
    kept[i] = WHERE(signs[i] > 0, kept[i]);
}
