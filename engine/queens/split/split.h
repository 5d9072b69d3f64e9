// Counting by the colour split, an idea of SergeyChere's colorsplit-nqueens and peterallenwebb's
// pnqueens. Queens on light and dark squares never share a diagonal. So the count is a sum over the
// sets of rows and columns that the light queens take: the light placements on exactly those, times
// the dark placements on the rest. A shard is one set of even rows and a block of sets of odd rows.
// A plan is read-only once made, so any thread may count with it.
#pragma once

#include "engine/common/random.h"
#include "engine/queens/split/symmetry.h"

typedef struct {
    Quarters quarters;
    Symmetry symmetry;
    int block_rows; // a shard's sets of odd rows differ only in this many outer ones
    int even_count;
    LineSet even_rows[LINE_SETS]; // the sets that the symmetry keeps, by size
} SplitPlan;

// The fixed queens stand on open squares and do not attack each other.
void split_plan_init(SplitPlan *plan, const QueensBoard *board);

uint64_t split_shards(const SplitPlan *plan);

// Roughly how many products of a light cell and a dark one the whole count takes.
double split_products(const SplitPlan *plan);

// The light queens' rows in some terms.
typedef struct {
    LineSet even_rows;
    int count;
    LineSet odd_rows[MOST_SETS_OF_A_SIZE]; // in rising order
} RowSets;

void split_shard_rows(const SplitPlan *plan, uint64_t shard, RowSets *rows);

// The most sets of odd rows in a shard.
int split_widest_block(const SplitPlan *plan);

// Draws even rows, the likelier the more work they have, and lists all their odd rows.
// Returns the chance of that draw.
double split_draw_rows(const SplitPlan *plan, Random *random, RowSets *rows);
