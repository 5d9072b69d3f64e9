// The requests that make, follow, cancel and list jobs.
#include <string.h>

#include "server/jobs/jobs.h"
#include "server/jobs/saving.h"
#include "server/session/handlers.h"

enum { NAMES_REMEMBERED = 200 }; // by each connection, for job.list

static size_t remembered_count(const Session *session)
{
    return session->job_names.length / sizeof(Name);
}

static const Name *remembered_at(const Session *session, size_t index)
{
    return (const Name *)session->job_names.bytes + index;
}

// Makes room by dropping the oldest job that is over, or else the oldest.
static void forget_one(Session *session)
{
    const Index *index = &session->server->jobs->by_name;
    size_t count = remembered_count(session);
    size_t spare = 0;
    for (const Job *job; spare < count; spare++)
        if (!(job = index_find(index, remembered_at(session, spare))) || job->stage == STAGE_ENDED)
            break;
    if (spare == count)
        spare = 0;
    Name *names = (Name *)session->job_names.bytes;
    memmove(names + spare, names + spare + 1, (count - spare - 1) * sizeof(Name));
    session->job_names.length -= sizeof(Name);
}

static void remember(Session *session, const Name *name)
{
    for (size_t i = 0; i < remembered_count(session); i++)
        if (memcmp(remembered_at(session, i), name, sizeof *name) == 0)
            return;
    if (remembered_count(session) == NAMES_REMEMBERED)
        forget_one(session);
    buffer_add(&session->job_names, name->text, sizeof *name);
}

static Job *find_or_load(const Request *request, const Name *name)
{
    Jobs *jobs = request->server->jobs;
    Job *job = index_find(&jobs->by_name, name);
    if (!job) {
        job = jobs_add(jobs, name, request->session->party);
        saving_load(job);
    }
    return job;
}

static Job *make_job(Jobs *jobs, Request *request, Error *error)
{
    const Command *command = &request->command;
    const char *retry_key = args_string(&command->args, "retry_key");
    if (retry_key) {
        Name name = name_from_secret('j', retry_key);
        return find_or_load(request, &name);
    }
    Name name = command->op->is_job ? name_new('j') : (Name){{0}};
    Job *job = jobs_add(jobs, command->op->is_job ? &name : NULL, request->session->party);
    job->detached = args_boolean(&command->args, "detach");
    if (!jobs_adopt(job, request, error)) {
        jobs_discard(jobs, job);
        return NULL;
    }
    if (job->detached) {
        saving_store_new(job);
    } else {
        job->submitter = request;
        job->cancelled = request->cancelled;
        job_start(job);
    }
    return job;
}

void jobs_submit(Request *request)
{
    Error error;
    Job *job = make_job(request->server->jobs, request, &error);
    if (!job) {
        request_refuse(request, &error);
        return;
    }
    if (job->name.text[0])
        remember(request->session, &job->name);
    job_add_waiter(job, request, WAITER_SUBMITS);
}

void jobs_interrupt(Request *request)
{
    job_cancel(request->holder);
}

static void follow(Request *request, Interest interest)
{
    const char *given = args_string(&request->command.args, "job");
    Name name;
    if (!name_parse('j', given, &name)) {
        Error error;
        refuse(&error, ERROR_NOT_FOUND, "job", "there is no job \"%.*s\"",
               TEXT_QUOTE(text_of(given)));
        request_refuse(request, &error);
        return;
    }
    if (interest == WAITER_AWAITS)
        remember(request->session, &name);
    job_add_waiter(find_or_load(request, &name), request, interest);
}

void answer_job_get(Request *request)
{
    follow(request, WAITER_READS);
}

void answer_job_wait(Request *request)
{
    follow(request, WAITER_AWAITS);
}

static bool will_be_long_job(const Request *request)
{
    const Command *command = &request->command;
    return command->op->is_job && !request->cancelled && !args_boolean(&command->args, "detach") &&
           !op_cost(command->op, &command->args).quick;
}

static int cancel_attached(Session *session)
{
    int count = 0;
    list_foreach (link, &session->server->jobs->long_running) {
        Job *job = OWNER_OF(link, Job, in_table);
        if (job->name.text[0] && !job->cancelled && job->submitter &&
            job->submitter->session == session) {
            job_cancel(job);
            count++;
        }
    }
    // A cancel that has overtaken the job that it was typed for is still meant for it.
    Request *waiting = count ? NULL : requests_find_waiting(session, will_be_long_job);
    if (waiting)
        waiting->cancelled = true;
    return waiting ? 1 : count;
}

void answer_job_cancel(Request *request)
{
    if (args_has(&request->command.args, "job"))
        follow(request, WAITER_CANCELS);
    else
        request_reply(request, json_pack("{s:s, s:i}", "status", JOB_STATUS_NAMES[JOB_CANCELLED],
                                         "cancelled", cancel_attached(request->session)));
}

void answer_job_list(Request *request)
{
    const Session *session = request->session;
    json_t *list = json_array();
    for (size_t i = 0; i < remembered_count(session); i++) {
        Job *job = index_find(&request->server->jobs->by_name, remembered_at(session, i));
        if (job && job->stage != STAGE_ARRIVING)
            json_array_append_new(list, job_to_json(job));
    }
    request_reply(request, json_pack("{s:o}", "jobs", list));
}
