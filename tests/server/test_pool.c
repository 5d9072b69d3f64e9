#include <string.h>

#include "server/exec/pool.h"
#include "tests/unit.h"

typedef struct {
    Task task;
    char letter;
    bool endless; // runs until it is cancelled
} Chore;

static uv_loop_t loop;
static Pool *pool;
static char finished[16]; // each chore's letter, as it is done

static void run_chore(Task *task, Searcher *searcher)
{
    (void)searcher;
    while (OWNER_OF(task, Chore, task)->endless && !task->stop)
        uv_sleep(1);
}

static void note_done(Task *task)
{
    finished[strlen(finished)] = OWNER_OF(task, Chore, task)->letter;
}

static void submit(Chore *chore, Lane lane, Share *share)
{
    chore->task.run = run_chore;
    chore->task.done = note_done;
    pool_submit(pool, &chore->task, lane, share);
}

static void occupy(Chore *chore, Lane lane, Share *share)
{
    chore->endless = true;
    submit(chore, lane, share);
    while (!chore->task.started)
        uv_sleep(1);
}

static void assert_finish_in_order(const char *letters)
{
    while (strlen(finished) < strlen(letters))
        uv_run(&loop, UV_RUN_ONCE);
    assert_string_equal(finished, letters);
}

static int open_pool(void **state)
{
    (void)state;
    memset(finished, 0, sizeof finished);
    uv_loop_init(&loop);
    pool = pool_new(&loop, (int[LANE_COUNT]){[LANE_QUICK] = 1, [LANE_LONG] = 1, [LANE_BULK] = 2});
    return 0;
}

static int close_pool(void **state)
{
    (void)state;
    assert_true(pool_is_idle(pool));
    pool_close(pool);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop);
}

static void owners_take_turns_within_a_lane(void **state)
{
    (void)state;
    Share holder = {.owner = 1};
    Share greedy = {.owner = 2};
    Share modest = {.owner = 3};
    Chore blocker = {.letter = '-'};
    Chore chores[] = {
        {.letter = 'a'}, {.letter = 'b'}, {.letter = 'c'}, {.letter = 'X'}, {.letter = 'Y'}};
    occupy(&blocker, LANE_LONG, &holder);
    for (int i = 0; i < 5; i++)
        submit(&chores[i], LANE_LONG, i < 3 ? &greedy : &modest);
    pool_cancel(pool, &blocker.task);
    assert_finish_in_order("-aXbYc");
}

static void a_full_lane_delays_neither_other_lanes_nor_a_cancel(void **state)
{
    (void)state;
    Share share = {.owner = 1};
    Chore blocker = {.letter = '-'};
    Chore queued = {.letter = 'c', .endless = true};
    Chore quick = {.letter = 'q'};
    occupy(&blocker, LANE_LONG, &share);
    submit(&queued, LANE_LONG, &share);
    submit(&quick, LANE_QUICK, &share);
    assert_finish_in_order("q");
    pool_cancel(pool, &queued.task);
    assert_finish_in_order("qc");
    pool_cancel(pool, &blocker.task);
    assert_finish_in_order("qc-");
}

static void one_owner_leaves_half_a_lane_to_others(void **state)
{
    (void)state;
    Share greedy = {.owner = 1};
    Share modest = {.owner = 2};
    Chore blocker = {.letter = '-'};
    Chore second = {.letter = 'a'};
    Chore other = {.letter = 'X'};
    occupy(&blocker, LANE_BULK, &greedy);
    submit(&second, LANE_BULK, &greedy);
    submit(&other, LANE_BULK, &modest);
    assert_finish_in_order("X");
    assert_int_equal(pool_load(pool, LANE_BULK).queued, 1);
    pool_cancel(pool, &second.task);
    assert_finish_in_order("Xa");
    pool_cancel(pool, &blocker.task);
    assert_finish_in_order("Xa-");
}

#define POOL_TEST(test) cmocka_unit_test_setup_teardown(test, open_pool, close_pool)

int main(void)
{
    const struct CMUnitTest tests[] = {
        POOL_TEST(owners_take_turns_within_a_lane),
        POOL_TEST(a_full_lane_delays_neither_other_lanes_nor_a_cancel),
        POOL_TEST(one_owner_leaves_half_a_lane_to_others),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
