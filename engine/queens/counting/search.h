// Counting by backtracking, for any board. A shard is a border placement (on an empty board) and a
// choice in each of the first free rows. Read-only once made, so any thread may count with it.
#pragma once

#include "engine/queens/counting/border.h"
#include "engine/queens/counting/rows.h"

typedef struct {
    int n;
    RowsKernel *kernel;
    FreeRows rows;   // of a board with fixed or blocked squares
    Border *borders; // of an empty board, else NULL; owned
    size_t border_count;
    int prefix_rows;
    int choices[COUNT_MAX_N]; // how many ways the shards split each prefix row
    uint64_t shards;          // 0 when the board plainly has no solution
} SearchPlan;

// False when memory is short.
bool search_plan_init(SearchPlan *plan, const QueensBoard *board, CountKernel kernel);
void search_plan_release(SearchPlan *plan);

// Adds to `count`, which means nothing after a false: stopped, or short of memory.
bool search_plan_count(const SearchPlan *plan, uint64_t shard, const Control *control,
                       uint64_t *count);
