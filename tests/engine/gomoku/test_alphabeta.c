// States that a whole search reaches only by chance, set up by hand on one worker.
#include "engine/gomoku/search/worker.h"
#include "tests/support/cases.h"
#include "tests/unit.h"

static SearchWorker worker;

static void set_up_worker(const char *black, const char *white, Color turn)
{
    Position position = position_with(RULE_FREESTYLE, 15, black, white, turn);
    worker = (SearchWorker){.settings = &TUNED_SETTINGS, .counter.node_limit = UINT64_MAX};
    board_set(&worker.board, &position);
}

// The first move tried is of no use.
static Score search_five_plies(void)
{
    Table table = {0};
    assert_true(table_begin(&table, 0, false));
    worker.table = &table;
    Score score = search_root(&worker, -SCORE_INFINITE, SCORE_INFINITE, 5, point_named("a2"));
    table_free(&table);
    return score;
}

// As if other threads had taken every first move, and never finished.
static Score search_behind_other_threads(void)
{
    Claims claims = {0};
    for (int y = 0; y < worker.board.height; y++)
        for (int x = 0; x < worker.board.width; x++)
            claims_take(&claims, board_hash_after(&worker.board, point_at(x, y)));
    worker.claims = &claims;
    Score score = search_five_plies();
    worker.claims = NULL;
    return score;
}

static void a_deferred_move_is_still_searched(void **state)
{
    (void)state;
    set_up_worker("f8 g8 h9 h10", "a1 a15 o1 o15", BLACK);
    assert_int_equal(score_plies(search_behind_other_threads()), 5);
    set_up_worker("f8 g8 h9 h10", "f9 g10 j8 h6", WHITE);
    assert_false(score_is_loss(search_behind_other_threads()));
}

static void the_longest_line_does_not_end_in_a_draw(void **state)
{
    (void)state;
    set_up_worker("f8 g8 h10 j9", "a1 a15 o1 o15", BLACK);
    while (worker.board.ply < WORKER_MAX_PLY - 1)
        board_play(&worker.board, POINT_PASS);
    assert_int_equal(worker.board.turn, BLACK);
    assert_true(search_five_plies() > SCORE_PER_LOGIT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_deferred_move_is_still_searched),
        cmocka_unit_test(the_longest_line_does_not_end_in_a_draw),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
