#include "server/jobs/saving.h"

#include <stdio.h>
#include <stdlib.h>

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/exec/query.h"
#include "server/jobs/jobs.h"
#include "server/jobs/rows.h"

// A result in parts can be a hundred megabytes, and is quicker to make again than to write.
static void add_outcome(json_t *record, const JobOutcome *outcome)
{
    field_set_string(record, "status", JOB_STATUS_NAMES[outcome->status]);
    field_set_integer(record, "ms", outcome->ms);
    if (outcome->status == JOB_FAILED)
        field_set(record, "error", error_to_json(&outcome->error));
    const Result *result = outcome->result ? &outcome->result->result : NULL;
    if (result && result->part_count == 0) {
        field_set(record, "result_members", json_string_nocheck(buffer_text(&result->members)));
        field_set(record, "result_text", json_string_nocheck(buffer_text(&result->text)));
    }
}

static json_t *record_of(const Job *job)
{
    json_t *record = json_pack("{s:s, s:O, s:s}", "op", job->command.op->name, "args",
                               job->command.args.values, "request_sha256", job->request.text);
    if (job->stage == STAGE_ENDING) {
        add_outcome(record, &job->outcome);
        return record;
    }
    field_set_string(record, "status", JOB_STATUS_NAMES[JOB_RUNNING]);
    field_set_integer(record, "ms", job_elapsed_ms(job));
    if (job->checkpoint)
        json_object_set(record, "checkpoint", job->checkpoint);
    return record;
}

// A record on its way to the store or from it.
typedef struct {
    Job *job;
    json_t *record;
    bool live;
    void (*then)(Job *job, const Error *error);
} Transfer;

static bool write_record(Database *database, void *context, Error *error)
{
    (void)error;
    const Transfer *transfer = context;
    if (transfer->record)
        job_rows_save(database, &transfer->job->name, transfer->record, transfer->live);
    return true;
}

static void on_written(void *context, const Error *error)
{
    Transfer *transfer = context;
    transfer->job->saves_pending--;
    if (transfer->then)
        transfer->then(transfer->job, error);
    json_decref(transfer->record);
    free(transfer);
}

static void save(Job *job, void (*then)(Job *job, const Error *error))
{
    Store *store = job->server->store;
    Transfer *transfer = allocate(sizeof *transfer);
    *transfer = (Transfer){job, store_is_durable(store) ? record_of(job) : NULL,
                           job->stage != STAGE_ENDING, then};
    job->saves_pending++;
    job->saved_at = clock_now();
    store_write(store, write_record, on_written, transfer);
}

static void abandon(Job *job, const Error *error)
{
    job_refuse_waiters(job, WAITER_ANY, error);
    jobs_discard(job->server->jobs, job);
}

static void on_new_stored(Job *job, const Error *error)
{
    if (error) {
        abandon(job, error);
        return;
    }
    job_start(job);
    job_serve_waiters(job);
}

void saving_store_new(Job *job)
{
    save(job, on_new_stored);
}

void saving_store_checkpoint(Job *job)
{
    save(job, NULL);
}

static void on_outcome_stored(Job *job, const Error *error)
{
    if (error)
        job_refuse_waiters(job, WAITER_CANCELS, error);
    else
        job_conclude(job);
}

void saving_store_outcome(Job *job)
{
    if (job->repeating)
        job_conclude(job);
    else
        save(job, on_outcome_stored);
}

static bool read_command(Job *job, const json_t *record, Error *error)
{
    json_t *request = json_deep_copy(json_object_get(record, "args"));
    json_object_set(request, "op", json_object_get(record, "op"));
    command_from_json(&job->command, request);
    if (!job->command.op || !job->command.op->is_job)
        return refuse(error, ERROR_STORAGE, NULL, "the stored job is damaged: %s",
                      job->command.op ? "its op is not a job" : job->command.error.message);
    snprintf(job->request.text, sizeof job->request.text, "%s",
             field_string(record, "request_sha256"));
    job->earlier_ms = field_integer(record, "ms");
    return true;
}

static void read_outcome(Job *job, const json_t *record, JobStatus status)
{
    job->stage = STAGE_ENDED;
    job->outcome = (JobOutcome){status, .ms = job->earlier_ms};
    if (status == JOB_FAILED)
        error_from_json(json_object_get(record, "error"), &job->outcome.error);
    if (field_has(record, "result_members")) {
        Result result = {0};
        buffer_add_text(&result.members, field_string(record, "result_members"));
        buffer_add_text(&result.text, field_string(record, "result_text"));
        job->outcome.result = held_result_new(job->server, &result, &job->name);
    }
}

static bool take_up(Job *job, const json_t *record, Error *error)
{
    int status = text_find(text_of(field_string(record, "status")), JOB_STATUS_NAMES);
    if (status < 0)
        return refuse(error, ERROR_STORAGE, NULL, "the stored job is damaged: it has no status");
    if (!read_command(job, record, error))
        return false;
    job->repeating = status == JOB_DONE && !field_has(record, "result_members");
    if (status > JOB_RUNNING && !job->repeating) {
        read_outcome(job, record, (JobStatus)status);
        return true;
    }
    if (job->repeating)
        json_object_del(job->command.args.values, "time_ms"); // it is known to finish
    job->checkpoint = json_deep_copy(json_object_get(record, "checkpoint"));
    // Work that was accepted before is not refused now; making a result again can be.
    if (!jobs_admit(job->server->jobs, job, 0, job->repeating ? error : NULL))
        return false;
    job_start(job);
    return true;
}

static void make_anew_or_refuse(Job *job)
{
    Error error;
    list_foreach (link, &job->waiters) {
        Request *request = OWNER_OF(link, Request, in_queue);
        if (request->interest != WAITER_SUBMITS)
            continue;
        if (jobs_adopt(job, request, &error))
            saving_store_new(job);
        else
            abandon(job, &error);
        return;
    }
    refuse(&error, ERROR_NOT_FOUND, "job", "there is no job %s", job->name.text);
    abandon(job, &error);
}

static bool read_record(Database *database, void *context, Error *error)
{
    Transfer *transfer = context;
    return job_rows_load(database, &transfer->job->name, &transfer->record, error);
}

static void on_loaded(void *context, const Error *error)
{
    Job *job = ((Transfer *)context)->job;
    json_t *record = ((Transfer *)context)->record;
    free(context);
    Error fault;
    if (record && !take_up(job, record, &fault))
        error = &fault;
    if (error) {
        log_event(LOG_ERROR, "cannot load a job: %s", error->message);
        abandon(job, error);
    } else if (record) {
        job_serve_waiters(job);
    } else {
        make_anew_or_refuse(job);
    }
    json_decref(record);
}

void saving_load(Job *job)
{
    job->detached = true;
    Transfer *transfer = allocate(sizeof *transfer);
    transfer->job = job;
    look_up_in_store(job->server, job->party, read_record, on_loaded, transfer);
}
