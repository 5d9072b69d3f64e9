// Lets single functions use AVX2 or AVX-512 in a build that runs on any processor.
// Call them only when count_best_kernel() allows.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#include "engine/queens/counting/keys.h"

#define HAVE_X86_KERNELS 1
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX2_INLINE AVX2 __attribute__((always_inline)) inline
#define AVX512 __attribute__((target("avx512f,avx512dq,avx512vpopcntdq,bmi,bmi2,popcnt")))
#define AVX512_INLINE AVX512 __attribute__((always_inline)) inline

// A block's tables should about fill the first-level cache.
enum { AVX2_MATCH_BLOCK = 768, AVX512_MATCH_BLOCK = 1536, AVX512_KEYS = 8 };

extern const KeyKernels KEY_KERNELS_AVX2;
extern const KeyKernels KEY_KERNELS_AVX512;
uint64_t match_keys_avx2(KeySpan patterns, KeySpan queries);
uint64_t match_keys_avx512(KeySpan patterns, KeySpan queries);

// The lanes that hold keys, in a vector loaded from `first` on.
AVX512_INLINE static __mmask8 avx512_lanes_from(KeySpan span, size_t first)
{
    size_t left = span.count - first;
    return (__mmask8)_bzhi_u32(UINT8_MAX, left < AVX512_KEYS ? (unsigned)left : AVX512_KEYS);
}
#endif
