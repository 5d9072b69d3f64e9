// One decision's nodes and time, to be shared out among the searches that it takes.
// A plain value; the calling thread owns the searcher.
#pragma once

#include "engine/gomoku/search/search.h"

typedef struct {
    Searcher *searcher;
    SearchLimits limits; // its deadline is that of the whole decision
    Micros time;         // for this part; meaningless without a deadline
} Quota;

// A move's limits as a quota. Where they give a level, it has `level_nodes` at most, and no one
// search has more than the level allows.
Quota quota_of(Searcher *searcher, const SearchLimits *limits, uint64_t level_nodes);

// One of so many equal parts.
Quota quota_part(Quota quota, int parts);

// The limits for a search that starts now and may use all of the quota.
SearchLimits quota_limits(Quota quota);

// Searches for the score of the side to move.
Score quota_score(Quota quota, const Position *position);
