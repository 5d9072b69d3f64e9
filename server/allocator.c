// The linker's --wrap sends the program's calls of the allocator here, to be metered.
#include <stddef.h>

#include "server/base/meter.h"

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
#define WRAPPED(Result, name, ...)                                                                 \
    Result __real_##name(__VA_ARGS__);                                                             \
    Result __wrap_##name(__VA_ARGS__);                                                             \
    __attribute__((used)) Result __wrap_##name(__VA_ARGS__)

static void *metered(void *block)
{
    meter_add_block(block);
    return block;
}

WRAPPED(void *, malloc, size_t size)
{
    return metered(__real_malloc(size));
}

WRAPPED(void *, calloc, size_t count, size_t size)
{
    return metered(__real_calloc(count, size));
}

WRAPPED(void *, aligned_alloc, size_t alignment, size_t size)
{
    return metered(__real_aligned_alloc(alignment, size));
}

WRAPPED(void *, realloc, void *block, size_t size)
{
    meter_remove_block(block);
    return metered(__real_realloc(block, size));
}

WRAPPED(void, free, void *block)
{
    meter_remove_block(block);
    __real_free(block);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-identifier-naming)
