#include "engine/common/pages.h"

#ifdef _WIN32

#include <malloc.h>
#include <windows.h>

void *pages_new(size_t bytes)
{
    return VirtualAlloc(NULL, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void pages_free(void *pages, size_t bytes)
{
    (void)bytes;
    VirtualFree(pages, 0, MEM_RELEASE);
}

void *aligned_new(size_t alignment, size_t bytes)
{
    return _aligned_malloc(bytes, alignment);
}

void aligned_free(void *memory)
{
    _aligned_free(memory);
}

#else

#include <stdlib.h>
#include <sys/mman.h>

void *pages_new(size_t bytes)
{
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
    madvise(pages, bytes, MADV_HUGEPAGE);
#endif
    return pages;
}

void pages_free(void *pages, size_t bytes)
{
    munmap(pages, bytes);
}

void *aligned_new(size_t alignment, size_t bytes)
{
    return aligned_alloc(alignment, bytes);
}

void aligned_free(void *memory)
{
    free(memory);
}

#endif
