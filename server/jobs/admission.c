#include "server/jobs/admission.h"

#include <inttypes.h>

#include "server/jobs/jobs.h"

static bool check_counts(const Job *job, Error *error)
{
    const Limits *limits = &job->server->options.limits;
    if (job->server->jobs->long_running.count >= (size_t)limits->jobs)
        return refuse(error, ERROR_BUSY, NULL, "the server is at its limit of %" PRId64 " jobs",
                      limits->jobs);
    if (party_holdings(job->party)->jobs >= limits->jobs_per_connection)
        return refuse(error, ERROR_BUSY, NULL,
                      "this connection is at its limit of %" PRId64 " jobs",
                      limits->jobs_per_connection);
    return !job->detached || party_legacy(job->party)->jobs < limits->jobs_per_connection ||
           refuse(error, ERROR_BUSY, NULL,
                  "closed connections from this address have left %" PRId64
                  " detached jobs, which is the limit",
                  limits->jobs_per_connection);
}

// A task that waits holds no memory, so a party's queue counts against nobody but itself. What is
// kept for a job's whole life may be kept for days, so only a party's first job may take the last
// quarter.
static bool check_memory(const Job *job, size_t kept, size_t promised, Error *error)
{
    const JobMemory *memory = &job->server->jobs->memory;
    const Holdings *own = party_holdings(job->party);
    size_t bytes = kept + promised;
    if (bytes > memory->limit)
        return refuse(error, ERROR_TOO_LARGE, NULL,
                      "this job needs %zu MB, and the server allows all its jobs %zu MB",
                      bytes / MEBIBYTE + 1, memory->limit / MEBIBYTE);
    size_t room = kept >= MEBIBYTE && own->jobs > 0 ? job_memory_share(memory) : memory->limit;
    bool will_fit = memory->used - memory->claimed + own->promised_bytes + bytes <= room;
    return (will_fit && memory->used + kept <= room) ||
           refuse(error, ERROR_BUSY, NULL, "other jobs are using the %zu MB that this one needs%s",
                  bytes / MEBIBYTE + 1,
                  own->promised_bytes ? ": wait for one of this connection's to end" : "");
}

bool admission_grant(Job *job, size_t argument_bytes, Error *error)
{
    size_t promised = job_method(job)->keeps_memory ? 0 : job->cost.bytes;
    size_t kept = argument_bytes + job->cost.bytes - promised;
    bool is_long = !job->cost.quick || job->detached;
    if (error && ((is_long && !check_counts(job, error)) ||
                  (kept + promised > 0 && !check_memory(job, kept, promised, error))))
        return false;
    job->is_counted = is_long;
    job->reserved = kept;
    job->promised = promised;
    job->server->jobs->memory.used += kept;
    party_holdings(job->party)->jobs += is_long;
    party_holdings(job->party)->promised_bytes += promised;
    return true;
}

size_t admission_widen(Job *job, size_t wanted)
{
    JobMemory *memory = &job->server->jobs->memory;
    size_t share = job_memory_share(memory);
    size_t spare = share > memory->used ? (share - memory->used) / 2 : 0;
    size_t more = wanted < spare ? wanted : spare;
    job->reserved += more;
    memory->used += more;
    return more;
}

void admission_release(Job *job)
{
    if (!job->party)
        return;
    party_holdings(job->party)->jobs -= job->is_counted;
    party_holdings(job->party)->promised_bytes -= job->promised;
    party_release(job->party);
    job->party = NULL;
    job_memory_give_back(&job->server->jobs->memory, job->reserved);
}
