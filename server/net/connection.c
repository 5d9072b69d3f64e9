#include "server/net/connection.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/reply.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/net/connections.h"

enum {
    UNTIMED_STEPS = 3,
    TURN_MICROS = 200,           // then the other connections have theirs
    READ_AHEAD_BYTES = 32 << 10, // then reading waits until this is looked at
    CLOGGED_BYTES = 256 << 10,
    SMALL_BUFFER_BYTES = 4 << 10,
};

// clock_now as of this turn of the loop, which costs nothing to read.
static Micros loop_time(const Server *server)
{
    return (Micros)uv_now(server->loop) * MICROS_PER_MS;
}

static const ConnectionHooks *hooks_of(const Connection *connection)
{
    return connection->server->connections->hooks;
}

Connection *connection_open(Server *server, const Transport *transport, void *link, int socket)
{
    Connections *connections = server->connections;
    if (connections->all.count >= (size_t)server->options.limits.connections) {
        log_event(LOG_WARNING, "refused a connection: %zu are open", connections->all.count);
        return NULL;
    }
    Connection *connection = allocate(sizeof *connection);
    *connection = (Connection){
        .number = ++connections->opened,
        .server = server,
        .transport = transport,
        .link = link,
        .quiet_since = loop_time(server),
    };
    Address peer = {0};
    getpeername(socket, (struct sockaddr *)&peer, &(socklen_t){sizeof peer});
    connection->reader = connections->hooks->open(server, connection, &peer);
    list_append(&connections->all, &connection->in_all);
    connection_wake(connection);
    return connection;
}

void connection_refusal(const Server *server, Buffer *line)
{
    Error error;
    refuse(&error, ERROR_BUSY, NULL, "the server is at its limit of %" PRId64 " connections",
           server->options.limits.connections);
    reply_write_error(line, &(Command){0}, &error);
}

static void set_reading(Connection *connection, bool reading)
{
    if (connection->reading == reading)
        return;
    connection->reading = reading;
    connection->quiet_since = loop_time(connection->server);
    connection->transport->set_reading(connection->link, reading);
}

static size_t unwritten_bytes(const Connection *connection)
{
    return connection->output.length + connection->transport->backlog(connection->link);
}

// What every connection may hold, however tight the budget: all together, half of it at most.
static size_t small_buffer_bytes(const Server *server)
{
    size_t share = server->buffers.limit / 2 / (size_t)server->options.limits.connections;
    return share < SMALL_BUFFER_BYTES ? share : SMALL_BUFFER_BYTES;
}

// Brings the budget up to date, and the list of those who could give much of it back.
static void account(Connection *connection)
{
    size_t held = connection->input.bytes.capacity + unwritten_bytes(connection);
    budget_charge(&connection->server->buffers, &connection->charged, held);
    if (held <= small_buffer_bytes(connection->server) &&
        !hooks_of(connection)->holds_results(connection->reader)) {
        list_remove(&connection->in_holders);
    } else if (!connection->in_holders.list) {
        connection->holding_since = clock_now();
        list_append(&connection->server->connections->holders, &connection->in_holders);
    }
}

void connection_receive(Connection *connection, const char *bytes, size_t length)
{
    line_reader_add(&connection->input, bytes, length);
    connection->starved = false;
    account(connection);
    if (connection->input.bytes.length >= READ_AHEAD_BYTES)
        set_reading(connection, false);
    connection_wake(connection);
}

void connection_receive_end(Connection *connection)
{
    connection->input.ended = true;
    connection->starved = false;
    connection_wake(connection);
}

void connection_drained(Connection *connection)
{
    list_remove(&connection->in_holders);
    connection_wake(connection);
}

void connection_lose(Connection *connection)
{
    connection->lost = true;
    connection_wake(connection);
}

void connection_quit(Connection *connection)
{
    connection->quitting = true;
    connection_wake(connection);
}

LineStatus connection_take_line(Connection *connection, size_t limit, Text *line)
{
    if (connection->starved || connection->quitting)
        return LINE_NONE;
    connection->input.limit = limit;
    LineStatus status = line_reader_next(&connection->input, line);
    connection->starved = status == LINE_NONE;
    return status;
}

void connection_note_reply(Connection *connection, size_t bytes)
{
    connection->replied += bytes;
}

Buffer *connection_output(Connection *connection)
{
    connection_wake(connection);
    return &connection->output;
}

bool connection_is_clogged(const Connection *connection)
{
    return unwritten_bytes(connection) >= CLOGGED_BYTES;
}

static bool step(Connection *connection)
{
    return !connection->lost && !connection_is_clogged(connection) &&
           hooks_of(connection)->step(connection->reader);
}

// True if time ran out. Most turns are one request, and over before the clock need be read.
static bool take_turn(Connection *connection)
{
    for (int steps = 0; steps < UNTIMED_STEPS; steps++)
        if (!step(connection))
            return false;
    for (Micros end = clock_now() + TURN_MICROS; clock_now() < end;)
        if (!step(connection))
            return false;
    return true;
}

static bool is_finished(const Connection *connection)
{
    bool heard_all = connection->quitting || (connection->input.ended && connection->starved);
    return heard_all && !hooks_of(connection)->owes_replies(connection->reader) &&
           unwritten_bytes(connection) == 0;
}

static bool has_fallen_behind(const Connection *connection)
{
    if (connection->pushed <= (size_t)connection->server->options.limits.output_bytes)
        return false;
    log_event(LOG_WARNING, "closed connection %" PRIu64 ": it has not read %zu bytes",
              connection->number, unwritten_bytes(connection));
    return true;
}

static void flush(Connection *connection)
{
    if (connection->output.length > 0 && !connection->lost) {
        connection->pushed += connection->output.length - connection->replied;
        connection->replied = 0;
        connection->transport->send(connection->link, &connection->output);
        connection->quiet_since = loop_time(connection->server);
    }
    if (connection->pushed > unwritten_bytes(connection))
        connection->pushed = unwritten_bytes(connection);
}

void connection_serve(Connection *connection)
{
    bool has_more = take_turn(connection);
    bool was_clogged = connection_is_clogged(connection);
    list_remove(&connection->in_awake); // before the transport's turn, which may wake it again
    flush(connection);
    if (connection->lost || has_fallen_behind(connection) || is_finished(connection)) {
        connection_close(connection, !connection->lost && is_finished(connection));
        return;
    }

    account(connection);
    set_reading(connection,
                connection->starved && !connection->input.ended && !connection->quitting);
    if (has_more || (was_clogged && !connection_is_clogged(connection)))
        connection_wake(connection);
}

bool connection_holds_only_results(const Connection *connection)
{
    return hooks_of(connection)->holds_results(connection->reader) &&
           connection->charged <= MEBIBYTE;
}

void connection_shed(Connection *connection)
{
    if (line_reader_is_mid_line(&connection->input) &&
        !hooks_of(connection)->holds_results(connection->reader) &&
        unwritten_bytes(connection) <= SMALL_BUFFER_BYTES) {
        line_reader_drop_line(&connection->input);
        hooks_of(connection)->on_line_dropped(connection->reader);
        connection_wake(connection);
        account(connection);
        return;
    }
    log_event(LOG_WARNING, "closed connection %" PRIu64 " to free its buffers", connection->number);
    connection_close(connection, false);
}

void connection_close(Connection *connection, bool gracefully)
{
    connection->lost = true;
    hooks_of(connection)->close(connection->reader);

    connection->transport->close(connection->link, gracefully);
    budget_charge(&connection->server->buffers, &connection->charged, 0);
    list_remove(&connection->in_all);
    list_remove(&connection->in_awake);
    list_remove(&connection->in_holders);
    line_reader_free(&connection->input);
    buffer_free(&connection->output);
    free(connection);
}
