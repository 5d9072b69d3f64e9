// A fixed set of searches. Their node count is the engine's signature: a change that leaves it
// alone has changed no move. Any thread.
#pragma once

#include "engine/common/control.h"

enum { BENCH_DEFAULT_DEPTH = 13 };

typedef struct {
    int positions;
    uint64_t nodes;
    Micros time;
} BenchResult;

// Searches each position to `depth` on one thread. False when memory is short.
bool bench_run(int depth, BenchResult *result);
