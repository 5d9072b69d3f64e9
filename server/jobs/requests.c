// The requests that make, follow, cancel and list jobs.
#include <string.h>

#include "protocol/ops/server.h"
#include "server/jobs/jobs.h"
#include "server/jobs/saving.h"

enum { NAMES_REMEMBERED = 200 }; // by each connection, for job.list

static size_t remembered_count(const Connection *connection)
{
    return connection->job_names.length / sizeof(Name);
}

static const Name *remembered_at(const Connection *connection, size_t index)
{
    return (const Name *)connection->job_names.bytes + index;
}

// Makes room by dropping the oldest job that is over, or else the oldest.
static void forget_one(Connection *connection)
{
    const Index *index = &connection->server->jobs->by_name;
    size_t count = remembered_count(connection);
    size_t spare = 0;
    for (const Job *job; spare < count; spare++)
        if (!(job = index_find(index, remembered_at(connection, spare))) ||
            job->stage == STAGE_ENDED)
            break;
    if (spare == count)
        spare = 0;
    Name *names = (Name *)connection->job_names.bytes;
    memmove(names + spare, names + spare + 1, (count - spare - 1) * sizeof(Name));
    connection->job_names.length -= sizeof(Name);
}

static void remember(Connection *connection, const Name *name)
{
    for (size_t i = 0; i < remembered_count(connection); i++)
        if (memcmp(remembered_at(connection, i), name, sizeof *name) == 0)
            return;
    if (remembered_count(connection) == NAMES_REMEMBERED)
        forget_one(connection);
    buffer_add(&connection->job_names, name->text, sizeof *name);
}

static Job *find_or_load(Jobs *jobs, const Name *name)
{
    Job *job = index_find(&jobs->by_name, name);
    if (!job) {
        job = jobs_add(jobs, name);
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
        return find_or_load(jobs, &name);
    }
    Name name = command->op->is_job ? name_new('j') : (Name){{0}};
    Job *job = jobs_add(jobs, command->op->is_job ? &name : NULL);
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
        remember(request->connection, &job->name);
    job_add_waiter(job, request);
}

void jobs_interrupt(Request *request)
{
    job_cancel(request->holder);
}

void jobs_follow(Request *request)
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
    if (request->command.op == &OP_JOB_WAIT)
        remember(request->connection, &name);
    job_add_waiter(find_or_load(request->server->jobs, &name), request);
}

static bool will_be_long_job(const Request *request)
{
    const Command *command = &request->command;
    return command->op->is_job && !request->cancelled && !args_boolean(&command->args, "detach") &&
           !op_cost(command->op, &command->args).quick;
}

static int cancel_attached(Connection *connection)
{
    int count = 0;
    list_foreach (link, &connection->server->jobs->long_running) {
        Job *job = OWNER_OF(link, Job, in_table);
        if (job->name.text[0] && !job->cancelled && job->submitter &&
            job->submitter->connection == connection) {
            job_cancel(job);
            count++;
        }
    }
    // A cancel that has overtaken the job that it was typed for is still meant for it.
    Request *waiting = count ? NULL : requests_find_waiting(connection, will_be_long_job);
    if (waiting)
        waiting->cancelled = true;
    return waiting ? 1 : count;
}

void jobs_cancel(Request *request)
{
    if (args_has(&request->command.args, "job"))
        jobs_follow(request);
    else
        request_reply(request, json_pack("{s:s, s:i}", "status", JOB_STATUS_NAMES[JOB_CANCELLED],
                                         "cancelled", cancel_attached(request->connection)));
}

void jobs_list(Request *request)
{
    const Connection *connection = request->connection;
    json_t *list = json_array();
    for (size_t i = 0; i < remembered_count(connection); i++) {
        Job *job = index_find(&request->server->jobs->by_name, remembered_at(connection, i));
        if (job && job->stage != STAGE_ARRIVING)
            json_array_append_new(list, job_to_json(job));
    }
    request_reply(request, json_pack("{s:o}", "jobs", list));
}
