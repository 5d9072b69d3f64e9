#include "engine/queens/counting/rows.h"

#include "engine/queens/bits.h"

// A subtree of this many rows takes about a millisecond at most.
enum { POLL_ROWS = 11 };

static uint32_t attacked_in_row(Square queen, int row)
{
    int distance = row > queen.row ? row - queen.row : queen.row - row;
    uint32_t column = 1U << queen.column;
    return column | column << distance | column >> distance;
}

bool free_rows_of(const QueensBoard *board, FreeRows *rows)
{
    uint32_t open[COUNT_MAX_N];
    for (int row = 0; row < board->n; row++)
        open[row] = (uint32_t)bits_below(board->n);
    for (size_t i = 0; i < board->blocked_count; i++)
        open[board->blocked[i].row] &= ~(1U << board->blocked[i].column);

    uint32_t filled = 0;
    for (size_t i = 0; i < board->fixed_count; i++) {
        Square queen = board->fixed[i];
        if (!(open[queen.row] >> queen.column & 1))
            return false;
        for (int row = 0; row < board->n; row++)
            open[row] &= ~attacked_in_row(queen, row);
        open[queen.row] = 1U << queen.column;
        filled |= 1U << queen.row;
    }

    *rows = (FreeRows){0};
    for (int row = 0; row < board->n; row++) {
        if (rows->count > 0)
            rows->gap[rows->count - 1]++;
        if (filled >> row & 1)
            continue;
        if (!open[row])
            return false;
        rows->open[rows->count++] = open[row];
    }
    return true;
}

static uint64_t count_subtree(const FreeRows *rows, int depth, Attacks attacks)
{
    uint32_t safe = safe_columns(rows, depth, attacks);
    if (depth == rows->count - 1)
        return safe != 0;
    uint64_t count = 0;
    for (; safe; safe &= safe - 1)
        count += count_subtree(rows, depth + 1, attacks_after(rows, depth, attacks, safe & -safe));
    return count;
}

bool count_rows_scalar(const FreeRows *rows, int depth, Attacks attacks, const Control *control,
                       uint64_t *count)
{
    if (rows->count - depth <= POLL_ROWS) {
        *count += depth == rows->count ? 1 : count_subtree(rows, depth, attacks);
        return !control_stopped(control);
    }
    for (uint32_t safe = safe_columns(rows, depth, attacks); safe; safe &= safe - 1) {
        Attacks next = attacks_after(rows, depth, attacks, safe & -safe);
        if (!count_rows_scalar(rows, depth + 1, next, control, count))
            return false;
    }
    return true;
}
