#include "engine/gomoku/classic/classic.h"
#include "tests/support/cases.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

enum { CLASSIC = -1 };

static Color winner_of(void **state, Position position, int black, int white, uint64_t seed)
{
    while (position.ending == ENDING_NONE) {
        int level = position_turn(&position) == BLACK ? black : white;
        SearchResult result;
        if (level == CLASSIC)
            classic_search(&position, &(ClassicLimits){0}, &result);
        else
            result = search_with(state, &position, (SearchLimits){.level = level, .seed = seed});
        assert_int_equal(position_play(&position, result.lines[0].pv[0]), MOVE_LEGAL);
    }
    return position.winner;
}

// The first player's score in percent, playing each of the first openings with both colours.
static int match(void **state, int first, int second, int openings)
{
    json_t *rows = cases_load("gomoku/openings.jsonl");
    int half_points = 0;
    for (int i = 0; i < openings; i++) {
        Position position = case_position(json_array_get(rows, (size_t)i), RULE_FREESTYLE);
        Color as_black = winner_of(state, position, first, second, (uint64_t)i);
        Color as_white = winner_of(state, position, second, first, (uint64_t)i);
        half_points +=
            (as_black == BLACK) + (as_black != WHITE) + (as_white == WHITE) + (as_white != BLACK);
    }
    json_decref(rows);
    return 100 * half_points / (4 * openings);
}

static void level_five_beats_classic_and_level_one_loses_to_it(void **state)
{
    assert_in_range(match(state, 5, CLASSIC, 97), 95, 100);
    assert_in_range(match(state, 1, CLASSIC, 20), 0, 40);
}

static void each_quick_level_beats_the_one_below(void **state)
{
    for (int level = 2; level <= 5; level++)
        assert_in_range(match(state, level, level - 1, 50), 65, 92);
}

// How many of 200 seeds fail to play one of the two points.
static int misses(void **state, int level, const char *moves, const char *one, const char *other)
{
    Position position = position_after(RULE_FREESTYLE, 15, moves);
    int count = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        Point move = search_with(state, &position, (SearchLimits){.level = level, .seed = seed})
                         .lines[0]
                         .pv[0];
        count += move != point_named(one) && move != point_named(other);
    }
    return count;
}

static void level_one_overlooks_threes_often_and_fours_sometimes(void **state)
{
    const char *three = "h8 h10 i8 c3 j8";
    const char *four = "h8 g8 i8 h10 j8 c3 k8";
    assert_in_range(misses(state, 1, three, "g8", "k8"), 90, 150);
    assert_in_range(misses(state, 1, four, "l8", "l8"), 20, 60);
    assert_int_equal(misses(state, 4, three, "g8", "k8"), 0);
    assert_int_equal(misses(state, 3, four, "l8", "l8"), 0);
}

static void even_level_one_takes_its_five(void **state)
{
    assert_int_equal(misses(state, 1, "d8 d3 e8 e3 f8 f3 g8 g3", "c8", "h8"), 0);
}

// Players' ratings rest on these levels, so no new network or tuning may change them.
static void levels_one_to_nine_play_as_they_were_released(void **state)
{
    static const Score SCORES[] = {321, 108, 220, 162, 231, 230, 317, 484, 446};
    Position position = position_after(RULE_FREESTYLE, 15, "c3 e4 d6 f6 e2");
    for (int level = 1; level <= 9; level++) {
        SearchResult result = search_with(state, &position, (SearchLimits){.level = level});
        assert_int_equal(result.lines[0].score, SCORES[level - 1]);
    }
}

// When this fails, level 10 needs rating again: see "Changing it" in docs/engine.md.
static void level_ten_plays_as_it_was_rated(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "c3 e4 d6 f6 e2");
    SearchResult result = search_with(state, &position, (SearchLimits){.level = 10});
    assert_int_equal(result.lines[0].score, 1025);
}

static void budgets_rise_with_the_level(void **state)
{
    (void)state;
    for (int level = LEVEL_MIN; level < LEVEL_MAX; level++)
        assert_true(level_node_budget(level) < level_node_budget(level + 1));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(level_five_beats_classic_and_level_one_loses_to_it),
        cmocka_unit_test(each_quick_level_beats_the_one_below),
        cmocka_unit_test(level_one_overlooks_threes_often_and_fours_sometimes),
        cmocka_unit_test(even_level_one_takes_its_five),
        cmocka_unit_test(levels_one_to_nine_play_as_they_were_released),
        cmocka_unit_test(level_ten_plays_as_it_was_rated),
        cmocka_unit_test(budgets_rise_with_the_level),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
