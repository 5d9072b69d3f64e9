// Every latency of one kind of request, for exact percentiles. Give it a name, and zeros for the
// rest. One thread.
#pragma once

#include <stddef.h>

#include "engine/common/control.h"

typedef struct {
    const char *name;
    Micros *all;
    size_t count;
    size_t capacity;
} Timings;

// A request that was due then has been answered now.
void timings_add(Timings *timings, Micros due);

void timings_print_heading(void);

// Prints nothing if there are none.
void timings_print(Timings *timings);
