#include "engine/queens/counting/keys.h"
#include "engine/queens/counting/vectors.h"

#ifdef HAVE_X86_KERNELS

#include <stdalign.h>

enum { LANES = 4, ALL_LANES = (1 << LANES) - 1 };

// For each set of lanes, the permutation that brings them to the front.
#define LANE(i) (0x100000000U + 0x200000002U * (i))
alignas(__m256i) static const uint64_t PACKINGS[1 << LANES][LANES] = {
    {0},
    {LANE(0)},
    {LANE(1)},
    {LANE(0), LANE(1)},
    {LANE(2)},
    {LANE(0), LANE(2)},
    {LANE(1), LANE(2)},
    {LANE(0), LANE(1), LANE(2)},
    {LANE(3)},
    {LANE(0), LANE(3)},
    {LANE(1), LANE(3)},
    {LANE(0), LANE(1), LANE(3)},
    {LANE(2), LANE(3)},
    {LANE(0), LANE(2), LANE(3)},
    {LANE(1), LANE(2), LANE(3)},
    {LANE(0), LANE(1), LANE(2), LANE(3)},
};

AVX2_INLINE static __m256i load(const Key *keys)
{
    return _mm256_loadu_si256((const __m256i *)keys);
}

AVX2_INLINE static __m256i every_lane(Key key)
{
    return _mm256_set1_epi64x((long long)key);
}

AVX2_INLINE static unsigned equal_lanes(__m256i a, __m256i b)
{
    return (unsigned)_mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(a, b)));
}

AVX2_INLINE static Key *store_lanes(Key *to, __m256i keys, unsigned lanes)
{
    _mm256_storeu_si256((__m256i *)to, _mm256_permutevar8x32_epi32(keys, load(PACKINGS[lanes])));
    return to + _mm_popcnt_u64(lanes);
}

// The lanes that hold keys when only `left` of them remain.
AVX2_INLINE static unsigned lanes_in_use(size_t left)
{
    return left < LANES ? _bzhi_u32(ALL_LANES, (unsigned)left) : ALL_LANES;
}

AVX2 static void move_keys(KeySpan from, KeyMove move, Key *to)
{
    __m256i places = every_lane((uint32_t)move.falling | (Key)move.rising << KEY_HALF_BITS);
    __m256i up = _mm256_max_epi32(places, _mm256_setzero_si256());
    __m256i down = _mm256_sub_epi32(up, places);
    __m256i window = every_lane(move.window);
    for (size_t i = 0; i < from.count; i += LANES) {
        __m256i keys = _mm256_srlv_epi32(_mm256_sllv_epi32(load(&from.keys[i]), up), down);
        _mm256_storeu_si256((__m256i *)&to[i], keys & window);
    }
}

AVX2 static Key *cross(KeySpan a, KeySpan b, Key *to)
{
    KeySpan longer = a.count > b.count ? a : b;
    KeySpan shorter = a.count > b.count ? b : a;
    for (size_t i = 0; i < longer.count; i += LANES) {
        __m256i keys = load(&longer.keys[i]);
        // Zero, but past the end all ones, which no overlap of two keys can equal.
        __m256i peace =
            _mm256_cmpgt_epi64(_mm256_setr_epi64x(1, 2, 3, 4), every_lane(longer.count - i));
        for (size_t j = 0; j < shorter.count; j++) {
            __m256i other = every_lane(shorter.keys[j]);
            to = store_lanes(to, keys | other, equal_lanes(keys & other, peace));
        }
    }
    return to;
}

AVX2 static size_t without(KeySpan from, Key bit, Key *to)
{
    Key *end = to;
    for (size_t i = 0; i < from.count; i += LANES) {
        __m256i keys = load(&from.keys[i]);
        unsigned lacking = equal_lanes(keys & every_lane(bit), _mm256_setzero_si256());
        end = store_lanes(end, keys, lacking & lanes_in_use(from.count - i));
    }
    return (size_t)(end - to);
}

AVX2 static size_t extract(KeyList *from, Key bit, Key *to)
{
    KeySpan all = key_span(from);
    Key *kept = from->keys;
    Key *moved = to;
    for (size_t i = 0; i < all.count; i += LANES) {
        __m256i keys = load(&all.keys[i]);
        unsigned lacking = equal_lanes(keys & every_lane(bit), _mm256_setzero_si256());
        unsigned in_use = lanes_in_use(all.count - i);
        kept = store_lanes(kept, keys, lacking & in_use);
        moved = store_lanes(moved, keys, ~lacking & in_use);
    }
    from->count = (size_t)(kept - from->keys);
    return (size_t)(moved - to);
}

const KeyKernels KEY_KERNELS_AVX2 = {
    move_keys, cross, without, extract, match_keys_avx2, AVX2_MATCH_BLOCK,
};

#endif
