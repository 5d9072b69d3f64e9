#include <string.h>

#include "engine/queens/counting/estimate.h"
#include "tests/engine/queens/boards.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static const Control UNLIMITED = {0};

static CountTotal count_and_free(CountPlan *plan)
{
    Tally tally = {0};
    assert_int_equal(
        count_shards(plan, &(uint64_t){0}, count_plan_shards(plan), &UNLIMITED, &tally),
        SHARD_COUNTED);
    CountTotal total = count_total(plan, &tally);
    count_plan_free(plan);
    return total;
}

static CountTotal count_with(const QueensBoard *board, CountMethod method, CountKernel kernel)
{
    return count_and_free(count_plan_with(board, method, kernel));
}

static void assert_all_ways_count(const QueensBoard *board, CountMethod last, uint64_t expected)
{
    for (CountKernel kernel = KERNEL_SCALAR; kernel <= count_best_kernel(); kernel++)
        for (CountMethod method = COUNT_BY_SEARCH; method <= last; method++)
            assert_int_equal(count_with(board, method, kernel).count, expected);
}

static void assert_known_totals(CountMethod method, CountKernel kernel, int most_n)
{
    json_t *cases = cases_load("queens/counts.jsonl");
    for (int n = 1; n <= most_n; n++) {
        const json_t *row = json_array_get(cases, n - 1);
        CountTotal total = count_with(&(QueensBoard){.n = n}, method, kernel);
        assert_int_equal(total.count, case_integer(row, "count"));
        assert_int_equal(total.unique, case_integer(row, "unique"));
    }
    json_decref(cases);
}

static void the_known_totals_hold_to_17(void **state)
{
    (void)state;
    assert_known_totals(COUNT_FASTEST, count_best_kernel(), 17);
}

static void each_method_and_kernel_gives_the_known_totals(void **state)
{
    (void)state;
    for (CountKernel kernel = KERNEL_SCALAR; kernel <= count_best_kernel(); kernel++) {
        assert_known_totals(COUNT_BY_SEARCH, kernel, 13);
        assert_known_totals(COUNT_BY_SPLIT, kernel, 14);
    }
}

static void kernels_and_brute_force_agree_on_random_boards(void **state)
{
    (void)state;
    Random random = {1};
    static TestBoard test;
    int solvable = 0;
    for (int i = 0; i < 1500; i++) {
        int n = 1 + (int)random_below(&random, i % 20 ? 9 : 11);
        board_at_random(&test, &random, n, 2, 2 * n);
        uint64_t expected = brute_force(&test.board, NULL, NULL);
        solvable += expected > 0;
        assert_all_ways_count(&test.board, COUNT_BY_SPLIT, expected);
    }
    assert_true(solvable > 300);
}

static void kernels_and_brute_force_agree_on_the_widest_boards(void **state)
{
    (void)state;
    Random random = {2};
    static TestBoard test;
    for (int i = 0; i < 6; i++) {
        // With n + 1 prime, doubling gives a solution; thin the board around it.
        board_start(&test, COUNT_MAX_N);
        for (int row = 0; row < COUNT_MAX_N; row++) {
            int planted = 2 * (row + 1) % (COUNT_MAX_N + 1) - 1;
            bool fixed = random_below(&random, 4) == 0;
            if (fixed)
                board_fix(&test, row, planted);
            for (int column = 0; column < COUNT_MAX_N; column++) {
                if (column != planted && (fixed || random_below(&random, 4) > 0))
                    board_block(&test, row, column);
            }
        }
        uint64_t expected = brute_force(&test.board, NULL, NULL);
        assert_true(expected > 0);
        assert_all_ways_count(&test.board, COUNT_BY_SEARCH, expected);
    }
}

// Uneven numbers of free even and odd lines, and all 56 diagonals.
static void the_split_agrees_with_the_search_on_the_widest_boards(void **state)
{
    (void)state;
    Random random = {3};
    static TestBoard test;
    for (int i = 0; i < 20; i++) {
        board_start(&test, COUNT_MAX_N);
        int to_fix = 14;
        for (int row = 0; row < COUNT_MAX_N; row++) {
            if ((int)random_below(&random, (uint32_t)(COUNT_MAX_N - row)) < to_fix) {
                board_fix(&test, row, 2 * (row + 1) % (COUNT_MAX_N + 1) - 1);
                to_fix--;
            }
        }
        uint64_t expected = count_with(&test.board, COUNT_BY_SEARCH, KERNEL_SCALAR).count;
        assert_true(expected > 0);
        assert_all_ways_count(&test.board, COUNT_BY_SPLIT, expected);
    }
}

static void the_completions_of_the_small_cases_hold(void **state)
{
    (void)state;
    json_t *cases = cases_load("queens/completion.jsonl");
    static TestBoard test;
    int checked = 0;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *row = json_array_get(cases, i);
        if (!json_is_integer(json_object_get(row, "completions")))
            continue;
        board_from_case(&test, row);
        assert_int_equal(count_with(&test.board, COUNT_FASTEST, count_best_kernel()).count,
                         case_integer(row, "completions"));
        checked++;
    }
    assert_true(checked > 0);
    json_decref(cases);
}

static void a_board_cut_into_many_shards_loses_no_solution(void **state)
{
    (void)state;
    Square square = {5, 9};
    QueensBoard without = {.n = 15, .blocked = &square, .blocked_count = 1};
    QueensBoard with = {.n = 15, .fixed = &square, .fixed_count = 1};
    uint64_t others = 2279184 - count_with(&with, COUNT_FASTEST, count_best_kernel()).count;
    for (CountMethod method = COUNT_BY_SEARCH; method <= COUNT_BY_SPLIT; method++) {
        CountPlan *plan = count_plan_with(&without, method, count_best_kernel());
        assert_true(count_plan_shards(plan) > 1);
        assert_int_equal(count_and_free(plan).count, others);
    }
}

static void the_split_is_chosen_for_open_boards_and_the_search_for_crowded_ones(void **state)
{
    (void)state;
    const Square queens[] = {{0, 1}, {2, 5}, {4, 9}, {6, 13}};
    const struct {
        QueensBoard board;
        const char *method;
    } cases[] = {
        {{.n = 20, .blocked = queens, .blocked_count = 3}, "split-"},
        {{.n = 20, .fixed = queens, .fixed_count = 1}, "split-"},
        {{.n = 14, .fixed = queens, .fixed_count = 4}, "search-"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        CountPlan *plan = count_plan_new(&cases[i].board);
        assert_memory_equal(count_plan_scheme(plan), cases[i].method, strlen(cases[i].method));
        count_plan_free(plan);
    }
}

// Checkpoints and other machines rely on these. If one changes, so must its scheme's number.
static void a_scheme_always_means_the_same_shards(void **state)
{
    (void)state;
    const struct {
        int n;
        const char *scheme;
        uint64_t shard;
        uint64_t thirds;
    } pinned[] = {
        {16, "split-1/128", 7, 542052},
        {17, "split-1/271", 14, 3521472},
        {22, "split-1/1024", 2, 5588060964},
    };
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++) {
        CountPlan *plan = count_plan_new(&(QueensBoard){.n = pinned[i].n});
        Tally tally = {0};
        uint64_t shard = pinned[i].shard;
        assert_string_equal(count_plan_scheme(plan), pinned[i].scheme);
        assert_int_equal(count_shards(plan, &shard, shard + 1, &UNLIMITED, &tally), SHARD_COUNTED);
        assert_int_equal(tally.terms[0], pinned[i].thirds);
        count_plan_free(plan);
    }
}

static void a_shard_can_work_in_a_third_of_a_gigabyte_and_n_24_wants_under_one(void **state)
{
    (void)state;
    for (int n = 1; n <= COUNT_MAX_N; n++) {
        CountPlan *plan = count_plan_new(&(QueensBoard){.n = n});
        ShardBytes bytes = count_plan_shard_bytes(plan);
        assert_in_range(bytes.least, 1, 333 * 1000 * 1000);
        assert_in_range(bytes.most, bytes.least, (n <= 24 ? 1 : 2) * 1000UL * 1000 * 1000);
        count_plan_free(plan);
    }
}

static void a_stopped_shard_adds_nothing(void **state)
{
    (void)state;
    atomic_bool stop = true;
    for (CountMethod method = COUNT_BY_SEARCH; method <= COUNT_BY_SPLIT; method++) {
        CountPlan *plan = count_plan_with(&(QueensBoard){.n = 14}, method, count_best_kernel());
        Tally tally = {0};
        uint64_t next = 0;
        assert_int_equal(count_shards(plan, &next, 1, &(Control){.stop = &stop}, &tally),
                         SHARD_STOPPED);
        assert_int_equal(next, 0);
        assert_int_equal(count_total(plan, &tally).count, 0);
        count_plan_free(plan);
    }
}

static void shards_that_rest_after_every_step_go_on_where_they_were(void **state)
{
    (void)state;
    CountPlan *plan = count_plan_new(&(QueensBoard){.n = 15});
    const Control overdue = {.deadline = 1};
    uint64_t ends[] = {count_plan_shards(plan) / 2, count_plan_shards(plan)};
    uint64_t next[] = {0, ends[0]};
    Tally tally = {0};
    int partly_done = 0;
    while (next[0] < ends[0] || next[1] < ends[1]) {
        for (int i = 0; i < 2; i++)
            count_shards(plan, &next[i], ends[i], &overdue, &tally);
        partly_done += count_plan_under_way(plan) > 0;
    }
    assert_true(partly_done > 0);
    assert_true(count_plan_under_way(plan) == 0);
    assert_int_equal(count_total(plan, &tally).count, 2279184);
    assert_int_equal(count_total(plan, &tally).unique, 285053);
    count_plan_free(plan);
}

static void about_95_intervals_in_100_hold_the_total(void **state)
{
    (void)state;
    enum { TRIALS = 200, BURSTS = 6 };
    const Square queen = {0, 3};
    const Square hole = {7, 7};
    const QueensBoard boards[] = {{.n = 14}, {14, &queen, 1, &hole, 1}};
    Random random = {4};
    for (size_t i = 0; i < sizeof boards / sizeof *boards; i++) {
        double total = (double)count_with(&boards[i], COUNT_FASTEST, count_best_kernel()).count;
        CountPlan *plan = count_plan_new(&boards[i]);
        int held = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            Samples samples = {0};
            for (int burst = 0; burst < BURSTS; burst++)
                sample_solutions(plan, &random, &(Control){.deadline = 1}, &samples);
            Estimate estimate = estimate_from(&samples);
            assert_true(estimate.bounded);
            held += estimate.low <= total && total <= estimate.high;
        }
        assert_in_range(held, 180, 198);
        count_plan_free(plan);
    }
}

static void a_few_lucky_samples_give_no_interval(void **state)
{
    (void)state;
    Estimate three_hits = estimate_from(&(Samples){.count = 1e6, .sum = 3e6, .squares = 3e12});
    assert_true(three_hits.value == 3 && !three_hits.bounded);
    assert_false(estimate_from(&(Samples){.count = 1e6}).bounded);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_known_totals_hold_to_17),
        cmocka_unit_test(each_method_and_kernel_gives_the_known_totals),
        cmocka_unit_test(kernels_and_brute_force_agree_on_random_boards),
        cmocka_unit_test(kernels_and_brute_force_agree_on_the_widest_boards),
        cmocka_unit_test(the_split_agrees_with_the_search_on_the_widest_boards),
        cmocka_unit_test(the_completions_of_the_small_cases_hold),
        cmocka_unit_test(a_board_cut_into_many_shards_loses_no_solution),
        cmocka_unit_test(the_split_is_chosen_for_open_boards_and_the_search_for_crowded_ones),
        cmocka_unit_test(a_scheme_always_means_the_same_shards),
        cmocka_unit_test(a_shard_can_work_in_a_third_of_a_gigabyte_and_n_24_wants_under_one),
        cmocka_unit_test(a_stopped_shard_adds_nothing),
        cmocka_unit_test(shards_that_rest_after_every_step_go_on_where_they_were),
        cmocka_unit_test(about_95_intervals_in_100_hold_the_total),
        cmocka_unit_test(a_few_lucky_samples_give_no_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
