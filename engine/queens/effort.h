// What every search for one solution shares: how it may end, and what it may spend.
// Plain values that belong to the search's thread.
#pragma once

#include "engine/common/control.h"

typedef enum {
    QUEENS_SOLVED,
    QUEENS_IMPOSSIBLE, // proven
    QUEENS_UNKNOWN,    // stopped, or out of time or nodes
    QUEENS_NO_MEMORY,
} QueensOutcome;

typedef struct {
    const Control *control;
    uint64_t max_nodes; // 0 for no limit
    uint64_t nodes;
    uint64_t unpolled_steps;
    bool expired;
} Effort;

// A step is a few nanoseconds' work, such as looking at one square.
enum { EFFORT_POLL_STEPS = 1 << 16 };

// Accounts for work that is not a node. False once the control has expired.
static inline bool effort_work(Effort *effort, uint64_t steps)
{
    effort->unpolled_steps += steps;
    if (effort->unpolled_steps >= EFFORT_POLL_STEPS) {
        effort->unpolled_steps = 0;
        effort->expired = control_expired(effort->control);
    }
    return !effort->expired;
}

static inline bool effort_is_spent(const Effort *effort)
{
    return effort->expired || (effort->max_nodes && effort->nodes >= effort->max_nodes);
}

// Counts one node that takes about `steps`. False, counting nothing, if the search must end.
static inline bool effort_node(Effort *effort, uint64_t steps)
{
    if (!effort_work(effort, steps) || effort_is_spent(effort))
        return false;
    effort->nodes++;
    return true;
}
