#include "server/web/response.h"

#include <ctype.h>
#include <string.h>

#include "protocol/text/memory.h"

enum { BODY_SECONDS = 15 };

// Trusted Types turn any assignment of markup into an error, so names can only ever be text.
static const char GUARDS[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "Cache-Control: no-cache\r\n";

Header header_of(const Peer *peer, enum lws_token_indexes name)
{
    Header header = {.present = lws_hdr_total_length(peer->socket, name) > 0};
    if (lws_hdr_copy(peer->socket, header.text, sizeof header.text, name) <= 0)
        header.text[0] = '\0';
    return header;
}

Header header_named(const Peer *peer, const char *name)
{
    Buffer key = {0};
    for (; *name; name++)
        buffer_add_char(&key, (char)tolower((unsigned char)*name));
    buffer_add_char(&key, ':');
    int length = (int)key.length;
    Header header = {.present = lws_hdr_custom_length(peer->socket, key.bytes, length) >= 0};
    if (lws_hdr_custom_copy(peer->socket, header.text, sizeof header.text, key.bytes, length) <= 0)
        header.text[0] = '\0';
    buffer_free(&key);
    return header;
}

static const char *reason_for(int status)
{
    static const struct {
        int status;
        const char *reason;
    } REASONS[] = {
        {200, "OK"},
        {304, "Not Modified"},
        {400, "Bad Request"},
        {401, "Unauthorized"},
        {403, "Forbidden"},
        {404, "Not Found"},
        {405, "Method Not Allowed"},
        {409, "Conflict"},
        {411, "Length Required"},
        {413, "Content Too Large"},
        {426, "Upgrade Required"},
        {500, "Internal Server Error"},
        {503, "Service Unavailable"},
    };
    for (size_t i = 0; i < COUNT_OF(REASONS); i++)
        if (REASONS[i].status == status)
            return REASONS[i].reason;
    return "";
}

void response_begin(Buffer *out, int status, const char *type)
{
    buffer_printf(out, "HTTP/1.1 %d %s\r\nContent-Type: %s\r\n%s", status, reason_for(status), type,
                  GUARDS);
    if (status == HTTP_STATUS_UNAUTHORIZED)
        buffer_add_text(out, "WWW-Authenticate: Bearer\r\n");
    if (status == HTTP_STATUS_SERVICE_UNAVAILABLE)
        buffer_add_text(out, "Retry-After: 1\r\n");
}

bool respond(Peer *peer, Response response)
{
    // For a request that announces a body and never sends it.
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_HTTP_CONTENT, BODY_SECONDS);
    list_append(&peer->site->visitors, &peer->in_visitors);

    bool unchanged =
        response.etag && strstr(header_of(peer, WSI_TOKEN_HTTP_IF_NONE_MATCH).text, response.etag);
    Buffer out = {0};
    buffer_printf(&out, "%*s", (int)LWS_PRE, "");
    response_begin(&out, unchanged ? HTTP_STATUS_NOT_MODIFIED : response.status, response.type);
    buffer_printf(&out, "Content-Length: %zu\r\n%s", response.body.length,
                  response.headers ? response.headers : "");
    if (response.etag)
        buffer_printf(&out, "ETag: %s\r\n", response.etag);
    buffer_add_text(&out, "\r\n");
    if (!unchanged && !header_of(peer, WSI_TOKEN_HEAD_URI).present)
        buffer_add(&out, response.body.bytes, response.body.length);
    int written = lws_write(peer->socket, (unsigned char *)out.bytes + LWS_PRE,
                            out.length - LWS_PRE, LWS_WRITE_HTTP_HEADERS);
    buffer_free(&out);
    // Waiting for a client that asks on without reading, the library would spin. It sends what it
    // holds before it closes.
    return written >= 0 && !lws_send_pipe_choked(peer->socket);
}
