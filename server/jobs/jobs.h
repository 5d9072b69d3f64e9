// The jobs in memory: finds them by name, sends their progress, and keeps the latest results for
// `job.get`. Loop thread only.
#pragma once

#include "server/jobs/job.h"
#include "server/jobs/memory.h"

typedef struct Jobs {
    Server *server;
    Index by_name;
    List long_running; // not quick, or detached; and not ended
    List ended[2];     // oldest first; [1] holds the only copy of a detached job's result
    JobMemory memory;
    uv_timer_t tick;
    uv_timer_t sweep;
} Jobs;

void jobs_start(Jobs *jobs, Server *server);

// Takes up the stored jobs of these names, an array of strings.
void jobs_restore(Jobs *jobs, const json_t *names);

// Checkpoints and stops every job. Once the executor and the store are idle, jobs_close frees the
// rest.
void jobs_stop(Jobs *jobs);
void jobs_close(Jobs *jobs);

// Answers an op that has a `run`. The handlers of the job.* ops are in requests.c too.
void jobs_submit(Request *request);

// Cancels the job of a request that jobs_submit was given, and has not answered.
void jobs_interrupt(Request *request);

// Of what a detached job's request asks for, to tell a retry from another job.
Digest jobs_request_digest(const Command *command);

// Frees an ended job's memory, a `precious` one's only if asked. False if there is none.
bool jobs_forget_oldest(Jobs *jobs, bool precious);

// The rest is for server/jobs/.

// `name` is NULL for a job that has none.
Job *jobs_add(Jobs *jobs, const Name *name, Party *party);

// Makes a request's op and arguments the job's, and admits it.
bool jobs_adopt(Job *job, const Request *request, Error *error);

// Counts it as working, or refuses. With no `error` it is let in anyway.
bool jobs_admit(Jobs *jobs, Job *job, size_t argument_bytes, Error *error);

// Keeps an ended job for a while, or frees it.
void jobs_retire(Jobs *jobs, Job *job);
void jobs_discard(Jobs *jobs, Job *job);
