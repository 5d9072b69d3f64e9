#include <string.h>

#include "engine/gomoku/search/history.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

enum { EVALUATION = 40, DEPTH = 4 * ONE_PLY };

static Board board;
static History history;

// Two moves into a search, on the second row.
static void reach(int own_column, int other_column)
{
    Position root = position_with(RULE_FREESTYLE, 15, "h8", "h9", BLACK);
    board_set(&board, &root);
    board_play(&board, point_at(own_column, 1));
    board_play(&board, point_at(other_column, 1));
}

static Score correction(const SearchSettings *settings)
{
    return history_correct(&history, settings, &board, EVALUATION) - EVALUATION;
}

static void learn_error(Score error, int times)
{
    while (times-- > 0)
        history_learn_error(&history, &TUNED_SETTINGS, &board, error, DEPTH);
}

static int forget(void **state)
{
    (void)state;
    memset(&history, 0, sizeof history);
    return 0;
}

static void an_error_corrects_the_positions_that_share_a_last_move(void **state)
{
    (void)state;
    reach(1, 2);
    learn_error(200, 1);
    Score after_both = correction(&TUNED_SETTINGS);
    reach(1, 3);
    assert_in_range(correction(&TUNED_SETTINGS), 1, after_both - 1);
    reach(3, 2);
    assert_in_range(correction(&TUNED_SETTINGS), 1, after_both - 1);
    reach(2, 1);
    assert_int_equal(correction(&TUNED_SETTINGS), 0);
}

static void a_correction_is_bounded_and_never_makes_a_proof(void **state)
{
    (void)state;
    reach(1, 2);
    Score most = TUNED_SETTINGS.correction_by_own + TUNED_SETTINGS.correction_by_other;
    for (int sign = -1; sign <= 1; sign += 2) {
        learn_error(sign * SCORE_WIN, 1000);
        assert_in_range(sign * correction(&TUNED_SETTINGS), most - 2, most);
        assert_int_equal(
            history_correct(&history, &TUNED_SETTINGS, &board, sign * SCORE_MAX_ESTIMATE),
            sign * SCORE_MAX_ESTIMATE);
        assert_int_equal(correction(&STEADY_SETTINGS), 0);
    }
}

static void a_cutoff_raises_its_move_and_lowers_those_tried_before(void **state)
{
    (void)state;
    const Point failed[] = {point_at(1, 1), point_at(2, 1)};
    history_learn_cutoff(&history, failed, 2, point_at(3, 1), DEPTH);
    assert_true(history_bonus(&history, &TUNED_SETTINGS, failed[1]) < 0);
    assert_true(history_bonus(&history, &TUNED_SETTINGS, point_at(3, 1)) > 0);
    assert_int_equal(history_bonus(&history, &TUNED_SETTINGS, point_at(4, 1)), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(an_error_corrects_the_positions_that_share_a_last_move, forget),
        cmocka_unit_test_setup(a_correction_is_bounded_and_never_makes_a_proof, forget),
        cmocka_unit_test_setup(a_cutoff_raises_its_move_and_lowers_those_tried_before, forget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
