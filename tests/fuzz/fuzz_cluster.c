// Messages through the broker. Each input is read as a task, a report with either kind of answer,
// and a heartbeat; what is accepted can be written again, and a search's move is legal.

#include "server/cluster/answer.h"
#include "server/cluster/report.h"
#include "tests/fuzz/fuzz.h"

static void check_task(Text body)
{
    ClusterTask task;
    Error error;
    if (!task_parse(body, &task, &error))
        fuzz_check_error(&error);
    else if (task.kind == TASK_SEARCH)
        json_decref(task_of_search(&task.search));
    else
        REQUIRE(task.shards.count.op && text_make_printable(task.shards.scheme));
    task_free(&task);
}

static void check_answer(const json_t *answer)
{
    Error error;
    if (!answer_read_shards(answer, 16, 0, 1, &(Tally){0}, &error))
        fuzz_check_error(&error);

    SearchTask task = {.lines = json_object_get(answer, "lines") ? SEARCH_MAX_LINES : 0};
    SearchResult result;
    position_init(&task.position, RULE_RENJU, 15, 15, BLACK);
    if (answer_read_search(answer, &task, &result, &error))
        REQUIRE(position_check(&task.position, result.lines[0].pv[0]) == MOVE_LEGAL);
    else
        fuzz_check_error(&error);
}

static void check_report(Text body)
{
    Report report;
    Error error;
    if (!report_parse(body, &report, &error)) {
        fuzz_check_error(&error);
        return;
    }
    json_t *written = report_to_json(&report);
    REQUIRE(written && text_make_printable(report.reason));
    check_answer(report.answer);
    json_decref(written);
    json_decref(report.answer);
}

static void check_heartbeat(Text body)
{
    Heartbeat heartbeat;
    Error error;
    if (heartbeat_parse(body, &heartbeat, &error))
        REQUIRE(text_make_printable(heartbeat.host) && text_make_printable(heartbeat.version));
    else
        fuzz_check_error(&error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_task(fuzz_text(data, size));
    check_report(fuzz_text(data, size));
    check_heartbeat(fuzz_text(data, size));
    return 0;
}
