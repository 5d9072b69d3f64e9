// Counts the colour split's shards in memory that is fixed beforehand. A shard is taken in passes,
// each with as many sets of odd rows as there is room for. A pass fills the light tables chunk by
// chunk, and then multiplies each dark chunk's cells into them; each chunk is a step, after which
// the work may rest. A counter borrows its plan, and belongs to one thread at a time.
#pragma once

#include "engine/common/control.h"
#include "engine/queens/split/kernel.h"
#include "engine/queens/split/split.h"

typedef struct SplitCounter SplitCounter;

typedef enum {
    SPLIT_MORE,
    SPLIT_DONE,
    SPLIT_STOPPED,
    SPLIT_NO_ROOM,
    SPLIT_OVERFLOW, // a cell reached CELL_LIMIT, so the sum cannot be trusted
} SplitStatus;

// A counter works in the least, and gains nothing from more than the most.
size_t split_least_bytes(const SplitPlan *plan);
size_t split_most_bytes(const SplitPlan *plan);

// It holds no more than `bytes`, or the least. NULL when memory is short.
SplitCounter *split_counter_new(const SplitPlan *plan, const SplitKernel *kernel, size_t bytes);
void split_counter_free(SplitCounter *counter);

void split_begin(SplitCounter *counter, uint64_t shard);

// After anything but SPLIT_MORE, a shard must be begun again.
SplitStatus split_step(SplitCounter *counter, const Control *control);

// Roughly how much of the shard is done, from 0 to 1.
double split_progress(const SplitCounter *counter);

// After SPLIT_DONE: the shard's solutions, times WEIGHT_UNIT.
uint64_t split_sum(const SplitCounter *counter);

// Times a random step of each colour, and scales that to the whole count: on average, it is the
// thread's CPU seconds for that. It touches little of the counter's memory, and spoils its shard.
SplitStatus split_sample_seconds(SplitCounter *counter, Random *random, const Control *control,
                                 double *seconds);

// The processor time that the calling thread has had.
double thread_seconds(void);
