// One thread is simulated, so every order here is exact.
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "server/exec/fair_queue.h"
#include "tests/unit.h"

enum { SEARCH = 20000, TINY = 100 }; // microseconds

typedef struct {
    Turn turn;
    char letter;
    Micros takes;
} Chore;

static Flow lane;
static Flow addresses[2];
static Micros now;

static void add(Chore *chore, Flow *flow, char letter, Micros takes)
{
    *chore = (Chore){.turn.deadline = ++now, letter, takes};
    fair_queue_add(flow, &chore->turn);
}

static Chore *start_next(void)
{
    Turn *turn = fair_queue_next(&lane, SIZE_MAX);
    assert_non_null(turn);
    fair_queue_start(turn);
    return OWNER_OF(turn, Chore, turn);
}

static Chore *run_next(void)
{
    Chore *chore = start_next();
    fair_queue_finish(&chore->turn, chore->takes);
    return chore;
}

static void assert_run_in_order(const char *letters)
{
    char ran[32] = "";
    for (size_t i = 0; fair_queue_next(&lane, SIZE_MAX); i++)
        ran[i] = run_next()->letter;
    assert_string_equal(ran, letters);
}

static int begin(void **state)
{
    (void)state;
    flow_begin(&lane, NULL);
    flow_begin(&addresses[0], &lane);
    flow_begin(&addresses[1], &lane);
    return 0;
}

static Flow connection_from(int address)
{
    Flow flow;
    flow_begin(&flow, &addresses[address]);
    return flow;
}

static void connections_take_turns(void **state)
{
    (void)state;
    Flow greedy = connection_from(0);
    Flow modest = connection_from(0);
    Chore chores[5];
    for (int i = 0; i < 5; i++)
        add(&chores[i], i < 3 ? &greedy : &modest, "abcXY"[i], SEARCH);
    assert_run_in_order("aXbYc");
}

static void turns_go_by_work_and_not_by_count(void **state)
{
    (void)state;
    Flow heavy = connection_from(0);
    Flow light = connection_from(0);
    Chore chores[7];
    for (int i = 0; i < 7; i++)
        add(&chores[i], i < 2 ? &heavy : &light, "abVWXYZ"[i], i < 2 ? 4 * SEARCH : SEARCH);
    assert_run_in_order("aVWXYbZ");
}

static void an_address_gains_nothing_by_many_connections(void **state)
{
    (void)state;
    Flow crowd[4];
    Flow single = connection_from(1);
    Chore chores[6];
    for (int i = 0; i < 4; i++) {
        crowd[i] = connection_from(0);
        add(&chores[i], &crowd[i], "abcd"[i], SEARCH);
    }
    add(&chores[4], &single, 'X', SEARCH);
    add(&chores[5], &single, 'Y', SEARCH);
    assert_run_in_order("aXbYcd");
}

static void among_equals_the_earliest_deadline_goes_first(void **state)
{
    (void)state;
    Flow flows[] = {connection_from(0), connection_from(0)};
    Chore chores[] = {{.turn.deadline = 400, 'd', TINY},
                      {.turn.deadline = 300, 'c', TINY},
                      {.turn.deadline = 100, 'a', TINY},
                      {.turn.deadline = 200, 'b', TINY}};
    for (int i = 0; i < 4; i++)
        fair_queue_add(&flows[i % 2], &chores[i].turn);
    assert_run_in_order("abcd");
}

// How many of `rounds` tasks a steady connection gets, beside four slots that each use a new
// connection for every task, which they close or not.
static int turns_beside_newcomers(int rounds, bool they_close)
{
    Flow steady = connection_from(0);
    Flow *newcomers = calloc((size_t)rounds + 4, sizeof *newcomers);
    Chore chores[5];
    int opened = 0;
    int turns = 0;
    add(&chores[4], &steady, 'S', SEARCH);
    for (; opened < 4; opened++) {
        newcomers[opened] = connection_from(0);
        add(&chores[opened], &newcomers[opened], 'n', SEARCH);
    }
    for (int i = 0; i < rounds; i++) {
        Chore *chore = start_next();
        Flow *flow = chore->turn.flow;
        fair_queue_finish(&chore->turn, SEARCH);
        turns += flow == &steady;
        if (flow != &steady) {
            if (they_close)
                flow_end(flow);
            flow = &newcomers[opened++];
            *flow = connection_from(0);
        }
        add(chore, flow, chore->letter, SEARCH);
    }
    while (fair_queue_next(&lane, SIZE_MAX))
        run_next();
    free(newcomers);
    return turns;
}

static void nobody_gains_by_reconnecting(void **state)
{
    (void)state;
    assert_in_range(turns_beside_newcomers(1000, true), 199, 400);
}

static void newcomers_that_stay_starve_nobody(void **state)
{
    (void)state;
    assert_in_range(turns_beside_newcomers(1000, false), 70, 200);
}

static void having_worked_alone_is_not_held_against_anyone(void **state)
{
    (void)state;
    Flow early = connection_from(0);
    Flow late = connection_from(0);
    Chore chores[4];
    add(&chores[0], &early, '-', 1000 * (Micros)SEARCH);
    run_next();
    for (int i = 0; i < 4; i++)
        add(&chores[i], i < 2 ? &late : &early, "abXY"[i], SEARCH);
    assert_run_in_order("aXbY");
}

static void a_flow_at_its_limit_holds_up_no_other_address(void **state)
{
    (void)state;
    Flow greedy = connection_from(0);
    Flow others[] = {connection_from(1), connection_from(1), connection_from(1)};
    Chore chores[5];
    for (int i = 0; i < 3; i++) {
        add(&chores[i], i == 0 ? &greedy : &others[i], '-', SEARCH);
        start_next();
    }
    add(&chores[3], &greedy, 'a', SEARCH);
    assert_null(fair_queue_next(&lane, 1));
    add(&chores[4], &others[0], 'X', SEARCH);
    assert_ptr_equal(fair_queue_next(&lane, 1), &chores[4].turn);
    assert_run_in_order("aX");
}

static void busy_flows_get_equal_work_whatever_their_tasks(void **state)
{
    (void)state;
    enum { FLOWS = 50, LONGEST = 5 * SEARCH };
    Random random = {1};
    Flow flows[FLOWS];
    Chore chores[FLOWS][2];
    Micros had[FLOWS] = {0};
    for (int i = 0; i < FLOWS; i++) {
        flows[i] = connection_from(0);
        for (int j = 0; j < 2; j++)
            add(&chores[i][j], &flows[i], '-', 1000 + random_below(&random, LONGEST - 1000));
    }
    for (int i = 0; i < 20000; i++) {
        Chore *chore = start_next();
        Flow *flow = chore->turn.flow;
        fair_queue_finish(&chore->turn, chore->takes);
        had[flow - flows] += chore->takes;
        add(chore, flow, '-', chore->takes);
    }
    for (int i = 0; i < FLOWS; i++) {
        assert_true(llabs(had[i] - had[0]) <= LONGEST + SEARCH);
        fair_queue_withdraw(&chores[i][0].turn);
        fair_queue_withdraw(&chores[i][1].turn);
    }
    assert_null(fair_queue_next(&lane, SIZE_MAX));
}

#define QUEUE_TEST(test) cmocka_unit_test_setup(test, begin)

int main(void)
{
    const struct CMUnitTest tests[] = {
        QUEUE_TEST(connections_take_turns),
        QUEUE_TEST(turns_go_by_work_and_not_by_count),
        QUEUE_TEST(an_address_gains_nothing_by_many_connections),
        QUEUE_TEST(among_equals_the_earliest_deadline_goes_first),
        QUEUE_TEST(nobody_gains_by_reconnecting),
        QUEUE_TEST(newcomers_that_stay_starve_nobody),
        QUEUE_TEST(having_worked_alone_is_not_held_against_anyone),
        QUEUE_TEST(a_flow_at_its_limit_holds_up_no_other_address),
        QUEUE_TEST(busy_flows_get_equal_work_whatever_their_tasks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
