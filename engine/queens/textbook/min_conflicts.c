#include "engine/queens/textbook/min_conflicts.h"

#include <assert.h>
#include <stdlib.h>

// After this many moves for each row with no new low, the queens are dealt again.
enum { PATIENCE_PER_ROW = 5 };

// Draws evenly from candidates that are offered one at a time.
typedef struct {
    uint32_t count;
    int32_t winner;
} Draw;

static void draw_offer(Draw *draw, Random *random, int32_t candidate)
{
    if (random_below(random, ++draw->count) == 0)
        draw->winner = candidate;
}

static int32_t attacks_on(const Repair *board, int32_t row, int32_t column)
{
    int32_t attacks = 0;
    for (int32_t other = 0; other < board->n; other++) {
        int32_t across = abs(board->columns[other] - column);
        attacks += other != row && (across == 0 || across == abs(other - row));
    }
    return attacks;
}

// False if a row has no square for its queen.
static bool deal(Repair *board, const Placement *fixed, Random *random)
{
    for (int32_t row = 0; row < board->n; row++) {
        Draw draw = {.winner = fixed->columns[row]};
        for (int32_t column = 0; fixed->columns[row] == NO_QUEEN && column < board->n; column++)
            if (!placement_blocks(fixed, row, column))
                draw_offer(&draw, random, column);
        if (draw.winner == NO_QUEEN)
            return false;
        board->columns[row] = draw.winner;
    }
    board->dealt = true;
    return true;
}

// Counts the conflicts, and picks one of the attacked queens that may move.
static void pick_row(Repair *board, const Placement *fixed, Random *random)
{
    Draw draw = {0};
    int32_t total = 0;
    for (int32_t row = 0; row < board->n; row++) {
        int32_t attacks = attacks_on(board, row, board->columns[row]);
        total += attacks;
        if (attacks > 0 && fixed->columns[row] == NO_QUEEN)
            draw_offer(&draw, random, row);
    }
    assert(total == 0 || draw.count > 0); // fixed queens do not attack each other
    board->conflicts = total / 2;
    board->row = draw.winner;
}

static void pick_column(Repair *board, const Placement *fixed, Random *random)
{
    Draw draw = {0};
    int32_t fewest = INT32_MAX;
    for (int32_t column = 0; column < board->n; column++) {
        board->attacks[column] = ATTACKS_BLOCKED;
        if (placement_blocks(fixed, board->row, column))
            continue;
        int32_t attacks = board->attacks[column] = attacks_on(board, board->row, column);
        if (attacks < fewest) {
            fewest = attacks;
            draw.count = 0;
        }
        if (attacks == fewest)
            draw_offer(&draw, random, column);
    }
    board->column = draw.winner;
}

// Until the board is solved, or has stopped improving, or the effort is spent.
static bool repair(Repair *board, const Placement *fixed, Effort *effort, Random *random,
                   const RepairTrace *trace)
{
    int32_t lowest = INT32_MAX;
    for (int32_t stale = 0;; stale++) {
        pick_row(board, fixed, random);
        if (board->conflicts == 0)
            return true;
        if (board->conflicts < lowest) {
            lowest = board->conflicts;
            stale = 0;
        }
        if (stale == PATIENCE_PER_ROW * board->n ||
            !effort_node(effort, (uint64_t)board->n * (uint64_t)board->n))
            return false;
        pick_column(board, fixed, random);
        trace->step(trace->context, board);
        board->columns[board->row] = board->column;
        board->dealt = false;
    }
}

QueensOutcome min_conflicts_solve(Placement *placement, Effort *effort, Random *random,
                                  RepairTrace trace)
{
    assert(placement->n <= MIN_CONFLICTS_MAX_N);
    Repair board = {.n = placement->n};
    do {
        if (effort_is_spent(effort))
            return QUEENS_UNKNOWN;
        if (!deal(&board, placement, random))
            return QUEENS_IMPOSSIBLE;
    } while (!repair(&board, placement, effort, random, &trace));

    for (int32_t row = 0; row < board.n; row++)
        if (placement->columns[row] == NO_QUEEN)
            placement_put(placement, row, board.columns[row]);
    return QUEENS_SOLVED;
}
