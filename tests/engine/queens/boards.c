#include "tests/engine/queens/boards.h"

#include <stdlib.h>

#include "tests/unit.h"

void board_start(TestBoard *test, int n)
{
    test->board = (QueensBoard){.n = n, .fixed = test->fixed, .blocked = test->blocked};
}

void board_fix(TestBoard *test, int row, int column)
{
    test->fixed[test->board.fixed_count++] = (Square){row, column};
}

void board_block(TestBoard *test, int row, int column)
{
    test->blocked[test->board.blocked_count++] = (Square){row, column};
}

void board_at_random(TestBoard *test, Random *random, int n, int most_fixed, int most_blocked)
{
    board_start(test, n);
    for (uint32_t i = random_below(random, most_fixed + 1); i > 0; i--) {
        int row = random_below(random, n);
        board_fix(test, row, random_below(random, n));
    }
    for (uint32_t i = random_below(random, most_blocked + 1); i > 0; i--) {
        int row = random_below(random, n);
        board_block(test, row, random_below(random, n));
    }
}

void board_from_case(TestBoard *test, const json_t *row)
{
    board_start(test, case_integer(row, "n"));
    const json_t *fixed = json_object_get(row, "fixed");
    for (size_t i = 0; i < json_array_size(fixed); i++) {
        Square square;
        assert_false(json_unpack(json_array_get(fixed, i), "[ii]", &square.row, &square.column));
        board_fix(test, square.row, square.column);
    }
}

static bool board_allows(const QueensBoard *board, int row, int column)
{
    for (size_t i = 0; i < board->fixed_count; i++) {
        if ((board->fixed[i].row == row) != (board->fixed[i].column == column))
            return false;
    }
    for (size_t i = 0; i < board->blocked_count; i++) {
        if (board->blocked[i].row == row && board->blocked[i].column == column)
            return false;
    }
    return true;
}

static bool attacked_from_above(const int32_t *columns, int row)
{
    for (int above = 0; above < row; above++) {
        if (columns[above] == columns[row] || abs(columns[above] - columns[row]) == row - above)
            return true;
    }
    return false;
}

static uint64_t fill(const QueensBoard *board, int32_t *columns, int row, Visit *visit,
                     void *context)
{
    if (row == board->n) {
        if (visit)
            visit(context, columns);
        return 1;
    }
    uint64_t count = 0;
    for (columns[row] = 0; columns[row] < board->n; columns[row]++) {
        if (!attacked_from_above(columns, row) && board_allows(board, row, columns[row]))
            count += fill(board, columns, row + 1, visit, context);
    }
    return count;
}

uint64_t brute_force(const QueensBoard *board, Visit *visit, void *context)
{
    int32_t columns[TEST_MAX_N] = {0};
    return fill(board, columns, 0, visit, context);
}

void assert_solves(const QueensBoard *board, const int32_t *columns)
{
    size_t n = (size_t)board->n;
    uint8_t *taken = calloc(5 * n, 1);
    for (size_t row = 0; row < n; row++) {
        size_t column = (size_t)columns[row];
        assert_in_range(column, 0, n - 1);
        assert_true(board_allows(board, (int)row, (int)column));
        assert_false(taken[column]++ || taken[2 * n + column - row]++ ||
                     taken[3 * n + column + row]++);
    }
    free(taken);
}

int64_t case_integer(const json_t *row, const char *name)
{
    assert_true(json_is_integer(json_object_get(row, name)));
    return json_integer_value(json_object_get(row, name));
}
