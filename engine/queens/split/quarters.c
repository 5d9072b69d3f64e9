#include "engine/queens/split/quarters.h"

#include <assert.h>

static Lines free_lines(int n, Parity parity, uint64_t taken)
{
    Lines lines = {0};
    for (int i = 0; i < n; i++) {
        int line = i % 2 ? n - 1 - i / 2 : i / 2;
        if (line % 2 == (int)parity && !(taken & bit_at(line)))
            lines.at[lines.count++] = line;
    }
    return lines;
}

static void cross(Quarter *quarter, int n, const uint64_t closed[SPLIT_MAX_N])
{
    quarter->diagonals = 2 * n;
    for (int r = 0; r < quarter->rows.count; r++) {
        for (int c = 0; c < quarter->columns.count; c++) {
            int row = quarter->rows.at[r];
            int column = quarter->columns.at[c];
            if (closed[row] & bit_at(column)) {
                quarter->squares[r][c] = (Crossing){CLOSED, CLOSED};
                continue;
            }
            quarter->open[r] |= bit_at(c);
            quarter->squares[r][c] = (Crossing){(row + column) / 2, n + (row - column + n - 1) / 2};
        }
    }
}

void quarters_of(const QueensBoard *board, Quarters *quarters)
{
    assert(board->n <= SPLIT_MAX_N);
    uint64_t closed[SPLIT_MAX_N] = {0};
    for (size_t i = 0; i < board->blocked_count; i++)
        closed[board->blocked[i].row] |= bit_at(board->blocked[i].column);

    uint64_t rows = 0;
    uint64_t columns = 0;
    for (size_t i = 0; i < board->fixed_count; i++) {
        Square queen = board->fixed[i];
        uint64_t column = bit_at(queen.column);
        rows |= bit_at(queen.row);
        columns |= column;
        for (int row = 0; row < board->n; row++) {
            int distance = row > queen.row ? row - queen.row : queen.row - row;
            closed[row] |= column << distance | column >> distance;
        }
    }

    for (Parity row = EVEN; row <= ODD; row++) {
        for (Parity column = EVEN; column <= ODD; column++) {
            Quarter *quarter = &quarters->by_parity[row][column];
            *quarter = (Quarter){.rows = free_lines(board->n, row, rows),
                                 .columns = free_lines(board->n, column, columns)};
            cross(quarter, board->n, closed);
        }
    }
}

int choices(int all, int some)
{
    int ways = some >= 0 && some <= all;
    for (int i = 0; i < some && ways > 0; i++)
        ways = ways * (all - i) / (i + 1);
    return ways;
}
