// Embeds the files of weights, whose headers network_weights.cmake has read and checked.
#include "engine/gomoku/eval/network.h"

#ifdef _WIN32
#define ENTER_CONSTANTS ".section .rdata,\"dr\"\n"
#define LEAVE_CONSTANTS ".text\n"
#else
#define ENTER_CONSTANTS ".pushsection .rodata\n"
#define LEAVE_CONSTANTS ".popsection\n"
#endif

#define EMBED(name)                                                                                \
    _Static_assert(name##_SHAPES == SHORT_SHAPE_COUNT && name##_FEATURES == NETWORK_FEATURES &&    \
                       name##_HIDDEN == NETWORK_HIDDEN && name##_SIDES == SIDE_COUNT &&            \
                       name##_KINDS == KIND_COUNT && name##_STRETCHES == NETWORK_STRETCHES &&      \
                       name##_BYTES == sizeof(NetworkWeights),                                     \
                   name##_FILE " was trained for a network of another shape");                     \
    __asm__(ENTER_CONSTANTS ".balign 64\n.globl " #name "\n" #name ":\n"                           \
                            ".incbin \"" name##_FILE "\", " name##_OFFSET "\n" LEAVE_CONSTANTS)

EMBED(NETWORK_WEIGHTS);
EMBED(STEADY_WEIGHTS);
