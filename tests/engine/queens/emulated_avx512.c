// The AVX-512 kernel's own source, with SIMDe's stand-ins for its instructions. A program that has
// this file never links the real one.
#ifdef __x86_64__
#include "engine/queens/vectors.h"

#undef AVX512
#define AVX512
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_CHECK_IMMEDIATE_CONSTANT
#include <simde/x86/avx512.h>

#include "engine/queens/split/kernel_avx512.c" // NOLINT(bugprone-suspicious-include)
#endif
