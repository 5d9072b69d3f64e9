// A processor without AVX-512 runs that kernel from a build against SIMDe.
// QUEENS_SHARDS=N compares N shards of every size from 19 to 28, and larger ones.
#include <stdlib.h>

#include "engine/queens/counting/count.h"
#include "engine/queens/split/counter.h"
#include "tests/engine/queens/boards.h"
#include "tests/unit.h"

extern const SplitKernel SPLIT_KERNEL_EMULATED;

static const SplitKernel *kernels[3] = {&SPLIT_KERNEL_SCALAR};
static int kernel_count = 1;

static int find_kernels(void **state)
{
    (void)state;
#ifdef __x86_64__
    if (count_best_kernel() >= KERNEL_AVX2) {
        kernels[kernel_count++] = &SPLIT_KERNEL_AVX2;
        kernels[kernel_count++] =
            count_best_kernel() == KERNEL_AVX512 ? &SPLIT_KERNEL_AVX512 : &SPLIT_KERNEL_EMULATED;
    }
#endif
    return 0;
}

static SplitPlan plan;

static SplitStatus run_shard(SplitCounter *counter, uint64_t shard)
{
    split_begin(counter, shard);
    SplitStatus status;
    while ((status = split_step(counter, &(Control){0})) == SPLIT_MORE)
        continue;
    return status;
}

static uint64_t sum_of(const SplitKernel *kernel, size_t bytes, uint64_t first, uint64_t end)
{
    SplitCounter *counter = split_counter_new(&plan, kernel, bytes);
    uint64_t sum = 0;
    for (uint64_t shard = first; shard < end; shard++) {
        assert_int_equal(run_shard(counter, shard), SPLIT_DONE);
        sum += split_sum(counter);
    }
    split_counter_free(counter);
    return sum;
}

static void every_kernel_agrees_with_brute_force(void **state)
{
    (void)state;
    Random random = {1};
    static TestBoard test;
    for (int i = 0; i < 40; i++) {
        int n = 4 + i % 8;
        board_at_random(&test, &random, n, 0, i < 8 ? 0 : n);
        split_plan_init(&plan, &test.board);
        uint64_t expected = WEIGHT_UNIT * brute_force(&test.board, NULL, NULL);
        for (int k = 0; k < kernel_count; k++)
            assert_int_equal(sum_of(kernels[k], SIZE_MAX, 0, split_shards(&plan)), expected);
    }
}

// One whose colours have about as many queens each, as nearly all solutions' do, and which has so
// few terms that it is quick. Some sizes have none that small, so the limit gives way.
static uint64_t draw_small_shard(Random *random, double most_products)
{
    static RowSets rows;
    const Lines *columns = &plan.quarters.by_parity[EVEN][EVEN].columns;
    for (int draws = 1;; draws++) {
        if (draws % 5000 == 0)
            most_products *= 2;
        uint64_t shard = random_next(random) % split_shards(&plan);
        split_shard_rows(&plan, shard, &rows);
        Shares shares = symmetry_shares(&plan.symmetry, rows.even_rows);
        int queens = bits_count(rows.even_rows);
        double sets = choices(columns->count, queens);
        double lanes = (sets * shares.even_columns + LANES) * (sets * shares.odd_columns + LANES);
        if (rows.count > 1 && abs(2 * queens - columns->count) <= 1 &&
            rows.count * lanes <= most_products)
            return shard;
    }
}

static void assert_kernels_agree(int n, int shards, double most_products)
{
    Random random = {(uint64_t)n};
    split_plan_init(&plan, &(QueensBoard){.n = n});
    // A shard with no solution shows little, so it is not one of those asked for.
    for (int tries = 0, telling = 0; telling < shards; tries++) {
        assert_true(tries < 10 * shards);
        uint64_t shard = draw_small_shard(&random, most_products);
        uint64_t expected = sum_of(kernels[0], SIZE_MAX, shard, shard + 1);
        telling += expected > 0;
        for (int k = 1; k < kernel_count; k++)
            assert_int_equal(sum_of(kernels[k], SIZE_MAX, shard, shard + 1), expected);
    }
}

static void kernels_agree_on_shards_of_large_boards(void **state)
{
    (void)state;
    const char *asked = getenv("QUEENS_SHARDS");
    for (int n = 19; asked && n <= SPLIT_MAX_N; n++)
        assert_kernels_agree(n, (int)strtol(asked, NULL, 10), n % 2 ? 5e6 : 1e6);
    assert_kernels_agree(22, 2, 2e5);
    assert_kernels_agree(28, 1, 1e4);
}

// With the least memory, shards are cut into passes and their lists into slices.
static void memory_changes_no_shard(void **state)
{
    (void)state;
    Random random = {2};
    for (int n = 19; n <= 22; n++) {
        split_plan_init(&plan, &(QueensBoard){.n = n});
        assert_true(split_least_bytes(&plan) < split_most_bytes(&plan) / 3);
        uint64_t shard = draw_small_shard(&random, 5e6);
        const SplitKernel *kernel = kernels[kernel_count / 2];
        assert_int_equal(sum_of(kernel, 0, shard, shard + 1),
                         sum_of(kernel, SIZE_MAX, shard, shard + 1));
    }
}

static void products_are_exact_up_to_the_cell_limit_and_refused_from_it(void **state)
{
    (void)state;
    static Cells tiles[2][LANES];
    for (int k = 0; k < kernel_count; k++) {
        for (int i = 0; i < LANES * LANES; i++)
            tiles[0][i / LANES].lanes[i % LANES] = tiles[1][i / LANES].lanes[i % LANES] =
                CELL_LIMIT - 1;
        uint64_t sum = 0;
        assert_true(kernels[k]->multiply(tiles[0], tiles[1], &sum));
        assert_int_equal(sum, (uint64_t)LANES * LANES * (CELL_LIMIT - 1) * (CELL_LIMIT - 1));
        for (int i = 0; i < 2 * LANES * LANES; i++) {
            uint16_t *cell = &tiles[i % 2][i / 2 / LANES].lanes[i / 2 % LANES];
            *cell = CELL_LIMIT;
            assert_false(kernels[k]->multiply(tiles[0], tiles[1], &sum));
            *cell = 0;
        }
    }
}

// Stands in for a board whose cells are too large, by finishing each list over and over.
static const SplitKernel *repeated;

static void finish_65536_times(Bench *bench, const State *list, size_t count, const Finish *finish)
{
    for (int i = 0; i <= UINT16_MAX; i++)
        repeated->finish(bench, list, count, finish);
}

// Cells that wrapped would all be back at zero.
static void a_cell_that_overflows_fails_the_shard(void **state)
{
    (void)state;
    split_plan_init(&plan, &(QueensBoard){.n = 6});
    for (int k = 0; k < kernel_count; k++) {
        repeated = kernels[k];
        SplitKernel swollen = {repeated->sift, finish_65536_times, repeated->multiply};
        SplitCounter *counter = split_counter_new(&plan, &swollen, SIZE_MAX);
        int overflows = 0;
        for (uint64_t shard = 0; shard < split_shards(&plan) && !overflows; shard++)
            overflows += run_shard(counter, shard) == SPLIT_OVERFLOW;
        assert_int_equal(overflows, 1);
        split_counter_free(counter);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_agrees_with_brute_force),
        cmocka_unit_test(kernels_agree_on_shards_of_large_boards),
        cmocka_unit_test(memory_changes_no_shard),
        cmocka_unit_test(products_are_exact_up_to_the_cell_limit_and_refused_from_it),
        cmocka_unit_test(a_cell_that_overflows_fails_the_shard),
    };
    return cmocka_run_group_tests(tests, find_kernels, NULL);
}
