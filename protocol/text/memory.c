#include "protocol/text/memory.h"

#include <stdio.h>
#include <stdlib.h>

static void *or_abort(void *block, size_t size)
{
    if (!block) {
        fprintf(stderr, "queenstone: out of memory for %zu bytes\n", size);
        abort();
    }
    return block;
}

void *allocate(size_t size)
{
    return or_abort(calloc(1, size ? size : 1), size);
}

void *reallocate(void *block, size_t size)
{
    return or_abort(realloc(block, size ? size : 1), size);
}
