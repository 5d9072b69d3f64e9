#include "server/jobs/jobs.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/jobs/saving.h"
#include "server/store/store.h"

enum {
    TICK_MS = 20,
    FIRST_PROGRESS_MS = 100,
    PROGRESS_MS = 300,
    SAVE_MS = 1000, // between checkpoints, and between tries at storing an outcome
    ENDED_KEPT = 1024,
    KEPT_RESULT_BYTES = MEBIBYTE, // a longer one goes once sent, unless it is the only copy
};

static void tend(Job *job, Micros now)
{
    if (job->name.text[0] &&
        (job->reported_at ? has_passed(job->reported_at, PROGRESS_MS, now)
                          : has_passed(job->arrival, FIRST_PROGRESS_MS, now))) {
        job->reported_at = now;
        job_report_progress(job);
    }
    if (!job->detached || job->saves_pending || job->server->stopping ||
        !has_passed(job->saved_at, SAVE_MS, now))
        return;
    if (job->stage == STAGE_ENDING)
        saving_store_outcome(job);
    else if (job->stage == STAGE_WORKING && job->checkpoint)
        saving_store_checkpoint(job);
}

static void tick(uv_timer_t *timer)
{
    Jobs *jobs = OWNER_OF(timer, Jobs, tick);
    Micros now = clock_now();
    list_foreach (link, &jobs->long_running)
        tend(OWNER_OF(link, Job, in_table), now);
    if (jobs->long_running.count == 0)
        uv_timer_stop(timer);
}

Job *jobs_add(Jobs *jobs, const Name *name)
{
    Job *job = allocate(sizeof *job);
    job->server = jobs->server;
    job->arrival = clock_now();
    if (name) {
        job->name = *name;
        index_add(&jobs->by_name, &job->name);
    }
    return job;
}

void jobs_discard(Jobs *jobs, Job *job)
{
    if (job->name.text[0])
        index_remove(&jobs->by_name, &job->name);
    list_remove(&job->in_table);
    budget_charge(&jobs->server->job_memory, &job->reserved, 0);
    held_result_release(jobs->server, job->outcome.result);
    json_decref(job->checkpoint);
    command_free(&job->command);
    free(job);
}

static bool check_counts(const Jobs *jobs, uint64_t owner, Error *error)
{
    const Limits *limits = &jobs->server->options.limits;
    if (jobs->long_running.count >= (size_t)limits->jobs)
        return refuse(error, ERROR_BUSY, NULL, "the server is at its limit of %" PRId64 " jobs",
                      limits->jobs);
    int64_t own = 0;
    list_foreach (link, &jobs->long_running)
        own += OWNER_OF(link, Job, in_table)->share.owner == owner;
    return own < limits->jobs_per_connection ||
           refuse(error, ERROR_BUSY, NULL, "this connection is at its limit of %" PRId64 " jobs",
                  limits->jobs_per_connection);
}

static bool check_memory(const Budget *memory, size_t bytes, Error *error)
{
    if (bytes > memory->limit)
        return refuse(error, ERROR_TOO_LARGE, NULL,
                      "this job needs %zu MB, and the server allows all its jobs %zu MB",
                      bytes / MEBIBYTE + 1, memory->limit / MEBIBYTE);
    return budget_has_room(memory, bytes) ||
           refuse(error, ERROR_BUSY, NULL, "other jobs are using the %zu MB that this one needs",
                  bytes / MEBIBYTE + 1);
}

bool jobs_admit(Jobs *jobs, Job *job, size_t argument_bytes, Error *error)
{
    Budget *memory = &jobs->server->job_memory;
    job->cost = op_cost(job->command.op, &job->command.args);
    size_t bytes = job->cost.bytes + argument_bytes;
    bool is_long = !job->cost.quick || job->detached;
    if (error && ((is_long && !check_counts(jobs, job->share.owner, error)) ||
                  (bytes > 0 && !check_memory(memory, bytes, error))))
        return false;
    budget_charge(memory, &job->reserved, bytes);
    if (is_long) {
        list_append(&jobs->long_running, &job->in_table);
        if (!uv_is_active((uv_handle_t *)&jobs->tick))
            uv_timer_start(&jobs->tick, tick, TICK_MS, TICK_MS);
    }
    return true;
}

Digest jobs_request_digest(const Command *command)
{
    static const char *const ignored[] = {"retry_key", NULL};
    return digest_of_request(command->op->name, command->args.values, ignored);
}

bool jobs_adopt(Job *job, const Request *request, Error *error)
{
    const Command *command = &request->command;
    job->command = (Command){.style = command->style, .op = command->op, .args = command->args};
    job->command.args.values = json_copy(command->args.values);
    json_object_del(job->command.args.values, "retry_key"); // a secret, and not to be stored
    job->arrival = request->arrival;
    job->share.owner = request->connection ? request->connection->share.owner : 0;
    if (job->detached)
        job->request = jobs_request_digest(command);
    return jobs_admit(job->server->jobs, job, job->detached ? request->bytes : 0, error);
}

bool jobs_forget_oldest(Jobs *jobs, bool precious)
{
    Link *oldest = list_take_first(&jobs->ended[precious]);
    if (oldest)
        jobs_discard(jobs, OWNER_OF(oldest, Job, in_table));
    return oldest != NULL;
}

void jobs_retire(Jobs *jobs, Job *job)
{
    bool precious = job->detached && !store_is_durable(jobs->server->store);
    bool large = job->outcome.result && job->outcome.result->charged > KEPT_RESULT_BYTES;
    if (!job->name.text[0] || (large && !job->detached)) {
        jobs_discard(jobs, job);
        return;
    }
    json_decref(job->command.args.values);
    job->command.args.values = NULL;
    list_append(&jobs->ended[precious], &job->in_table);
    if (jobs->ended[precious].count > ENDED_KEPT)
        jobs_forget_oldest(jobs, precious);
}

void jobs_start(Jobs *jobs, Server *server)
{
    *jobs = (Jobs){.server = server};
    uv_timer_init(server->loop, &jobs->tick);
}

void jobs_restore(Jobs *jobs, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        Name name;
        if (name_parse('j', json_string_value(json_array_get(names, i)), &name))
            saving_load(jobs_add(jobs, &name));
    }
}

void jobs_stop(Jobs *jobs)
{
    list_foreach (link, &jobs->long_running) {
        Job *job = OWNER_OF(link, Job, in_table);
        if (job->stage != STAGE_WORKING)
            continue;
        if (job->detached && job->checkpoint)
            saving_store_checkpoint(job);
        job->method->stop(job);
    }
}

void jobs_close(Jobs *jobs)
{
    uv_close((uv_handle_t *)&jobs->tick, NULL);
    list_foreach (link, &jobs->long_running)
        jobs_discard(jobs, OWNER_OF(link, Job, in_table));
    while (jobs_forget_oldest(jobs, false) || jobs_forget_oldest(jobs, true))
        continue;
}
