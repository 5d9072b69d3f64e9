// The two kinds of memory that Windows and POSIX systems hand out differently. Each is NULL when
// memory is short. Any thread.
#pragma once

#include <stddef.h>

// Zeroed and page-aligned. It costs nothing until it is touched.
void *pages_new(size_t bytes);
void pages_free(void *pages, size_t bytes);

// Not zeroed. `bytes` is a multiple of `alignment`.
void *aligned_new(size_t alignment, size_t bytes);
void aligned_free(void *memory);
