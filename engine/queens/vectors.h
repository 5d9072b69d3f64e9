// Lets single functions use AVX2 or AVX-512 in a build that runs on any processor.
// Call them only when count_best_kernel() allows.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#define HAVE_X86_KERNELS 1
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX2_INLINE AVX2 __attribute__((always_inline)) inline
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512bitalg,bmi,bmi2,popcnt")))
#define AVX512_INLINE AVX512 __attribute__((always_inline)) inline
#endif

// Ahead of a short loop over an array that should live in registers.
#define UNROLLED _Pragma("GCC unroll 16")
