#include "server/session/request.h"

#include <inttypes.h>
#include <stdlib.h>

#include "protocol/reply.h"
#include "protocol/text/memory.h"
#include "server/session/stats.h"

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

void result_write(Result *result, const Command *command, json_t *fields)
{
    if (command->style == STYLE_WORDS || args_boolean(&command->args, "detach"))
        command->op->describe(fields, &result->text);
    if (command->op->is_job)
        json_object_del(fields, "ms"); // the job has its own
    buffer_add_members(&result->members, fields);
    json_decref(fields);
}

static void leave_session(Request *request)
{
    if (request->session) {
        request->session->request_bytes -= request->bytes;
        request->server->sessions->request_bytes -= request->bytes;
    }
    list_remove(&request->in_session);
    request->session = NULL;
}

static void request_free(Request *request)
{
    leave_session(request);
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
    return !request->command.id && request->session->ordered.first != &request->in_session;
}

static void write_reply(Request *request, Buffer *out, const json_t *fields, const Result *result)
{
    size_t start = out->length;
    reply_write(out, &request->command, fields, result);
    if (request->command.style == STYLE_WORDS)
        topics_explain_new_terms(out, start, &request->session->explained);
}

// Writes a reply, or with `error` a refusal, if anyone is there to read it.
static void write_answer(Request *request, const json_t *fields, const Error *error)
{
    if (!request->session)
        return;
    bool is_early = is_ahead_of_its_turn(request);
    Buffer *out = is_early ? &request->early_reply : session_output(request->session);
    size_t start = out->length;
    if (error)
        reply_write_error(out, &request->command, error);
    else
        write_reply(request, out, fields, NULL);
    if (!is_early)
        connection_note_reply(request->session->connection, out->length - start);
}

// The request has its answer, which is written unless it is a delivery.
static void settle(Request *request, bool refused)
{
    void (*on_answered)(void *) = request->on_answered;
    void *context = request->answered_context;
    stats_count_request(request->server->sessions->stats, request->command.op, refused,
                        clock_now() - request->arrival);
    request->on_abandoned = NULL;
    list_remove(&request->in_queue);
    if (request->delivery)
        list_append(&request->session->deliveries, &request->in_queue);
    else if (request->early_reply.length == 0)
        request_free(request);
    if (on_answered)
        on_answered(context);
}

void request_reply(Request *request, json_t *fields)
{
    write_answer(request, fields, NULL);
    json_decref(fields);
    settle(request, false);
}

void request_refuse(Request *request, const Error *error)
{
    write_answer(request, NULL, error);
    settle(request, true);
}

void request_deliver(Request *request, json_t *fields, HeldResult *held)
{
    request->fields = fields;
    if (request->session) {
        request->delivery = held;
        held->holders++;
        connection_wake(request->session->connection);
    }
    settle(request, false);
}

void request_deliver_result(Request *request, Result *result)
{
    Server *server = request->server;
    HeldResult *held = held_result_new(server, result, &(Name){{0}});
    request_deliver(request, NULL, held);
    held_result_release(server, held);
}

bool requests_deliver_next(Session *session)
{
    Request *request = LIST_FIRST(&session->deliveries, Request, in_queue);
    if (!request)
        return false;
    const HeldResult *held = request->delivery;
    Buffer *out = session_output(session);
    size_t start = out->length;
    if (request->parts_sent < held->result.part_count) {
        event_write_part(out, &request->command, held->job.text, &held->result,
                         request->parts_sent++);
        list_append(&session->deliveries, &request->in_queue); // the others take their turns
    } else {
        write_reply(request, out, request->fields, &held->result);
        request_free(request);
    }
    connection_note_reply(session->connection, out->length - start);
    return true;
}

static void begin(Request *request)
{
    request->begun = true;
    request->arrival = clock_now();
    if (request->command.error.code)
        request_refuse(request, &request->command.error);
    else
        request->server->sessions->hooks->dispatch(request);
}

bool requests_begin_next(Session *session)
{
    Request *request = LIST_FIRST(&session->ordered, Request, in_session);
    if (request && request->early_reply.length > 0) {
        buffer_add(session_output(session), request->early_reply.bytes,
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
static bool has_memory_for(const Session *session, size_t bytes)
{
    const Server *server = session->server;
    size_t limit = server->buffers.limit;
    return session->request_bytes + bytes <= SMALL_REQUESTS_BYTES ||
           (session->request_bytes <= limit / 4 && budget_has_room(&server->buffers, bytes) &&
            server->sessions->request_bytes + bytes <= limit / 2);
}

static bool check_limits(const Session *session, const Command *command, size_t bytes, Error *error)
{
    const Limits *limits = &session->server->options.limits;
    if (command->id && session->concurrent.count >= (size_t)limits->pipelined)
        return refuse(error, ERROR_BUSY, NULL,
                      "this connection is at its limit of %" PRId64 " unanswered requests",
                      limits->pipelined);
    if (bytes > session->server->buffers.limit / 2)
        return refuse(error, ERROR_TOO_LARGE, NULL,
                      "this request is too long for a server with %" PRId64 " MB of buffers",
                      limits->buffer_mb);
    return has_memory_for(session, bytes) ||
           refuse(error, ERROR_BUSY, NULL,
                  "the server has no memory to spare for this request: send it again later");
}

void request_admit(Session *session, Command *command, size_t parsed_bytes)
{
    // A cancel gets through whatever the load, since it can only lighten it.
    bool overtakes = command->op && command->op->overtakes;
    bool is_exempt = !command->op || (overtakes && json_object_size(command->args.values) == 0);
    if (!is_exempt && !check_limits(session, command, parsed_bytes, &command->error)) {
        json_object_clear(command->args.values);
        parsed_bytes = 0;
    }

    // Unlike calloc, this takes from the thread's cache of freed blocks.
    Request *request = reallocate(NULL, sizeof *request);
    *request = (Request){.command = *command, .server = session->server, .session = session};
    budget_charge(&request->server->buffers, &request->bytes, sizeof *request + parsed_bytes);
    session->request_bytes += request->bytes;
    session->server->sessions->request_bytes += request->bytes;
    list_append(command->id ? &session->concurrent : &session->ordered, &request->in_session);
    if (command->id || overtakes)
        begin(request);
}

static void abandon_all(List *requests)
{
    for (Link *link; (link = list_take_first(requests));) {
        Request *request = OWNER_OF(link, Request, in_session);
        leave_session(request);
        if (!request->begun || request->delivery || request->early_reply.length > 0)
            request_free(request);
        else if (request->on_abandoned)
            request->on_abandoned(request);
    }
}

void requests_abandon(Session *session)
{
    abandon_all(&session->ordered);
    abandon_all(&session->concurrent);
}

Request *requests_find_waiting(Session *session, bool (*matches)(const Request *))
{
    list_foreach (link, &session->ordered) {
        Request *request = OWNER_OF(link, Request, in_session);
        if (!request->begun && !request->command.error.code && matches(request))
            return request;
    }
    return NULL;
}
