// Units of time, and whether enough of it has gone by. Any thread.
#pragma once

#include <time.h>

#include "engine/common/control.h"

enum { MS_PER_SECOND = 1000, SECONDS_PER_DAY = 24 * 60 * 60 };

static inline bool has_passed(Micros since, int64_t ms, Micros now)
{
    return now - since >= ms * MICROS_PER_MS;
}

// For a timer that must not fire before this moment.
static inline uint64_t timeout_until(Micros moment)
{
    Micros wait = moment - clock_now();
    return wait > 0 ? (uint64_t)wait / MICROS_PER_MS + 1 : 0;
}

// In milliseconds since 1970.
static inline int64_t date_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * MS_PER_SECOND + now.tv_nsec / 1000000;
}
