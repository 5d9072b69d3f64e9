#include <string.h>

#include "protocol/gomocup/limits.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static GomocupSession session;

// Sends lines that semicolons separate, and returns what the last called for.
static GomocupAction send(const char *script)
{
    GomocupAction action = GOMOCUP_NOTHING;
    while (*script != '\0') {
        char line[GOMOCUP_LINE_SIZE] = "";
        size_t length = strcspn(script, ";");
        memcpy(line, script, length);
        script += length + (script[length] == ';');
        action = gomocup_read(&session, line);
    }
    return action;
}

static GomocupAction begin(const char *script)
{
    gomocup_init(&session);
    return send(script);
}

static void assert_reply(GomocupAction action, const char *start)
{
    assert_int_equal(action, GOMOCUP_REPLY);
    assert_memory_equal(session.reply, start, strlen(start));
}

static SearchLimits limits_after(const char *script)
{
    begin(script);
    SearchLimits limits = {0};
    gomocup_limit(&session.info, 0, 10, &limits);
    return limits;
}

static void commands_ignore_case_and_spaces_and_info_may_come_first(void **state)
{
    (void)state;
    assert_reply(begin("info RULE 9;  rectstart 21, 18 "), "OK");
    assert_int_equal(send("turn 20 , 17"), GOMOCUP_MOVE);
    assert_int_equal(session.position.rule, RULE_CARO);
    assert_int_equal(position_stone(&session.position, point_at(20, 17)), BLACK);
    assert_int_equal(position_turn(&session.position), WHITE);
    assert_int_equal(send("INFO rule 8;turn 1,1"), GOMOCUP_MOVE);
    assert_int_equal(session.position.rule, RULE_CARO_OVERLINE);
}

static void a_bad_command_is_refused_and_leaves_the_board(void **state)
{
    (void)state;
    assert_reply(begin("BEGIN"), "ERROR send START");
    assert_reply(send("BOARD;1,1,1;DONE"), "ERROR send START");
    send("START 15;TURN 7,7");
    const char *bad[] = {"START 4",
                         "START 27",
                         "START",
                         "TURN 15,0",
                         "TURN 7,7",
                         "TURN 7",
                         "TAKEBACK 1,1",
                         "BOARD;1,1,1;1,1,2;DONE",
                         "BOARD;1,1;DONE",
                         "BOARD;1,1,4;DONE",
                         "SWAP2BOARD;1,1;DONE",
                         "TURN 99999999999999999999,1"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_reply(send(bad[i]), "ERROR");
        assert_int_equal(session.stones.count, 1);
        assert_int_equal(session.stones.width, 15);
    }
    assert_reply(send("STARTLE"), "UNKNOWN");
    assert_int_equal(send("INFO colour blue"), GOMOCUP_NOTHING);
    assert_int_equal(send("BOARD;END"), GOMOCUP_END);
}

static void board_takes_stones_in_any_order_and_replaces_the_last(void **state)
{
    (void)state;
    assert_int_equal(begin("START 20;TURN 0,0;BOARD;5,5,1;6,6,2;7,7,2;DONE"), GOMOCUP_MOVE);
    assert_int_equal(session.position.stone_count, 3);
    assert_int_equal(position_turn(&session.position), WHITE);
    assert_int_equal(position_stone(&session.position, point_at(5, 5)), WHITE);
}

static void takeback_and_restart_remove_stones(void **state)
{
    (void)state;
    begin("START 15;TURN 7,7");
    gomocup_played(&session, point_at(8, 8), 0);
    assert_reply(send("TAKEBACK 8,8"), "OK");
    assert_int_equal(send("TAKEBACK 7,7;TURN 8,8"), GOMOCUP_MOVE);
    assert_int_equal(session.position.stone_count, 1);
    assert_int_equal(send("RESTART;BEGIN"), GOMOCUP_MOVE);
    assert_int_equal(session.position.stone_count, 0);
}

static void forbidden_points_are_listed_under_renju_only(void **state)
{
    (void)state;
    const char *board = "YXBOARD;5,7,1;0,0,2;6,7,1;0,2,2;7,8,1;0,4,2;7,9,1;0,6,2;DONE";
    begin("START 15");
    assert_int_equal(send(board), GOMOCUP_NOTHING);
    assert_reply(send("YXSHOWFORBID"), "FORBID .");
    assert_reply(send("INFO rule 4;YXSHOWFORBID"), "FORBID 0707.");
}

static void only_a_continuous_game_goes_on_after_a_five(void **state)
{
    (void)state;
    assert_reply(begin("START 15;BOARD;0,0,2;1,0,2;2,0,2;3,0,2;4,0,2;DONE"), "ERROR the game");
    assert_int_equal(send("INFO rule 2;TURN 9,9"), GOMOCUP_MOVE);
    assert_int_equal(position_check(&session.position, point_at(2, 0)), MOVE_OCCUPIED);
    assert_int_equal(send("BOARD;0,0,3;1,1,3;2,2,3;3,3,3;4,4,3;DONE"), GOMOCUP_MOVE);
}

static void swap2_gives_the_brain_white_to_move(void **state)
{
    (void)state;
    assert_int_equal(begin("START 15;SWAP2BOARD;7,7;8,7;9,9;DONE"), GOMOCUP_SWAP2);
    assert_int_equal(session.position.move_count, 3);
    assert_int_equal(position_turn(&session.position), WHITE);
}

static void limits_stay_inside_what_the_manager_allows(void **state)
{
    (void)state;
    assert_int_equal(limits_after("INFO timeout_turn 100").control.deadline, 90000);
    assert_int_equal(limits_after("INFO timeout_turn 4").control.deadline, 2000);
    assert_int_equal(limits_after("").control.deadline, 1000000);
    assert_int_equal(limits_after("INFO max_node 500").control.deadline, 0);
    assert_in_range(limits_after("INFO timeout_turn 0").nodes, 1, 1000);
    assert_int_equal(limits_after("INFO timeout_match 0;INFO time_left 50").time_left, 0);
    assert_int_equal(limits_after("INFO timeout_match 900;INFO time_left 50").time_left, 40000);
    assert_int_equal(limits_after("INFO timeout_match 900;INFO time_left -7").time_left, 1);
    assert_in_range(limits_after("INFO max_memory 50000000").max_hash_bytes, 1, 30000000);
}

static void the_brain_keeps_the_clock_when_the_manager_does_not(void **state)
{
    (void)state;
    begin("START 15;INFO timeout_match 1000;BEGIN");
    gomocup_played(&session, point_at(7, 7), 300);
    assert_int_equal(session.info.time_left, 700);
    send("RESTART");
    gomocup_played(&session, point_at(7, 7), 100);
    assert_int_equal(session.info.time_left, 900);
}

static void time_left_given_before_start_still_holds(void **state)
{
    (void)state;
    SearchLimits limits = limits_after("INFO timeout_match 900000;INFO time_left 200;START 15");
    assert_in_range(limits.time_left, 1, 200 * MICROS_PER_MS);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_ignore_case_and_spaces_and_info_may_come_first),
        cmocka_unit_test(a_bad_command_is_refused_and_leaves_the_board),
        cmocka_unit_test(board_takes_stones_in_any_order_and_replaces_the_last),
        cmocka_unit_test(takeback_and_restart_remove_stones),
        cmocka_unit_test(forbidden_points_are_listed_under_renju_only),
        cmocka_unit_test(only_a_continuous_game_goes_on_after_a_five),
        cmocka_unit_test(swap2_gives_the_brain_white_to_move),
        cmocka_unit_test(limits_stay_inside_what_the_manager_allows),
        cmocka_unit_test(the_brain_keeps_the_clock_when_the_manager_does_not),
        cmocka_unit_test(time_left_given_before_start_still_holds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
