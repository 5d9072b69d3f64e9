#include "protocol/ops/server.h"

#include "protocol/words/phrases.h"
#include "protocol/words/server.h"

enum { RETRY_KEY_MIN_LENGTH = 16 };

const Op OP_PING = {
    .name = "ping",
    .summary = "Check that the server answers.",
    .repeatable = true,
    .describe = describe_ping,
};

static const ArgSpec HELLO_ARGS[] = {
    {"key", ARG_NAME, "the server's key, where it requires one", .min = 0,
     .max = SECRET_MAX_LENGTH},
    {0},
};

const Op OP_HELLO = {
    .name = "hello",
    .summary = "Learn the server's versions and limits, and give its key.",
    .args = {{HELLO_ARGS}},
    .repeatable = true,
    .before_key = true,
    .describe = describe_fields,
};

static json_t *run_help(Work *work)
{
    const Op *only = NULL;
    const char *topic = args_string(work->args, "topic");
    if (topic && !(only = phrase_op(text_of(topic))) &&
        !(only = op_find(text_of(topic), &work->error))) {
        refuse(&work->error, ERROR_BAD_ARGUMENT, "topic", "%s", work->error.message);
        return NULL;
    }
    json_t *ops = json_array();
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++)
        if (!only || op == only)
            json_array_append_new(ops, op_to_json(op));
    return json_pack("{s:o}", "ops", ops);
}

static const ArgSpec HELP_ARGS[] = {
    {"topic", ARG_NAME, "one op's name", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

const Op OP_HELP = {
    .name = "help",
    .summary = "List the ops and their arguments.",
    .args = {{HELP_ARGS}},
    .repeatable = true,
    .run = run_help,
    .describe = describe_help,
};

const Op OP_STATS = {
    .name = "stats",
    .summary = "Read the server's load: connections, games, jobs, queues and latencies.",
    .repeatable = true,
    .describe = describe_fields,
};

const Op OP_QUIT = {
    .name = "quit",
    .summary = "Close the connection once everything pending is answered.",
    .before_key = true,
    .ends_connection = true,
    .needs_connection = true,
    .describe = describe_quit,
};

const ArgSpec JOB_ARGS[] = {
    {"detach", ARG_BOOLEAN, "answer at once, and let the job outlive the connection",
     .fallback = "false"},
    {"retry_key", ARG_NAME, "a secret that makes a detached job safe to submit again",
     .min = RETRY_KEY_MIN_LENGTH, .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec NAMED_JOB_ARGS[] = {
    {"job", ARG_NAME, "the job's name", .required = true, .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

const Op OP_JOB_GET = {
    .name = "job.get",
    .summary = "Read a job's status, and its result once it has one.",
    .args = {{NAMED_JOB_ARGS}},
    .repeatable = true,
    .describe = describe_job,
};

const Op OP_JOB_WAIT = {
    .name = "job.wait",
    .summary = "Follow a job's progress to its end.",
    .args = {{NAMED_JOB_ARGS}},
    .repeatable = true,
    .describe = describe_job,
};

static const ArgSpec CANCEL_ARGS[] = {
    {"job", ARG_NAME, "the job's name; by default, all of this connection's attached jobs",
     .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

const Op OP_JOB_CANCEL = {
    .name = "job.cancel",
    .summary = "Stop a job.",
    .args = {{CANCEL_ARGS}},
    .mutates = true,
    .repeatable = true,
    .overtakes = true,
    .describe = describe_cancel,
};

const Op OP_JOB_LIST = {
    .name = "job.list",
    .summary = "List the jobs that this connection submitted or waited on.",
    .repeatable = true,
    .needs_connection = true,
    .describe = describe_job_list,
};
