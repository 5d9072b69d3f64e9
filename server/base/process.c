#include "server/base/process.h"

#include <jansson.h>
#include <malloc.h>
#include <signal.h>
#include <stdlib.h>

#include "engine/gomoku/search/search.h"

enum {
    RETURNED_BLOCK_BYTES = 256 << 10,
    KEPT_HEAP_BYTES = 4 << 20,
};

void process_set_up(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN); // a file size limit is then one more full disk
    json_object_seed(0);
    json_set_alloc_funcs(malloc, free); // ours, which are metered
    search_prepare();
    // Left to itself, glibc raises this as large blocks are freed, and then keeps their memory.
    mallopt(M_MMAP_THRESHOLD, RETURNED_BLOCK_BYTES);
    // Else each small job grows a heap and shrinks it again, which interrupts every core.
    mallopt(M_TRIM_THRESHOLD, KEPT_HEAP_BYTES);
}

void process_trim_memory(void)
{
    malloc_trim(0);
}
