// Textbook backtracking: rows from the top, columns from the left. A node is a queen placed.
// Works in the caller's placement, on the caller's thread.
#pragma once

#include "engine/queens/effort.h"
#include "engine/queens/placement.h"

// Told of each queen placed, and of each taken back.
typedef struct {
    void (*step)(void *context, Square square, bool placed); // may be NULL
    void *context;
} BacktrackTrace;

// Leaves the lexicographically first solution; after QUEENS_UNKNOWN, where the search stood.
QueensOutcome backtrack_solve(Placement *placement, Effort *effort, BacktrackTrace trace);
