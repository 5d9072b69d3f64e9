// Counting by backtracking, for boards with few ways to begin. A shard is a choice in each of the
// first free rows. A plain value that is read-only once made, so any thread may count with it.
#pragma once

#include "engine/queens/counting/rows.h"

typedef struct {
    RowsKernel *kernel;
    FreeRows rows;
    double nodes; // about how many queens the whole search places
    int prefix_rows;
    int choices[COUNT_MAX_N]; // how many ways the shards split each prefix row
    uint64_t shards;          // 0 when the board plainly has no solution
} SearchPlan;

void search_plan_init(SearchPlan *plan, const QueensBoard *board, CountKernel kernel);

// Adds to `count`, which means nothing after a false: stopped, or short of memory.
bool search_plan_count(const SearchPlan *plan, uint64_t shard, const Control *control,
                       uint64_t *count);
