# A toolchain file: cross-builds the brain as one self-contained 64-bit Windows program.

set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR x86_64)
set(CMAKE_C_COMPILER x86_64-w64-mingw32-gcc-posix)

# GCC spills AVX2 registers as if the stack were aligned to 32 bytes, and on Windows it is not.
set(CMAKE_C_FLAGS_INIT -Wa,-muse-unaligned-vector-move)

# Every thread gets the 8 MB of stack that it has on Linux.
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static -s -Wl,--stack,8388608")
