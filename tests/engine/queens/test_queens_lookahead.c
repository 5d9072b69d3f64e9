#include "engine/queens/counting/count.h"
#include "engine/queens/solving/complete.h"
#include "engine/queens/solving/lookahead.h"
#include "tests/engine/queens/boards.h"
#include "tests/unit.h"

static const Control UNLIMITED = {0};
static TestBoard test;

// About `open` squares to a row, and a long diagonal so that no row or column is empty.
static void thin_board(Random *random, int n, uint32_t open)
{
    board_start(&test, n);
    for (int row = 0; row < n; row++)
        for (int column = 0; column < n; column++)
            if (column != row && random_below(random, (uint32_t)n) >= open)
                board_block(&test, row, column);
}

// In turns of so many choices, as the complete search gives them. Checks any solution.
static QueensOutcome look_ahead(Effort *effort, uint64_t turn)
{
    Placement placement;
    Grid grid;
    placement_init(&placement, &test.board);
    assert_true(grid_init(&grid, &placement));
    Lookahead *lookahead = lookahead_new(&grid);
    Spot queens[TEST_MAX_N];
    QueensOutcome outcome = QUEENS_UNKNOWN;
    while (outcome == QUEENS_UNKNOWN && !effort_is_spent(effort))
        outcome = lookahead_search(lookahead, turn, effort, queens);
    if (outcome == QUEENS_SOLVED) {
        int32_t columns[TEST_MAX_N] = {0};
        for (int i = 0; i < test.board.n; i++)
            columns[grid.coordinates[queens[i].lines[LINE_ROW]]] =
                grid.coordinates[queens[i].lines[LINE_COLUMN]];
        assert_solves(&test.board, columns);
    }
    lookahead_free(lookahead);
    grid_release(&grid);
    placement_release(&placement);
    return outcome;
}

static void lookahead_agrees_with_counting_on_thin_boards(void **state)
{
    (void)state;
    enum { BOARDS = 150 };
    Random random = {1};
    int solved = 0;
    for (int i = 0; i < BOARDS; i++) {
        thin_board(&random, 6 + i % 17, 5);
        CountPlan *plan = count_plan_new(&test.board);
        Tally tally = {0};
        count_shards(plan, &(uint64_t){0}, count_plan_shards(plan), &UNLIMITED, &tally);
        bool any = count_total(plan, &tally).count > 0;
        count_plan_free(plan);
        assert_int_equal(look_ahead(&(Effort){.control = &UNLIMITED}, 7),
                         any ? QUEENS_SOLVED : QUEENS_IMPOSSIBLE);
        solved += any;
    }
    assert_in_range(solved, BOARDS / 10, BOARDS * 9 / 10);
}

// With n + 1 prime, doubling gives a solution.
static void a_planted_solution_is_found_the_same_way_in_turns_of_any_length(void **state)
{
    (void)state;
    enum { N = 52 };
    Random random = {2};
    uint64_t most_nodes = 0;
    for (int i = 0; i < 3; i++) {
        board_start(&test, N);
        for (int row = 0; row < N; row++)
            for (int column = 0; column < N; column++)
                if (column != 2 * (row + 1) % (N + 1) - 1 && random_below(&random, N) >= 5)
                    board_block(&test, row, column);
        Effort first = {.control = &UNLIMITED};
        Effort again = first;
        assert_int_equal(look_ahead(&first, 1), QUEENS_SOLVED);
        assert_int_equal(look_ahead(&again, UINT64_MAX), QUEENS_SOLVED);
        assert_int_equal(first.nodes, again.nodes);
        most_nodes = first.nodes > most_nodes ? first.nodes : most_nodes;
    }
    assert_true(most_nodes > 200);
}

// The knight's moves of the formula, beside a first row that is open up to `width`.
static void board_with_a_wide_row(int width)
{
    enum { N = TEST_MAX_N };
    board_start(&test, N);
    for (int row = 0; row < N; row++)
        for (int column = 0; column < N; column++)
            if (row == 0 ? column >= width : column != (2 * row + (row < N / 2)) % N)
                board_block(&test, row, column);
}

static void a_line_may_fill_a_word_but_no_more(void **state)
{
    (void)state;
    board_with_a_wide_row(WORD_BITS - 1);
    assert_int_equal(look_ahead(&(Effort){.control = &UNLIMITED}, 1), QUEENS_SOLVED);

    board_with_a_wide_row(WORD_BITS);
    Placement placement;
    Grid grid;
    placement_init(&placement, &test.board);
    assert_true(grid_init(&grid, &placement));
    assert_false(packing_fits(&grid));
    grid_release(&grid);
    placement_release(&placement);
}

// CaDiCaL agrees that the second has no solution.
static void the_complete_search_decides_boards_at_the_threshold_in_few_nodes(void **state)
{
    (void)state;
    static const struct {
        uint64_t seed;
        QueensOutcome outcome;
    } cases[] = {{9, QUEENS_SOLVED}, {16, QUEENS_IMPOSSIBLE}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        thin_board(&(Random){cases[i].seed}, 56, 7);
        Placement placement;
        placement_init(&placement, &test.board);
        Effort effort = {&UNLIMITED, .max_nodes = 50000};
        assert_int_equal(complete_search(&placement, &effort, &(Random){0}), cases[i].outcome);
        if (cases[i].outcome == QUEENS_SOLVED)
            assert_solves(&test.board, placement.columns);
        placement_release(&placement);
    }
}

static void lookahead_heeds_its_limits(void **state)
{
    (void)state;
    thin_board(&(Random){3}, TEST_MAX_N, 6);
    Effort counted = {&UNLIMITED, .max_nodes = 5};
    assert_int_equal(look_ahead(&counted, 7), QUEENS_UNKNOWN);
    assert_int_equal(counted.nodes, 5);
    assert_int_equal(look_ahead(&(Effort){.control = &(Control){.deadline = 1}}, 7),
                     QUEENS_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lookahead_agrees_with_counting_on_thin_boards),
        cmocka_unit_test(a_planted_solution_is_found_the_same_way_in_turns_of_any_length),
        cmocka_unit_test(a_line_may_fill_a_word_but_no_more),
        cmocka_unit_test(the_complete_search_decides_boards_at_the_threshold_in_few_nodes),
        cmocka_unit_test(lookahead_heeds_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
