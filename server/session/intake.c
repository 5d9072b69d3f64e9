#include "server/session/intake.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/ops/server.h"
#include "protocol/text/memory.h"
#include "server/net/connections.h"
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
    Connection *connection; // NULL once it has closed
    Buffer line;
    Command command;
    size_t charged;
} LargeLine;

static void admit(Connection *connection, Command *command, size_t line_length)
{
    connection->style = command->style;
    if (command->op == &OP_QUIT)
        connection_quit(connection);
    request_admit(connection, command, line_length * PARSED_BYTES_PER_BYTE);
}

static void admit_refusal(Connection *connection, const Error *error)
{
    request_admit(connection, &(Command){.style = connection->style, .error = *error}, 0);
}

static void parse_large_line(Task *task, Searcher *searcher)
{
    (void)searcher;
    LargeLine *large = OWNER_OF(task, LargeLine, task);
    if (!task->stop)
        command_parse(&large->command, (Text){large->line.bytes, large->line.length});
}

static void on_large_line_parsed(Task *task)
{
    LargeLine *large = OWNER_OF(task, LargeLine, task);
    budget_charge(&large->server->buffers, &large->charged, 0);
    if (large->connection) {
        large->connection->large_line = NULL;
        admit(large->connection, &large->command, large->command.op ? large->line.length : 0);
        connection_wake(large->connection);
    } else {
        command_free(&large->command);
    }
    buffer_free(&large->line);
    free(large);
}

static void take_large_line(Connection *connection, Text line)
{
    Server *server = connection->server;
    LargeLine *large = allocate(sizeof *large);
    large->task.run = parse_large_line;
    large->task.done = on_large_line_parsed;
    large->server = server;
    large->connection = connection;
    buffer_add(&large->line, line.bytes, line.length);
    budget_charge(&server->buffers, &large->charged, line.length);
    connection->large_line = large;
    pool_submit(server->pool, &large->task, LANE_PARSE, &connection->share);
}

static void refuse_for_memory(Connection *connection)
{
    Error error;
    refuse(&error, ERROR_BUSY, NULL,
           "the server has no memory to spare for a line this long: send it again later");
    admit_refusal(connection, &error);
}

static void take_line(Connection *connection, Text line)
{
    if (looks_like_http(line)) {
        connection_lose(connection);
    } else if (line.length < LARGE_LINE_BYTES) {
        Command command;
        command_parse(&command, line);
        admit(connection, &command, line.length);
    } else if (budget_has_room(&connection->server->buffers, line.length)) {
        take_large_line(connection, line);
    } else {
        refuse_for_memory(connection);
    }
}

// A piped script is made to wait rather than refused: it has no way to retry.
static bool must_wait(const Connection *connection)
{
    const Server *server = connection->server;
    size_t waiting = connection->ordered.count;
    bool is_short = budget_is_tight(&server->buffers) ||
                    server->connections->request_bytes > server->buffers.limit / 4;
    return waiting >= (is_short ? LEAST_READ_AHEAD : ORDERED_READ_AHEAD) ||
           waiting >= (size_t)server->options.limits.pipelined ||
           (waiting > 0 && connection->request_bytes >= connection->input.limit);
}

static size_t line_limit(const Connection *connection)
{
    size_t limit = (size_t)connection->server->options.limits.line_bytes;
    return connection->trusted || limit < STRANGER_LINE_BYTES ? limit : STRANGER_LINE_BYTES;
}

bool intake_take_line(Connection *connection)
{
    if (connection->starved || connection->quitting || connection->large_line ||
        must_wait(connection))
        return false;
    connection->input.limit = line_limit(connection);
    Text line;
    LineStatus status = line_reader_next(&connection->input, &line);
    if (status == LINE_READY) {
        take_line(connection, line);
    } else if (status == LINE_TOO_LARGE) {
        Error error;
        refuse(&error, ERROR_TOO_LARGE, NULL, "a line may have %zu bytes at most%s",
               connection->input.limit,
               connection->trusted ? "" : " until hello has given this server's key");
        admit_refusal(connection, &error);
    }
    connection->starved = status == LINE_NONE;
    return !connection->starved;
}

void intake_refuse_half_line(Connection *connection)
{
    line_reader_drop_line(&connection->input);
    refuse_for_memory(connection);
    connection_wake(connection);
}

void intake_abandon(Connection *connection)
{
    if (!connection->large_line)
        return;
    connection->large_line->connection = NULL;
    pool_cancel(connection->server->pool, &connection->large_line->task);
}
