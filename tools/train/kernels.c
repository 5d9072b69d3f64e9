// The network's first layer and its gradients, for network.py. A batch's activations would fill
// gigabytes if PyTorch held them; here each point's are made and used in registers.
#include <stdint.h>

#include "engine/gomoku/eval/network.h"

enum { WIDTH = NETWORK_WIDTH };

static const float CEILING = 127.0F / 32; // the largest feature that the engine can hold

// Mirrored by `KernelBatch` in network.py.
typedef struct {
    int64_t size;
    const ShortShape (*shapes)[DIRECTION_COUNT];
    const int64_t *first_point; // for each position, its place in `shapes`
    const int64_t *point_count; // how many of its points to use
    const float (*table)[WIDTH];
    float (*table_gradient)[WIDTH];
} Batch;

void pool_forward(const Batch *batch, float (*pooled)[WIDTH]);
void pool_backward(const Batch *batch, const float (*pooled_gradient)[WIDTH]);
void moves_forward(const Batch *batch, const float (*query)[WIDTH], int64_t stride, float *logits);
void moves_backward(const Batch *batch, const float (*query)[WIDTH], int64_t stride,
                    const float *logit_gradient, float (*query_gradient)[WIDTH]);

#ifdef __x86_64__
#define KERNEL __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define KERNEL
#endif
#define INLINE static inline __attribute__((always_inline))

INLINE void activate(const Batch *batch, int64_t position, int64_t point, float *restrict features)
{
    const ShortShape *shapes = batch->shapes[batch->first_point[position] + point];
    const float(*table)[WIDTH] = batch->table;
    for (int i = 0; i < WIDTH; i++) {
        float sum =
            table[shapes[0]][i] + table[shapes[1]][i] + table[shapes[2]][i] + table[shapes[3]][i];
        float positive = sum > 0 ? sum : 0;
        features[i] = positive < CEILING ? positive : CEILING;
    }
}

// Adds scale * gradient to the rows of a point's four lines, for the features that are active.
INLINE void scatter(const Batch *batch, int64_t position, int64_t point, const float *features,
                    const float *gradient, float scale)
{
    const ShortShape *shapes = batch->shapes[batch->first_point[position] + point];
    float passed[WIDTH];
    for (int i = 0; i < WIDTH; i++)
        passed[i] = gradient[i] * (((features[i] > 0) & (features[i] < CEILING)) ? scale : 0);
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        float *restrict row = batch->table_gradient[shapes[direction]];
        for (int i = 0; i < WIDTH; i++)
            row[i] += passed[i];
    }
}

KERNEL void pool_forward(const Batch *batch, float (*pooled)[WIDTH])
{
    for (int64_t position = 0; position < batch->size; position++) {
        float sum[WIDTH] = {0};
        for (int64_t point = 0; point < batch->point_count[position]; point++) {
            float features[WIDTH];
            activate(batch, position, point, features);
            for (int i = 0; i < WIDTH; i++)
                sum[i] += features[i];
        }
        for (int i = 0; i < WIDTH; i++)
            pooled[position][i] = sum[i];
    }
}

KERNEL void pool_backward(const Batch *batch, const float (*pooled_gradient)[WIDTH])
{
    for (int64_t position = 0; position < batch->size; position++) {
        for (int64_t point = 0; point < batch->point_count[position]; point++) {
            float features[WIDTH];
            activate(batch, position, point, features);
            scatter(batch, position, point, features, pooled_gradient[position], 1);
        }
    }
}

KERNEL void moves_forward(const Batch *batch, const float (*query)[WIDTH], int64_t stride,
                          float *logits)
{
    for (int64_t position = 0; position < batch->size; position++) {
        for (int64_t point = 0; point < batch->point_count[position]; point++) {
            float features[WIDTH];
            activate(batch, position, point, features);
            float logit = 0;
            for (int i = 0; i < WIDTH; i++)
                logit += features[i] * query[position][i];
            logits[position * stride + point] = logit;
        }
    }
}

KERNEL void moves_backward(const Batch *batch, const float (*query)[WIDTH], int64_t stride,
                           const float *logit_gradient, float (*query_gradient)[WIDTH])
{
    for (int64_t position = 0; position < batch->size; position++) {
        for (int64_t point = 0; point < batch->point_count[position]; point++) {
            float scale = logit_gradient[position * stride + point];
            float features[WIDTH];
            activate(batch, position, point, features);
            scatter(batch, position, point, features, query[position], scale);
            for (int i = 0; i < WIDTH; i++)
                query_gradient[position][i] += scale * features[i];
        }
    }
}
