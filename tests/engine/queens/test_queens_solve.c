#include <string.h>

#include "engine/queens/counting/count.h"
#include "engine/queens/solving/complete.h"
#include "engine/queens/solving/solve.h"
#include "tests/engine/queens/boards.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

// Far more than any board here needs: a search that has lost its way fails, and does not hang.
enum { MAX_NODES = 20 * 1000 * 1000 };

static const Control UNLIMITED = {0};

static Placement placement;
static Effort effort;
static TestBoard test;

static int finish(void **state)
{
    (void)state;
    placement_release(&placement);
    return 0;
}

// Checks any solution that is found.
static QueensOutcome solve_with(const QueensBoard *board, Solving *solving)
{
    placement_release(&placement);
    effort = (Effort){&UNLIMITED, .max_nodes = MAX_NODES};
    if (placement_init(&placement, board) == PLACEMENT_CLASH)
        return QUEENS_IMPOSSIBLE;
    QueensOutcome outcome = queens_solve(&placement, &effort, solving);
    if (outcome == QUEENS_SOLVED)
        assert_solves(board, placement.columns);
    return outcome;
}

static QueensOutcome solve(const QueensBoard *board, Solver solver, uint64_t seed)
{
    return solve_with(board, &(Solving){solver, true, seed});
}

static bool has_solutions(const QueensBoard *board)
{
    CountPlan *plan = count_plan_new(board);
    Tally tally = {0};
    count_shards(plan, &(uint64_t){0}, count_plan_shards(plan), &UNLIMITED, &tally);
    bool any = count_total(plan, &tally).count > 0;
    count_plan_free(plan);
    return any;
}

static void the_formula_solves_every_empty_board_from_4(void **state)
{
    (void)state;
    for (int n = 4; n < 400; n++) {
        Solving solving = {SOLVER_AUTO, .seeded = false};
        assert_int_equal(solve_with(&(QueensBoard){.n = n}, &solving), QUEENS_SOLVED);
        assert_int_equal(solving.solver, SOLVER_FORMULA);
    }
}

static void every_solver_decides_every_small_empty_board(void **state)
{
    (void)state;
    const Solver solvers[] = {SOLVER_AUTO, SOLVER_MIN_CONFLICTS, SOLVER_COMPLETE};
    for (int n = 1; n <= 70; n++) {
        for (int i = 0; i < 6; i++)
            assert_int_equal(solve(&(QueensBoard){.n = n}, solvers[i % 3], i),
                             n == 2 || n == 3 ? QUEENS_IMPOSSIBLE : QUEENS_SOLVED);
    }
}

static void a_seed_picks_the_solution(void **state)
{
    (void)state;
    QueensBoard board = {.n = 40};
    int32_t first[40];
    for (Solver solver = SOLVER_MIN_CONFLICTS; solver <= SOLVER_COMPLETE; solver++) {
        solve(&board, solver, 1);
        memcpy(first, placement.columns, sizeof first);
        solve(&board, solver, 2);
        assert_memory_not_equal(placement.columns, first, sizeof first);
        solve(&board, solver, 1);
        assert_memory_equal(placement.columns, first, sizeof first);
    }
}

static void the_complete_search_agrees_with_counting_on_tight_boards(void **state)
{
    (void)state;
    Random random = {1};
    int solvable = 0;
    const int boards = 1500;
    for (int i = 0; i < boards; i++) {
        int n = 4 + (int)random_below(&random, 15);
        board_at_random(&test, &random, n, 1, n < 12 ? n * n / 2 : 3 * n * n / 2);
        while (n >= 12 && test.board.blocked_count < (size_t)(n * n * 3 / 4))
            board_at_random(&test, &random, n, 1, 3 * n * n / 2);
        bool expected = has_solutions(&test.board);
        solvable += expected;
        assert_int_equal(solve(&test.board, i % 4 ? SOLVER_COMPLETE : SOLVER_AUTO, i),
                         expected ? QUEENS_SOLVED : QUEENS_IMPOSSIBLE);
    }
    assert_in_range(solvable, boards / 5, boards * 4 / 5);
}

static void the_known_completions_hold(void **state)
{
    (void)state;
    json_t *cases = cases_load("queens/completion.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *row = json_array_get(cases, i);
        board_from_case(&test, row);
        bool satisfiable = json_is_true(json_object_get(row, "satisfiable"));
        QueensOutcome expected = satisfiable ? QUEENS_SOLVED : QUEENS_IMPOSSIBLE;
        assert_int_equal(solve(&test.board, SOLVER_AUTO, 0), expected);
        assert_int_equal(solve(&test.board, SOLVER_COMPLETE, 0), expected);
    }
    json_decref(cases);
}

// A crowded board that has a solution is as near to the bound as one can be; blocking squares that
// the solution does not use brings it nearer still.
static void the_bound_never_refutes_a_board_that_has_a_solution(void **state)
{
    (void)state;
    json_t *cases = cases_load("queens/completion-open.jsonl");
    Random random = {2};
    int solved = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        board_from_case(&test, json_array_get(cases, i));
        QueensOutcome outcome = solve(&test.board, SOLVER_COMPLETE, 0);
        assert_int_not_equal(outcome, QUEENS_UNKNOWN);
        if (outcome != QUEENS_SOLVED)
            continue;
        solved++;
        int n = test.board.n;
        int32_t known[TEST_MAX_N];
        memcpy(known, placement.columns, n * sizeof *known);
        for (uint32_t percent = 30; percent < 90; percent += 5) {
            test.board.blocked_count = 0;
            for (int square = 0; square < n * n; square++) {
                if (known[square / n] != square % n && random_below(&random, 100) < percent)
                    board_block(&test, square / n, square % n);
            }
            assert_int_equal(solve(&test.board, SOLVER_COMPLETE, percent), QUEENS_SOLVED);
        }
    }
    assert_true(solved > 0);
    json_decref(cases);
}

static void the_complete_search_decides_large_boards(void **state)
{
    (void)state;
    assert_int_equal(solve(&(QueensBoard){.n = 250}, SOLVER_COMPLETE, 0), QUEENS_SOLVED);

    // Rows 0 and 1 are left only columns 0 and 1, and those squares all attack each other.
    enum { N = 1000 };
    static Square blocked[2 * (N - 2)];
    for (int i = 0; i < 2 * (N - 2); i++)
        blocked[i] = (Square){i % 2, 2 + i / 2};
    QueensBoard board = {N, .blocked = blocked, .blocked_count = 2 * (N - 2)};
    assert_int_equal(solve(&board, SOLVER_COMPLETE, 0), QUEENS_IMPOSSIBLE);
}

static void local_search_keeps_to_fixed_and_blocked_squares_on_a_huge_board(void **state)
{
    (void)state;
    Random random = {3};
    board_start(&test, 200000);
    for (int i = 0; i < 20; i++) {
        board_fix(&test, 1000 * i, 2001 * i);
        board_block(&test, 7, random_below(&random, 200000));
    }
    assert_int_equal(solve(&test.board, SOLVER_AUTO, 5), QUEENS_SOLVED);
}

static void a_full_line_is_impossible_past_the_complete_search(void **state)
{
    (void)state;
    int n = COMPLETE_MAX_ROWS + 1;
    for (int is_row = 0; is_row < 2; is_row++) {
        board_start(&test, n);
        for (int i = 0; i < n; i++)
            board_block(&test, is_row ? 77 : i, is_row ? i : 77);
        assert_int_equal(solve(&test.board, SOLVER_AUTO, 0), QUEENS_IMPOSSIBLE);
    }
}

static void an_expired_search_is_unknown_and_leaves_only_the_fixed_queens(void **state)
{
    (void)state;
    for (Solver solver = SOLVER_MIN_CONFLICTS; solver <= SOLVER_COMPLETE; solver++) {
        board_start(&test, solver == SOLVER_COMPLETE ? 300 : 12000);
        board_fix(&test, 3, 4);
        placement_release(&placement);
        placement_init(&placement, &test.board);
        effort = (Effort){.control = &(Control){.deadline = 1}};
        assert_int_equal(queens_solve(&placement, &effort, &(Solving){.solver = solver}),
                         QUEENS_UNKNOWN);
        assert_int_equal(placement.empty_rows, test.board.n - 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_formula_solves_every_empty_board_from_4),
        cmocka_unit_test(every_solver_decides_every_small_empty_board),
        cmocka_unit_test(a_seed_picks_the_solution),
        cmocka_unit_test(the_complete_search_agrees_with_counting_on_tight_boards),
        cmocka_unit_test(the_known_completions_hold),
        cmocka_unit_test(the_bound_never_refutes_a_board_that_has_a_solution),
        cmocka_unit_test(the_complete_search_decides_large_boards),
        cmocka_unit_test(local_search_keeps_to_fixed_and_blocked_squares_on_a_huge_board),
        cmocka_unit_test(a_full_line_is_impossible_past_the_complete_search),
        cmocka_unit_test(an_expired_search_is_unknown_and_leaves_only_the_fixed_queens),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
