// Queens on a board of any size, none attacking another, with the lines that they take as bitsets.
// It owns its arrays and copies what it needs from the board. One thread at a time.
#pragma once

#include "engine/queens/bits.h"
#include "engine/queens/board.h"

enum { NO_QUEEN = -1 };

typedef struct {
    int32_t n;
    int32_t empty_rows;
    int32_t *columns;  // of each row's queen, or NO_QUEEN
    uint64_t *down;    // by column
    uint64_t *falling; // by column - row + n - 1
    uint64_t *rising;  // by column + row
    uint64_t *rows_with_blocks;
    Square *blocked; // by row, then column
    size_t blocked_count;
} Placement;

typedef enum { PLACEMENT_READY, PLACEMENT_CLASH, PLACEMENT_NO_MEMORY } PlacementStatus;

// Puts the fixed queens down. Release the placement whatever the status.
PlacementStatus placement_init(Placement *placement, const QueensBoard *board);
void placement_release(Placement *placement);

bool placement_blocks(const Placement *placement, int32_t row, int32_t column);

// The first safe column of an empty row, at or after `from`; n if there is none.
int32_t placement_next_safe(const Placement *placement, int32_t row, int32_t from);

// The first empty row at or after `from`; n if there is none.
int32_t placement_next_empty(const Placement *placement, int32_t from);

static inline bool placement_takes_column(const Placement *placement, int32_t column)
{
    return bitset_has(placement->down, column);
}

// Neither attacked nor blocked. The row is empty.
static inline bool placement_is_safe(const Placement *placement, int32_t row, int32_t column)
{
    if (bitset_has(placement->falling, column - row + placement->n - 1) ||
        bitset_has(placement->rising, column + row) || placement_takes_column(placement, column))
        return false;
    return !bitset_has(placement->rows_with_blocks, row) ||
           !placement_blocks(placement, row, column);
}

// On a huge board each line's bit is a cache miss; this starts to fetch a square's.
static inline void placement_prefetch(const Placement *placement, int32_t row, int32_t column)
{
    __builtin_prefetch(&placement->down[column / WORD_BITS]);
    __builtin_prefetch(&placement->falling[(column - row + placement->n - 1) / WORD_BITS]);
    __builtin_prefetch(&placement->rising[(column + row) / WORD_BITS]);
}

static inline void placement_flip_lines(Placement *placement, int32_t row, int32_t column)
{
    bitset_flip(placement->down, column);
    bitset_flip(placement->falling, column - row + placement->n - 1);
    bitset_flip(placement->rising, column + row);
}

// The square is safe.
static inline void placement_put(Placement *placement, int32_t row, int32_t column)
{
    placement_flip_lines(placement, row, column);
    placement->columns[row] = column;
    placement->empty_rows--;
}

// Empties a row that has a queen, and returns her column.
static inline int32_t placement_lift(Placement *placement, int32_t row)
{
    int32_t column = placement->columns[row];
    placement_flip_lines(placement, row, column);
    placement->columns[row] = NO_QUEEN;
    placement->empty_rows++;
    return column;
}
