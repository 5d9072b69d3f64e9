// The rows that a count has yet to fill, and the kernels that count the ways to fill them.
// Plain values that belong to the caller; any thread.
#pragma once

#include "engine/common/control.h"
#include "engine/queens/counting/count.h"

// Fixed queens and blocked squares are folded into `open`, so a kernel never sees them.
typedef struct {
    int count;
    uint32_t open[COUNT_MAX_N]; // the columns that each row may use, from the top
    int gap[COUNT_MAX_N];       // how far below each row the next one is
} FreeRows;

// The columns of one row that the queens above it attack, by direction.
typedef struct {
    uint32_t down;
    uint32_t rightward;
    uint32_t leftward;
} Attacks;

// False when the fixed queens rule out every solution.
bool free_rows_of(const QueensBoard *board, FreeRows *rows);

static inline uint32_t safe_columns(const FreeRows *rows, int depth, Attacks attacks)
{
    return rows->open[depth] & ~(attacks.down | attacks.rightward | attacks.leftward);
}

// The attacks on the next row, once row `depth` has a queen in the column `queen`.
static inline Attacks attacks_after(const FreeRows *rows, int depth, Attacks attacks,
                                    uint32_t queen)
{
    return (Attacks){attacks.down | queen, (attacks.rightward | queen) << rows->gap[depth],
                     (attacks.leftward | queen) >> rows->gap[depth]};
}

// Adds the ways to fill the rows from `depth` on to `count`. False when stopped or short of memory.
typedef bool RowsKernel(const FreeRows *rows, int depth, Attacks attacks, const Control *control,
                        uint64_t *count);

RowsKernel count_rows_scalar;
RowsKernel count_rows_avx2;
