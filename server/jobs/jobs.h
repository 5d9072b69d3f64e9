// The jobs in memory: admits them within the limits, finds them by name, sends their progress, and
// keeps the latest results for `job.get`. Loop thread only.
#pragma once

#include "server/base/index.h"
#include "server/jobs/job.h"

typedef struct Jobs {
    Server *server;
    Index by_name;
    List long_running; // not quick, or detached; and not ended
    List ended[2];     // oldest first; [1] holds the only copy of a detached job's result
    uv_timer_t tick;
} Jobs;

void jobs_start(Jobs *jobs, Server *server);

// Takes up the stored jobs of these names, an array of strings, which may be NULL.
void jobs_restore(Jobs *jobs, const json_t *names);

// Checkpoints and stops every job. Once the pool and the store are idle, jobs_close frees the rest.
void jobs_stop(Jobs *jobs);
void jobs_close(Jobs *jobs);

// requests.c: an op with a `run`; job.get and job.wait; job.cancel; job.list.
void jobs_submit(Request *request);
void jobs_follow(Request *request);
void jobs_cancel(Request *request);
void jobs_list(Request *request);

// Cancels the job of a request that jobs_submit was given, and has not answered.
void jobs_interrupt(Request *request);

// Frees an ended job's memory, a `precious` one's only if asked. False if there is none.
bool jobs_forget_oldest(Jobs *jobs, bool precious);

// The rest is for server/jobs/.

// `name` is NULL for a job that has none.
Job *jobs_add(Jobs *jobs, const Name *name);

// Makes a request's op and arguments the job's, and admits it.
bool jobs_adopt(Job *job, const Request *request, Error *error);

// Sets its memory aside and counts it, or refuses with `busy`. With no `error` it is let in anyway.
bool jobs_admit(Jobs *jobs, Job *job, size_t argument_bytes, Error *error);

// Keeps an ended job for a while, or frees it.
void jobs_retire(Jobs *jobs, Job *job);
void jobs_discard(Jobs *jobs, Job *job);

Digest jobs_request_digest(const Command *command);
