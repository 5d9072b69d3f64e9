#include <string.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/notation.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static Color winner_after_black_plays(Rule rule, const char *black, const char *white,
                                      const char *move)
{
    Position position = position_with(rule, 15, black, white, BLACK);
    play_moves(&position, move);
    return position.winner;
}

static Forbidden forbidden_at(const char *black, const char *white, const char *point)
{
    Position position = position_with(RULE_RENJU, 15, black, white, BLACK);
    return position_forbidden(&position, point_named(point));
}

static void reported_faults_end_as_the_rules_say(void **state)
{
    (void)state;
    json_t *rows = cases_load("gomoku/known-faults.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_FREESTYLE);
        const char *winner = json_string_value(json_object_get(row, "winner"));
        const char *status = json_string_value(json_object_get(row, "status"));
        assert_string_equal(position.winner == NO_COLOR ? "" : color_name(position.winner),
                            winner != NULL ? winner : "");
        bool over = winner != NULL || (status != NULL && strcmp(status, "over") == 0);
        assert_int_equal(position.ending != ENDING_NONE, over);
    }
    json_decref(rows);
}

static void forbidden_points_match_two_other_referees(void **state)
{
    (void)state;
    json_t *rows = cases_load("gomoku/renju-forbidden.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_RENJU);
        const json_t *expected = json_object_get(row, "forbidden");
        Point points[BOARD_MAX_POINTS];
        int count = position_forbidden_points(&position, points);
        assert_int_equal(count, json_array_size(expected));
        for (int i = 0; i < count; i++)
            assert_true(case_lists(expected, points[i]));
    }
    json_decref(rows);
}

static void each_kind_of_forbidden_point_is_named(void **state)
{
    (void)state;
    assert_int_equal(forbidden_at("e8 f8 g8 i8 j8", "", "h8"), FORBIDDEN_OVERLINE);
    assert_int_equal(forbidden_at("e8 g8 i8 k8", "", "h8"), FORBIDDEN_DOUBLE_FOUR);
    assert_int_equal(forbidden_at("f8 g8 h9 h10", "", "h8"), FORBIDDEN_DOUBLE_THREE);
    assert_int_equal(forbidden_at("f8 g8 h9 h10", "e8", "h8"), FORBIDDEN_NO);
    assert_int_equal(forbidden_at("e8 f8 g8 h9 h10", "", "h8"), FORBIDDEN_NO);
}

static void a_five_excuses_a_forbidden_shape(void **state)
{
    (void)state;
    const char *black = "e8 f8 g8 i8 j8 h4 h5 h6 h7";
    assert_int_equal(winner_after_black_plays(RULE_RENJU, black, "", "h8"), BLACK);
}

static void six_in_a_row_wins_only_in_freestyle_and_for_white_in_renju(void **state)
{
    (void)state;
    const char *stones = "e8 f8 g8 i8 j8";
    assert_int_equal(winner_after_black_plays(RULE_FREESTYLE, stones, "", "h8"), BLACK);
    assert_int_equal(winner_after_black_plays(RULE_STANDARD, stones, "", "h8"), NO_COLOR);
    assert_int_equal(winner_after_black_plays(RULE_CARO, stones, "", "h8"), NO_COLOR);
    assert_int_equal(winner_after_black_plays(RULE_RENJU, "", stones, "a1 h8"), WHITE);

    Position position = position_with(RULE_RENJU, 15, stones, "", BLACK);
    assert_int_equal(position_play(&position, point_named("h8")), MOVE_FORBIDDEN);
    assert_int_equal(position.move_count, 0);
}

static void a_caro_five_is_closed_by_two_stones_but_not_by_the_edge(void **state)
{
    (void)state;
    assert_int_equal(winner_after_black_plays(RULE_CARO, "b1 c1 d1 e1", "a1 g1", "f1"), NO_COLOR);
    assert_int_equal(winner_after_black_plays(RULE_CARO, "b1 c1 d1 e1", "a1 h1", "f1"), BLACK);
    assert_int_equal(winner_after_black_plays(RULE_CARO, "a1 b1 c1 d1", "f1", "e1"), BLACK);
}

static void under_caro_overline_six_win_even_when_closed(void **state)
{
    (void)state;
    Rule rule = RULE_CARO_OVERLINE;
    assert_int_equal(winner_after_black_plays(rule, "b1 c1 d1 e1", "a1 g1", "f1"), NO_COLOR);
    assert_int_equal(winner_after_black_plays(rule, "b1 c1 d1 e1", "a1 h1", "f1"), BLACK);
    assert_int_equal(winner_after_black_plays(rule, "b1 c1 d1 e1 g1", "a1 h1", "f1"), BLACK);
}

static void rows_do_not_wrap_around_the_widest_board(void **state)
{
    (void)state;
    Position position = position_with(RULE_FREESTYLE, 26, "x1 y1 z1 a2 b2", "", BLACK);
    assert_int_equal(position.ending, ENDING_NONE);
}

static void illegal_moves_are_refused_with_their_cause(void **state)
{
    (void)state;
    Position position = position_after(RULE_FREESTYLE, 9, "e5 pass");
    assert_int_equal(position_play(&position, point_named("j1")), MOVE_OFF_BOARD);
    assert_int_equal(position_play(&position, point_named("a10")), MOVE_OFF_BOARD);
    assert_int_equal(position_play(&position, POINT_NONE), MOVE_OFF_BOARD);
    assert_int_equal(position_play(&position, point_named("e5")), MOVE_OCCUPIED);
    play_moves(&position, "pass");
    assert_int_equal(position.ending, ENDING_PASSES);
    assert_int_equal(position_play(&position, point_named("a1")), MOVE_GAME_OVER);
}

static void set_up_stones_may_hold_one_five_but_not_two(void **state)
{
    (void)state;
    Position position = position_with(RULE_FREESTYLE, 9, "i9", "a1 b2 c3 d4 e5 a2", BLACK);
    Point points[BOARD_MAX_POINTS];
    assert_int_equal(position.winner, WHITE);
    assert_int_equal(position_winning_line(&position, points), 5);
    assert_int_equal(points[4], point_named("e5"));

    for (int x = 0; x < 5; x++)
        position_set_up(&position, point_at(x, 8), BLACK);
    assert_false(position_finish_set_up(&position));
}

static void set_up_stones_are_told_from_moves(void **state)
{
    (void)state;
    Position position = position_with(RULE_FREESTYLE, 9, "b1 a2", "c3", WHITE);
    play_moves(&position, "d4 e5 pass");
    Point points[BOARD_MAX_POINTS];
    assert_int_equal(position_set_up_stones(&position, WHITE, points), 1);
    assert_int_equal(position_set_up_stones(&position, BLACK, points), 2);
    assert_int_equal(points[0], point_named("a2"));
}

static Point mirrored(const Position *position, Point point)
{
    return point_at(position->height - 1 - point_y(point), point_x(point));
}

static void random_games_go_the_same_on_a_turned_board_and_undo_exactly(void **state)
{
    (void)state;
    Random random = {1};
    for (int game = 0; game < 400; game++) {
        int width = 5 + (int)random_below(&random, 8);
        int height = 5 + (int)random_below(&random, 8);
        Position start, position, turned;
        position_init(&start, (Rule)(game % RULE_COUNT), width, height, BLACK);
        position_init(&turned, start.rule, height, width, BLACK);
        position = start;
        for (int tries = 0; tries < 400 && position.ending == ENDING_NONE; tries++) {
            Point move = point_at((int)random_below(&random, (uint32_t)width),
                                  (int)random_below(&random, (uint32_t)height));
            assert_int_equal(position_play(&position, move),
                             position_play(&turned, mirrored(&position, move)));
            assert_int_equal(position.winner, turned.winner);
        }
        while (position.move_count > 0)
            position_undo(&position);
        assert_memory_equal(&position, &start, sizeof start);
    }
}

static void every_point_name_reads_back_and_nothing_else_does(void **state)
{
    (void)state;
    char name[POINT_NAME_SIZE];
    for (int x = 0; x < BOARD_MAX_SIDE; x++)
        for (int y = 0; y < BOARD_MAX_SIDE; y++)
            assert_int_equal(point_named(point_name(point_at(x, y), name)), point_at(x, y));
    assert_int_equal(point_named(" H8 "), point_at(7, 7));
    assert_string_equal(point_name(point_named("PASS"), name), "pass");

    const char *wrong[] = {"", " ", "h", "8", "8h", "h0", "a27", "h100", "h-1", "{1", "passe"};
    Point point;
    for (size_t i = 0; i < sizeof wrong / sizeof *wrong; i++)
        assert_false(point_parse(wrong[i], strlen(wrong[i]), &point));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reported_faults_end_as_the_rules_say),
        cmocka_unit_test(forbidden_points_match_two_other_referees),
        cmocka_unit_test(each_kind_of_forbidden_point_is_named),
        cmocka_unit_test(a_five_excuses_a_forbidden_shape),
        cmocka_unit_test(six_in_a_row_wins_only_in_freestyle_and_for_white_in_renju),
        cmocka_unit_test(a_caro_five_is_closed_by_two_stones_but_not_by_the_edge),
        cmocka_unit_test(under_caro_overline_six_win_even_when_closed),
        cmocka_unit_test(rows_do_not_wrap_around_the_widest_board),
        cmocka_unit_test(illegal_moves_are_refused_with_their_cause),
        cmocka_unit_test(set_up_stones_may_hold_one_five_but_not_two),
        cmocka_unit_test(set_up_stones_are_told_from_moves),
        cmocka_unit_test(random_games_go_the_same_on_a_turned_board_and_undo_exactly),
        cmocka_unit_test(every_point_name_reads_back_and_nothing_else_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
