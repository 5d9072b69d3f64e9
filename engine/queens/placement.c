#include "engine/queens/placement.h"

#include <stdlib.h>

static int compare_squares(const void *left, const void *right)
{
    const Square *a = left;
    const Square *b = right;
    return a->row != b->row ? a->row - b->row : a->column - b->column;
}

static uint64_t *new_bitset(int32_t bits)
{
    return calloc((size_t)bits / WORD_BITS + 2, sizeof(uint64_t));
}

static void copy_blocked(Placement *placement, const QueensBoard *board)
{
    for (size_t i = 0; i < board->blocked_count; i++) {
        placement->blocked[i] = board->blocked[i];
        if (!bitset_has(placement->rows_with_blocks, board->blocked[i].row))
            bitset_flip(placement->rows_with_blocks, board->blocked[i].row);
    }
    qsort(placement->blocked, board->blocked_count, sizeof(Square), compare_squares);
}

PlacementStatus placement_init(Placement *placement, const QueensBoard *board)
{
    int32_t n = board->n;
    *placement = (Placement){.n = n,
                             .empty_rows = n,
                             .columns = malloc((size_t)n * sizeof(int32_t)),
                             .down = new_bitset(n),
                             .falling = new_bitset(2 * n),
                             .rising = new_bitset(2 * n),
                             .rows_with_blocks = new_bitset(n),
                             .blocked = malloc((board->blocked_count + 1) * sizeof(Square)),
                             .blocked_count = board->blocked_count};
    if (!placement->columns || !placement->down || !placement->falling || !placement->rising ||
        !placement->rows_with_blocks || !placement->blocked)
        return PLACEMENT_NO_MEMORY;
    for (int32_t row = 0; row < n; row++)
        placement->columns[row] = NO_QUEEN;
    copy_blocked(placement, board);

    for (size_t i = 0; i < board->fixed_count; i++) {
        Square queen = board->fixed[i];
        if (placement->columns[queen.row] == queen.column)
            continue;
        if (placement->columns[queen.row] != NO_QUEEN ||
            !placement_is_safe(placement, queen.row, queen.column))
            return PLACEMENT_CLASH;
        placement_put(placement, queen.row, queen.column);
    }
    return PLACEMENT_READY;
}

void placement_release(Placement *placement)
{
    free(placement->columns);
    free(placement->down);
    free(placement->falling);
    free(placement->rising);
    free(placement->rows_with_blocks);
    free(placement->blocked);
    *placement = (Placement){0};
}

bool placement_blocks(const Placement *placement, int32_t row, int32_t column)
{
    return bsearch(&(Square){row, column}, placement->blocked, placement->blocked_count,
                   sizeof(Square), compare_squares) != NULL;
}

int32_t placement_next_safe(const Placement *placement, int32_t row, int32_t from)
{
    int32_t n = placement->n;
    bool has_blocks = bitset_has(placement->rows_with_blocks, row);
    for (; from < n; from += WORD_BITS) {
        uint64_t open = ~(bitset_window(placement->down, from) |
                          bitset_window(placement->falling, from - row + n - 1) |
                          bitset_window(placement->rising, from + row));
        for (; open; open &= open - 1) {
            int32_t column = from + bits_first(open);
            if (column >= n)
                return n;
            if (!has_blocks || !placement_blocks(placement, row, column))
                return column;
        }
    }
    return n;
}

int32_t placement_next_empty(const Placement *placement, int32_t from)
{
    while (from < placement->n && placement->columns[from] != NO_QUEEN)
        from++;
    return from;
}
