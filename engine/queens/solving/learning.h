// A complete search that learns a clause from each dead end, for boards with few safe squares to a
// line, where the same dead ends come back under many choices. It is repeatable, and works in
// memory that is fixed beforehand. It owns its arrays; one thread at a time.
#pragma once

#include "engine/common/random.h"
#include "engine/queens/effort.h"
#include "engine/queens/solving/grid.h"

enum { LEARNING_MAX_SPOTS = 1 << 14, LEARNING_BYTES = 16 << 20 };

typedef struct Learner Learner;

// For the grid's live spots, which it copies. Every open row and column has one. NULL when memory
// is short.
Learner *learner_new(const Grid *grid, Random *random);
void learner_free(Learner *learner);

// Goes on for up to `choices` more nodes, and lists a solution's spots in `queens`.
QueensOutcome learner_search(Learner *learner, uint64_t choices, Effort *effort, Spot *queens);
