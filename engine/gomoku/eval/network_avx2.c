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

AVX2 static inline __m256i point_features(const NetworkWeights *weights, const Spot *spot, int half)
{
    __m256i rows[DIRECTION_COUNT];
    for (int direction = 0; direction < DIRECTION_COUNT; direction++)
        rows[direction] = load(&weights->rows[spot_short_shape(spot, direction)], half);
    __m256i sum =
        _mm256_adds_epi8(_mm256_adds_epi8(rows[0], rows[1]), _mm256_adds_epi8(rows[2], rows[3]));
    return _mm256_max_epi8(sum, _mm256_setzero_si256());
}

// Adds 16 changes to as many sums. Unpacking left them as 0 to 7 and 16 to 23 of their half.
AVX2 static inline void add_unpacked(int32_t *sums, __m256i changes)
{
    __m256i low = _mm256_cvtepi16_epi32(_mm256_castsi256_si128(changes));
    __m256i high = _mm256_cvtepi16_epi32(_mm256_extracti128_si256(changes, 1));
    store(sums, 0, _mm256_add_epi32(load(sums, 0), low));
    store(sums, 2, _mm256_add_epi32(load(sums, 2), high));
}

AVX2 static void refresh(const NetworkWeights *weights, const Board *board, const Point *points,
                         int count, Features *features, Features *saved, int32_t *pooled)
{
    static const Spot NO_SPOT; // a stone's own is never filled in
    const __m256i new_less_old = _mm256_set1_epi16(1 - 256);
    __m256i changes[HALVES][2] = {0};
    for (int n = 0; n < count; n++) {
        Features *point = &features[points[n]];
        bool is_empty = board->cells[points[n]] == NO_COLOR;
        const Spot *spot = is_empty ? &board->spots[points[n]] : &NO_SPOT;
        __m256i wanted = _mm256_set1_epi32(-is_empty);
        __m256i now[HALVES];
        for (int half = 0; half < HALVES; half++)
            now[half] = _mm256_and_si256(point_features(weights, spot, half), wanted);
        for (int half = 0; half < HALVES; half++) {
            __m256i old = load(point, half);
            store(&saved[n], half, old);
            store(point, half, now[half]);
            __m256i low = _mm256_maddubs_epi16(_mm256_unpacklo_epi8(now[half], old), new_less_old);
            __m256i high = _mm256_maddubs_epi16(_mm256_unpackhi_epi8(now[half], old), new_less_old);
            changes[half][0] = _mm256_add_epi16(changes[half][0], low);
            changes[half][1] = _mm256_add_epi16(changes[half][1], high);
        }
    }
    for (int half = 0; half < HALVES; half++)
        for (int i = 0; i < 2; i++)
            add_unpacked(&pooled[half * NETWORK_FEATURES + i * SUMS_PER_REGISTER],
                         changes[half][i]);
}

AVX2 static void restore(const Point *points, int count, Features *features, const Features *saved)
{
    while (count-- > 0) {
        Features *point = &features[points[count]];
        for (int half = 0; half < HALVES; half++)
            store(point, half, load(&saved[count], half));
    }
}

AVX2 static inline __m256i block_sum(const Features *corner, int half)
{
    __m256i rows[NETWORK_BLOCK];
    for (int y = 0; y < NETWORK_BLOCK; y++, corner += POINT_STRIDE)
        rows[y] = _mm256_adds_epu8(_mm256_add_epi8(load(corner, half), load(corner + 1, half)),
                                   load(corner + 2, half));
    return _mm256_adds_epu8(_mm256_adds_epu8(rows[0], rows[1]), rows[2]);
}

// No feature is negative, so a part of a region may stand in for it, and the edges need no care.
AVX2 static void find_peaks(const Features *features, Blocks across, Blocks down, uint8_t *peaks)
{
    const Features *row = &features[-down.overhang * POINT_STRIDE - across.overhang];
    __m256i pairs_above[NETWORK_MOST_BLOCKS][HALVES];
    __m256i most[HALVES] = {0};
    for (int y = 0; y < down.count; y++, row += NETWORK_BLOCK * POINT_STRIDE) {
        __m256i left[HALVES] = {0};
        for (int x = 0; x < across.count; x++) {
            for (int half = 0; half < HALVES; half++) {
                __m256i block = block_sum(&row[x * NETWORK_BLOCK], half);
                __m256i pair = _mm256_adds_epu8(left[half], block);
                if (y > 0)
                    most[half] =
                        _mm256_max_epu8(most[half], _mm256_adds_epu8(pairs_above[x][half], pair));
                pairs_above[x][half] = pair;
                left[half] = block;
            }
        }
    }
    memcpy(peaks, most, sizeof most);
}

AVX2 static void narrow(const int32_t *sums, int shift, int16_t least, int16_t most,
                        int16_t *outputs)
{
    __m256i shifts = _mm256_set1_epi32(shift);
    for (int i = 0; i < 2; i++) {
        __m256i packed = _mm256_packs_epi32(_mm256_srav_epi32(load(sums, 2 * i), shifts),
                                            _mm256_srav_epi32(load(sums, 2 * i + 1), shifts));
        packed = _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
        packed = _mm256_max_epi16(packed, _mm256_set1_epi16(least));
        store(outputs, i, _mm256_min_epi16(packed, _mm256_set1_epi16(most)));
    }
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

// Adds up the products in pairs, and shifts them to the right with rounding.
AVX2 static inline __m256i parts_of(__m256i features, __m256i factors, int shift)
{
    return _mm256_mulhrs_epi16(_mm256_maddubs_epi16(features, factors),
                               _mm256_set1_epi16((int16_t)(1 << (15 - shift))));
}

// Gates are at most NETWORK_LARGEST_GATE, so here too a pair of products cannot saturate.
AVX2 static inline __m256i gated_stretch(const Features *at, Stretch around, int half, __m256i gate)
{
    __m256i near = _mm256_add_epi8(load(at - around.near, half), load(at + around.near, half));
    __m256i far = _mm256_add_epi8(load(at - around.far, half), load(at + around.far, half));
    return parts_of(_mm256_adds_epu8(near, far), gate, NETWORK_GATE_PART_SHIFT);
}

AVX2 static void follow_lines(const NetworkWeights *weights, const Board *board,
                              const Features *features, Point move, const Features *query,
                              int16_t *parts)
{
    const Features *at = &features[move];
    int turn = (int)board->turn;
    __m256i sums[HALVES];
    for (int half = 0; half < HALVES; half++)
        sums[half] = parts_of(load(at, half), load(query, half), NETWORK_QUERY_PART_SHIFT);
#pragma GCC unroll 4
    for (int direction = 0; direction < DIRECTION_COUNT; direction++) {
        const Features *gates = network_gates(weights, board, move, direction);
        for (int stretch = 0; stretch < NETWORK_STRETCHES; stretch++)
            for (int half = 0; half < HALVES; half++)
                sums[half] = _mm256_add_epi16(
                    sums[half], gated_stretch(at, network_stretch(direction, stretch), half,
                                              load(&gates[stretch], half ^ turn)));
    }
    for (int half = 0; half < HALVES; half++)
        store(parts, half ^ turn, sums[half]);
}

const NetworkKernels *network_avx2_kernels(void)
{
    static const NetworkKernels KERNELS = {refresh, restore, find_peaks,  narrow,
                                           layer,   match,   follow_lines};
    return __builtin_cpu_supports("avx2") ? &KERNELS : NULL;
}

#else

#include <stddef.h>

const NetworkKernels *network_avx2_kernels(void)
{
    return NULL;
}

#endif
