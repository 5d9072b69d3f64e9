// Allocation for the small, bounded things that requests are made of. Limits keep their sum far
// below a machine's memory, so failing to get one ends the process. Any thread.
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Zeroed. Release with free().
void *allocate(size_t size);
void *reallocate(void *block, size_t size);
