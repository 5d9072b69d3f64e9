#include <pthread.h>

#include "engine/gomoku/search/worker.h"
#include "tests/support/cases.h"
#include "tests/support/searching.h"
#include "tests/unit.h"

static void *search_each_rule(void *argument)
{
    Point *moves = argument;
    void *searcher = searcher_new();
    for (Rule rule = 0; rule < RULE_COUNT; rule++) {
        Position position;
        position_init(&position, rule, 15, 15, BLACK);
        position_play(&position, point_at(3, 4));
        moves[rule] =
            search_with(&searcher, &position, (SearchLimits){.nodes = 300}).lines[0].pv[0];
    }
    searcher_free(searcher);
    return NULL;
}

// This comes first, while no table has been filled.
static void threads_that_race_to_fill_the_tables_agree(void **state)
{
    (void)state;
    enum { THREADS = 3 };
    pthread_t threads[THREADS];
    Point moves[THREADS][RULE_COUNT];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, search_each_rule, moves[i]), 0);
    for (int i = 0; i < THREADS; i++) {
        pthread_join(threads[i], NULL);
        assert_memory_equal(moves[i], moves[0], sizeof *moves);
    }
}

static void helpers_share_the_node_budget(void **state)
{
    Position position = position_after(RULE_RENJU, 15, "c3 e4 d6 f6 e2");
    SearchLimits limits = {.nodes = 30000, .threads = 4, .lines = 2};
    SearchResult result = search_with(state, &position, limits);
    assert_in_range(result.nodes, 30000 - 3 * WORKER_POLL_NODES, 30000);
    assert_int_equal(result.line_count, 2);
    assert_int_equal(position_check(&position, result.lines[0].pv[0]), MOVE_LEGAL);
}

static void a_level_or_a_small_budget_keeps_to_one_thread(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "c3 e4 d6 f6 e2");
    SearchLimits cases[] = {{.level = 2, .lines = 6}, {.level = 7}, {.nodes = 3000}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        SearchResult alone = search_with(state, &position, cases[i]);
        cases[i].threads = 4;
        SearchResult offered = search_with(state, &position, cases[i]);
        assert_int_equal(offered.nodes, alone.nodes);
        assert_int_equal(offered.line_count, alone.line_count);
        assert_int_equal(offered.lines[0].score, alone.lines[0].score);
    }
}

static void helpers_stop_when_the_main_thread_has_its_proof(void **state)
{
    Position position = position_with(RULE_FREESTYLE, 15, "f8 g8 h9 h10", "a1 a15 o1 o15", BLACK);
    SearchResult result =
        search_with(state, &position, (SearchLimits){.threads = SEARCH_MAX_THREADS});
    assert_int_equal(result.lines[0].win_in, 5);
}

static void stop_at_depth_five(void *context, const SearchResult *so_far)
{
    *(atomic_bool *)context = so_far->depth >= 5;
}

static void a_stop_ends_every_thread(void **state)
{
    Position position = position_after(RULE_FREESTYLE, 15, "c3 e4 d6 f6 e2");
    atomic_bool stop = false;
    SearchLimits limits = {
        .threads = 3, .control.stop = &stop, .on_progress = stop_at_depth_five, .context = &stop};
    assert_true(search_with(state, &position, limits).depth >= 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_that_race_to_fill_the_tables_agree),
        cmocka_unit_test(helpers_share_the_node_budget),
        cmocka_unit_test(a_level_or_a_small_budget_keeps_to_one_thread),
        cmocka_unit_test(helpers_stop_when_the_main_thread_has_its_proof),
        cmocka_unit_test(a_stop_ends_every_thread),
    };
    return cmocka_run_group_tests(tests, searcher_set_up, searcher_tear_down);
}
