#include "server/web/call.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "server/session/intake.h"
#include "server/web/response.h"

static void charge(Call *call)
{
    budget_charge(&call->site->bodies, &call->charged_to_site, call->body.capacity);
    budget_charge(&call->site->server->buffers, &call->charged_to_server, call->body.capacity);
}

void call_add_to_body(Call *call, const char *bytes, size_t length)
{
    if (!call->body_dropped)
        buffer_add(&call->body, bytes, length);
    charge(call);
}

void call_drop_body(Call *call)
{
    call->body_dropped = true;
    buffer_free(&call->body);
    charge(call);
}

void call_free(Call *call)
{
    if (!call)
        return;
    call_drop_body(call);
    buffer_free(&call->headers);
    for (size_t i = 0; i < CREDENTIAL_COUNT; i++)
        json_decref(call->logins[i]);
    free(call);
}

// The op waits for each login's reply, so that it never runs for the wrong caller.
static void submit_next(Call *call)
{
    Session *session = call->connection->reader;
    for (size_t i = 0; i < CREDENTIAL_COUNT; i++) {
        if (!call->logins[i])
            continue;
        Buffer login = {0};
        buffer_add_json(&login, call->logins[i]);
        json_decref(call->logins[i]);
        call->logins[i] = NULL;
        call->signing_in = true;
        intake_take(session, op_named(CREDENTIALS[i].op), (Text){login.bytes, login.length});
        buffer_free(&login);
        connection_wake(call->connection);
        return;
    }
    call->signing_in = false;
    intake_take(session, call->op, (Text){buffer_text(&call->body), call->body.length});
    call_drop_body(call);
    connection_quit(call->connection);
}

// A request with no id has lines that begin in one of a few ways: see protocol/reply.c.
static bool begins(Text line, const char *start)
{
    return line.length >= strlen(start) && memcmp(line.bytes, start, strlen(start)) == 0;
}

static int status_of_refusal(const Call *call, Text line)
{
    json_t *reply = json_loadb(line.bytes, line.length, 0, NULL);
    Error error;
    error_from_json(json_object_get(reply, "error"), &error);
    json_decref(reply);
    bool is_wrong_secret = error.code == ERROR_NOT_ALLOWED || error.code == ERROR_BAD_ARGUMENT;
    return call->signing_in && is_wrong_secret ? HTTP_STATUS_UNAUTHORIZED
                                               : error_http_status(error.code);
}

// A response of unknown length, which is 0 here, ends with the connection.
static void begin_response(Call *call, int status, size_t length, Buffer *out)
{
    if (call->responding)
        return;
    call->responding = true;
    bool is_lines = call->wants_lines && status == HTTP_STATUS_OK;
    response_begin(out, status, is_lines ? LINES_MEDIA_TYPE : JSON_MEDIA_TYPE);
    if (length)
        buffer_printf(out, "Content-Length: %zu\r\n", length);
    else
        buffer_add_text(out, "X-Accel-Buffering: no\r\n"); // or nginx would hold progress back
    buffer_printf(out, "Connection: close\r\n%s\r\n", buffer_text(&call->headers));
}

// For a caller that wants one object, the parts of a long solution are joined as they pass.
static void join_part(Call *call, Text line, Buffer *out)
{
    const char *first = (const char *)memchr(line.bytes, '[', line.length) + 1;
    const char *end = memrchr(line.bytes, ']', line.length);
    const char *opening = call->responding ? "," : "{\"solution\":[";
    begin_response(call, HTTP_STATUS_OK, 0, out);
    buffer_add_text(out, opening);
    buffer_add(out, first, (size_t)(end - first));
}

static void pass_event(Call *call, Text line, Buffer *out)
{
    bool is_part = begins(line, "{\"event\":\"part\"");
    if (call->wants_lines && (is_part || begins(line, "{\"event\":\"progress\""))) {
        begin_response(call, HTTP_STATUS_OK, 0, out);
        buffer_add(out, line.bytes, line.length);
    } else if (is_part) {
        join_part(call, line, out);
    }
}

static void pass_reply(Call *call, Text line, Buffer *out)
{
    bool ok = begins(line, "{\"ok\":true");
    if (ok && call->signing_in) {
        submit_next(call);
        return;
    }
    if (call->responding && !call->wants_lines) {
        buffer_add_text(out, "],");
        line = (Text){line.bytes + 1, line.length - 1};
    }
    begin_response(call, ok ? HTTP_STATUS_OK : status_of_refusal(call, line), line.length, out);
    buffer_add(out, line.bytes, line.length);
    call->answered = true;
    if (call->connection)
        connection_quit(call->connection);
}

static void translate(TcpAdapter *adapter, Buffer *lines)
{
    Call *call = OWNER_OF(adapter, Call, adapter);
    Buffer out = {0};
    const char *end = lines->bytes + lines->length;
    for (const char *at = lines->bytes; at < end && !call->answered;) {
        Text line = {at, (size_t)((const char *)memchr(at, '\n', (size_t)(end - at)) + 1 - at)};
        if (begins(line, "{\"event\":"))
            pass_event(call, line, &out);
        else
            pass_reply(call, line, &out);
        at += line.length;
    }
    buffer_free(lines);
    *lines = out;
}

static void on_close(TcpAdapter *adapter)
{
    call_free(OWNER_OF(adapter, Call, adapter));
}

Call *call_new(Site *site, const Op *op)
{
    Call *call = allocate(sizeof *call);
    *call = (Call){.adapter = {translate, on_close}, .site = site, .op = op};
    return call;
}

void call_start(Call *call, int socket)
{
    Connection *connection = tcp_adopt(call->site->listener, socket, &call->adapter);
    if (!connection)
        return;
    call->connection = connection;
    session_trust(connection->reader); // its key was checked with its headers
    submit_next(call);
}
