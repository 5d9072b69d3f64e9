// Textbook min-conflicts: start with a queen in every row, and keep moving an attacked one to the
// least attacked square of her row. A node is one such move.
// Works in the caller's placement, on the caller's thread.
#pragma once

#include "engine/common/random.h"
#include "engine/queens/effort.h"
#include "engine/queens/placement.h"

enum { MIN_CONFLICTS_MAX_N = 200, ATTACKS_BLOCKED = -1 };

// A move, and the board as it stood before it.
typedef struct {
    int32_t n;
    int32_t columns[MIN_CONFLICTS_MAX_N];
    int32_t conflicts; // pairs of queens in line
    bool dealt;        // the queens have just been put down at random
    int32_t row;
    int32_t attacks[MIN_CONFLICTS_MAX_N]; // on each square of the row, from the other queens
    int32_t column;                       // where she goes, which may be where she is
} Repair;

typedef struct {
    void (*step)(void *context, const Repair *repair);
    void *context;
} RepairTrace;

// Only a wholly blocked row is proven impossible, so `effort` must have a limit. The placement
// changes only if it is solved.
QueensOutcome min_conflicts_solve(Placement *placement, Effort *effort, Random *random,
                                  RepairTrace trace);
