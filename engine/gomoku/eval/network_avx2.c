// The network's arithmetic in AVX2. A point's features fill two registers.
#include "engine/gomoku/eval/network.h"

#ifdef __x86_64__

#include <immintrin.h>
#include <string.h>

#define AVX2 __attribute__((target("avx2")))

enum { HALVES = sizeof(Features) / sizeof(__m256i), LAYER_REGISTERS = 4, SUMS_PER_REGISTER = 8 };

AVX2 static inline __m256i load(const void *base, int index)
{
    return _mm256_loadu_si256((const __m256i *)base + index);
}

AVX2 static inline void store(void *base, int index, __m256i value)
{
    _mm256_storeu_si256((__m256i *)base + index, value);
}

AVX2 static void refresh(const Board *board, const Point *points, int count, Features *features,
                         Features *saved, int16_t *pooled)
{
    __m256i sums[2 * HALVES];
    for (int i = 0; i < 2 * HALVES; i++)
        sums[i] = load(pooled, i);
    for (int n = 0; n < count; n++) {
        const Features *rows[DIRECTION_COUNT];
        for (int direction = 0; direction < DIRECTION_COUNT; direction++)
            rows[direction] =
                &NETWORK_WEIGHTS.rows[spot_short_shape(&board->spots[points[n]], direction)];
        Features *point = &features[points[n]];
        for (int half = 0; half < HALVES; half++) {
            __m256i straight = _mm256_adds_epi8(load(rows[0], half), load(rows[1], half));
            __m256i slanted = _mm256_adds_epi8(load(rows[2], half), load(rows[3], half));
            __m256i now =
                _mm256_max_epi8(_mm256_adds_epi8(straight, slanted), _mm256_setzero_si256());
            __m256i old = load(point, half);
            store(&saved[n], half, old);
            store(point, half, now);
            __m256i change = _mm256_sub_epi8(now, old);
            __m256i low = _mm256_cvtepi8_epi16(_mm256_castsi256_si128(change));
            __m256i high = _mm256_cvtepi8_epi16(_mm256_extracti128_si256(change, 1));
            sums[2 * half] = _mm256_add_epi16(sums[2 * half], low);
            sums[2 * half + 1] = _mm256_add_epi16(sums[2 * half + 1], high);
        }
    }
    for (int i = 0; i < 2 * HALVES; i++)
        store(pooled, i, sums[i]);
}

AVX2 static void layer(const int16_t *inputs, int input_count, const int16_t *weights,
                       const int32_t *bias, int32_t *outputs, int output_count)
{
    for (int out = 0; out < output_count; out += LAYER_REGISTERS * SUMS_PER_REGISTER) {
        __m256i sums[LAYER_REGISTERS];
        for (int i = 0; i < LAYER_REGISTERS; i++)
            sums[i] = load(&bias[out], i);
        for (int in = 0; in < input_count; in += 2) {
            int32_t pair;
            memcpy(&pair, &inputs[in], sizeof pair);
            const int16_t *row = &weights[in * output_count + 2 * out];
            for (int i = 0; i < LAYER_REGISTERS; i++)
                sums[i] = _mm256_add_epi32(
                    sums[i], _mm256_madd_epi16(_mm256_set1_epi32(pair), load(row, i)));
        }
        for (int i = 0; i < LAYER_REGISTERS; i++)
            store(&outputs[out], i, sums[i]);
    }
}

// Eight partial sums. Features are at most 127, so a pair of products cannot saturate.
AVX2 static inline __m256i partial_products(const Features *features, const Features *query)
{
    __m256i sums = _mm256_setzero_si256();
    for (int half = 0; half < HALVES; half++) {
        __m256i pairs = _mm256_maddubs_epi16(load(features, half), load(query, half));
        sums = _mm256_add_epi32(sums, _mm256_madd_epi16(pairs, _mm256_set1_epi16(1)));
    }
    return sums;
}

// The totals of four registers.
AVX2 static inline __m128i totals(__m256i a, __m256i b, __m256i c, __m256i d)
{
    __m256i sums = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
    return _mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
}

AVX2 static void match(const Features *features, const Point *points, int count,
                       const Features *query, int *products)
{
    int n = 0;
    for (; n + 4 <= count; n += 4)
        _mm_storeu_si128((__m128i *)&products[n],
                         totals(partial_products(&features[points[n]], query),
                                partial_products(&features[points[n + 1]], query),
                                partial_products(&features[points[n + 2]], query),
                                partial_products(&features[points[n + 3]], query)));
    for (; n < count; n++) {
        __m256i sums = partial_products(&features[points[n]], query);
        products[n] = _mm_cvtsi128_si32(totals(sums, sums, sums, sums));
    }
}

const NetworkKernels *network_avx2_kernels(void)
{
    static const NetworkKernels KERNELS = {refresh, layer, match};
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

#include <stddef.h>

const NetworkKernels *network_avx2_kernels(void)
{
    return NULL;
}

#endif
