#include "server/session/request.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/ops/server.h"
#include "protocol/reply.h"
#include "protocol/text/memory.h"
#include "server/handlers.h"
#include "server/net/connections.h"
#include "server/stats.h"

// A connection may have this much in requests however short memory is.
enum { SMALL_REQUESTS_BYTES = 8 << 10 };

HeldResult *held_result_new(Server *server, Result *result, const Name *job)
{
    HeldResult *held = allocate(sizeof *held);
    *held = (HeldResult){.result = *result, .job = *job, .holders = 1};
    *result = (Result){0};
    budget_charge(&server->buffers, &held->charged, result_bytes(&held->result));
    return held;
}

void held_result_release(Server *server, HeldResult *held)
{
    if (!held || --held->holders > 0)
        return;
    budget_charge(&server->buffers, &held->charged, 0);
    result_free(&held->result);
    free(held);
}

static void leave_connection(Request *request)
{
    if (request->connection) {
        request->connection->request_bytes -= request->bytes;
        request->server->connections->request_bytes -= request->bytes;
    }
    list_remove(&request->in_connection);
    request->connection = NULL;
}

static void request_free(Request *request)
{
    leave_connection(request);
    list_remove(&request->in_queue);
    budget_charge(&request->server->buffers, &request->bytes, 0);
    held_result_release(request->server, request->delivery);
    json_decref(request->fields);
    buffer_free(&request->early_reply);
    command_free(&request->command);
    free(request);
}

static bool is_ahead_of_its_turn(const Request *request)
{
    return !request->command.id && request->connection &&
           request->connection->ordered.first != &request->in_connection;
}

// NULL if nobody is there to read it.
static Buffer *place_for_reply(Request *request)
{
    if (!request->connection)
        return NULL;
    return is_ahead_of_its_turn(request) ? &request->early_reply
                                         : connection_output(request->connection);
}

// The request has its answer, which is written unless it is a delivery.
static void settle(Request *request, bool refused)
{
    void (*on_answered)(void *) = request->on_answered;
    void *context = request->answered_context;
    stats_count_request(request->server->stats, request->command.op, refused,
                        clock_now() - request->arrival);
    request->on_abandoned = NULL;
    list_remove(&request->in_queue);
    if (request->delivery)
        list_append(&request->connection->deliveries, &request->in_queue);
    else if (request->early_reply.length == 0)
        request_free(request);
    if (on_answered)
        on_answered(context);
}

void request_reply(Request *request, json_t *fields)
{
    Buffer *out = place_for_reply(request);
    if (out)
        reply_write(out, &request->command, fields, NULL);
    json_decref(fields);
    settle(request, false);
}

void request_refuse(Request *request, const Error *error)
{
    Buffer *out = place_for_reply(request);
    if (out)
        reply_write_error(out, &request->command, error);
    settle(request, true);
}

void request_deliver(Request *request, json_t *fields, HeldResult *held)
{
    request->fields = fields;
    if (request->connection) {
        request->delivery = held;
        held->holders++;
        connection_wake(request->connection);
    }
    settle(request, false);
}

bool requests_deliver_next(Connection *connection)
{
    Request *request = LIST_FIRST(&connection->deliveries, Request, in_queue);
    if (!request)
        return false;
    const HeldResult *held = request->delivery;
    Buffer *out = connection_output(connection);
    if (request->parts_sent < held->result.part_count) {
        event_write_part(out, &request->command, held->job.text, &held->result,
                         request->parts_sent++);
        list_append(&connection->deliveries, &request->in_queue); // the others take their turns
    } else {
        reply_write(out, &request->command, request->fields, &held->result);
        request_free(request);
    }
    return true;
}

static void begin(Request *request)
{
    request->begun = true;
    request->arrival = clock_now();
    if (request->command.error.code)
        request_refuse(request, &request->command.error);
    else
        dispatch(request);
}

bool requests_begin_next(Connection *connection)
{
    Request *request = LIST_FIRST(&connection->ordered, Request, in_connection);
    if (request && request->early_reply.length > 0) {
        buffer_add(connection_output(connection), request->early_reply.bytes,
                   request->early_reply.length);
        request_free(request);
        return true;
    }
    if (!request || request->begun)
        return false;
    begin(request);
    return true;
}

// Requests cannot be taken back, so they get half of the budget, and one connection half of that.
static bool has_memory_for(const Connection *connection, size_t bytes)
{
    const Server *server = connection->server;
    size_t limit = server->buffers.limit;
    return connection->request_bytes + bytes <= SMALL_REQUESTS_BYTES ||
           (connection->request_bytes <= limit / 4 && budget_has_room(&server->buffers, bytes) &&
            server->connections->request_bytes + bytes <= limit / 2);
}

static bool check_limits(const Connection *connection, const Command *command, size_t bytes,
                         Error *error)
{
    const Limits *limits = &connection->server->options.limits;
    if (command->id && connection->concurrent.count >= (size_t)limits->pipelined)
        return refuse(error, ERROR_BUSY, NULL,
                      "this connection is at its limit of %" PRId64 " unanswered requests",
                      limits->pipelined);
    if (bytes > connection->server->buffers.limit / 2)
        return refuse(error, ERROR_TOO_LARGE, NULL,
                      "this request is too long for a server with %" PRId64 " MB of buffers",
                      limits->buffer_mb);
    return has_memory_for(connection, bytes) ||
           refuse(error, ERROR_BUSY, NULL,
                  "the server has no memory to spare for this request: send it again later");
}

void request_admit(Connection *connection, Command *command, size_t parsed_bytes)
{
    // A cancel gets through whatever the load, since it can only lighten it.
    bool is_cancel = command->op == &OP_JOB_CANCEL;
    bool is_exempt = !command->op || (is_cancel && !args_has(&command->args, "job"));
    if (!is_exempt && !check_limits(connection, command, parsed_bytes, &command->error)) {
        json_object_clear(command->args.values);
        parsed_bytes = 0;
    }

    // Unlike calloc, this takes from the thread's cache of freed blocks.
    Request *request = reallocate(NULL, sizeof *request);
    *request =
        (Request){.command = *command, .server = connection->server, .connection = connection};
    budget_charge(&request->server->buffers, &request->bytes, sizeof *request + parsed_bytes);
    connection->request_bytes += request->bytes;
    connection->server->connections->request_bytes += request->bytes;
    list_append(command->id ? &connection->concurrent : &connection->ordered,
                &request->in_connection);
    if (command->id || is_cancel)
        begin(request);
}

static void abandon_all(List *requests)
{
    for (Link *link; (link = list_take_first(requests));) {
        Request *request = OWNER_OF(link, Request, in_connection);
        leave_connection(request);
        if (!request->begun || request->delivery || request->early_reply.length > 0)
            request_free(request);
        else if (request->on_abandoned)
            request->on_abandoned(request);
    }
}

void requests_abandon(Connection *connection)
{
    abandon_all(&connection->ordered);
    abandon_all(&connection->concurrent);
}

Request *requests_find_waiting(Connection *connection, bool (*matches)(const Request *))
{
    list_foreach (link, &connection->ordered) {
        Request *request = OWNER_OF(link, Request, in_connection);
        if (!request->begun && !request->command.error.code && matches(request))
            return request;
    }
    return NULL;
}
