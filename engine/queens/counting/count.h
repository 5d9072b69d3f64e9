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

// Takes a few milliseconds at most: big tables are built by the first shards that need them.
// NULL when memory is short.
CountPlan *count_plan_new(const QueensBoard *board);
void count_plan_free(CountPlan *plan);

// For tests and benchmarks: count_plan_new makes both choices by itself.
typedef enum { COUNT_FASTEST, COUNT_BY_SEARCH, COUNT_BY_JOIN } CountMethod;
typedef enum { KERNEL_SCALAR, KERNEL_AVX2, KERNEL_AVX512 } CountKernel;

// This processor has the kernels before it too.
CountKernel count_best_kernel(void);

// The kernel, which this processor must have, changes neither the shards nor their tallies.
// A board that the join cannot take is searched.
CountPlan *count_plan_with(const QueensBoard *board, CountMethod method, CountKernel kernel);

// At least 1. Each takes about a second at most.
uint64_t count_plan_shards(const CountPlan *plan);

// Names how this board is cut into shards, the same on every machine. Tallies of two schemes must
// never be added.
const char *count_plan_scheme(const CountPlan *plan);

// The most memory that the plan and one running shard come to hold.
size_t count_plan_bytes(const CountPlan *plan);

// The same, with no plan made. Any other board takes about a megabyte.
size_t count_empty_board_bytes(int n);

// Adds one shard to `tally`. False, with `tally` unchanged, when stopped or short of memory.
bool count_shard(CountPlan *plan, uint64_t shard, const Control *control, Tally *tally);

// `tally` is the sum of every shard.
CountTotal count_total(const CountPlan *plan, const Tally *tally);

static inline void tally_add(Tally *sum, const Tally *part)
{
    for (int i = 0; i < TALLY_TERMS; i++)
        sum->terms[i] += part->terms[i];
}
