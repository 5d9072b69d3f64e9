// The counts that a worker has lately had a part in. A plan's tables take long to build, so it is
// kept between batches, and shared by the worker's threads. Loop thread only.
#pragma once

#include "engine/queens/counting/count.h"
#include "server/base/budget.h"
#include "server/base/list.h"
#include "server/cluster/task.h"

// All zeros, but for the memory's limit, is an empty set.
typedef struct {
    List kept; // the least lately used first
    Budget memory;
} Plans;

// NULL if this worker would shard the board another way, or has no memory for it.
CountPlan *plans_borrow(Plans *plans, const ShardsTask *task, Error *error);
void plans_return(Plans *plans, const CountPlan *plan);

// Frees those that nobody has used for this long.
void plans_expire(Plans *plans, int64_t idle_ms);

// Adds consecutive shards to `tally`. False when stopped or short of memory. Any thread.
bool count_shards_in(CountPlan *plan, uint64_t first, uint64_t shards, const Control *control,
                     Tally *tally);
