#include "engine/gomoku/classic/classic.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static const char opening[] = "h8 i9 h9 h10 i8";

static SearchResult search(const Position *position, ClassicLimits limits)
{
    SearchResult result;
    classic_search(position, &limits, &result);
    return result;
}

static Score integer(const json_t *row, const char *key)
{
    return (Score)json_integer_value(json_object_get(row, key));
}

static void scores_and_moves_match_plain_minimax(void **state)
{
    (void)state;
    json_t *rows = cases_load("gomoku/classic.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_FREESTYLE);
        Point last = position.moves[position.move_count - 1];
        assert_int_equal(classic_stone_score(&position, last, position_stone(&position, last)),
                         integer(row, "last_stone_score"));

        int depth = integer(row, "depth");
        SearchResult pruned = search(&position, (ClassicLimits){.depth = depth});
        SearchResult plain = search(&position, (ClassicLimits){.depth = depth, .no_pruning = true});
        const json_t *first_best = json_array_get(json_object_get(row, "best"), 0);
        assert_int_equal(pruned.lines[0].score, integer(row, "score"));
        assert_int_equal(pruned.lines[0].pv[0], point_named(json_string_value(first_best)));
        assert_memory_equal(&pruned.lines[0], &plain.lines[0], sizeof(SearchLine));
        assert_true(depth == 1 ? pruned.nodes == plain.nodes : pruned.nodes < plain.nodes);
    }
    json_decref(rows);
}

static void a_row_that_does_not_win_scores_like_a_lone_stone(void **state)
{
    (void)state;
    Point h8 = point_named("h8");
    Position six = position_with(RULE_FREESTYLE, 15, "e8 f8 g8 i8 j8", "", BLACK);
    assert_int_equal(classic_stone_score(&six, h8, BLACK), 10000003);
    six.rule = RULE_STANDARD;
    assert_int_equal(classic_stone_score(&six, h8, BLACK), 4);
    Position closed = position_with(RULE_CARO, 15, "e8 f8 g8 i8", "d8 j8", BLACK);
    assert_int_equal(classic_stone_score(&closed, h8, BLACK), 4);
}

static void it_opens_in_the_centre_and_takes_a_five(void **state)
{
    (void)state;
    Position position;
    position_init(&position, RULE_FREESTYLE, 21, 18, BLACK);
    assert_int_equal(search(&position, (ClassicLimits){0}).lines[0].pv[0], point_named("k10"));

    play_moves(&position, "d8 d3 e8 e3 f8 f3 g8 g3");
    SearchLine line = search(&position, (ClassicLimits){0}).lines[0];
    assert_int_equal(line.pv[0], point_named("c8"));
    assert_int_equal(line.length, 1);
    assert_int_equal(line.win_in, 1);
}

static void it_never_plays_a_forbidden_point(void **state)
{
    (void)state;
    Position position = position_after(RULE_RENJU, 15, "f8 a1 g8 i7 h9 j6 h10 k5 m3 l4");
    Point move = search(&position, (ClassicLimits){0}).lines[0].pv[0];
    assert_int_equal(position_check(&position, move), MOVE_LEGAL);
}

static void the_trace_lists_every_stone_with_its_window(void **state)
{
    (void)state;
    static ClassicStep steps[4000];
    ClassicTrace trace = {.steps = steps, .capacity = 4000};
    Position position = position_after(RULE_FREESTYLE, 15, opening);
    SearchResult result = search(&position, (ClassicLimits){.trace = &trace});
    assert_false(trace.truncated);
    assert_int_equal(trace.count, result.nodes);

    Score best = -CLASSIC_INFINITY;
    int cutoffs = 0;
    for (size_t i = 0; i < trace.count; i++) {
        assert_int_equal(steps[i].cutoff, steps[i].value >= steps[i].beta);
        cutoffs += steps[i].cutoff;
        if (steps[i].ply == 1) {
            assert_int_equal(steps[i].alpha, best);
            best = steps[i].value > best ? steps[i].value : best;
        }
    }
    assert_true(cutoffs > 0);
    assert_int_equal(best, result.lines[0].score);

    trace.capacity = 10;
    assert_int_equal(search(&position, (ClassicLimits){.trace = &trace}).nodes, result.nodes);
    assert_true(trace.truncated);
    assert_int_equal(trace.count, 10);
}

static void a_limit_leaves_the_deepest_finished_search(void **state)
{
    (void)state;
    Position position = position_after(RULE_FREESTYLE, 15, opening);
    SearchResult two = search(&position, (ClassicLimits){.depth = 2});
    SearchResult limited = search(&position, (ClassicLimits){.depth = 6, .nodes = two.nodes});
    assert_int_equal(limited.depth, 2);
    assert_memory_equal(&limited.lines[0], &two.lines[0], sizeof(SearchLine));

    atomic_bool stop = true;
    assert_int_equal(search(&position, (ClassicLimits){.depth = 6, .control = {&stop, 0}}).depth,
                     1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scores_and_moves_match_plain_minimax),
        cmocka_unit_test(a_row_that_does_not_win_scores_like_a_lone_stone),
        cmocka_unit_test(it_opens_in_the_centre_and_takes_a_five),
        cmocka_unit_test(it_never_plays_a_forbidden_point),
        cmocka_unit_test(the_trace_lists_every_stone_with_its_window),
        cmocka_unit_test(a_limit_leaves_the_deepest_finished_search),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
