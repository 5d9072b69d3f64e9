// The queens ops. A count that is not quick has no single `run`: the server plans it, shares its
// shards out, and asks here for the reply. Any thread.
#pragma once

#include "engine/queens/counting/estimate.h"
#include "protocol/wire/op.h"

extern const Op QUEENS_COUNT_OPS[];
// From the checked arguments of `queens.count`. NULL when memory is short.
CountPlan *queens_count_plan(const Args *args);

json_t *queens_count_reply(const Args *args, CountTotal total);
json_t *queens_forecast_reply(const Args *args, const Forecast *forecast);

// The `estimate` of a count's progress, from samples of its solutions.
json_t *queens_estimate_to_json(const Samples *solutions);
extern const ValueSpec QUEENS_ESTIMATE_SPEC;

// The error for a count that ended with SHARD_NO_MEMORY or SHARD_OVERFLOW.
void queens_count_refuse(ShardStatus status, Error *error);
