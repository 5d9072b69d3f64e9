// Counts solutions in numbered shards, which any threads or machines may take in any order.
// A plan is shared by all threads; it copies what it needs from the board.
#pragma once

#include "engine/common/control.h"
#include "engine/queens/board.h"

enum { COUNT_MAX_N = 28, TALLY_TERMS = 4 };

// What some shards came to. Tallies add term by term; only the plan knows what the terms mean.
typedef struct {
    uint64_t terms[TALLY_TERMS];
} Tally;

typedef struct {
    uint64_t count;
    uint64_t unique; // up to symmetry; meaningful only on an empty board
} CountTotal;

typedef struct CountPlan CountPlan;

// Takes under a millisecond: the shards take memory as they need it. NULL when memory is short.
CountPlan *count_plan_new(const QueensBoard *board);
void count_plan_free(CountPlan *plan);

// For tests and benchmarks: count_plan_new makes both choices by itself.
typedef enum { COUNT_FASTEST, COUNT_BY_SEARCH, COUNT_BY_SPLIT } CountMethod;
typedef enum { KERNEL_SCALAR, KERNEL_AVX2, KERNEL_AVX512 } CountKernel;

// This processor has the kernels before it too.
CountKernel count_best_kernel(void);

// The kernel, which this processor must have, changes neither the shards nor their tallies.
CountPlan *count_plan_with(const QueensBoard *board, CountMethod method, CountKernel kernel);

// At least 1. One takes from microseconds to, at n=28, minutes.
uint64_t count_plan_shards(const CountPlan *plan);

// Names how this board is cut into shards, the same on every machine. Tallies of two schemes must
// never be added.
const char *count_plan_scheme(const CountPlan *plan);

// What each shard that is running or resting holds, and keeps for the next until the plan is freed.
// Nearer the least it is slower, but comes to the same tally.
typedef struct {
    size_t least;
    size_t most;
} ShardBytes;

ShardBytes count_plan_shard_bytes(const CountPlan *plan);

// Before the first shard. Without it, they take the most.
void count_plan_allow(CountPlan *plan, size_t shard_bytes);

typedef enum {
    SHARD_COUNTED,
    SHARD_RESTING, // past the deadline; asked for again, on any thread, it goes on from there
    SHARD_STOPPED,
    SHARD_NO_MEMORY,
    SHARD_OVERFLOW, // a table's cell was too large; no board up to COUNT_MAX_N is known to do that
} ShardStatus;

// Adds the shards from `*next` up to `end` to `tally`, moving `*next` past each. It heeds a stop
// within milliseconds, and a deadline within about a second.
ShardStatus count_shards(CountPlan *plan, uint64_t *next, uint64_t end, const Control *control,
                         Tally *tally);

// How many shards' worth of work the running and resting shards have done.
double count_plan_under_way(CountPlan *plan);

// `tally` is the sum of every shard.
CountTotal count_total(const CountPlan *plan, const Tally *tally);

static inline void tally_add(Tally *sum, const Tally *part)
{
    for (int i = 0; i < TALLY_TERMS; i++)
        sum->terms[i] += part->terms[i];
}
