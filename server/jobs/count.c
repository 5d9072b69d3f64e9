#include "server/jobs/count.h"

#include <stdlib.h>

#include "protocol/fields.h"
#include "protocol/memory.h"
#include "protocol/queens/ops.h"
#include "server/base/log.h"
#include "server/jobs/ledger.h"
#include "server/jobs/run.h"

enum {
    BATCH_MS = 50,     // long enough to hide the trip through the loop
    WINDOW_MAX = 1024, // batches from the cursor on: what a crash can lose
};

typedef struct {
    Task task; // makes the plan, and at the end frees it: either can be slow
    Job *job;
    const Args *args;
    CountPlan *plan;
    Ledger ledger;
    Outcome outcome;
    int running; // batches in the pool
    bool stopping;
    uint64_t batch_shards;
    uint64_t resumed_at_shard;
} Count;

typedef struct {
    Task task;
    Span span;
    Count *count;
    CountPlan *plan;
    Tally tally;
    bool counted;
    Micros took;
} Batch;

static void free_plan(Task *task, Searcher *searcher)
{
    (void)searcher;
    count_plan_free(OWNER_OF(task, Count, task)->plan);
}

static void on_plan_freed(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    job_end(count->job, &count->outcome);
    free(count);
}

static void wind_up(Count *count)
{
    Job *job = count->job;
    if (!count->stopping) {
        Result result = {0};
        CountTotal total = count_total(count->plan, &count->ledger.subtotal);
        run_write_result(&job->command, queens_count_reply(count->args, total), &result);
        count->outcome =
            (Outcome){JOB_DONE, .result = held_result_new(job->server, &result, &job->name)};
    }
    count->stopping = true;
    list_foreach (link, &count->ledger.window) {
        list_remove(link);
        free(OWNER_OF(link, Batch, span.link));
    }
    count->task.run = free_plan;
    count->task.done = on_plan_freed;
    pool_submit(job->server->pool, &count->task, LANE_QUICK, &job->share);
}

static void stop_batches(Count *count)
{
    count->stopping = true;
    list_foreach (link, &count->ledger.window)
        pool_cancel(count->job->server->pool, &OWNER_OF(link, Batch, span.link)->task);
}

static void run_out_of_memory(Count *count)
{
    refuse(&count->outcome.error, ERROR_BUSY, NULL, "the server has no memory for this count");
    stop_batches(count);
}

static void count_batch(Task *task, Searcher *searcher)
{
    (void)searcher;
    Batch *batch = OWNER_OF(task, Batch, task);
    Control control = {.stop = &task->stop};
    Micros started = clock_now();
    batch->counted = !task->stop;
    for (uint64_t i = 0; i < batch->span.count && batch->counted; i++)
        batch->counted = count_shard(batch->plan, batch->span.first + i, &control, &batch->tally);
    batch->took = clock_now() - started;
}

static void on_batch_counted(Task *task);

static void keep_busy(Count *count)
{
    Server *server = count->job->server;
    Ledger *ledger = &count->ledger;
    while (!count->stopping && count->running < server->options.threads &&
           ledger->next < ledger->shards && ledger->window.count < WINDOW_MAX) {
        Batch *batch = allocate(sizeof *batch);
        batch->task.run = count_batch;
        batch->task.done = on_batch_counted;
        batch->count = count;
        batch->plan = count->plan;
        ledger_hand_out(ledger, &batch->span, count->batch_shards);
        count->running++;
        pool_submit(server->pool, &batch->task, LANE_BULK, &count->job->share);
    }
    if (count->running == 0)
        wind_up(count);
}

// Shards differ, so the size only doubles or halves on the word of one batch.
static void fit_batch_size(Count *count, const Batch *batch)
{
    if (batch->took < BATCH_MS * MICROS_PER_MS / 2)
        count->batch_shards = 2 * batch->span.count;
    else if (batch->took > BATCH_MS * MICROS_PER_MS * 2)
        count->batch_shards = (batch->span.count + 1) / 2;
}

static void record(Count *count, Batch *batch)
{
    fit_batch_size(count, batch);
    ledger_finish(&count->ledger, &batch->span, &batch->tally);
    for (Span *span; (span = ledger_settle_next(&count->ledger));)
        free(OWNER_OF(span, Batch, span));
    json_decref(count->job->checkpoint);
    count->job->checkpoint = ledger_checkpoint(&count->ledger, count->plan);
}

static void on_batch_counted(Task *task)
{
    Batch *batch = OWNER_OF(task, Batch, task);
    Count *count = batch->count;
    count->running--;
    if (batch->counted)
        record(count, batch);
    else if (!count->stopping)
        run_out_of_memory(count);
    keep_busy(count);
}

static void make_plan(Task *task, Searcher *searcher)
{
    (void)searcher;
    Count *count = OWNER_OF(task, Count, task);
    count->plan = queens_count_plan(count->args);
}

static void on_plan_made(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    Job *job = count->job;
    if (!count->plan)
        run_out_of_memory(count);
    else if (!ledger_open(&count->ledger, count->plan, job->checkpoint))
        log_event(LOG_WARNING,
                  "a count starts again: its checkpoint is of another sharding scheme");
    count->resumed_at_shard = count->ledger.cursor;
    keep_busy(count);
}

static void start(Job *job)
{
    Count *count = allocate(sizeof *count);
    count->task.run = make_plan;
    count->task.done = on_plan_made;
    count->job = job;
    count->args = &job->command.args;
    count->outcome.status = JOB_FAILED;
    count->batch_shards = 1;
    job->doing = count;
    pool_submit(job->server->pool, &count->task, LANE_QUICK, &job->share);
}

static void stop(Job *job)
{
    stop_batches(job->doing);
}

static bool has_begun(const Job *job)
{
    const Ledger *ledger = &((const Count *)job->doing)->ledger;
    const Batch *first = LIST_FIRST(&ledger->window, Batch, span.link);
    return ledger->finished > 0 || (first && first->task.started);
}

static json_t *progress(Job *job)
{
    const Count *count = job->doing;
    const Ledger *ledger = &count->ledger;
    // Until the plan is made, the checkpoint is all that is known.
    double shards = (double)(ledger->shards ? (int64_t)ledger->shards
                                            : field_integer(job->checkpoint, "shards"));
    double finished = (double)(ledger->shards ? (int64_t)ledger->finished
                                              : field_integer(job->checkpoint, "cursor"));
    json_t *fields = json_pack("{s:f}", "done", shards > 0 ? finished / shards : 0);
    if (ledger->finished > count->resumed_at_shard) {
        double ms_a_shard = (double)(clock_now() - job->arrival) / MICROS_PER_MS /
                            (double)(ledger->finished - count->resumed_at_shard);
        field_set_integer(fields, "eta_ms", (int64_t)(ms_a_shard * (shards - finished)));
    }
    return fields;
}

const Method COUNT_METHOD = {start, stop, has_begun, progress};
