// One request's work on the workers, and those who wait for it. The table in jobs.h owns it.
// Ops that are not jobs on the wire, such as hints, are jobs with no name. Loop thread only.
#pragma once

#include "server/session/request.h"

typedef enum { JOB_QUEUED, JOB_RUNNING, JOB_DONE, JOB_CANCELLED, JOB_FAILED } JobStatus;

// Each status's name on the wire, then NULL.
extern const char *const JOB_STATUS_NAMES[];

// How a job ended. A cancelled analysis has a result too.
typedef struct {
    JobStatus status;
    HeldResult *result;
    Error error;
    int64_t ms;
} Outcome;

typedef enum {
    STAGE_ARRIVING, // its first record is being stored, or it is being loaded: not yet shown
    STAGE_WORKING,
    STAGE_ENDING, // its outcome is being stored: not yet shown
    STAGE_ENDED,
} Stage;

typedef struct Job Job;

// The two ways of doing a job: as one task (run.h), or as a count in shards (count.h).
// Either calls job_end exactly once.
typedef struct {
    void (*start)(Job *job);
    void (*stop)(Job *job);
    bool (*has_begun)(const Job *job);
    json_t *(*progress)(Job *job); // a new object, with `done` if that is known
} Method;

struct Job {
    Name name; // first, for the index; empty if it has none
    Server *server;
    Command command; // without an id; no op until a stored job is loaded
    Cost cost;
    Share share;
    bool detached;
    Digest request; // to tell a retry from another job

    Stage stage;
    const Method *method;
    void *doing;        // the method's own
    json_t *checkpoint; // where a count has got to, or NULL
    bool cancelled;
    bool repeating; // has been shown as done, but its result was too long to store
    Outcome outcome;

    Micros arrival;     // of the request, or of the job in this process
    int64_t earlier_ms; // spent in earlier processes
    Micros reported_at;
    Micros saved_at;
    int saves_pending;
    size_t reserved; // of the server's job memory

    Request *submitter; // of an attached job, until it is answered
    List waiters;       // every request that waits on it, the submitter included
    Link in_table;
};

void job_start(Job *job);

// From a method. Takes over the outcome's result.
void job_end(Job *job, const Outcome *outcome);
void job_fail(Job *job, const Error *error);

// The outcome of a detached job has been stored, or need not be. May free the job.
void job_conclude(Job *job);

// The job will end as cancelled, unless it has ended already.
void job_cancel(Job *job);

// Adds a request to those waiting, and answers it if it can. May free the job.
void job_add_waiter(Job *job, Request *request);

// Answers those waiting who can be answered. May free the job.
void job_serve_waiters(Job *job);

// `op` is NULL for all of them.
void job_refuse_waiters(Job *job, const Op *op, const Error *error);

void job_report_progress(Job *job);

// `job`, `op`, `status`, `done` and `ms`.
json_t *job_to_json(Job *job);

int64_t job_elapsed_ms(const Job *job);
