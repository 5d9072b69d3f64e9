#include <math.h>

#include "engine/common/random.h"
#include "tests/unit.h"
#include "tools/match/stats.h"

static void play_pair(Pairs *pairs, Random *random, double score)
{
    pairs->counts[2 * (random_unit(random) < score) + 2 * (random_unit(random) < score)]++;
}

static void three_points_in_four_is_191_elo(void **state)
{
    (void)state;
    Estimate estimate = stats_estimate(&(Pairs){{0, 0, 50, 0, 50}});
    assert_float_equal(stats_elo(estimate.score), 190.85, 0.01);
    assert_true(isinf(stats_elo(1)));
}

static void a_clean_sweep_still_has_an_interval(void **state)
{
    (void)state;
    Estimate estimate = stats_estimate(&(Pairs){{0, 0, 0, 0, 10}});
    assert_float_equal(estimate.low, 0.7225, 0.001);
    assert_float_equal(estimate.high, 1, 0);
}

static void the_interval_holds_the_truth_95_times_in_100(void **state)
{
    (void)state;
    Random random = {1};
    int held = 0;
    for (int match = 0; match < 2000; match++) {
        Pairs pairs = {0};
        for (int i = 0; i < 50; i++)
            play_pair(&pairs, &random, 0.7);
        Estimate estimate = stats_estimate(&pairs);
        held += estimate.low <= 0.7 && 0.7 <= estimate.high;
    }
    assert_in_range(held, 1860, 1940);
}

static void the_sequential_test_errs_about_5_times_in_100(void **state)
{
    (void)state;
    Random random = {2};
    int wrong = 0;
    for (int match = 0; match < 1000; match++) {
        Pairs pairs = {0};
        do
            play_pair(&pairs, &random, 0.5);
        while (fabs(stats_llr(&pairs, 0, 50)) < stats_llr_bound());
        wrong += stats_llr(&pairs, 0, 50) > 0;
    }
    assert_in_range(wrong, 25, 70);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_points_in_four_is_191_elo),
        cmocka_unit_test(a_clean_sweep_still_has_an_interval),
        cmocka_unit_test(the_interval_holds_the_truth_95_times_in_100),
        cmocka_unit_test(the_sequential_test_errs_about_5_times_in_100),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
