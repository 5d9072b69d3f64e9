#include "protocol/ops/job.h"

#include "protocol/ops/queens.h"
#include "protocol/words/server.h"

enum { RETRY_KEY_MIN_LENGTH = 16 };

const ArgSpec JOB_ARGS[] = {
    {"detach", ARG_BOOLEAN, "answer at once, and let the job outlive the connection",
     .fallback = "false"},
    {"retry_key", ARG_NAME, "a secret that makes a detached job safe to submit again",
     .min = RETRY_KEY_MIN_LENGTH, .max = SECRET_MAX_LENGTH},
    {0},
};

static const FieldSpec ENDING_FIELDS[] = {
    {"job", ALWAYS, &STRING, "its name, which is enough to read or cancel it"},
    {"status", ALWAYS, ONE_OF("queued", "running", "done", "cancelled", "failed"), "how it stands"},
    {"ms", ALWAYS, &INTEGER, "time since it was submitted"},
    {0},
};

const ValueSpec JOB_ENDING_SPEC = {.fields = ENDING_FIELDS};

static const FieldSpec JOB_FIELDS[] = {
    {"op", ALWAYS, &STRING, "the op that made it"},
    {"done", ALWAYS, &REAL, "the share done, from 0 to 1"},
    {"eta_ms", SOMETIMES, &INTEGER, "time left, where it is known"},
    {"estimate", SOMETIMES, &QUEENS_ESTIMATE_SPEC, "the total of a long count that is running"},
    {"error", SOMETIMES, &ERROR_SPEC, "why it failed"},
    {0},
};

const ValueSpec JOB_SPEC = {"Job", "A job as it stands.", .bases = {&JOB_ENDING_SPEC},
                            .fields = JOB_FIELDS};

static const FieldSpec PROGRESS_FIELDS[] = {
    {"job", ALWAYS, &STRING, "the job"},
    {"done", SOMETIMES, &REAL, "the share done, from 0 to 1"},
    {"eta_ms", SOMETIMES, &INTEGER, "time left"},
    {0},
};

const Event EVENT_PROGRESS = {
    .name = "progress",
    .summary = "A job is still at work.",
    .body = {.fields = PROGRESS_FIELDS},
};

static const FieldSpec PART_FIELDS[] = {
    {"job", ALWAYS, &STRING, "the job"},
    {"offset", ALWAYS, &INTEGER, "the first row of this part"},
    {"columns", ALWAYS, ARRAY_OF(&INTEGER), "each row's column"},
    {0},
};

const Event EVENT_PART = {
    .name = "part",
    .summary = "The next part of a solution that is too long for one line.",
    .body = {.fields = PART_FIELDS},
};

static const ArgSpec NAMED_JOB_ARGS[] = {
    {"job", ARG_NAME, "the job's name", .required = true, .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec CANCEL_ARGS[] = {
    {"job", ARG_NAME, "the job's name; by default, all of this connection's attached jobs",
     .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const FieldSpec CANCELLED_FIELDS[] = {
    {"status", ALWAYS, ONE_OF("cancelled"), "the same for any number of jobs"},
    {"cancelled", ALWAYS, &INTEGER, "how many jobs it stopped"},
    {0},
};

static const FieldSpec LIST_REPLY[] = {
    {"jobs", ALWAYS, ARRAY_OF(&JOB_SPEC), "the last 200, while they are in memory"},
    {0},
};

const Op JOB_OPS[] = {
    {
        .name = "job.get",
        .summary = "Read a job's status, and its result once it has one.",
        .args = {{NAMED_JOB_ARGS}},
        .reply = {.bases = {&JOB_SPEC}},
        .events = {&EVENT_PART},
        .errors = {ERROR_NOT_FOUND, ERROR_STORAGE},
        .repeatable = true,
        .relays_result = true,
        .phrases = {{"job", .positional = {"job"}}},
        .describe = describe_job,
    },
    {
        .name = "job.wait",
        .summary = "Follow a job's progress to its end.",
        .args = {{NAMED_JOB_ARGS}},
        .reply = {.bases = {&JOB_SPEC}},
        .events = {&EVENT_PROGRESS, &EVENT_PART},
        .errors = {ERROR_NOT_FOUND, ERROR_STORAGE},
        .repeatable = true,
        .relays_result = true,
        .phrases = {{"wait", .positional = {"job"}}},
        .describe = describe_job,
    },
    {
        .name = "job.cancel",
        .summary = "Stop a job.",
        .args = {{CANCEL_ARGS}},
        .reply = {.kind = VALUE_EITHER, .options = {&JOB_SPEC, OBJECT_OF(CANCELLED_FIELDS)}},
        .errors = {ERROR_NOT_FOUND, ERROR_STORAGE},
        .mutates = true,
        .repeatable = true,
        .overtakes = true,
        .phrases = {{"cancel", .positional = {"job"}}},
        .examples = {{"cancel", "stop your running jobs"}},
        .describe = describe_cancel,
    },
    {
        .name = "job.list",
        .summary = "List the jobs that this connection submitted or waited on.",
        .reply = {.fields = LIST_REPLY},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{.words = "jobs"}},
        .examples = {{"jobs, job JOB, wait JOB",
                      "follow jobs; add detach to a job to leave it running"}},
        .describe = describe_job_list,
    },
    {0},
};
