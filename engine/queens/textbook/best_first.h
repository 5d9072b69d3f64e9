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

// What f is the sum of. A heuristic leaves the other's terms at 0.
typedef enum {
    TERM_QUEENS,       // classic: for the number of queens
    TERM_ROWS,         // for their rows
    TERM_COLUMNS,      // for their columns
    TERM_SAFE_SQUARES, // for the safe squares, by where they are
    TERM_ROOM,         // improved: for the number of safe squares
    TERM_CENTRE,       // for how central the new queen is
    TERM_COUNT,
} Term;

typedef struct {
    int32_t column;
    int64_t f;
    int32_t terms[TERM_COUNT];
} Child;

// A safe square that is not worth trying: a queen there would leave a line with no safe square.
typedef struct {
    int32_t column;
    bool starves_row; // or else a column
    int32_t starved;
} Dropped;

typedef struct {
    int32_t row; // the one being filled
    int child_count;
    Child children[BEST_FIRST_MAX_N]; // best first
    int dropped_count;
    Dropped dropped[BEST_FIRST_MAX_N]; // from the left
} Expansion;

typedef struct {
    Heuristic heuristic;
    bool backtrack; // without it, only the best child is followed
    void (*trace)(void *context, const Placement *state, const Expansion *expansion); // or NULL
    void *context;
} BestFirst;

// Leaves the solution; after QUEENS_UNKNOWN, where the search stood.
QueensOutcome best_first_solve(Placement *placement, Effort *effort, const BestFirst *search);
