#include <stdlib.h>

#include "engine/gomoku/board/threats.h"
#include "tests/support/cases.h"
#include "tests/support/random_games.h"
#include "tests/unit.h"

static Board board;
static Board fresh;

static Position any_position(Random *random, int most_stones)
{
    uint32_t sides = BOARD_MAX_SIDE - BOARD_MIN_SIDE + 1;
    Rule rule = (Rule)random_below(random, RULE_COUNT);
    int width = BOARD_MIN_SIDE + (int)random_below(random, sides);
    int height = BOARD_MIN_SIDE + (int)random_below(random, sides);
    return random_position(random, rule, width, height, (int)random_below(random, most_stones));
}

static bool is_empty(const Position *position, Point point)
{
    return position_contains(position, point_x(point), point_y(point)) &&
           position_stone(position, point) == NO_COLOR;
}

static void assert_board_shows(const Position *position)
{
    board_set(&fresh, position);
    assert_int_equal(board_state(&board)->hash, board_state(&fresh)->hash);
    assert_memory_equal(board_state(&board)->tallies, board_state(&fresh)->tallies,
                        2 * sizeof(Tally));
    assert_memory_equal(board.threats, fresh.threats, sizeof board.threats);
    for (Point point = 0; point < (Point)POINT_LIMIT; point++)
        if (is_empty(position, point))
            assert_memory_equal(&board.spots[point], &fresh.spots[point], sizeof(Spot));
}

static void playing_and_undoing_agree_with_setting_afresh(void **state)
{
    (void)state;
    Random random = {1};
    for (int game = 0; game < 40; game++) {
        Position position = any_position(&random, 30);
        board_set(&board, &position);
        for (int step = 0; step < 40; step++) {
            Point move = random_quiet_move(&random, &position);
            if (board.ply > 0 && random_below(&random, 3) == 0) {
                position_undo(&position);
                board_undo(&board);
            } else if (move != POINT_NONE) {
                position_play(&position, move);
                board_play(&board, move);
            }
            assert_board_shows(&position);
        }
    }
}

static void fives_and_forbidden_points_agree_with_the_rules(void **state)
{
    (void)state;
    Random random = {2};
    int fives = 0;
    int forbidden = 0;
    for (int game = 0; game < 400; game++) {
        Position position = any_position(&random, 120);
        Grid grid = {position.width, position.height, position.cells};
        board_set(&board, &position);
        for (Point point = 0; point < (Point)POINT_LIMIT; point++) {
            if (!is_empty(&position, point))
                continue;
            for (Color color = BLACK; color <= WHITE; color++) {
                bool wins = rules_makes_five(&grid, position.rule, point, color);
                assert_int_equal(board_threat(&board, color, point) == THREAT_FIVE, wins);
                fives += wins;
            }
            bool is_forbidden = position_forbidden(&position, point) != FORBIDDEN_NO;
            assert_int_equal(board_is_forbidden(&board, point), is_forbidden);
            forbidden += is_forbidden;
        }
    }
    assert_true(fives > 100 && forbidden > 100);
}

static void forbidden_points_match_the_known_cases(void **state)
{
    (void)state;
    json_t *rows = cases_load("gomoku/renju-forbidden.jsonl");
    size_t index;
    json_t *row;
    json_array_foreach (rows, index, row) {
        Position position = case_position(row, RULE_RENJU);
        board_set(&board, &position);
        for (Point point = 0; point < (Point)POINT_LIMIT; point++)
            if (is_empty(&position, point))
                assert_int_equal(board_is_forbidden(&board, point),
                                 case_lists(json_object_get(row, "forbidden"), point));
    }
    json_decref(rows);
}

static bool lists(const Point *points, int count, Point point)
{
    while (count > 0 && points[count - 1] != point)
        count--;
    return count > 0;
}

// Checks that the legal moves left out of `replies` all lose within `plies` more.
static void assert_others_lose(const Position *position, const Point *replies, int count, int plies)
{
    for (Point point = 0; point < (Point)POINT_LIMIT; point++) {
        if (!is_empty(position, point) || position_check(position, point) != MOVE_LEGAL) {
            assert_false(lists(replies, count, point));
            continue;
        }
        board_play(&board, point);
        int win = threats_quick_win(&board, NULL);
        board_undo(&board);
        assert_int_equal(win > 0 && win <= plies, !lists(replies, count, point));
    }
}

static void forced_replies_are_exactly_the_moves_that_do_not_lose_at_once(void **state)
{
    (void)state;
    Random random = {3};
    int blocked = 0;
    int defended = 0;
    for (int game = 0; game < 1500; game++) {
        Position position =
            random_position(&random, (Rule)(game % RULE_COUNT), 9, 10, 8 + game % 31);
        board_set(&board, &position);
        Point replies[BOARD_MAX_POINTS];
        if (board_tally(&board, board.turn)->fives)
            continue;
        if (board_tally(&board, color_other(board.turn))->fives) {
            assert_others_lose(&position, replies, threats_blocks(&board, replies), 1);
            blocked++;
            continue;
        }
        int count = threats_defences(&board, replies);
        // Black's forbidden points can keep a listed defence from mattering, or a four from being
        // one.
        if (count != THREATS_NOT_FORCED && position.rule != RULE_RENJU) {
            assert_others_lose(&position, replies, count, 3);
            defended++;
        }
    }
    assert_true(blocked > 100 && defended > 100);
}

static void a_caro_four_can_be_met_by_closing_its_far_end(void **state)
{
    (void)state;
    Position position = position_with(RULE_CARO, 15, "d8 e8 f8 g8", "c8", WHITE);
    board_set(&board, &position);
    Point blocks[BOARD_MAX_POINTS];
    assert_int_equal(threats_blocks(&board, blocks), 2);
    assert_int_equal(blocks[0], point_named("h8"));
    assert_int_equal(blocks[1], point_named("i8"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playing_and_undoing_agree_with_setting_afresh),
        cmocka_unit_test(fives_and_forbidden_points_agree_with_the_rules),
        cmocka_unit_test(forbidden_points_match_the_known_cases),
        cmocka_unit_test(forced_replies_are_exactly_the_moves_that_do_not_lose_at_once),
        cmocka_unit_test(a_caro_four_can_be_met_by_closing_its_far_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
