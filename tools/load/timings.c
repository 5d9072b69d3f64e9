#include "tools/load/timings.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/text/memory.h"

void timings_add(Timings *timings, Micros due)
{
    if (timings->count == timings->capacity) {
        timings->capacity = 2 * timings->capacity + 1;
        timings->all = reallocate(timings->all, timings->capacity * sizeof *timings->all);
    }
    timings->all[timings->count++] = clock_now() - due;
}

static int compare(const void *a, const void *b)
{
    Micros difference = *(const Micros *)a - *(const Micros *)b;
    return (difference > 0) - (difference < 0);
}

static double ms_at(const Timings *sorted, size_t per_mille)
{
    size_t rank = (sorted->count * per_mille + 999) / 1000;
    return (double)sorted->all[rank - 1] / MICROS_PER_MS;
}

void timings_print_heading(void)
{
    printf("%-14s %9s %9s %9s %9s %9s\n", "ms from due", "count", "p50", "p99", "p99.9", "max");
}

void timings_print(Timings *timings)
{
    if (timings->count == 0)
        return;
    qsort(timings->all, timings->count, sizeof *timings->all, compare);
    printf("%-14s %9zu %9.2f %9.2f %9.2f %9.2f\n", timings->name, timings->count,
           ms_at(timings, 500), ms_at(timings, 990), ms_at(timings, 999), ms_at(timings, 1000));
}
