// A board as four quarters, one for each parity of row and of column. Two quarters make a colour,
// and only queens of one colour can share a diagonal. Plain values; any thread.
#pragma once

#include "engine/queens/bits.h"
#include "engine/queens/board.h"

enum {
    MOST_LINES = 14, // of one parity
    SPLIT_MAX_N = 2 * MOST_LINES,
    MOST_DIAGONALS = 2 * SPLIT_MAX_N, // of one colour
    CLOSED = MOST_DIAGONALS,          // the "diagonal" of a square that no queen may take
    LINE_SETS = 1 << MOST_LINES,
    MOST_SETS_OF_A_SIZE = 3432, // 14 choose 7
};

typedef enum { EVEN, ODD } Parity;

// Some of the rows, or of the columns, of one parity. Bit 0 is the outermost line.
typedef uint16_t LineSet;

// The rows or columns of one parity that have no fixed queen, from the edge inwards.
typedef struct {
    int count;
    int at[MOST_LINES];
} Lines;

// A square's diagonals, numbered within its colour: the rising ones first.
typedef struct {
    uint8_t rising;
    uint8_t falling;
} Crossing;

typedef struct {
    Lines rows;
    Lines columns;
    int diagonals;
    LineSet open[MOST_LINES]; // for each row, the columns neither blocked nor attacked
    Crossing squares[MOST_LINES][MOST_LINES];
} Quarter;

typedef struct {
    Quarter by_parity[2][2]; // of the row, then of the column
} Quarters;

// The fixed queens stand on open squares and do not attack each other.
void quarters_of(const QueensBoard *board, Quarters *quarters);

// The number of ways to choose `some` of `all`; 0 if there is none.
int choices(int all, int some);

static inline LineSet all_of(const Lines *lines)
{
    return (LineSet)bits_below(lines->count);
}

// The sets of `size` lines in rising order: begin with bits_below(size), and stop past all_of().
static inline unsigned next_of_size(unsigned set)
{
    return set ? (unsigned)bits_next_of_same_count(set) : LINE_SETS;
}

static inline uint64_t diagonals_of(Crossing square)
{
    return bit_at(square.rising) | bit_at(square.falling);
}
