#include <math.h>
#include <string.h>

#include "engine/gomoku/study/swap2.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

enum { OPENINGS = 12, PLACING_NODES = 150000, JUDGING_NODES = 30000 };

static Searcher *searcher;

static Position opening(Rule rule, int width, int height, SearchLimits limits)
{
    Position position;
    position_init(&position, rule, width, height, BLACK);
    swap2_add_stones(searcher, &position, SWAP2_FIRST_STONES, &limits);
    return position;
}

static double unevenness(Position position)
{
    SearchResult result;
    search_run(searcher, &position, &(SearchLimits){.nodes = JUDGING_NODES, .seed = 99}, &result);
    return fabs(search_win_rate(result.lines[0].score) - 0.5);
}

static Color choice_after(const char *moves, int level)
{
    Position position = position_after(RULE_FREESTYLE, 15, moves);
    SearchResult result;
    Color color = swap2_choose(searcher, &position, &(SearchLimits){.level = level}, &result);
    assert_int_equal(position_check(&position, result.lines[0].pv[0]), MOVE_LEGAL);
    return color;
}

static void it_takes_the_side_that_the_stones_favour(void **state)
{
    (void)state;
    for (int level = LEVEL_MIN; level <= 7; level += 2) {
        assert_int_equal(choice_after("h8 a1 i8", level), BLACK);
        assert_int_equal(choice_after("a1 h8 o15", level), WHITE);
        assert_int_equal(choice_after("h8 a1 i8 o15 h9", level), BLACK);
        assert_int_equal(choice_after("a1 h8 o15 i9 a15", level), WHITE);
    }
}

static void its_openings_are_much_more_even_than_unsearched_ones(void **state)
{
    (void)state;
    double searched = 0;
    double unsearched = 0;
    atomic_bool stop = true;
    for (uint64_t seed = 1; seed <= OPENINGS; seed++) {
        SearchLimits limits = {.nodes = PLACING_NODES, .seed = seed};
        searched += unevenness(opening(RULE_FREESTYLE, 15, 15, limits));
        limits.control.stop = &stop;
        unsearched += unevenness(opening(RULE_FREESTYLE, 15, 15, limits));
    }
    assert_true(searched < unsearched / 2);
}

static void it_places_three_stones_on_any_board_as_the_seed_says(void **state)
{
    (void)state;
    int differing = 0;
    for (int i = 0; i < 2 * RULE_COUNT; i++) {
        Rule rule = (Rule)(i % RULE_COUNT);
        int width = i < RULE_COUNT ? BOARD_MIN_SIDE : BOARD_MAX_SIDE;
        SearchLimits limits = {.level = LEVEL_MIN, .seed = (uint64_t)i};
        Position first = opening(rule, width, 5 + i, limits);
        Position again = opening(rule, width, 5 + i, limits);
        limits.seed += 100;
        Position other = opening(rule, width, 5 + i, limits);
        assert_int_equal(first.stone_count, SWAP2_FIRST_STONES);
        assert_memory_equal(first.cells, again.cells, sizeof first.cells);
        differing += memcmp(first.cells, other.cells, sizeof first.cells) != 0;
    }
    assert_true(differing > RULE_COUNT);
}

static void levels_below_the_top_place_the_stones_that_they_were_released_with(void **state)
{
    (void)state;
    static const char *const STONES[] = {
        [3] = "j2 l4 i6", [5] = "g2 h3 g3", [7] = "b9 a6 a9", [9] = "i4 k7 l8"};
    for (int level = 3; level <= 9; level += 2) {
        SearchLimits limits = {.level = level, .seed = (uint64_t)level};
        Position placed = opening(RULE_FREESTYLE, 15, 15, limits);
        Position released = position_after(RULE_FREESTYLE, 15, STONES[level]);
        assert_memory_equal(placed.cells, released.cells, sizeof placed.cells);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_takes_the_side_that_the_stones_favour),
        cmocka_unit_test(its_openings_are_much_more_even_than_unsearched_ones),
        cmocka_unit_test(it_places_three_stones_on_any_board_as_the_seed_says),
        cmocka_unit_test(levels_below_the_top_place_the_stones_that_they_were_released_with),
    };
    searcher = searcher_new();
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    searcher_free(searcher);
    return failures;
}
