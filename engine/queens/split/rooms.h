// How a counter's bytes are shared among its parts. Plain values; any thread.
#pragma once

#include "engine/queens/split/split.h"

typedef struct {
    size_t pairs[2];       // ColumnPairs, for each colour
    size_t longest_finish; // states
    size_t layers;         // states
    size_t states;
    size_t dark_cells; // Cells, for one group
    size_t light_cells;
} Rooms;

// As large as is of use and fits in `bytes`, but never below what every shard can be counted in.
Rooms rooms_within(const SplitPlan *plan, size_t bytes);
size_t rooms_bytes(const Rooms *rooms);
