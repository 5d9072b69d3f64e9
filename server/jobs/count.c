#include "server/jobs/count.h"

#include <stdlib.h>

#include "protocol/ops/queens.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/cluster/plans.h"
#include "server/cluster/remote_shards.h"
#include "server/cluster/task.h"
#include "server/jobs/ledger.h"
#include "server/jobs/pace.h"

// Batches from the cursor on, which is what a crash can lose. Workers need more of them, to keep
// busy while the oldest waits out a lease.
enum { WINDOW = 1024, WINDOW_PER_WORKER_THREAD = 16 };

typedef struct {
    Task task; // makes the plan, and at the end frees it: either can be slow
    Job *job;
    const Args *args;
    CountPlan *plan;
    json_t *board; // for workers; NULL if none is to have it
    Ledger ledger;
    Pace pace;
    JobOutcome outcome;
    bool counting; // the plan is made, and not yet being freed
    bool stopping;
    uint64_t resumed_at_shard;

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
    bool counted;
    Micros took;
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

static void wind_up(Count *count)
{
    Job *job = count->job;
    if (!count->stopping) {
        Result result = {0};
        CountTotal total = count_total(count->plan, &count->ledger.subtotal);
        result_write(&result, &job->command, queens_count_reply(count->args, total));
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

static void run_out_of_memory(Count *count)
{
    refuse(&count->outcome.error, ERROR_BUSY, NULL, "the server has no memory for this count");
    stop_batches(count);
}

static void count_batch(Task *task)
{
    Batch *batch = OWNER_OF(task, Batch, task);
    Control control = {.stop = task->work.control.stop};
    Micros started = clock_now();
    batch->counted =
        count_shards_in(batch->plan, batch->span.first, batch->span.count, &control, &batch->tally);
    batch->took = clock_now() - started;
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

static void on_batch_counted(Task *task)
{
    Batch *batch = OWNER_OF(task, Batch, task);
    Count *count = batch->count;
    list_remove(&batch->link);
    if (batch->counted) {
        pace_note(&count->pace, batch->span.count, batch->took, true);
        record(count, batch, &batch->tally);
    } else if (!count->stopping) {
        run_out_of_memory(count);
    }
    keep_busy(count);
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
    batch->task = (Task){LANE_BULK, count_batch, .done = on_batch_counted};
    batch->count = count;
    batch->plan = count->plan;
    ledger_hand_out(&count->ledger, &batch->span, shards);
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
    return new_batch(count,
                     pace_batch_here(&count->pace, left, count->job->server->options.threads));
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
    uint64_t shards = pace_batch_away(&count->pace, shards_to_give(count), server->options.threads,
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
    Server *server = count->job->server;
    Batch *batch;
    while (!count->stopping && count->here.count < (size_t)server->options.threads &&
           (batch = next_for_here(count))) {
        list_append(&count->here, &batch->link);
        executor_submit(server->executor, &batch->task, count->job->party);
    }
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
    count->board = job->server->cluster ? task_board(count->args) : NULL;
    count->counting = true;
    keep_busy(count);
}

static void start(Job *job)
{
    Count *count = allocate(sizeof *count);
    count->task = (Task){LANE_QUICK, make_plan, .done = on_plan_made};
    count->job = job;
    count->args = &job->command.args;
    count->outcome.status = JOB_FAILED;
    job->doing = count;
    executor_submit(job->server->executor, &count->task, job->party);
}

static void stop(Job *job)
{
    Count *count = job->doing;
    stop_batches(count);
    if (count->counting)
        keep_busy(count);
}

static bool has_begun(const Job *job)
{
    const Ledger *ledger = &((const Count *)job->doing)->ledger;
    const Batch *first = LIST_FIRST(&ledger->window, Batch, span.link);
    return ledger->finished > 0 || (first && task_has_begun(&first->task));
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

const Method COUNT_METHOD = {start, stop, has_begun, progress, .keeps_memory = true};
