#include <math.h>

#include "engine/common/random.h"
#include "server/club/players/glicko.h"
#include "tests/unit.h"

// The paper rounds at each step, and so prints 1464.06 where the exact value is 1464.0507.
static void the_worked_example_of_glickmans_paper_comes_out(void **state)
{
    (void)state;
    GlickoGame games[] = {{{1400, 30, 0}, 1}, {{1550, 100, 0}, 0}, {{1700, 300, 0}, 0}};
    Glicko after = glicko_update((Glicko){1500, 200, 0.06}, games, 3, 0.5, 1);
    assert_true(fabs(after.rating - 1464.06) < 0.01);
    assert_true(fabs(after.deviation - 151.52) < 0.005);
    assert_true(after.volatility >= 0.05999 && after.volatility < 0.06);
}

static void a_year_away_takes_a_deviation_of_60_to_about_150_and_never_past_500(void **state)
{
    (void)state;
    Glicko regular = {1700, 60, 0.09};
    double expected = sqrt(60 * 60 + 365 * 0.21436 * pow(0.09 * 173.7178, 2));
    assert_true(fabs(glicko_after_idling(regular, 365).deviation - expected) < 1e-9);
    assert_true(glicko_is_provisional(glicko_after_idling(regular, 365)));
    assert_false(glicko_is_provisional(glicko_after_idling(regular, 30)));
    assert_true(glicko_after_idling(regular, 1e6).deviation == 500);
    assert_true(glicko_after_idling(regular, -1).deviation == 60);
    assert_true(glicko_after_idling(glicko_anchor(200), 1e6).deviation == 45);
}

static void a_rating_finds_the_strength_behind_its_results(void **state)
{
    (void)state;
    Random random = {1};
    Glicko player = GLICKO_NEWCOMER;
    for (int game = 0; game < 500; game++) {
        double opponent = game % 2 ? 810 : 1350;
        bool won = random_unit(&random) < 1 / (1 + pow(10, (opponent - 1080) / 400));
        player = glicko_after_game(player, (GlickoGame){glicko_anchor(opponent), won});
    }
    assert_true(fabs(player.rating - 1080) < 100);
    assert_true(player.deviation == 45);
}

static void the_wildest_upsets_leave_a_rating_finite(void **state)
{
    (void)state;
    Glicko player = GLICKO_NEWCOMER;
    for (int game = 0; game < 20000; game++) {
        bool won = game / 2000 % 2;
        player = glicko_after_game(player, (GlickoGame){glicko_anchor(won ? 2950 : 200), won});
        player = glicko_after_idling(player, game % 7 ? 0 : 10000);
        assert_true(fabs(player.rating) < 10000 && player.volatility <= 0.1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_worked_example_of_glickmans_paper_comes_out),
        cmocka_unit_test(a_year_away_takes_a_deviation_of_60_to_about_150_and_never_past_500),
        cmocka_unit_test(a_rating_finds_the_strength_behind_its_results),
        cmocka_unit_test(the_wildest_upsets_leave_a_rating_finite),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
