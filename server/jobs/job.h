// One request's work on the executor, and those who wait for it. The table in jobs.h owns it.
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
} JobOutcome;

typedef enum {
    STAGE_ARRIVING, // its first record is being stored, or it is being loaded: not yet shown
    STAGE_WORKING,
    STAGE_ENDING, // its outcome is being stored: not yet shown
    STAGE_ENDED,
} Stage;

// Why a request waits on a job.
typedef enum { WAITER_SUBMITS, WAITER_READS, WAITER_AWAITS, WAITER_CANCELS, WAITER_ANY } Interest;

typedef struct Job Job;

// The two ways of doing a job: as one task (run.h), or as a count in shards (count.h).
// Either calls job_end exactly once, and never from `start` or `stop`.
typedef struct {
    void (*start)(Job *job);
    void (*stop)(Job *job);
    bool (*has_begun)(const Job *job);
    json_t *(*progress)(Job *job); // a new object, with `done` if that is known
    bool keeps_memory;             // from the job's start to its end, not just while a task runs
} Method;

struct Job {
    Name name; // first, for the index; empty if it has none
    Server *server;
    Command command; // without an id; no op until a stored job is loaded
    Cost cost;
    Party *party; // whoever submitted it; NULL once it has ended
    bool detached;
    Digest request; // to tell a retry from another job

    Stage stage;
    const Method *method;
    void *doing;        // the method's own
    json_t *checkpoint; // where a count has got to, or NULL
    bool forecasting;   // the method will soon know how long it takes, and serve the waiters
    bool cancelled;
    bool repeating; // has been shown as done, but its result was too long to store
    JobOutcome outcome;

    Micros arrival;     // of the request, or of the job in this process
    int64_t earlier_ms; // spent in earlier processes
    Micros reported_at;
    Micros saved_at;
    Micros retired_at;
    int saves_pending;

    bool is_counted; // against its party's limit
    size_t reserved; // of the server's job memory, for as long as it works
    size_t promised; // what its task will take while it runs

    Request *submitter; // of an attached job, until it is answered
    List waiters;       // every request that waits on it, the submitter included
    Link in_table;
};

// The method that its op and cost call for.
const Method *job_method(const Job *job);

void job_start(Job *job);

// From a method. Takes over the outcome's result.
void job_end(Job *job, const JobOutcome *outcome);

// The outcome of a detached job has been stored, or need not be. May free the job.
void job_conclude(Job *job);

// The job will end as cancelled, unless it has ended already.
void job_cancel(Job *job);

// Adds a request to those waiting, and answers it if it can. May free the job.
void job_add_waiter(Job *job, Request *request, Interest interest);

// Answers those waiting who can be answered. May free the job.
void job_serve_waiters(Job *job);

void job_refuse_waiters(Job *job, Interest interest, const Error *error);

void job_report_progress(Job *job);

// `job`, `op`, `status`, `done` and `ms`.
json_t *job_to_json(Job *job);

int64_t job_elapsed_ms(const Job *job);
