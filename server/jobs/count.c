#include "server/jobs/count.h"

#include <assert.h>
#include <stdlib.h>

#include "protocol/ops/queens.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/cluster/remote_shards.h"
#include "server/cluster/task.h"
#include "server/jobs/admission.h"
#include "server/jobs/ledger.h"
#include "server/jobs/outlook.h"

// Batches from the cursor on, which is what a crash can lose. Workers need more of them, to keep
// busy while the oldest waits out a lease.
enum { WINDOW = 1024, WINDOW_PER_WORKER_THREAD = 16 };

// A longer batch gives up its thread this often, so that other counts have their turns.
enum { TURN_MS = 250 };

typedef struct {
    Task task; // makes the plan, then the forecast, and at the end frees the plan
    Job *job;
    const Args *args;
    CountPlan *plan;
    json_t *board; // for workers; NULL if none is to have it
    Ledger ledger;
    Pace pace;
    Outlook outlook;
    int64_t threads; // as many as it has memory for
    JobOutcome outcome;
    bool counting; // the plan is made, and not yet being freed
    bool stopping;

    // Each unfinished batch is in one of these.
    List here;   // with the executor
    List away;   // with the workers
    List lost;   // back from them uncounted
    List failed; // the same, and not to be sent again
} Count;

typedef struct {
    Task task;
    RemoteShards remote;
    Span span;
    Link link;
    Count *count;
    CountPlan *plan;
    Tally tally;
    uint64_t next; // shard
    ShardStatus status;
    Micros took;
    Samples solutions; // from its last turn
} Batch;

static void free_plan(Task *task)
{
    count_plan_free(OWNER_OF(task, Count, task)->plan);
}

static void on_plan_freed(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    job_end(count->job, &count->outcome);
    free(count);
}

static bool is_estimate(const Count *count)
{
    return args_boolean(count->args, "estimate");
}

static json_t *reply_of(const Count *count)
{
    if (is_estimate(count))
        return queens_forecast_reply(count->args, &count->outlook.forecast);
    return queens_count_reply(count->args, count_total(count->plan, &count->ledger.subtotal));
}

static void wind_up(Count *count)
{
    Job *job = count->job;
    if (!count->stopping) {
        Result result = {0};
        result_write(&result, &job->command, reply_of(count));
        count->outcome =
            (JobOutcome){JOB_DONE, .result = held_result_new(job->server, &result, &job->name)};
    }
    count->counting = false;
    count->stopping = true;
    json_decref(count->board);
    list_foreach (link, &count->ledger.window) {
        list_remove(link);
        free(OWNER_OF(link, Batch, span.link));
    }
    count->task = (Task){LANE_QUICK, free_plan, .done = on_plan_freed};
    executor_submit(job->server->executor, &count->task, job->party);
}

static void stop_batches(Count *count)
{
    Server *server = count->job->server;
    count->stopping = true;
    list_foreach (link, &count->here)
        task_cancel(&OWNER_OF(link, Batch, link)->task);
    list_foreach (link, &count->away) {
        cluster_withdraw(server->cluster, &OWNER_OF(link, Batch, link)->remote.ticket);
        list_remove(link);
    }
}

static void fail(Count *count, ShardStatus status)
{
    if (!count->stopping)
        queens_count_refuse(status, &count->outcome.error);
    stop_batches(count);
}

static void count_batch(Task *task)
{
    Batch *batch = OWNER_OF(task, Batch, task);
    Micros started = clock_now();
    Control control = {task->work.control.stop, started + TURN_MS * MICROS_PER_MS};
    batch->status = count_shards(batch->plan, &batch->next, batch->span.first + batch->span.count,
                                 &control, &batch->tally);
    Micros took = clock_now() - started;
    batch->took += took;
    batch->solutions = outlook_sample_more(batch->plan, took, control.stop);
}

// Frees the batch, now or once those before it are finished.
static void record(Count *count, Batch *batch, const Tally *tally)
{
    ledger_finish(&count->ledger, &batch->span, tally);
    for (Span *span; (span = ledger_settle_next(&count->ledger));)
        free(OWNER_OF(span, Batch, span));
    json_decref(count->job->checkpoint);
    count->job->checkpoint = ledger_checkpoint(&count->ledger, count->plan);
}

static void keep_busy(Count *count);

static void count_here(Count *count, Batch *batch);

static void on_batch_counted(Task *task)
{
    Batch *batch = OWNER_OF(task, Batch, task);
    Count *count = batch->count;
    list_remove(&batch->link);
    samples_add(&count->outlook.forecast.solutions, &batch->solutions);
    if (batch->status == SHARD_COUNTED) {
        pace_note(&count->pace, batch->span.count, batch->took, true);
        record(count, batch, &batch->tally);
    } else if (batch->status == SHARD_RESTING && !count->stopping) {
        count_here(count, batch);
    } else {
        fail(count, batch->status);
    }
    keep_busy(count);
}

static void count_here(Count *count, Batch *batch)
{
    batch->task = (Task){LANE_BULK, count_batch, .done = on_batch_counted};
    list_append(&count->here, &batch->link);
    executor_submit(count->job->server->executor, &batch->task, count->job->party);
}

static void on_batch_back(Ticket *ticket, Fate fate)
{
    Batch *batch = OWNER_OF(ticket, Batch, remote.ticket);
    Count *count = batch->count;
    if (fate == FATE_DONE) {
        list_remove(&batch->link);
        pace_note(&count->pace, batch->span.count, batch->remote.took, false);
        record(count, batch, &batch->remote.tally);
    } else {
        list_append(fate == FATE_LOST ? &count->lost : &count->failed, &batch->link);
    }
    keep_busy(count);
}

// The shards that may be handed out now.
static uint64_t shards_to_give(const Count *count)
{
    const Ledger *ledger = &count->ledger;
    int64_t threads_away = cluster_threads(count->job->server->cluster, TASK_SHARDS);
    size_t window = (size_t)(WINDOW + WINDOW_PER_WORKER_THREAD * threads_away);
    return ledger->window.count < window ? ledger->shards - ledger->next : 0;
}

static Batch *new_batch(Count *count, uint64_t shards)
{
    Batch *batch = allocate(sizeof *batch);
    batch->count = count;
    batch->plan = count->plan;
    ledger_hand_out(&count->ledger, &batch->span, shards);
    batch->next = batch->span.first;
    return batch;
}

// A thread here with nothing new to do takes back a batch that is still waiting for a worker.
static Batch *take_back(Count *count)
{
    list_foreach (link, &count->away) {
        Batch *batch = OWNER_OF(link, Batch, link);
        if (!ticket_has_begun(&batch->remote.ticket)) {
            cluster_withdraw(count->job->server->cluster, &batch->remote.ticket);
            return batch;
        }
    }
    return NULL;
}

static Batch *next_for_here(Count *count)
{
    if (count->failed.count > 0 || count->lost.count > 0)
        return OWNER_OF(count->failed.count ? count->failed.first : count->lost.first, Batch, link);
    uint64_t left = shards_to_give(count);
    if (left == 0)
        return take_back(count);
    return new_batch(count, pace_batch_here(&count->pace, left, count->threads));
}

// Failed batches keep their places in the window, so bad workers cannot use up the count.
static Batch *next_for_workers(Count *count)
{
    const Server *server = count->job->server;
    if (!count->board ||
        !remote_shards_have_room(server->cluster, count->away.count + 2 * count->failed.count))
        return NULL;
    if (count->lost.count > 0)
        return LIST_FIRST(&count->lost, Batch, link);
    uint64_t shards = pace_batch_away(&count->pace, shards_to_give(count), count->threads,
                                      cluster_threads(server->cluster, TASK_SHARDS));
    return shards ? new_batch(count, shards) : NULL;
}

static void send_away(Count *count, Batch *batch)
{
    const Span *span = &batch->span;
    batch->remote = (RemoteShards){.ticket.closed = on_batch_back,
                                   .board = count->board,
                                   .first = span->first,
                                   .shards = span->count};
    list_append(&count->away, &batch->link);
    remote_shards_send(count->job->server->cluster, &batch->remote, count->plan,
                       pace_expected(&count->pace, span->count));
}

static void keep_busy(Count *count)
{
    Batch *batch;
    while (!count->stopping && count->here.count < (size_t)count->threads &&
           (batch = next_for_here(count)))
        count_here(count, batch);
    while (!count->stopping && (batch = next_for_workers(count)))
        send_away(count, batch);
    if (count->here.count == 0 && count->away.count == 0)
        wind_up(count);
}

static void make_plan(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    count->plan = queens_count_plan(count->args);
}

// Returns how many threads have a share.
static int64_t share_out_memory(Job *job, CountPlan *plan, size_t threads)
{
    ShardBytes range = count_plan_shard_bytes(plan);
    size_t bytes = range.least + admission_widen(job, threads * range.most - range.least);
    if (threads > bytes / range.least)
        threads = bytes / range.least;
    assert(threads > 0);
    count_plan_allow(plan, bytes / threads);
    return (int64_t)threads;
}

static void begin_counting(Count *count)
{
    Job *job = count->job;
    count->board = job->server->cluster ? task_board(count->args) : NULL;
    count->counting = true;
    int64_t threads = count->threads + cluster_threads(job->server->cluster, TASK_SHARDS);
    outlook_begin(&count->outlook, &count->ledger, threads, &count->pace);
    job->forecasting = false;
    keep_busy(count);
    job_serve_waiters(job);
}

static void make_forecast(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    int64_t ms = is_estimate(count) ? args_integer(count->args, "time_ms") : OUTLOOK_SAMPLE_MS;
    work_limit_time(&task->work, ms);
    outlook_sample(&count->outlook, count->plan, &task->work.control);
}

static void on_forecast_made(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    if (count->outlook.status != SHARD_COUNTED)
        fail(count, count->outlook.status);
    if (is_estimate(count))
        wind_up(count);
    else
        begin_counting(count);
}

static void on_plan_made(Task *task)
{
    Count *count = OWNER_OF(task, Count, task);
    Job *job = count->job;
    if (!count->plan) {
        fail(count, SHARD_NO_MEMORY);
    } else {
        int64_t threads = is_estimate(count) ? 1 : job->server->options.threads;
        count->threads = share_out_memory(job, count->plan, (size_t)threads);
        if (!ledger_open(&count->ledger, count->plan, job->checkpoint))
            log_event(LOG_WARNING,
                      "a count starts again: its checkpoint is of another sharding scheme");
    }
    if (count->stopping || !(is_estimate(count) || count_is_long(count->plan))) {
        begin_counting(count);
        return;
    }
    // An estimate is all sample, and may be long; a count's is short, and goes with its batches.
    count->task =
        (Task){is_estimate(count) ? LANE_LONG : LANE_BULK, make_forecast, .done = on_forecast_made};
    executor_submit(job->server->executor, &count->task, job->party);
}

static void start(Job *job)
{
    Count *count = allocate(sizeof *count);
    count->task = (Task){LANE_QUICK, make_plan, .done = on_plan_made};
    count->job = job;
    count->args = &job->command.args;
    count->outcome.status = JOB_FAILED;
    job->doing = count;
    job->forecasting = !is_estimate(count);
    executor_submit(job->server->executor, &count->task, job->party);
}

static void stop(Job *job)
{
    Count *count = job->doing;
    stop_batches(count);
    if (count->counting)
        keep_busy(count);
    else
        task_cancel(&count->task);
}

static bool has_begun(const Job *job)
{
    const Count *count = job->doing;
    const Batch *first = LIST_FIRST(&count->ledger.window, Batch, span.link);
    bool sampled = count->task.run == make_forecast && task_has_begun(&count->task);
    return sampled || count->ledger.finished > 0 || (first && task_has_begun(&first->task));
}

static json_t *progress(Job *job)
{
    Count *count = job->doing;
    if (count->counting)
        return outlook_report(&count->outlook, count->plan, &count->ledger);
    if (is_estimate(count))
        return json_object();
    if (count->ledger.shards)
        return json_pack("{s:f}", "done", outlook_done(&count->outlook, &count->ledger, 0));
    // Until the plan is made, the checkpoint is all that is known.
    double shards = (double)field_integer(job->checkpoint, "shards");
    double finished = (double)field_integer(job->checkpoint, "cursor");
    return json_pack("{s:f}", "done", shards > 0 ? finished / shards : 0);
}

const Method COUNT_METHOD = {start, stop, has_begun, progress, .keeps_memory = true};
