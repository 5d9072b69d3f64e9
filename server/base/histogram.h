// Counts durations in buckets that are an eighth of a doubling wide, for percentiles in fixed
// memory. All zeros is an empty histogram. One thread at a time.
#pragma once

#include "engine/common/control.h"

enum { HISTOGRAM_STEPS = 8, HISTOGRAM_BUCKETS = 32 * HISTOGRAM_STEPS };

typedef struct {
    uint64_t count;
    Micros sum;
    uint64_t buckets[HISTOGRAM_BUCKETS];
} Histogram;

void histogram_add(Histogram *histogram, Micros duration);

// A duration that this share (0 to 1) of those counted did not exceed; at most an eighth too high.
Micros histogram_percentile(const Histogram *histogram, double share);
