#include "engine/queens/textbook/backtrack.h"
#include "engine/queens/textbook/best_first.h"
#include "tests/engine/queens/boards.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static const Control UNLIMITED = {0};

static Placement placement;
static Effort effort;

static PlacementStatus start(const QueensBoard *board)
{
    placement_release(&placement);
    effort = (Effort){.control = &UNLIMITED};
    return placement_init(&placement, board);
}

static int finish(void **state)
{
    (void)state;
    placement_release(&placement);
    return 0;
}

static QueensOutcome best_first(int n, BestFirst settings)
{
    start(&(QueensBoard){.n = n});
    return best_first_solve(&placement, &effort, &settings);
}

static void replay_step(void *context, Square square, bool placed)
{
    int32_t *columns = context;
    assert_int_equal(columns[square.row], placed ? NO_QUEEN : square.column);
    columns[square.row] = placed ? square.column : NO_QUEEN;
}

static void backtracking_finds_the_first_solution_and_its_trace_replays(void **state)
{
    (void)state;
    const int32_t first[] = {0, 4, 7, 5, 2, 6, 1, 3};
    int32_t replayed[] = {-1, -1, -1, -1, -1, -1, -1, -1};
    start(&(QueensBoard){.n = 8});
    assert_int_equal(backtrack_solve(&placement, &effort, (BacktrackTrace){replay_step, replayed}),
                     QUEENS_SOLVED);
    assert_memory_equal(placement.columns, first, sizeof first);
    assert_memory_equal(replayed, first, sizeof first);
    assert_int_equal(effort.nodes, 113);
}

static void a_node_limit_leaves_the_partial_placement(void **state)
{
    (void)state;
    const int32_t partial[] = {0, 2, 4, -1, -1, -1, -1, -1};
    start(&(QueensBoard){.n = 8});
    effort.max_nodes = 3;
    assert_int_equal(backtrack_solve(&placement, &effort, (BacktrackTrace){0}), QUEENS_UNKNOWN);
    assert_int_equal(effort.nodes, 3);
    assert_memory_equal(placement.columns, partial, sizeof partial);
}

static void check_first_row(void *context, const Placement *state, const Expansion *expansion)
{
    if (state->empty_rows < state->n)
        return;
    assert_int_equal(expansion->child_count, state->n);
    for (int i = 0; i < expansion->child_count; i++) {
        Child child = expansion->children[i];
        assert_int_equal(child.f, json_integer_value(json_array_get(context, child.column)));
    }
}

static void the_classic_heuristic_matches_the_known_runs(void **state)
{
    (void)state;
    json_t *cases = cases_load("queens/best-first.jsonl");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *row = json_array_get(cases, i);
        int n = case_integer(row, "n");
        BestFirst settings = {HEURISTIC_CLASSIC, false, check_first_row,
                              json_object_get(row, "first_row_f")};
        bool greedy_solves = json_is_true(json_object_get(row, "greedy_solves"));
        assert_int_equal(best_first(n, settings), greedy_solves ? QUEENS_SOLVED : QUEENS_UNKNOWN);
        assert_int_equal(effort.nodes, case_integer(row, "greedy_nodes"));

        settings.backtrack = true;
        assert_int_equal(best_first(n, settings), QUEENS_SOLVED);
        assert_int_equal(effort.nodes, case_integer(row, "nodes"));
        const json_t *solution = json_object_get(row, "solution");
        for (int x = 0; x < n; x++)
            assert_int_equal(placement.columns[x], json_integer_value(json_array_get(solution, x)));
    }
    json_decref(cases);
}

static uint64_t expansions_from_4_to_40(Heuristic heuristic)
{
    uint64_t nodes = 0;
    for (int n = 4; n <= 40; n++) {
        assert_int_equal(best_first(n, (BestFirst){heuristic, .backtrack = true}), QUEENS_SOLVED);
        assert_solves(&(QueensBoard){.n = n}, placement.columns);
        nodes += effort.nodes;
    }
    return nodes;
}

static void the_improved_heuristic_needs_at_most_1100_expansions(void **state)
{
    (void)state;
    assert_int_equal(expansions_from_4_to_40(HEURISTIC_CLASSIC), 78316);
    assert_in_range(expansions_from_4_to_40(HEURISTIC_IMPROVED), 814, 1100);
}

static void every_search_is_complete_with_fixed_and_blocked_squares(void **state)
{
    (void)state;
    Random random = {1};
    static TestBoard test;
    for (int i = 0; i < 900; i++) {
        int n = 1 + (int)random_below(&random, 8);
        board_at_random(&test, &random, n, 2, 2 * n);
        QueensOutcome outcome = QUEENS_IMPOSSIBLE;
        if (start(&test.board) == PLACEMENT_READY) {
            BestFirst settings = {(Heuristic)(i % 2), .backtrack = true};
            outcome = i % 3 ? best_first_solve(&placement, &effort, &settings)
                            : backtrack_solve(&placement, &effort, (BacktrackTrace){0});
        }
        bool solvable = brute_force(&test.board, NULL, NULL) > 0;
        assert_int_equal(outcome, solvable ? QUEENS_SOLVED : QUEENS_IMPOSSIBLE);
        if (solvable)
            assert_solves(&test.board, placement.columns);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(backtracking_finds_the_first_solution_and_its_trace_replays),
        cmocka_unit_test(a_node_limit_leaves_the_partial_placement),
        cmocka_unit_test(the_classic_heuristic_matches_the_known_runs),
        cmocka_unit_test(the_improved_heuristic_needs_at_most_1100_expansions),
        cmocka_unit_test(every_search_is_complete_with_fixed_and_blocked_squares),
    };
    return cmocka_run_group_tests(tests, NULL, finish);
}
