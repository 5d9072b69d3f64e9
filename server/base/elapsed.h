// Units of time, and whether enough of it has gone by. Any thread.
#pragma once

#include "engine/common/control.h"

enum { MS_PER_SECOND = 1000, SECONDS_PER_DAY = 24 * 60 * 60 };

static inline bool has_passed(Micros since, int64_t ms, Micros now)
{
    return now - since >= ms * MICROS_PER_MS;
}
