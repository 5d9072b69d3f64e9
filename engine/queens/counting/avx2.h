// Lets single functions use AVX2 in a build that runs on any processor.
// Call them only when count_best_kernel() says KERNEL_AVX2.
#pragma once

#ifdef __x86_64__
#include <immintrin.h>

#define HAVE_AVX2_KERNELS 1
#define AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define AVX2_INLINE AVX2 __attribute__((always_inline)) inline
#endif
