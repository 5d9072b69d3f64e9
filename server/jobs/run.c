#include "server/jobs/run.h"

#include <stdlib.h>

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/cluster/remote_search.h"

typedef struct {
    Task task;
    Job *job;
    const Command *command; // only read, by both threads
    Work work;
    Result result;
    bool succeeded;
    Share share;
    RemoteSearch *remote; // while a worker has it
    json_t *salvage;      // the best so far from a worker that never finished; then only read

    uv_mutex_t lock;
    json_t *progress; // the latest; under the lock, since a tree's counts are not for two threads
} Errand;

Work work_for_task(const Server *server, const Task *task, Micros arrival)
{
    const Options *options = &server->options;
    return (Work){
        .arrival = arrival,
        .control = {&task->stop, arrival + options->limits.search_ms * MICROS_PER_MS},
        .allowance = {(int)options->threads, (size_t)options->limits.hash_mb * MEBIBYTE},
    };
}

void run_write_result(const Command *command, json_t *fields, Result *result)
{
    if (command->style == STYLE_WORDS || args_boolean(&command->args, "detach"))
        command->op->describe(fields, &result->text);
    if (command->op->is_job)
        json_object_del(fields, "ms"); // the job has its own
    buffer_add_members(&result->members, fields);
    json_decref(fields);
}

// A search that starts again here never shows less than its client has seen already.
static json_t *deeper_of(json_t *fields, const json_t *salvage)
{
    if (!fields || !salvage || field_integer(fields, "depth") >= field_integer(salvage, "depth"))
        return fields;
    json_decref(fields);
    return json_deep_copy(salvage);
}

static void keep_progress(void *context, json_t *fields)
{
    Errand *errand = context;
    fields = deeper_of(fields, errand->salvage);
    uv_mutex_lock(&errand->lock);
    json_decref(errand->progress);
    errand->progress = fields;
    uv_mutex_unlock(&errand->lock);
}

static void keep_result(Errand *errand, json_t *fields)
{
    errand->succeeded = fields != NULL;
    if (fields)
        run_write_result(errand->command, deeper_of(fields, errand->salvage), &errand->result);
}

static void perform(Task *task, Searcher *searcher)
{
    Errand *errand = OWNER_OF(task, Errand, task);
    const Op *op = errand->command->op;
    errand->work.searcher = searcher;
    keep_result(errand, task->stop && !op->answers_when_cancelled ? work_give_up(&errand->work)
                                                                  : op->run(&errand->work));
}

static void on_performed(Task *task)
{
    Errand *errand = OWNER_OF(task, Errand, task);
    Job *job = errand->job;
    Outcome outcome = {.status = JOB_FAILED, .error = errand->work.error};
    if (errand->succeeded)
        outcome = (Outcome){JOB_DONE,
                            .result = held_result_new(job->server, &errand->result, &job->name)};
    result_free(&errand->result);
    json_decref(errand->progress);
    json_decref(errand->salvage);
    uv_mutex_destroy(&errand->lock);
    free(errand);
    job_end(job, &outcome);
}

static void on_return(void *context, json_t *result, Point move)
{
    (void)move;
    Errand *errand = context;
    errand->remote = NULL;
    if (result) {
        keep_result(errand, result);
        on_performed(&errand->task);
        return;
    }
    errand->salvage = json_deep_copy(errand->progress);
    pool_submit(errand->job->server->pool, &errand->task,
                errand->task.stop ? LANE_QUICK : LANE_LONG, &errand->share);
}

static void start(Job *job)
{
    Errand *errand = allocate(sizeof *errand);
    errand->task.run = perform;
    errand->task.done = on_performed;
    errand->job = job;
    errand->command = &job->command;
    errand->work = work_for_task(job->server, &errand->task, job->arrival);
    errand->work.args = &job->command.args;
    errand->work.result = &errand->result;
    errand->work.on_progress = keep_progress;
    errand->work.context = errand;
    uv_mutex_init(&errand->lock);
    job->doing = errand;

    Connection *connection = job->submitter ? job->submitter->connection : NULL;
    Share *share = connection ? &connection->share : &job->share;
    errand->share = *share; // the connection may be gone by the time that a worker fails
    if (!job->cost.quick && remote_search_has_room(job->server))
        errand->remote =
            remote_search_start_op(job->server, &job->command, &errand->work, on_return, errand);
    if (!errand->remote)
        pool_submit(job->server->pool, &errand->task, job->cost.quick ? LANE_QUICK : LANE_LONG,
                    share);
}

static void stop(Job *job)
{
    Errand *errand = job->doing;
    errand->task.stop = true;
    if (errand->remote)
        remote_search_stop(errand->remote);
    else
        pool_cancel(job->server->pool, &errand->task);
}

static bool has_begun(const Job *job)
{
    const Errand *errand = job->doing;
    return errand->remote || errand->salvage || errand->task.started;
}

static json_t *progress(Job *job)
{
    Errand *errand = job->doing;
    uv_mutex_lock(&errand->lock);
    json_t *fields = errand->progress ? json_deep_copy(errand->progress) : json_object();
    uv_mutex_unlock(&errand->lock);
    return fields;
}

const Method RUN_METHOD = {start, stop, has_begun, progress};
