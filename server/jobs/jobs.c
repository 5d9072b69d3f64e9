#include "server/jobs/jobs.h"

#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/jobs/admission.h"
#include "server/jobs/saving.h"
#include "server/store/store.h"

enum {
    TICK_MS = 20,
    FIRST_PROGRESS_MS = 100,
    PROGRESS_MS = 300,
    SAVE_MS = 1000, // between checkpoints, and between tries at storing an outcome
    SWEEP_MS = 1000,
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

Job *jobs_add(Jobs *jobs, const Name *name, Party *party)
{
    Job *job = allocate(sizeof *job);
    job->server = jobs->server;
    job->arrival = clock_now();
    job->party = party_hold(party);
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
    admission_release(job);
    held_result_release(jobs->server, job->outcome.result);
    json_decref(job->checkpoint);
    command_free(&job->command);
    free(job);
}

bool jobs_admit(Jobs *jobs, Job *job, size_t argument_bytes, Error *error)
{
    job->cost = op_cost(job->command.op, &job->command.args);
    if (!admission_grant(job, argument_bytes, error))
        return false;
    if (job->is_counted) {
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
    if (job->detached)
        job->request = request->as_sent.text[0] ? request->as_sent : jobs_request_digest(command);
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
    admission_release(job);
    job->retired_at = clock_now();
    list_append(&jobs->ended[precious], &job->in_table);
    if (jobs->ended[precious].count > ENDED_KEPT)
        jobs_forget_oldest(jobs, precious);
}

static void forget_older_than(Jobs *jobs, bool precious, int64_t seconds)
{
    const Job *oldest;
    while ((oldest = LIST_FIRST(&jobs->ended[precious], Job, in_table)) &&
           has_passed(oldest->retired_at, seconds * MS_PER_SECOND, clock_now()))
        jobs_forget_oldest(jobs, precious);
}

static void sweep(uv_timer_t *timer)
{
    Jobs *jobs = OWNER_OF(timer, Jobs, sweep);
    const Options *options = &jobs->server->options;
    forget_older_than(jobs, false, options->result_seconds);
    if (options->keep_days)
        forget_older_than(jobs, true, options->keep_days * SECONDS_PER_DAY);
}

void jobs_start(Jobs *jobs, Server *server)
{
    *jobs = (Jobs){.server = server,
                   .memory.limit = (size_t)server->options.limits.job_memory_mb * MEBIBYTE};
    uv_timer_init(server->loop, &jobs->tick);
    uv_timer_init(server->loop, &jobs->sweep);
    uv_timer_start(&jobs->sweep, sweep, SWEEP_MS, SWEEP_MS);
}

void jobs_restore(Jobs *jobs, const json_t *names)
{
    for (size_t i = 0; i < json_array_size(names); i++) {
        Name name;
        if (name_parse('j', json_string_value(json_array_get(names, i)), &name))
            saving_load(jobs_add(jobs, &name, executor_own_party(jobs->server->executor)));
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
    uv_close((uv_handle_t *)&jobs->sweep, NULL);
    list_foreach (link, &jobs->long_running)
        jobs_discard(jobs, OWNER_OF(link, Job, in_table));
    while (jobs_forget_oldest(jobs, false) || jobs_forget_oldest(jobs, true))
        continue;
}
