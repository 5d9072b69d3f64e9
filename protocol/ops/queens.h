// The queens ops. A count that is not quick has no single `run`: the server plans it, shares its
// shards out, and asks here for the reply. Any thread.
#pragma once

#include "engine/queens/counting/count.h"
#include "protocol/wire/op.h"

extern const Op QUEENS_COUNT_OPS[];
// From the checked arguments of `queens.count`. NULL when memory is short.
CountPlan *queens_count_plan(const Args *args);

json_t *queens_count_reply(const Args *args, CountTotal total);
