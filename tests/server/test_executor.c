#include <string.h>

#include "protocol/text/memory.h"
#include "server/exec/executor.h"
#include "tests/unit.h"

typedef struct {
    Task task;
    char letter;
    bool endless; // runs until it is cancelled
} Chore;

static uv_loop_t loop;
static Server server;
static Party *parties[3];
static char finished[16]; // each chore's letter, as it is done

static void run_chore(Task *task)
{
    while (OWNER_OF(task, Chore, task)->endless && !task_is_cancelled(task))
        uv_sleep(1);
}

static void note_done(Task *task)
{
    finished[strlen(finished)] = OWNER_OF(task, Chore, task)->letter;
}

static void submit(Chore *chore, Lane lane, Party *party)
{
    chore->task = (Task){lane, run_chore, .done = note_done};
    executor_submit(server.executor, &chore->task, party);
}

static void occupy(Chore *chore, Lane lane, Party *party)
{
    chore->endless = true;
    submit(chore, lane, party);
    while (!task_has_begun(&chore->task))
        uv_sleep(1);
}

static void assert_finish_in_order(const char *letters)
{
    while (strlen(finished) < strlen(letters))
        uv_run(&loop, UV_RUN_ONCE);
    assert_string_equal(finished, letters);
}

static int open_executor(void **state)
{
    (void)state;
    memset(finished, 0, sizeof finished);
    uv_loop_init(&loop);
    server = (Server){&loop, .options = {.threads = 1, .limits = {.searches = 2, .hash_mb = 1}}};
    server.executor = executor_new(&server);
    for (int i = 0; i < 3; i++)
        parties[i] = executor_new_party(server.executor, &(Address){.ss_family = AF_INET});
    return 0;
}

static int close_executor(void **state)
{
    (void)state;
    assert_true(executor_is_idle(server.executor));
    for (int i = 0; i < 3; i++)
        party_release(parties[i]);
    executor_close(server.executor);
    uv_run(&loop, UV_RUN_DEFAULT);
    return uv_loop_close(&loop);
}

static void a_full_lane_delays_neither_other_lanes_nor_a_cancel(void **state)
{
    (void)state;
    Chore blocker = {.letter = '-'};
    Chore queued = {.letter = 'c', .endless = true};
    Chore quick = {.letter = 'q'};
    occupy(&blocker, LANE_LONG, parties[0]);
    submit(&queued, LANE_LONG, parties[0]);
    submit(&quick, LANE_QUICK, parties[0]);
    assert_finish_in_order("q");
    task_cancel(&queued.task);
    assert_finish_in_order("qc");
    task_cancel(&blocker.task);
    assert_finish_in_order("qc-");
}

static void one_party_leaves_half_a_lane_to_others(void **state)
{
    (void)state;
    Chore blocker = {.letter = '-'};
    Chore second = {.letter = 'a'};
    Chore other = {.letter = 'X'};
    occupy(&blocker, LANE_LONG, parties[0]);
    submit(&second, LANE_LONG, parties[0]);
    submit(&other, LANE_LONG, parties[1]);
    assert_finish_in_order("X");
    assert_false(task_has_begun(&second.task));
    task_cancel(&second.task);
    assert_finish_in_order("Xa");
    task_cancel(&blocker.task);
    assert_finish_in_order("Xa-");
}

static void no_move_waits_for_analysis(void **state)
{
    (void)state;
    Chore analyses[] = {{.letter = 'a'}, {.letter = 'b'}};
    Chore move = {.letter = 'M'};
    for (int i = 0; i < 2; i++)
        occupy(&analyses[i], LANE_LONG, parties[i]);
    submit(&move, LANE_LONG_MOVE, parties[2]);
    assert_finish_in_order("M");
    task_cancel(&analyses[0].task);
    assert_finish_in_order("Ma");
    task_cancel(&analyses[1].task);
    assert_finish_in_order("Mab");
}

static void an_eager_party_takes_no_thread_that_another_would_use(void **state)
{
    (void)state;
    Chore backlog[64];
    Chore move = {.letter = 'M'};
    for (size_t i = 0; i < COUNT_OF(backlog); i++) {
        backlog[i] = (Chore){.endless = true};
        submit(&backlog[i], LANE_BRIEF_MOVE, parties[0]);
    }
    submit(&move, LANE_BRIEF_MOVE, parties[1]);
    assert_finish_in_order("M");
    for (size_t i = 0; i < COUNT_OF(backlog); i++)
        task_cancel(&backlog[i].task);
    while (!executor_is_idle(server.executor))
        uv_run(&loop, UV_RUN_ONCE);
}

static void reconnecting_does_not_make_a_party_less_eager(void **state)
{
    (void)state;
    party_note_work(parties[0], (Micros)1e12);
    party_leave(parties[0]);
    Party *again = executor_new_party(server.executor, &(Address){.ss_family = AF_INET});
    assert_true(party_is_eager(again, LANE_QUICK));
    assert_false(party_is_eager(parties[1], LANE_QUICK));
    party_release(again);
}

static void what_closed_connections_leave_behind_has_one_share(void **state)
{
    (void)state;
    Chore blocker = {.letter = '-'};
    Chore left[] = {{.letter = 'a'}, {.letter = 'b'}};
    Chore other = {.letter = 'X'};
    party_leave(parties[0]);
    party_leave(parties[1]);
    occupy(&blocker, LANE_LONG, parties[0]);
    submit(&left[0], LANE_LONG, parties[1]);
    submit(&left[1], LANE_LONG, parties[0]);
    submit(&other, LANE_LONG, parties[2]);
    assert_finish_in_order("X");
    task_cancel(&blocker.task);
    assert_finish_in_order("X-ab");
}

static void a_task_is_not_charged_for_waiting(void **state)
{
    (void)state;
    Chore blocker = {.letter = '-'};
    Chore waiting = {.letter = 'w'};
    occupy(&blocker, LANE_LONG_MOVE, parties[0]);
    submit(&waiting, LANE_LONG_MOVE, parties[0]);
    uv_sleep(5);
    assert_int_equal(task_time_used(&waiting.task), 0);
    Micros released = clock_now();
    task_cancel(&blocker.task);
    assert_finish_in_order("-w");
    assert_true(waiting.task.work.arrival >= released);
}

#define EXECUTOR_TEST(test) cmocka_unit_test_setup_teardown(test, open_executor, close_executor)

int main(void)
{
    const struct CMUnitTest tests[] = {
        EXECUTOR_TEST(a_full_lane_delays_neither_other_lanes_nor_a_cancel),
        EXECUTOR_TEST(one_party_leaves_half_a_lane_to_others),
        EXECUTOR_TEST(no_move_waits_for_analysis),
        EXECUTOR_TEST(an_eager_party_takes_no_thread_that_another_would_use),
        EXECUTOR_TEST(reconnecting_does_not_make_a_party_less_eager),
        EXECUTOR_TEST(what_closed_connections_leave_behind_has_one_share),
        EXECUTOR_TEST(a_task_is_not_charged_for_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
