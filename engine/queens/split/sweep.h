// Fills one colour's tables for a chunk of lanes and a block of odd-row sets. Queens are added row
// by row to lists of states, one list for each set of columns, so that every order of taking those
// columns is carried on together. The caller owns a Sweep; one thread at a time.
#pragma once

#include "engine/queens/split/colour.h"
#include "engine/queens/split/cover.h"

typedef enum { SWEEP_DONE, SWEEP_STOPPED, SWEEP_NO_ROOM } SweepStatus;

// Where each set's cells go. A chunk whose lists outgrow their room is swept in slices, so these
// may be called several times for a group; what the slices add up to is the whole.
typedef struct {
    void *context;
    Cells *(*table_of)(void *context, const Group *group, int member, bool first_slice);
    void (*filled)(void *context, const Group *group);
} Tables;

typedef struct {
    uint32_t first; // in Sweep.states
    uint32_t count;
} StateList;

typedef struct {
    const SplitKernel *kernel;
    State *states; // the caller's, aligned to a cache line
    size_t room;
    size_t longest_finish; // the most states that bench.layers can take
    Bench bench;

    // Level i has queens in the first i of `rows`, and its lists end where level i + 1 starts.
    int levels;
    int rows[MOST_LINES];
    size_t level_end[MOST_LINES + 1];
    StateList lists[LINE_SETS];
} Sweep;

typedef struct {
    const Colour *colour;
    int chunk;
    const LineSet *sets; // of odd rows
    const Cover *cover;
    Tables tables;
    const Control *control;
} SweepOrder;

SweepStatus sweep_chunk(Sweep *sweep, const SweepOrder *order);
