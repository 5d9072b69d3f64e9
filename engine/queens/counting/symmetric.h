// Counts the solutions of an empty board that a rotation leaves unchanged. With the total, they
// give the number up to symmetry (Burnside's lemma). No state; any thread.
#pragma once

#include "engine/common/control.h"

typedef struct {
    uint64_t half_turn;
    uint64_t quarter_turn; // counted in `half_turn` too
} Symmetric;

uint64_t symmetric_shards(int n);

// Adds to `found`, which means nothing after a false: stopped.
bool symmetric_count(int n, uint64_t shard, const Control *control, Symmetric *found);

uint64_t unique_solutions(uint64_t total, Symmetric symmetric);
