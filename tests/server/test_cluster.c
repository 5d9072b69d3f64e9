// The parts of the cluster that need no broker: messages, checks, batch sizes and the ledger.
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/search.h"
#include "protocol/text/buffer.h"
#include "server/cluster/answer.h"
#include "server/cluster/plans.h"
#include "server/jobs/ledger.h"
#include "server/jobs/pace.h"
#include "tests/unit.h"

static const Name TASK = {"t0123456789abcdef"};
static const Name SERVER = {"sfedcba9876543210"};

static void send_and_receive(json_t *message, TaskKind kind, ClusterTask *received)
{
    task_address(message, &TASK, &SERVER, kind);
    Buffer text = {0};
    buffer_add_json(&text, message);
    Error error;
    if (!task_parse((Text){text.bytes, text.length}, received, &error))
        fail_msg("%s", error.message);
    assert_string_equal(received->name.text, TASK.text);
    assert_string_equal(received->server.text, SERVER.text);
    buffer_free(&text);
    json_decref(message);
}

// Small boards fill up, so these include forbidden points, forced passes and short wins.
static Position random_position(Random *random)
{
    Position position;
    int side = BOARD_MIN_SIDE + (int)random_below(random, 6);
    position_init(&position, (Rule)random_below(random, RULE_COUNT), side, side + 1,
                  (Color)random_below(random, 2));
    for (uint32_t tries = random_below(random, (uint32_t)(3 * side * side)); tries > 0; tries--) {
        Point point = point_at((int)random_below(random, (uint32_t)side),
                               (int)random_below(random, (uint32_t)side + 1));
        if (position_play(&position, point) == MOVE_LEGAL && position.ending != ENDING_NONE)
            position_undo(&position);
    }
    return position;
}

static json_t *search(Searcher *searcher, const SearchTask *task)
{
    Work work = {.allowance = {1, task->hash_bytes}, .searcher = searcher};
    SearchLimits limits = {.lines = task->lines, .analysis = task->analysis};
    json_t *result = search_to_json(&work, &task->position, &task->settings, limits, NULL);
    json_object_set_new(result, "ms", json_integer(0));
    return result;
}

static void a_search_survives_the_trip_there_and_back(void **state)
{
    (void)state;
    Random random = {1};
    Searcher *searcher = searcher_new();
    for (int round = 0; round < 300; round++) {
        SearchTask task = {
            .position = random_position(&random),
            .settings = {.nodes = 600, .seed = round, .pruning = true},
            .lines = (int)random_below(&random, 4),
            .analysis = round % 2,
            .time_limit = 1,
            .hash_bytes = 1 << 16,
        };
        if (round % 5 == 0)
            task.settings = (SearchSettings){ENGINE_CLASSIC, .depth = 2, .pruning = true};
        ClusterTask received;
        send_and_receive(task_of_search(&task), TASK_SEARCH, &received);

        json_t *answer = search(searcher, &received.search);
        SearchResult result;
        Error error;
        if (!answer_read_search(answer, &task, &result, &error))
            fail_msg("round %d: %s", round, error.message);
        json_t *shown = search_result_to_json(&result, task.settings.engine, 0, task.lines > 0);
        json_t *expected = search(searcher, &task);
        assert_true(json_equal(shown, expected));
        json_decref(answer);
        json_decref(shown);
        json_decref(expected);
        task_free(&received);
    }
    searcher_free(searcher);
}

static void the_most_crowded_board_fits_in_a_message(void **state)
{
    (void)state;
    json_t *squares = json_array();
    for (int i = 0; i < COUNT_MAX_N * COUNT_MAX_N; i++)
        json_array_append_new(squares, json_pack("[i, i]", COUNT_MAX_N - 1, COUNT_MAX_N - 1));
    Command count;
    command_from_json(&count,
                      json_pack("{s:s, s:i, s:O, s:o, s:b}", "op", "queens.count", "n", COUNT_MAX_N,
                                "fixed", squares, "blocked", squares, "detach", true));
    json_t *board = task_board(&count.args);
    ClusterTask received;
    send_and_receive(task_of_shards(board, "search-1/9", 3, 4), TASK_SHARDS, &received);
    assert_true(json_equal(received.shards.count.args.values, board));
    assert_int_equal(json_object_size(board), 3);

    json_array_append_new(squares, json_pack("[i, i]", 0, 0));
    assert_null(task_board(&count.args));
    task_free(&received);
    json_decref(board);
    command_free(&count);
}

static void spans_finished_twice_and_out_of_order_add_up_once(void **state)
{
    (void)state;
    enum { MOST_SPANS = 512 };
    CountPlan *plan = count_plan_new(&(QueensBoard){.n = 12});
    Random random = {2};
    Ledger ledger;
    ledger_open(&ledger, plan, NULL);
    Span *spans = calloc(MOST_SPANS, sizeof *spans);
    uint32_t count = 0;
    while (ledger.next < ledger.shards && count < MOST_SPANS)
        ledger_hand_out(&ledger, &spans[count++], 1 + random_below(&random, 9));
    while (ledger.cursor < ledger.next) {
        Span *span = &spans[random_below(&random, count)];
        Tally tally = {0};
        uint64_t next = span->first;
        assert_int_equal(count_shards(plan, &next, next + span->count, &(Control){0}, &tally),
                         SHARD_COUNTED);
        ledger_finish(&ledger, span, &tally);
        while (ledger_settle_next(&ledger))
            continue;
    }
    assert_int_equal(ledger.finished, count_plan_shards(plan));
    assert_int_equal(count_total(plan, &ledger.subtotal).count, 14200);
    free(spans);
    count_plan_free(plan);
}

static void batches_for_workers_follow_the_work_left(void **state)
{
    (void)state;
    Pace pace = {0};
    assert_int_equal(pace_batch_away(&pace, 1000000000, 1, 8), 0);

    pace_note(&pace, 20, 20 * MICROS_PER_MS, true);
    assert_int_equal(pace_batch_away(&pace, 1000000000, 1, 8), 20); // no more than was sampled

    pace_note(&pace, 10000, 10000 * MICROS_PER_MS, false);
    assert_int_equal(pace_batch_away(&pace, 1000000000, 1, 8), 200);
    assert_int_equal(pace_batch_away(&pace, 1000000000, 1, 1600), 1600);
    assert_int_equal(pace_batch_away(&pace, 3600, 1, 8), 100);
    assert_int_equal(pace_batch_away(&pace, 120000, 1, 1600), 190);
    assert_int_equal(pace_batch_away(&pace, 99, 1, 8), 0);
    assert_int_equal(pace_batch_here(&pace, 1000, 2), 40);
    assert_int_equal(pace_batch_here(&pace, 8, 2), 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_search_survives_the_trip_there_and_back),
        cmocka_unit_test(the_most_crowded_board_fits_in_a_message),
        cmocka_unit_test(spans_finished_twice_and_out_of_order_add_up_once),
        cmocka_unit_test(batches_for_workers_follow_the_work_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
