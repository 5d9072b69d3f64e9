#include "server/web/http.h"

#include <string.h>
#include <strings.h>

#include "server/base/log.h"
#include "server/session/key.h"
#include "server/web/assets.h"
#include "server/web/metrics.h"

enum { HEADER_VALUE_BYTES = 2048, BODY_SECONDS = 15 };

#define PLAIN_TEXT "text/plain; charset=utf-8"

// Trusted Types turn any assignment of markup into an error, so names can only ever be text.
static const char GUARDS[] =
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self'; connect-src 'self'; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'; require-trusted-types-for 'script'\r\n"
    "Cross-Origin-Resource-Policy: same-origin\r\n"
    "X-Content-Type-Options: nosniff\r\n"
    "Referrer-Policy: no-referrer\r\n"
    "Cache-Control: no-cache\r\n";

typedef struct {
    const char *status;
    const char *type;
    Text body;
    const char *etag;    // or NULL
    const char *headers; // more whole lines, or NULL
} Response;

typedef struct {
    bool present;
    char text[HEADER_VALUE_BYTES]; // empty if it is too long
} Header;

static Header header_of(const Peer *peer, enum lws_token_indexes name)
{
    Header header = {.present = lws_hdr_total_length(peer->socket, name) > 0};
    if (lws_hdr_copy(peer->socket, header.text, sizeof header.text, name) <= 0)
        header.text[0] = '\0';
    return header;
}

static bool respond(Peer *peer, Response response)
{
    // For a request that announces a body and never sends it.
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_HTTP_CONTENT, BODY_SECONDS);
    list_append(&peer->site->visitors, &peer->in_visitors);

    bool unchanged =
        response.etag && strstr(header_of(peer, WSI_TOKEN_HTTP_IF_NONE_MATCH).text, response.etag);
    Buffer out = {0};
    buffer_printf(&out, "%*sHTTP/1.1 %s\r\nContent-Type: %s\r\nContent-Length: %zu\r\n%s%s",
                  (int)LWS_PRE, "", unchanged ? "304 Not Modified" : response.status, response.type,
                  response.body.length, GUARDS, response.headers ? response.headers : "");
    if (response.etag)
        buffer_printf(&out, "ETag: %s\r\n", response.etag);
    buffer_add_text(&out, "\r\n");
    if (!unchanged && !header_of(peer, WSI_TOKEN_HEAD_URI).present)
        buffer_add(&out, response.body.bytes, response.body.length);
    int written = lws_write(peer->socket, (unsigned char *)out.bytes + LWS_PRE,
                            out.length - LWS_PRE, LWS_WRITE_HTTP_HEADERS);
    buffer_free(&out);
    // Any one answer fits a socket's buffer, so only a client that asks on without reading fills
    // it. Waiting for such a client, the library would spin.
    return written >= 0 && !lws_send_pipe_choked(peer->socket);
}

static bool say(Peer *peer, const char *status, const char *headers, const char *text)
{
    return respond(peer, (Response){status, PLAIN_TEXT, text_of(text), .headers = headers});
}

// Says why not, to the client and in the log, if the request comes from another site's page.
// Programs other than browsers need send neither header.
static bool admit(Peer *peer)
{
    const Origins *origins = &peer->site->origins;
    Header host = header_of(peer, WSI_TOKEN_HOST);
    Header origin = header_of(peer, WSI_TOKEN_ORIGIN);
    bool known_host = !host.present || origins_allow_host(origins, host.text);
    if (known_host && (!origin.present || origins_allow_page(origins, origin.text, host.text)))
        return true;
    log_event(LOG_WARNING, "refused a web request with %s \"%.80s\"; --web-origin would allow it",
              known_host ? "Origin" : "Host", known_host ? origin.text : host.text);
    say(peer, "403 Forbidden", "Connection: close\r\n",
        known_host ? "Pages of that origin may not use this server. See --web-origin.\n"
                   : "This server does not go by that name. Use its address, or start it with "
                     "--web-origin and the page's URL.\n");
    return false;
}

static bool has_key(const Peer *peer)
{
    const Server *server = peer->site->server;
    return !server->options.key_file ||
           key_is_in_header(&server->key, header_of(peer, WSI_TOKEN_HTTP_AUTHORIZATION).text);
}

static bool serve_metrics(Peer *peer)
{
    if (!has_key(peer))
        return say(peer, "401 Unauthorized", "WWW-Authenticate: Bearer\r\n",
                   "Send the server's key as \"Authorization: Bearer KEY\".\n");
    json_t *stats = peer->site->status(peer->site->server);
    Buffer text = {0};
    metrics_write(&text, stats);
    json_decref(stats);
    bool sent = respond(peer, (Response){"200 OK", "text/plain; version=0.0.4; charset=utf-8",
                                         .body = {text.bytes, text.length}});
    buffer_free(&text);
    return sent;
}

static bool serve_asset(Peer *peer, const char *path)
{
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (strcmp(path, asset->path) == 0)
            return respond(peer, (Response){"200 OK", asset->type, .etag = asset->etag,
                                            .body = {(const char *)asset->bytes, asset->length}});
    return say(peer, "404 Not Found", NULL,
               "Not found. There are /, /ws, /healthz and /metrics.\n");
}

bool http_answer(Peer *peer)
{
    if (!admit(peer))
        return false;
    Header path = header_of(peer, WSI_TOKEN_GET_URI);
    if (!path.present)
        path = header_of(peer, WSI_TOKEN_HEAD_URI);
    if (!path.present) {
        say(peer, "405 Method Not Allowed", "Allow: GET, HEAD\r\nConnection: close\r\n",
            "Requests go over a WebSocket, at /ws.\n");
        return false;
    }
    if (strcmp(path.text, "/healthz") == 0)
        return say(peer, "200 OK", NULL, "ok\n");
    if (strcmp(path.text, "/metrics") == 0)
        return serve_metrics(peer);
    if (strcmp(path.text, "/ws") == 0)
        return say(peer, "426 Upgrade Required", "Upgrade: websocket\r\n",
                   "This is a WebSocket. A proxy must pass on Upgrade and Connection.\n");
    return serve_asset(peer, strcmp(path.text, "/") == 0 ? "/index.html" : path.text);
}

UpgradeVerdict http_judge_upgrade(Peer *peer)
{
    Header upgrade = header_of(peer, WSI_TOKEN_UPGRADE);
    // Some clients offer HTTP/2 with every request, and are content to be ignored.
    if (strcasecmp(upgrade.text, "h2c") == 0)
        return http_answer(peer) ? UPGRADE_ANSWERED : UPGRADE_HANG_UP;
    if (strcasecmp(upgrade.text, "websocket") != 0 || !admit(peer))
        return UPGRADE_HANG_UP;
    if (strcmp(header_of(peer, WSI_TOKEN_GET_URI).text, "/ws") == 0)
        return UPGRADE_GO_ON;
    say(peer, "404 Not Found", "Connection: close\r\n", "The WebSocket is at /ws.\n");
    return UPGRADE_HANG_UP;
}
