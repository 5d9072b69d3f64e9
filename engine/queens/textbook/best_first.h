// Textbook best-first search: expand a state, and go on with the child of highest f.
// A node is an expansion. Works in the caller's placement, on the caller's thread.
#pragma once

#include "engine/queens/effort.h"
#include "engine/queens/placement.h"

enum { BEST_FIRST_MAX_N = 200 };

typedef enum {
    HEURISTIC_CLASSIC,  // fills rows from the top
    HEURISTIC_IMPROVED, // fills the tightest row with the queen that leaves the most room
} Heuristic;

typedef struct {
    int32_t column;
    int64_t f;
} Child;

typedef struct {
    int32_t row; // the one being filled
    int child_count;
    Child children[BEST_FIRST_MAX_N]; // best first
} Expansion;

typedef struct {
    Heuristic heuristic;
    bool backtrack; // without it, only the best child is followed
    void (*trace)(void *context, const Placement *state, const Expansion *expansion); // or NULL
    void *context;
} BestFirst;

// Leaves the solution; after QUEENS_UNKNOWN, where the search stood.
QueensOutcome best_first_solve(Placement *placement, Effort *effort, const BestFirst *search);
