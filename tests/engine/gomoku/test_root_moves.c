#include <stdlib.h>

#include "engine/gomoku/rules/symmetry.h"
#include "engine/gomoku/search/root_moves.h"
#include "tests/support/cases.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

#define SET(...) set_of((const char *[]){__VA_ARGS__, NULL})

static PointSet set_of(const char *const *names)
{
    PointSet set = {0};
    for (; *names; names++)
        point_set_add(&set, point_named(*names));
    return set;
}

static PointSet first_moves(const SearchResult *result)
{
    PointSet set = {0};
    for (int i = 0; i < result->line_count; i++)
        point_set_add(&set, result->lines[i].pv[0]);
    return set;
}

static void only_gives_a_line_for_each_move_named_however_unlikely(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8 i9 j8");
    PointSet only = SET("a1", "i8", "o15");
    SearchResult result = search_with(
        state, &position, (SearchLimits){.depth = 5, .lines = 8, .only = &only, .threads = 2});
    PointSet found = first_moves(&result);
    assert_int_equal(result.line_count, 3);
    assert_memory_equal(&found, &only, sizeof only);
    assert_int_equal(result.lines[0].pv[0], point_named("i8"));
}

static void the_filter_holds_at_every_level_and_budget(void **state)
{
    // Black could make five, and white threatens to.
    Position position = position_with(RULE_RENJU, 15, "d8 e8 f8 g8", "c8 d3 e3 f3 g3", BLACK);
    PointSet only = SET("a15", "b15", "d8");
    PointSet exclude = SET("h8", "a15");
    for (int trial = 0; trial < 44; trial++) {
        SearchLimits limits = {.level = trial % 11,
                               .nodes = 1 + (uint64_t)trial * 9,
                               .seed = (uint64_t)trial,
                               .exclude = &exclude,
                               .balance = trial % 4 == 0};
        SearchLine line = search_with(state, &position, limits).lines[0];
        assert_false(point_set_has(&exclude, line.pv[0]));
        assert_true(line.win_in <= 0);
        limits.only = &only;
        assert_int_equal(search_with(state, &position, limits).lines[0].pv[0], point_named("b15"));
    }
}

static void a_filtered_search_leaves_no_false_loss_for_the_next(void **state)
{
    Position before = position_after(RULE_FREESTYLE, 15, "h8 a1 i8 a3");
    Position position = position_after(RULE_FREESTYLE, 15, "h8 a1 i8 a3 j8");
    PointSet only = SET("o15");
    SearchLimits limits = {.depth = 6, .remember = true, .analysis = true, .only = &only};
    assert_int_equal(search_with(state, &position, limits).lines[0].win_in, -4);
    only = SET("j8");
    assert_int_not_equal(search_with(state, &before, limits).lines[0].win_in, 5);
}

static void with_no_move_left_the_line_is_a_pass(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8");
    PointSet only = SET("h8");
    for (int balance = 0; balance < 2; balance++) {
        SearchLimits limits = {.depth = 3, .only = &only, .balance = balance};
        assert_int_equal(search_with(state, &position, limits).lines[0].pv[0], POINT_PASS);
    }
}

static void distinct_lines_hold_no_mirror_pair(void **state)
{
    Position position = position_after(RULE_RENJU, 15, "h8 h9 h10 h7");
    Symmetries symmetries = symmetries_of_position(&position);
    SearchResult result =
        search_with(state, &position, (SearchLimits){.depth = 4, .lines = 10, .distinct = true});
    PointSet classes = {0};
    for (int i = 0; i < result.line_count; i++)
        point_set_add(&classes, symmetries_canonical(&symmetries, result.lines[i].pv[0]));
    assert_int_equal(point_set_count(&classes), 10);
}

static void distinct_counts_the_classes_and_excludes_them_whole(void **state)
{
    (void)state;
    Position position = position_after(RULE_RENJU, 15, "h8");
    PointSet allowed = root_moves_allowed(&position, &(SearchLimits){.distinct = true});
    assert_int_equal(point_set_count(&allowed), 35);
    PointSet exclude = SET("g7");
    allowed = root_moves_allowed(&position, &(SearchLimits){.distinct = true, .exclude = &exclude});
    assert_int_equal(point_set_count(&allowed), 34);
    PointSet only = SET("g7", "i7");
    allowed = root_moves_allowed(
        &position, &(SearchLimits){.distinct = true, .exclude = &exclude, .only = &only});
    assert_memory_equal(&allowed, (PointSet[]){SET("i7")}, sizeof allowed);
}

static void balance_finds_moves_that_a_second_search_calls_even(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8 i9");
    SearchLimits plain = {.nodes = 30000, .analysis = true};
    Score best = search_with(state, &position, plain).lines[0].score;
    SearchResult result =
        search_with(state, &position, (SearchLimits){.nodes = 150000, .lines = 3, .balance = true});
    assert_int_equal(result.line_count, 3);
    for (int i = 0; i < result.line_count; i++) {
        assert_true(i == 0 || abs(result.lines[i - 1].score) <= abs(result.lines[i].score));
        Position after = position;
        position_play(&after, result.lines[i].pv[0]);
        assert_true(abs(search_with(state, &after, plain).lines[0].score) < best / 2);
    }
}

static void balance_aims_at_the_bias(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "h8 i9");
    for (Score bias = -100; bias <= 100; bias += 200) {
        SearchLimits limits = {.nodes = 30000, .balance = true, .bias = bias};
        assert_true(abs(search_with(state, &position, limits).lines[0].score - bias) < 40);
    }
}

static void note_loss(void *context, const SearchLine *line)
{
    if (line->win_in < 0)
        point_set_add(context, line->pv[0]);
}

static void a_survey_refutes_all_but_the_defences(void **state)
{
    Position position = position_with(RULE_FREESTYLE, 15, "g8 h8 i8", "a1 a15", WHITE);
    PointSet lost = {0};
    SearchLimits limits = {
        .depth = 1, .lines = 2, .survey = true, .on_root_move = note_loss, .context = &lost};
    SearchResult result = search_with(state, &position, limits);
    PointSet found = first_moves(&result);
    assert_memory_equal(&found, (PointSet[]){SET("f8", "j8")}, sizeof found);
    assert_int_equal(point_set_count(&lost), 15 * 15 - 5 - 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_gives_a_line_for_each_move_named_however_unlikely),
        cmocka_unit_test(the_filter_holds_at_every_level_and_budget),
        cmocka_unit_test(a_filtered_search_leaves_no_false_loss_for_the_next),
        cmocka_unit_test(with_no_move_left_the_line_is_a_pass),
        cmocka_unit_test(distinct_lines_hold_no_mirror_pair),
        cmocka_unit_test(distinct_counts_the_classes_and_excludes_them_whole),
        cmocka_unit_test(balance_finds_moves_that_a_second_search_calls_even),
        cmocka_unit_test(balance_aims_at_the_bias),
        cmocka_unit_test(a_survey_refutes_all_but_the_defences),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
