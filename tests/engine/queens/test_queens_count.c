#include <stdlib.h>

#include "engine/queens/counting/count.h"
#include "engine/queens/counting/sieve.h"
#include "tests/engine/queens/boards.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static const Control UNLIMITED = {0};

static CountTotal count_with(const QueensBoard *board, CountMethod method, CountKernel kernel)
{
    CountPlan *plan = count_plan_with(board, method, kernel);
    Tally tally = {0};
    for (uint64_t shard = 0; shard < count_plan_shards(plan); shard++)
        assert_true(count_shard(plan, shard, &UNLIMITED, &tally));
    CountTotal total = count_total(plan, &tally);
    count_plan_free(plan);
    return total;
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
        assert_known_totals(COUNT_BY_JOIN, kernel, 14);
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
        for (CountKernel kernel = KERNEL_SCALAR; kernel <= count_best_kernel(); kernel++)
            assert_int_equal(count_with(&test.board, COUNT_FASTEST, kernel).count, expected);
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
        for (CountKernel kernel = KERNEL_SCALAR; kernel <= count_best_kernel(); kernel++)
            assert_int_equal(count_with(&test.board, COUNT_FASTEST, kernel).count, expected);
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
    CountPlan *plan = count_plan_new(&without);
    assert_true(count_plan_shards(plan) > 1);
    count_plan_free(plan);
    assert_int_equal(count_with(&without, COUNT_FASTEST, count_best_kernel()).count +
                         count_with(&with, COUNT_FASTEST, count_best_kernel()).count,
                     2279184);
}

// Checkpoints and other machines rely on these. If one changes, so must its scheme's number.
static void a_scheme_always_means_the_same_shards(void **state)
{
    (void)state;
    const struct {
        int n;
        const char *scheme;
        uint64_t shard;
        uint64_t solutions;
    } pinned[] = {
        {16, "join-1/257", 7, 129712},
        {17, "join-1/2305", 13, 222},
        {18, "join-1/513", 7, 1280224},
        {24, "search-1/1603793712", 35, 23672},
        {28, "search-1/24930314092544", 53, 27256},
    };
    for (size_t i = 0; i < sizeof pinned / sizeof *pinned; i++) {
        for (CountKernel kernel = KERNEL_SCALAR; kernel <= count_best_kernel(); kernel++) {
            CountPlan *plan =
                count_plan_with(&(QueensBoard){.n = pinned[i].n}, COUNT_FASTEST, kernel);
            Tally tally = {0};
            assert_string_equal(count_plan_scheme(plan), pinned[i].scheme);
            assert_true(count_shard(plan, pinned[i].shard, &UNLIMITED, &tally));
            assert_int_equal(count_total(plan, &tally).count, pinned[i].solutions);
            count_plan_free(plan);
        }
    }
}

static void every_plan_fits_in_a_gigabyte(void **state)
{
    (void)state;
    for (int n = 1; n <= COUNT_MAX_N; n++) {
        CountPlan *plan = count_plan_new(&(QueensBoard){.n = n});
        assert_in_range(count_plan_bytes(plan), 1, 1000 * 1000 * 1000);
        assert_in_range(count_plan_shards(plan), 1, (uint64_t)1 << 53);
        count_plan_free(plan);
    }
}

static void a_stopped_shard_adds_nothing(void **state)
{
    (void)state;
    atomic_bool stop = true;
    for (CountMethod method = COUNT_BY_SEARCH; method <= COUNT_BY_JOIN; method++) {
        CountPlan *plan = count_plan_with(&(QueensBoard){.n = 14}, method, count_best_kernel());
        Tally tally = {0};
        for (uint64_t shard = 0; shard < count_plan_shards(plan); shard++)
            assert_false(count_shard(plan, shard, &(Control){.stop = &stop}, &tally));
        assert_int_equal(count_total(plan, &tally).count, 0);
        count_plan_free(plan);
    }
}

static void random_keys(Random *random, int diagonals, size_t count, KeyList *list)
{
    list->count = 0;
    assert_true(key_list_reserve(list, count));
    while (list->count < count) {
        Key key = 0;
        for (int queen = 0; queen < diagonals / 3; queen++) {
            int falling = random_below(random, diagonals);
            key |= key_of(falling, random_below(random, diagonals));
        }
        list->keys[list->count++] = key;
    }
}

// The widest keys belong to boards that take hours to count.
static void the_sieve_counts_the_peaceful_pairs_of_keys_of_any_width(void **state)
{
    (void)state;
    Random random = {3};
    KeyList patterns = {0};
    KeyList queries = {0};
    for (int diagonals = 1; diagonals <= KEY_MAX_DIAGONALS; diagonals++) {
        for (CountKernel kernel = KERNEL_SCALAR; kernel <= count_best_kernel(); kernel++) {
            random_keys(&random, diagonals, 1 + random_below(&random, 6000), &patterns);
            random_keys(&random, diagonals, 1 + random_below(&random, 500), &queries);
            uint64_t expected = 0;
            for (size_t i = 0; i < patterns.count; i++) {
                for (size_t j = 0; j < queries.count; j++)
                    expected += !(patterns.keys[i] & queries.keys[j]);
            }
            Sieve sieve = {.kernels = key_kernels(kernel)};
            uint64_t count = 0;
            assert_true(sieve_count(&sieve, &patterns, key_span(&queries), &count));
            assert_int_equal(count, expected);
            sieve_release(&sieve);
        }
    }
    free(patterns.keys);
    free(queries.keys);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_known_totals_hold_to_17),
        cmocka_unit_test(each_method_and_kernel_gives_the_known_totals),
        cmocka_unit_test(kernels_and_brute_force_agree_on_random_boards),
        cmocka_unit_test(kernels_and_brute_force_agree_on_the_widest_boards),
        cmocka_unit_test(the_completions_of_the_small_cases_hold),
        cmocka_unit_test(a_board_cut_into_many_shards_loses_no_solution),
        cmocka_unit_test(a_scheme_always_means_the_same_shards),
        cmocka_unit_test(every_plan_fits_in_a_gigabyte),
        cmocka_unit_test(a_stopped_shard_adds_nothing),
        cmocka_unit_test(the_sieve_counts_the_peaceful_pairs_of_keys_of_any_width),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
