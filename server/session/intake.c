#include "server/session/intake.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/text/memory.h"
#include "server/session/request.h"

enum {
    LARGE_LINE_BYTES = 16 << 10,   // about 0.4 ms of parsing
    PARSED_BYTES_PER_BYTE = 24,    // what jansson makes of a line of small numbers
    ORDERED_READ_AHEAD = 256,      // requests without an id, searched for a job.cancel
    LEAST_READ_AHEAD = 2,          // the same, when memory is short
    STRANGER_LINE_BYTES = 8 << 10, // until it has given the key
};

typedef struct LargeLine {
    Task task;
    Server *server;
    Session *session; // NULL once it has closed
    const Op *op;     // if the line is the body of a request for it
    Buffer line;
    Command command;
    size_t charged;
} LargeLine;

static void admit(Session *session, Command *command, size_t line_length)
{
    session->style = command->style;
    if (command->op && command->op->ends_connection)
        connection_quit(session->connection);
    request_admit(session, command, line_length * PARSED_BYTES_PER_BYTE);
}

static void admit_refusal(Session *session, const Error *error)
{
    request_admit(session, &(Command){.style = session->style, .error = *error}, 0);
}

static void parse(Command *command, const Op *op, Text line)
{
    if (op)
        command_parse_body(command, op, line);
    else
        command_parse(command, line);
}

static void parse_large_line(Task *task)
{
    LargeLine *large = OWNER_OF(task, LargeLine, task);
    if (!task_is_cancelled(task))
        parse(&large->command, large->op, (Text){large->line.bytes, large->line.length});
}

static void on_large_line_parsed(Task *task)
{
    LargeLine *large = OWNER_OF(task, LargeLine, task);
    budget_charge(&large->server->buffers, &large->charged, 0);
    if (large->session) {
        large->session->large_line = NULL;
        admit(large->session, &large->command, large->command.op ? large->line.length : 0);
        connection_wake(large->session->connection);
    } else {
        command_free(&large->command);
    }
    buffer_free(&large->line);
    free(large);
}

static void take_large_line(Session *session, const Op *op, Text line)
{
    Server *server = session->server;
    LargeLine *large = allocate(sizeof *large);
    large->task = (Task){LANE_PARSE, parse_large_line, .done = on_large_line_parsed};
    large->server = server;
    large->session = session;
    large->op = op;
    buffer_add(&large->line, line.bytes, line.length);
    budget_charge(&server->buffers, &large->charged, line.length);
    session->large_line = large;
    executor_submit(server->executor, &large->task, session->party);
}

void intake_refuse_for_memory(Session *session)
{
    Error error;
    refuse(&error, ERROR_BUSY, NULL,
           "the server has no memory to spare for a line this long: send it again later");
    admit_refusal(session, &error);
}

void intake_take(Session *session, const Op *op, Text line)
{
    if (line.length < LARGE_LINE_BYTES) {
        Command command;
        parse(&command, op, line);
        admit(session, &command, line.length);
    } else if (budget_has_room(&session->server->buffers, line.length)) {
        take_large_line(session, op, line);
    } else {
        intake_refuse_for_memory(session);
    }
}

// A piped script is made to wait rather than refused: it has no way to retry.
static bool must_wait(const Session *session)
{
    const Server *server = session->server;
    size_t waiting = session->ordered.count;
    bool is_short = budget_is_tight(&server->buffers) ||
                    server->sessions->request_bytes > server->buffers.limit / 4;
    return waiting >= (is_short ? LEAST_READ_AHEAD : ORDERED_READ_AHEAD) ||
           waiting >= (size_t)server->options.limits.pipelined ||
           (waiting > 0 && session->request_bytes >= (size_t)server->options.limits.line_bytes);
}

static size_t line_limit(const Session *session)
{
    size_t limit = (size_t)session->server->options.limits.line_bytes;
    return session->trusted || limit < STRANGER_LINE_BYTES ? limit : STRANGER_LINE_BYTES;
}

bool intake_take_line(Session *session)
{
    if (session->large_line || must_wait(session))
        return false;
    Text line;
    LineStatus status = connection_take_line(session->connection, line_limit(session), &line);
    if (status == LINE_READY && looks_like_http(line)) {
        connection_lose(session->connection);
    } else if (status == LINE_READY) {
        intake_take(session, NULL, line);
    } else if (status == LINE_TOO_LARGE) {
        Error error;
        refuse(&error, ERROR_TOO_LARGE, NULL, "a line may have %zu bytes at most%s",
               line_limit(session),
               session->trusted ? "" : " until hello has given this server's key");
        admit_refusal(session, &error);
    }
    return status != LINE_NONE;
}

void intake_abandon(Session *session)
{
    if (!session->large_line)
        return;
    session->large_line->session = NULL;
    task_cancel(&session->large_line->task);
}
