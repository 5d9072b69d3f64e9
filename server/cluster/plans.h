// The counts that a worker has lately had a part in. A plan holds its threads' tables, which
// take long to touch for the first time, so it is kept between batches. Loop thread only.
#pragma once

#include "engine/queens/counting/count.h"
#include "server/base/budget.h"
#include "server/base/list.h"
#include "server/cluster/task.h"

// All zeros, but for the memory's limit and the threads, is an empty set.
typedef struct {
    List kept; // the least lately used first
    Budget memory;
    size_t threads;
} Plans;

// NULL if this worker would shard the board another way, or has no memory for it.
CountPlan *plans_borrow(Plans *plans, const ShardsTask *task, Error *error);
void plans_return(Plans *plans, const CountPlan *plan);

// Frees those that nobody has used for this long.
void plans_expire(Plans *plans, int64_t idle_ms);
