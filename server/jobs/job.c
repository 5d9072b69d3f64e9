#include "server/jobs/job.h"

#include "protocol/reply.h"
#include "protocol/text/fields.h"
#include "server/jobs/admission.h"
#include "server/jobs/count.h"
#include "server/jobs/jobs.h"
#include "server/jobs/run.h"
#include "server/jobs/saving.h"
#include <string.h>

const char *const JOB_STATUS_NAMES[] = {"queued", "running", "done", "cancelled", "failed", NULL};

int64_t job_elapsed_ms(const Job *job)
{
    return job->earlier_ms + (clock_now() - job->arrival) / MICROS_PER_MS;
}

const Method *job_method(const Job *job)
{
    bool sharded = !job->cost.quick && strcmp(job->command.op->name, "queens.count") == 0;
    return sharded ? &COUNT_METHOD : &RUN_METHOD;
}

void job_start(Job *job)
{
    job->stage = STAGE_WORKING;
    job->method = job_method(job);
    job->method->start(job);
    if (job->cancelled || job->server->stopping)
        job->method->stop(job);
}

void job_cancel(Job *job)
{
    if (job->stage > STAGE_WORKING || job->cancelled || job->repeating)
        return;
    job->cancelled = true;
    if (job->stage == STAGE_WORKING)
        job->method->stop(job);
}

void job_end(Job *job, const JobOutcome *outcome)
{
    job->doing = NULL;
    job->stage = STAGE_ENDING;
    job->outcome = *outcome;
    job->outcome.ms = job_elapsed_ms(job);
    admission_release(job);
    if (job->cancelled) {
        job->outcome.status = JOB_CANCELLED;
        refuse(&job->outcome.error, ERROR_CANCELLED, NULL, "the job was cancelled");
        if (!job->command.op->answers_when_cancelled) {
            held_result_release(job->server, job->outcome.result);
            job->outcome.result = NULL;
        }
    }
    if (!job->detached)
        job_conclude(job);
    else if (job->cancelled || !job->server->stopping)
        saving_store_outcome(job);
    // Else a stopping server has cut it short, and the next one takes it up from its record.
}

void job_conclude(Job *job)
{
    job->stage = STAGE_ENDED;
    job->repeating = false;
    job_serve_waiters(job);
}

static JobStatus status_of(const Job *job)
{
    if (job->stage == STAGE_ENDED)
        return job->outcome.status;
    if (job->repeating)
        return JOB_DONE;
    bool begun = job->stage == STAGE_ENDING || (job->doing && job->method->has_begun(job));
    return begun ? JOB_RUNNING : JOB_QUEUED;
}

// Adds the name, and the time left if the method has said only how much is done.
static json_t *progress_of(Job *job)
{
    json_t *progress = json_pack("{s:s}", "job", job->name.text);
    if (job->doing)
        json_object_update_new(progress, job->method->progress(job));
    double done = json_number_value(json_object_get(progress, "done"));
    if (done > 0 && !field_has(progress, "eta_ms"))
        field_set_integer(progress, "eta_ms",
                          (int64_t)((double)job_elapsed_ms(job) * (1 - done) / done));
    return progress;
}

json_t *job_to_json(Job *job)
{
    json_t *object = json_object();
    field_set_string(object, "job", job->name.text);
    field_set_string(object, "op", job->command.op->name);
    field_set_string(object, "status", JOB_STATUS_NAMES[status_of(job)]);
    field_set(object, "done", json_real(status_of(job) == JOB_DONE));
    field_set_integer(object, "ms",
                      job->stage == STAGE_ENDED ? job->outcome.ms : job_elapsed_ms(job));
    if (job->doing) {
        json_t *progress = progress_of(job);
        for (const char *const *name = (const char *const[]){"done", "eta_ms", "estimate", NULL};
             *name; name++)
            if (field_has(progress, *name))
                json_object_set(object, *name, json_object_get(progress, *name));
        json_decref(progress);
    }
    return object;
}

void job_report_progress(Job *job)
{
    if (!job->doing || job->waiters.count == 0 || job->cancelled)
        return;
    json_t *progress = progress_of(job);
    list_foreach (link, &job->waiters) {
        const Request *request = OWNER_OF(link, Request, in_queue);
        Session *session = request->session;
        if (session && !session_is_clogged(session))
            event_write_progress(session_output(session), &request->command, session->style,
                                 job->command.op, progress);
    }
    json_decref(progress);
}

static void answer_submitter(Job *job, Request *request)
{
    const JobOutcome *outcome = &job->outcome;
    job->submitter = NULL;
    if (!outcome->result) {
        request_refuse(request, &outcome->error);
        return;
    }
    json_t *fields = json_object();
    if (job->command.op->is_job) {
        field_set_string(fields, "job", job->name.text);
        field_set_string(fields, "status", JOB_STATUS_NAMES[outcome->status]);
        field_set_integer(fields, "ms", outcome->ms);
    }
    request_deliver(request, fields, outcome->result);
}

static void answer_follower(Job *job, Request *request)
{
    json_t *fields = job_to_json(job);
    bool ended = job->stage == STAGE_ENDED;
    if (ended && job->outcome.status == JOB_FAILED)
        field_set(fields, "error", error_to_json(&job->outcome.error));
    if (ended && job->outcome.result && request->interest != WAITER_CANCELS)
        request_deliver(request, fields, job->outcome.result);
    else
        request_reply(request, fields);
}

static void answer_detaching(Job *job, Request *request)
{
    // Jobs stored by version 1 have the digest of the position that a game lent them.
    Digest as_lent = jobs_request_digest(&request->command);
    if (digest_equal(&request->as_sent, &job->request) || digest_equal(&as_lent, &job->request)) {
        request_reply(request, job_to_json(job));
        return;
    }
    Error error;
    refuse(&error, ERROR_CONFLICT, "retry_key", "this retry_key was used with other arguments");
    request_refuse(request, &error);
}

static void serve_waiter(Job *job, Request *request)
{
    bool ended = job->stage == STAGE_ENDED;
    if (request == job->submitter) {
        if (ended)
            answer_submitter(job, request);
    } else if (request->interest == WAITER_SUBMITS) {
        // A person is told how long it will take; a program is answered at once.
        if (!job->forecasting || request->command.style == STYLE_JSON)
            answer_detaching(job, request);
    } else if (ended || (request->interest == WAITER_READS && !job->repeating)) {
        answer_follower(job, request);
    } else if (request->interest == WAITER_CANCELS) {
        job_cancel(job);
    }
}

void job_serve_waiters(Job *job)
{
    if (job->stage == STAGE_ARRIVING)
        return;
    list_foreach (link, &job->waiters)
        serve_waiter(job, OWNER_OF(link, Request, in_queue));
    if (job->stage == STAGE_ENDED)
        jobs_retire(job->server->jobs, job);
}

void job_refuse_waiters(Job *job, Interest interest, const Error *error)
{
    list_foreach (link, &job->waiters) {
        Request *request = OWNER_OF(link, Request, in_queue);
        if (interest == WAITER_ANY || request->interest == (int)interest)
            request_refuse(request, error);
    }
}

static void on_abandoned(Request *request)
{
    Job *job = request->holder;
    if (request == job->submitter)
        job_cancel(job);
    else if (job->stage != STAGE_ARRIVING) // an arriving job may still be made from its request
        request_reply(request, NULL);
}

void job_add_waiter(Job *job, Request *request, Interest interest)
{
    request->holder = job;
    request->interest = (int)interest;
    request->on_abandoned = on_abandoned;
    list_append(&job->waiters, &request->in_queue);
    job_serve_waiters(job);
}
