// The inside of a CountPlan, for this folder alone.
#pragma once

#include "engine/queens/counting/counters.h"
#include "engine/queens/counting/search.h"

enum { SCHEME_SIZE = 48 };

// Shard i is the method's shard i * stride, wrapped, so any run of them is a fair sample of all.
struct CountPlan {
    int n;
    bool empty;
    bool splits;  // or else it searches
    double nodes; // what that costs, as so many of the search's
    SearchPlan search;
    SplitPlan split;
    Counters counters;
    uint64_t shards;
    uint64_t stride;
    char scheme[SCHEME_SIZE];
};

ShardStatus shard_status_of(SplitStatus status);
