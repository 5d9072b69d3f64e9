// Min-conflicts for boards of any size: a greedy start, then swaps that never add a conflict.
// A node is a square or a swap tried. Works in the caller's placement, on the caller's thread.
#pragma once

#include "engine/common/random.h"
#include "engine/queens/effort.h"
#include "engine/queens/placement.h"

// One attempt, given up after `patience` swaps in a row have gained nothing. It proves nothing:
// unless it is solved, the placement is left as it was.
QueensOutcome local_search(Placement *placement, Effort *effort, Random *random, uint64_t patience);
