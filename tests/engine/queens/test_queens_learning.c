#include "engine/queens/counting/count.h"
#include "engine/queens/solving/learning.h"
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

// In short turns, as the complete search gives them. Checks any solution.
static QueensOutcome learn(Effort *effort)
{
    Placement placement;
    Grid grid;
    placement_init(&placement, &test.board);
    assert_true(grid_init(&grid, &placement));
    Learner *learner = learner_new(&grid, &(Random){0});
    Spot queens[TEST_MAX_N];
    QueensOutcome outcome = QUEENS_UNKNOWN;
    while (outcome == QUEENS_UNKNOWN && !effort_is_spent(effort))
        outcome = learner_search(learner, 7, effort, queens);
    if (outcome == QUEENS_SOLVED) {
        int32_t columns[TEST_MAX_N] = {0};
        for (int i = 0; i < test.board.n; i++)
            columns[grid.coordinates[queens[i].lines[LINE_ROW]]] =
                grid.coordinates[queens[i].lines[LINE_COLUMN]];
        assert_solves(&test.board, columns);
    }
    learner_free(learner);
    grid_release(&grid);
    placement_release(&placement);
    return outcome;
}

static void learning_agrees_with_counting_on_thin_boards(void **state)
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
        assert_int_equal(learn(&(Effort){.control = &UNLIMITED}),
                         any ? QUEENS_SOLVED : QUEENS_IMPOSSIBLE);
        solved += any;
    }
    assert_in_range(solved, BOARDS / 10, BOARDS * 9 / 10);
}

// Long enough to forget clauses. With n + 1 prime, doubling gives a solution.
static void forgetting_loses_no_solution_and_the_search_is_repeatable(void **state)
{
    (void)state;
    enum { N = 42 };
    Random random = {2};
    uint64_t most_nodes = 0;
    for (int i = 0; i < 3; i++) {
        board_start(&test, N);
        for (int row = 0; row < N; row++)
            for (int column = 0; column < N; column++)
                if (column != 2 * (row + 1) % (N + 1) - 1 && random_below(&random, N) >= 6)
                    board_block(&test, row, column);
        Effort first = {.control = &UNLIMITED};
        Effort again = first;
        assert_int_equal(learn(&first), QUEENS_SOLVED);
        assert_int_equal(learn(&again), QUEENS_SOLVED);
        assert_int_equal(first.nodes, again.nodes);
        most_nodes = first.nodes > most_nodes ? first.nodes : most_nodes;
    }
    assert_true(most_nodes > 2000);
}

static void learning_heeds_its_limits(void **state)
{
    (void)state;
    thin_board(&(Random){3}, TEST_MAX_N, 8);
    Effort counted = {&UNLIMITED, .max_nodes = 5};
    assert_int_equal(learn(&counted), QUEENS_UNKNOWN);
    assert_int_equal(counted.nodes, 5);
    assert_int_equal(learn(&(Effort){.control = &(Control){.deadline = 1}}), QUEENS_UNKNOWN);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(learning_agrees_with_counting_on_thin_boards),
        cmocka_unit_test(forgetting_loses_no_solution_and_the_search_is_repeatable),
        cmocka_unit_test(learning_heeds_its_limits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
