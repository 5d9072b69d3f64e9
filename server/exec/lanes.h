// The kinds of work, each with threads of its own, so that none waits behind a longer kind.
#pragma once

#include "protocol/wire/op.h"

// In order of priority.
typedef enum {
    LANE_QUICK_MOVE,
    LANE_BRIEF_MOVE,
    LANE_EAGER_QUICK_MOVE, // the executor alone chooses the eager lanes
    LANE_EAGER_BRIEF_MOVE,
    LANE_LONG_MOVE,
    LANE_READ, // queries of the store
    LANE_QUICK,
    LANE_EAGER_QUICK,
    LANE_PARSE, // large lines, one at a time
    LANE_BRIEF,
    LANE_LONG,
    LANE_BULK, // shards of counts
    LANE_COUNT,
} Lane;

// The most that a task in such a lane may take on a core of its own.
enum { QUICK_MS = COST_QUICK_MS, BRIEF_MOVE_MS = 250, BRIEF_MS = 1000 };
