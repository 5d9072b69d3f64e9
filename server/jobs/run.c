#include "server/jobs/run.h"

#include <stdlib.h>

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/jobs/jobs.h"

enum { TINY_OP_MICROS = 200 }; // for one that needs no `cost`

typedef struct {
    Task task;
    Job *job;
    const Command *command; // only read, by both threads
    MemoryClaim claim;
    Result result;
    bool succeeded;
    json_t *salvage; // the best so far from a worker; only read once the search has come back

    uv_mutex_t lock;
    json_t *progress; // the latest; under the lock, since a tree's counts are not for two threads
} JobTask;

// A search that starts again here never shows less than its client has seen already.
static json_t *deeper_of(json_t *fields, const json_t *salvage)
{
    if (!salvage || field_integer(fields, "depth") >= field_integer(salvage, "depth"))
        return fields;
    json_decref(fields);
    return json_deep_copy(salvage);
}

static void keep_progress(void *context, json_t *fields)
{
    JobTask *run = context;
    if (run->task.remote) {
        json_decref(run->salvage);
        run->salvage = json_deep_copy(fields);
    }
    fields = deeper_of(fields, run->salvage);
    uv_mutex_lock(&run->lock);
    json_decref(run->progress);
    run->progress = fields;
    uv_mutex_unlock(&run->lock);
}

static void keep_result(JobTask *run, json_t *fields)
{
    run->succeeded = true;
    result_write(&run->result, run->command, fields);
}

static bool prepare(Task *task)
{
    JobTask *run = OWNER_OF(task, JobTask, task);
    return job_memory_claim(&run->claim);
}

static void perform(Task *task)
{
    JobTask *run = OWNER_OF(task, JobTask, task);
    const Op *op = run->command->op;
    job_memory_start_metering(&run->claim);
    json_t *fields = task_is_cancelled(task) && !op->answers_when_cancelled
                         ? work_give_up(&task->work)
                         : op->run(&task->work);
    if (fields)
        keep_result(run, deeper_of(fields, run->salvage));
    if (!job_memory_stop_metering(&run->claim, &task->work.error))
        run->succeeded = false;
}

static void accept_from_worker(Task *task, json_t *result, Point move)
{
    (void)move;
    keep_result(OWNER_OF(task, JobTask, task), result);
}

static void on_performed(Task *task)
{
    JobTask *run = OWNER_OF(task, JobTask, task);
    Job *job = run->job;
    JobOutcome outcome = {.status = JOB_FAILED, .error = task->work.error};
    if (run->succeeded)
        outcome = (JobOutcome){JOB_DONE,
                               .result = held_result_new(job->server, &run->result, &job->name)};
    job_memory_release(&run->claim);
    result_free(&run->result);
    json_decref(run->progress);
    json_decref(run->salvage);
    uv_mutex_destroy(&run->lock);
    free(run);
    job_end(job, &outcome);
}

static Lane lane_for(Cost cost)
{
    if (cost.quick)
        return LANE_QUICK;
    return cost.most_ms > 0 && cost.most_ms <= BRIEF_MS ? LANE_BRIEF : LANE_LONG;
}

static void start(Job *job)
{
    const Server *server = job->server;
    JobTask *run = allocate(sizeof *run);
    run->task = (Task){
        .lane = lane_for(job->cost),
        .run = perform,
        .done = on_performed,
        // Nobody is waiting for a detached job, so it gets all its time whenever it starts.
        .work = {.args = &job->command.args,
                 .arrival = job->detached ? 0 : job->arrival,
                 .result = &run->result,
                 .on_progress = keep_progress,
                 .context = run},
        .deadline = job->arrival,
        .longest = job->command.op->cost ? 0 : TINY_OP_MICROS,
        .prepare = prepare,
        .accept = accept_from_worker,
    };
    run->job = job;
    run->command = &job->command;
    run->claim =
        (MemoryClaim){&server->jobs->memory, &run->task, job->party, .bytes = job->promised};
    uv_mutex_init(&run->lock);
    job->doing = run;

    SearchTask search;
    if (server->cluster && !job->cost.quick && search_task_of_command(&job->command, &search))
        run->task.portable = &search;
    executor_submit(server->executor, &run->task, job->party);
}

static void stop(Job *job)
{
    job_memory_cancel(&((JobTask *)job->doing)->claim);
}

static bool has_begun(const Job *job)
{
    const JobTask *run = job->doing;
    return run->salvage || task_has_begun(&run->task);
}

static json_t *progress(Job *job)
{
    JobTask *run = job->doing;
    uv_mutex_lock(&run->lock);
    json_t *fields = run->progress ? json_deep_copy(run->progress) : json_object();
    uv_mutex_unlock(&run->lock);
    return fields;
}

const Method RUN_METHOD = {start, stop, has_begun, progress, .keeps_memory = false};
