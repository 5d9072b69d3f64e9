// The AVX-512 kernel's own source, with SIMDe's stand-ins for its instructions.
#ifdef __x86_64__
#include "engine/queens/vectors.h"

#undef AVX512
#define AVX512
#define SPLIT_KERNEL_AVX512 SPLIT_KERNEL_EMULATED
#define SIMDE_ENABLE_NATIVE_ALIASES
#define SIMDE_NO_CHECK_IMMEDIATE_CONSTANT
#include <simde/x86/avx512.h>

#include "engine/queens/split/kernel_avx512.c" // NOLINT(bugprone-suspicious-include)
#endif
