// Does a long `queens.count`: plans it in the pool, keeps the bulk lane and the cluster's workers
// fed with batches of shards, and keeps the job's checkpoint current. Loop thread only.
#pragma once

#include "engine/queens/counting/count.h"
#include "server/jobs/job.h"

extern const Method COUNT_METHOD;

// Adds consecutive shards to `tally`. False when stopped or short of memory. Any thread.
bool count_shards_in(CountPlan *plan, uint64_t first, uint64_t shards, const Control *control,
                     Tally *tally);
