// One solution by the quickest means: a formula, local search or the complete search.
// Works in the caller's placement, on the caller's thread.
#pragma once

#include "engine/queens/effort.h"
#include "engine/queens/placement.h"

enum { SOLVE_MAX_N = 10 * 1000 * 1000 };

typedef enum {
    SOLVER_AUTO,
    SOLVER_FORMULA,
    SOLVER_MIN_CONFLICTS,
    SOLVER_COMPLETE, // to COMPLETE_MAX_ROWS
} Solver;

typedef struct {
    Solver solver; // any but the formula; on return, the one that answered
    bool seeded;
    uint64_t seed;
} Solving;

// The same board and seed give the same answer, unless time runs out.
QueensOutcome queens_solve(Placement *placement, Effort *effort, Solving *solving);
