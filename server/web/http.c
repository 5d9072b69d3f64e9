#include "server/web/http.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "protocol/schema/openapi.h"
#include "server/base/log.h"
#include "server/session/key.h"
#include "server/web/api.h"
#include "server/web/assets.h"
#include "server/web/metrics.h"
#include "server/web/response.h"

enum { UPGRADE_REQUIRED = 426 };

#define PLAIN_TEXT "text/plain; charset=utf-8"

static bool say(Peer *peer, int status, const char *headers, const char *text)
{
    return respond(peer, (Response){status, PLAIN_TEXT, text_of(text), .headers = headers});
}

// Says why not, in `error` and in the log, if the request comes from another site's page. Programs
// other than browsers need send neither header.
static bool is_admitted(const Peer *peer, Error *error)
{
    const Origins *origins = &peer->site->origins;
    Header host = header_of(peer, WSI_TOKEN_HOST);
    Header origin = header_of(peer, WSI_TOKEN_ORIGIN);
    bool known_host = !host.present || origins_allow_host(origins, host.text);
    if (known_host && (!origin.present || origins_allow_page(origins, origin.text, host.text)))
        return true;
    log_event(LOG_WARNING, "refused a web request with %s \"%.80s\"; --web-origin would allow it",
              known_host ? "Origin" : "Host", known_host ? origin.text : host.text);
    return refuse(error, ERROR_NOT_ALLOWED, NULL, "%s",
                  known_host
                      ? "Pages of that origin may not use this server. See --web-origin."
                      : "This server does not go by that name. Use its address, or start it with "
                        "--web-origin and the page's URL.");
}

static bool admit(Peer *peer)
{
    Error error;
    if (is_admitted(peer, &error))
        return true;
    Buffer text = {0};
    buffer_printf(&text, "%s\n", error.message);
    say(peer, HTTP_STATUS_FORBIDDEN, "Connection: close\r\n", text.bytes);
    buffer_free(&text);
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
        return say(peer, HTTP_STATUS_UNAUTHORIZED, NULL,
                   "Send the server's key as \"Authorization: Bearer KEY\".\n");
    json_t *stats = peer->site->status(peer->site->server);
    Buffer text = {0};
    metrics_write(&text, stats);
    json_decref(stats);
    bool sent = respond(peer, (Response){HTTP_STATUS_OK, "text/plain; version=0.0.4; charset=utf-8",
                                         .body = {text.bytes, text.length}});
    buffer_free(&text);
    return sent;
}

static bool serve_schema(Peer *peer)
{
    Buffer *schema = &peer->site->schema;
    if (schema->length == 0) {
        json_t *document = openapi_document();
        buffer_add_json(schema, document);
        json_decref(document);
    }
    return respond(peer, (Response){HTTP_STATUS_OK, "application/json",
                                    .body = {schema->bytes, schema->length},
                                    .headers = "Access-Control-Allow-Origin: *\r\n"});
}

static bool serve_asset(Peer *peer, const char *path)
{
    for (const Asset *asset = ASSETS; asset->path; asset++)
        if (strcmp(path, asset->path) == 0)
            return respond(peer, (Response){HTTP_STATUS_OK, asset->type, .etag = asset->etag,
                                            .body = {(const char *)asset->bytes, asset->length}});
    return say(peer, HTTP_STATUS_NOT_FOUND, NULL,
               "Not found. There are /, /ws, /api/OP, /openapi.json, /healthz and /metrics.\n");
}

static bool serve_page(Peer *peer)
{
    if (!admit(peer))
        return false;
    Header path = header_of(peer, WSI_TOKEN_GET_URI);
    if (!path.present)
        path = header_of(peer, WSI_TOKEN_HEAD_URI);
    if (!path.present) {
        say(peer, HTTP_STATUS_METHOD_NOT_ALLOWED, "Allow: GET, HEAD\r\nConnection: close\r\n",
            "Requests are posted to /api/OP, or go over a WebSocket at /ws.\n");
        return false;
    }
    if (strcmp(path.text, "/healthz") == 0)
        return say(peer, HTTP_STATUS_OK, NULL, "ok\n");
    if (strcmp(path.text, "/metrics") == 0)
        return serve_metrics(peer);
    if (strcmp(path.text, "/openapi.json") == 0)
        return serve_schema(peer);
    if (strcmp(path.text, "/ws") == 0)
        return say(peer, UPGRADE_REQUIRED, "Upgrade: websocket\r\n",
                   "This is a WebSocket. A proxy must pass on Upgrade and Connection.\n");
    return serve_asset(peer, strcmp(path.text, "/") == 0 ? "/index.html" : path.text);
}

HttpProgress http_answer(Peer *peer, const char *path)
{
    static const char API[] = "/api/";
    if (strncmp(path, API, strlen(API)) != 0)
        return serve_page(peer) ? HTTP_ANSWERED : HTTP_HANG_UP;
    Error error;
    if (!is_admitted(peer, &error))
        return api_refuse(peer, HTTP_STATUS_FORBIDDEN, NULL, &error);
    return api_begin(peer, path + strlen(API), has_key(peer));
}

// The library hangs up with no word unless it finds its protocol among those offered, in a short
// list of plain names.
static bool can_agree_on_protocol(const Peer *peer)
{
    enum { LONGEST_LIST = 120, LONGEST_NAME = 60 };
    static const char NAME_CHARACTERS[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._";
    Header offered = header_of(peer, WSI_TOKEN_PROTOCOL);
    if (!offered.present)
        return true;
    for (const char *name = offered.text; isalpha((unsigned char)*name);
         name += strspn(name, ", ")) {
        size_t length = strspn(name, NAME_CHARACTERS);
        if (length > LONGEST_NAME || strlen(offered.text) > LONGEST_LIST)
            return false;
        if (length == strlen(WEBSOCKET_PROTOCOL) && memcmp(name, WEBSOCKET_PROTOCOL, length) == 0)
            return true;
        name += length;
    }
    return false;
}

bool http_allow_upgrade(Peer *peer, char *upgrade)
{
    // Some clients offer HTTP/2 with every request, and are content to be ignored. The library
    // looks at the header again after this, and goes on with HTTP/1.1 if it names nothing.
    if (strcasecmp(upgrade, "h2c") == 0) {
        upgrade[0] = '\0';
        return true;
    }
    if (strcasecmp(upgrade, "websocket") != 0 || !admit(peer))
        return false;
    if (strcmp(header_of(peer, WSI_TOKEN_GET_URI).text, "/ws") != 0)
        say(peer, HTTP_STATUS_NOT_FOUND, "Connection: close\r\n", "The WebSocket is at /ws.\n");
    else if (!can_agree_on_protocol(peer))
        say(peer, HTTP_STATUS_BAD_REQUEST, "Connection: close\r\n",
            "Offer no subprotocol, or \"" WEBSOCKET_PROTOCOL "\".\n");
    else
        return true;
    return false;
}
