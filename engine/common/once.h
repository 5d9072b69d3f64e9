// Fills a constant table on first use. Unlike pthread_once it takes no callback, so one function
// can fill a table for each of several arguments. A zeroed Once is ready; any thread.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <time.h>

typedef atomic_int Once;

enum { ONCE_FRESH, ONCE_FILLING, ONCE_DONE };

// True for the one caller that must fill the table and call once_end. The others wait for that.
static inline bool once_begin(Once *once)
{
    int state = atomic_load(once);
    if (state == ONCE_FRESH && atomic_compare_exchange_strong(once, &state, ONCE_FILLING))
        return true;
    const struct timespec pause = {.tv_nsec = 100000};
    while (atomic_load(once) != ONCE_DONE)
        nanosleep(&pause, NULL);
    return false;
}

static inline void once_end(Once *once)
{
    atomic_store(once, ONCE_DONE);
}
