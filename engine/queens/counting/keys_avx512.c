#include "engine/queens/counting/keys.h"
#include "engine/queens/counting/vectors.h"

#ifdef HAVE_X86_KERNELS

AVX512_INLINE static __m512i every_lane(Key key)
{
    return _mm512_set1_epi64((long long)key);
}

// Packing in a register is far quicker than a packing store on some processors.
AVX512_INLINE static Key *store_lanes(Key *to, __m512i keys, __mmask8 lanes)
{
    _mm512_storeu_si512(to, _mm512_maskz_compress_epi64(lanes, keys));
    return to + _mm_popcnt_u32(lanes);
}

AVX512 static void move_keys(KeySpan from, KeyMove move, Key *to)
{
    __m512i places = every_lane((uint32_t)move.falling | (Key)move.rising << KEY_HALF_BITS);
    __m512i up = _mm512_max_epi32(places, _mm512_setzero_si512());
    __m512i down = _mm512_sub_epi32(up, places);
    for (size_t i = 0; i < from.count; i += AVX512_KEYS) {
        __m512i raised = _mm512_sllv_epi32(_mm512_loadu_si512(&from.keys[i]), up);
        _mm512_storeu_si512(&to[i], _mm512_srlv_epi32(raised, down) & every_lane(move.window));
    }
}

AVX512 static Key *cross(KeySpan a, KeySpan b, Key *to)
{
    KeySpan longer = a.count > b.count ? a : b;
    KeySpan shorter = a.count > b.count ? b : a;
    for (size_t i = 0; i < longer.count; i += AVX512_KEYS) {
        __m512i keys = _mm512_loadu_si512(&longer.keys[i]);
        __mmask8 in_use = avx512_lanes_from(longer, i);
        for (size_t j = 0; j < shorter.count; j++) {
            __m512i other = every_lane(shorter.keys[j]);
            to = store_lanes(to, keys | other, _mm512_mask_testn_epi64_mask(in_use, keys, other));
        }
    }
    return to;
}

AVX512 static size_t without(KeySpan from, Key bit, Key *to)
{
    Key *end = to;
    for (size_t i = 0; i < from.count; i += AVX512_KEYS) {
        __m512i keys = _mm512_loadu_si512(&from.keys[i]);
        __mmask8 in_use = avx512_lanes_from(from, i);
        end = store_lanes(end, keys, _mm512_mask_testn_epi64_mask(in_use, keys, every_lane(bit)));
    }
    return (size_t)(end - to);
}

AVX512 static size_t extract(KeyList *from, Key bit, Key *to)
{
    KeySpan all = key_span(from);
    Key *kept = from->keys;
    Key *moved = to;
    for (size_t i = 0; i < all.count; i += AVX512_KEYS) {
        __m512i keys = _mm512_loadu_si512(&all.keys[i]);
        __mmask8 in_use = avx512_lanes_from(all, i);
        __mmask8 having = _mm512_mask_test_epi64_mask(in_use, keys, every_lane(bit));
        kept = store_lanes(kept, keys, having ^ in_use);
        moved = store_lanes(moved, keys, having);
    }
    from->count = (size_t)(kept - from->keys);
    return (size_t)(moved - to);
}

const KeyKernels KEY_KERNELS_AVX512 = {
    move_keys, cross, without, extract, match_keys_avx512, AVX512_MATCH_BLOCK,
};

#endif
