// An N-queens problem: the board's size, queens already placed, and squares not to use.
// The caller owns the arrays, which are only read; any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    int32_t row;
    int32_t column;
} Square;

// Every square is on the board. Squares may repeat, and fixed queens may attack each other or
// stand on blocked squares: such a board has no solution.
typedef struct {
    int32_t n;
    const Square *fixed;
    size_t fixed_count;
    const Square *blocked;
    size_t blocked_count;
} QueensBoard;

static inline bool board_is_empty(const QueensBoard *board)
{
    return board->fixed_count == 0 && board->blocked_count == 0;
}
