// A complete search for boards with few safe squares to a line. Before each choice it tries every
// spot of the tightest lines: one that fails at once is dropped, and the rest show which line has
// the smallest search beneath it. It is repeatable, and can be paused between choices. It owns its
// arrays; one thread at a time.
#pragma once

#include "engine/queens/effort.h"
#include "engine/queens/solving/packing.h"

typedef struct Lookahead Lookahead;

// The most that it allocates for so many open rows.
size_t lookahead_bytes(uint32_t rows);

// For a grid that packing_new() takes. NULL when memory is short.
Lookahead *lookahead_new(const Grid *grid);
void lookahead_free(Lookahead *lookahead);

// Goes on for up to `choices` more nodes, and lists a solution's spots in `queens`.
QueensOutcome lookahead_search(Lookahead *lookahead, uint64_t choices, Effort *effort,
                               Spot *queens);
