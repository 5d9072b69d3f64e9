#include "server/web/api.h"

#include <ctype.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/reply.h"
#include "protocol/schema/http.h"
#include "protocol/text/memory.h"
#include "server/web/call.h"
#include "server/web/response.h"

// For a page that --web-origin allows; a browser sends no other as far as this.
static void add_cors_headers(const Peer *peer, Buffer *headers)
{
    Header origin = header_of(peer, WSI_TOKEN_ORIGIN);
    if (origin.present && text_make_printable(origin.text))
        buffer_printf(headers, "Access-Control-Allow-Origin: %s\r\nVary: Origin\r\n", origin.text);
}

// The library goes on to read and drop any body, so that the client sees the answer.
HttpProgress api_refuse(Peer *peer, int status, const char *headers, const Error *error)
{
    Buffer body = {0};
    Buffer lines = {0};
    reply_write_error(&body, &(Command){0}, error);
    buffer_printf(&lines, "Connection: close\r\n%s", headers ? headers : "");
    if (status != HTTP_STATUS_FORBIDDEN)
        add_cors_headers(peer, &lines);
    bool sent = respond(
        peer,
        (Response){status, JSON_MEDIA_TYPE, {body.bytes, body.length}, .headers = lines.bytes});
    buffer_free(&body);
    buffer_free(&lines);
    return sent ? HTTP_ANSWERED : HTTP_HANG_UP;
}

static HttpProgress answer_preflight(Peer *peer)
{
    Buffer headers = {0};
    add_cors_headers(peer, &headers);
    buffer_add_text(&headers, "Allow: POST, OPTIONS\r\nAccess-Control-Max-Age: 600\r\n"
                              "Access-Control-Allow-Headers: Authorization, Content-Type");
    for (size_t i = 0; i < CREDENTIAL_COUNT; i++)
        buffer_printf(&headers, ", %s", CREDENTIALS[i].header);
    buffer_add_text(&headers, "\r\n");
    bool sent = respond(peer, (Response){HTTP_STATUS_OK, "text/plain", .headers = headers.bytes});
    buffer_free(&headers);
    return sent ? HTTP_ANSWERED : HTTP_HANG_UP;
}

// 0 if the body may be read, else the status to refuse it with.
static int judge_length(const Peer *peer, size_t *length, Error *error)
{
    Header given = header_of(peer, WSI_TOKEN_HTTP_CONTENT_LENGTH);
    int64_t limit = peer->site->server->options.limits.line_bytes;
    char *end;
    *length = strtoull(given.text, &end, 10);
    if (header_of(peer, WSI_TOKEN_HTTP_TRANSFER_ENCODING).present ||
        (given.present && (!isdigit((unsigned char)given.text[0]) || end[strspn(end, " \t")]))) {
        refuse(error, ERROR_BAD_ARGUMENT, NULL, "send the body whole, with its Content-Length");
        return HTTP_STATUS_LENGTH_REQUIRED;
    }
    if (*length <= (size_t)limit)
        return 0;
    refuse(error, ERROR_TOO_LARGE, NULL, "a request may have %" PRId64 " bytes at most", limit);
    return error_http_status(error->code);
}

// Likewise, for the request as a whole.
static int judge_request(const Peer *peer, const char *op_name, bool has_key, const Op **op,
                         Error *error)
{
    if (!has_key) {
        refuse(error, ERROR_NOT_ALLOWED, NULL,
               "this server needs its key: send \"Authorization: Bearer KEY\"");
        return HTTP_STATUS_UNAUTHORIZED;
    }
    if (!(*op = op_find(text_of(op_name), error)))
        return error_http_status(error->code);
    if ((*op)->needs_connection) {
        refuse(error, ERROR_NOT_ALLOWED, NULL,
               "%s needs a lasting connection: use the TCP port, or the WebSocket at /ws",
               (*op)->name);
        return HTTP_STATUS_BAD_REQUEST;
    }
    if (!header_of(peer, WSI_TOKEN_POST_URI).present) {
        refuse(error, ERROR_BAD_ARGUMENT, NULL, "use POST, with the fields of %s as a JSON object",
               (*op)->name);
        return HTTP_STATUS_METHOD_NOT_ALLOWED;
    }
    return 0;
}

static bool wants_lines(const Peer *peer)
{
    Header accept = header_of(peer, WSI_TOKEN_HTTP_ACCEPT);
    return strcasestr(accept.text, LINES_MEDIA_TYPE) || strcasestr(accept.text, "ndjson");
}

static Call *call_for(const Peer *peer, const Op *op)
{
    Call *call = call_new(peer->site, op);
    call->wants_lines = wants_lines(peer);
    add_cors_headers(peer, &call->headers);
    for (size_t i = 0; i < CREDENTIAL_COUNT; i++) {
        Header secret = header_named(peer, CREDENTIALS[i].header);
        if (secret.present) {
            text_make_printable(secret.text);
            call->logins[i] = json_pack("{s:s}", CREDENTIALS[i].field, secret.text);
        }
    }
    return call;
}

static void invite_body(const Peer *peer)
{
    static const char CONTINUE[] = "HTTP/1.1 100 Continue\r\n\r\n";
    unsigned char line[LWS_PRE + sizeof CONTINUE];
    memcpy(line + LWS_PRE, CONTINUE, sizeof CONTINUE);
    if (header_of(peer, WSI_TOKEN_HTTP_EXPECT).present)
        lws_write(peer->socket, line + LWS_PRE, strlen(CONTINUE), LWS_WRITE_HTTP_HEADERS);
}

HttpProgress api_begin(Peer *peer, const char *op_name, bool has_key)
{
    if (header_of(peer, WSI_TOKEN_OPTIONS_URI).present)
        return answer_preflight(peer);
    const Op *op = NULL;
    size_t length = 0;
    Error error;
    int status = judge_request(peer, op_name, has_key, &op, &error);
    if (status || (status = judge_length(peer, &length, &error)))
        return api_refuse(
            peer, status,
            status == HTTP_STATUS_METHOD_NOT_ALLOWED ? "Allow: POST, OPTIONS\r\n" : NULL, &error);

    peer->call = call_for(peer, op);
    if (length == 0)
        return api_finish(peer);
    list_append(&peer->site->visitors, &peer->in_visitors);
    invite_body(peer);
    return HTTP_UNDER_WAY;
}

// The longest unheard give up their bodies first, so those who stall cannot keep others out.
static void make_room(const Peer *newest)
{
    Site *site = newest->site;
    list_foreach (link, &site->visitors) {
        Peer *peer = OWNER_OF(link, Peer, in_visitors);
        if (budget_has_room(&site->bodies, 0) || peer == newest)
            return;
        if (peer->call && peer->call->body.length > 0)
            call_drop_body(peer->call);
    }
}

bool api_receive(Peer *peer, const char *bytes, size_t length)
{
    if (!peer->call)
        return length == 0; // or else it sends a body that it did not announce
    list_append(&peer->site->visitors, &peer->in_visitors);
    call_add_to_body(peer->call, bytes, length);
    make_room(peer);
    return true;
}

// While it waits for an answer, the library neither notices every hang-up nor stands more input. So
// a copy of the socket goes to the call, and the library is made to time out, which is the one way
// in which it closes a socket without shutting it down.
HttpProgress api_finish(Peer *peer)
{
    Call *call = peer->call;
    if (call) {
        int socket =
            call->body_dropped ? -1 : fcntl(lws_get_socket_fd(peer->socket), F_DUPFD_CLOEXEC, 0);
        peer->call = NULL;
        if (socket < 0) {
            Error error;
            refuse(&error, ERROR_BUSY, NULL,
                   "the server has no room for this request now: send it again later");
            call_free(call);
            api_refuse(peer, error_http_status(error.code), NULL, &error);
            return HTTP_HANG_UP;
        }
        peer->handed_over = true;
        list_remove(&peer->in_visitors);
        call_start(call, socket);
    }
    if (!peer->handed_over)
        return HTTP_HANG_UP;
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_ASYNC);
    return HTTP_UNDER_WAY;
}
