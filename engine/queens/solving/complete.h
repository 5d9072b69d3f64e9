// A complete search: finds a solution or proves that there is none. A node is a queen placed.
// Works in the caller's placement, on the caller's thread.
#pragma once

#include "engine/common/random.h"
#include "engine/queens/effort.h"
#include "engine/queens/placement.h"

// On the rows that have no fixed queen; the board itself may be larger.
enum { COMPLETE_MAX_ROWS = 2000 };

size_t complete_search_bytes(int32_t empty_rows);

// Unless it is solved, the placement is left as it was.
QueensOutcome complete_search(Placement *placement, Effort *effort, Random *random);

// The same search for its verdict alone: the placement is always left as it was.
QueensOutcome complete_search_decide(const Placement *placement, Effort *effort, Random *random);
