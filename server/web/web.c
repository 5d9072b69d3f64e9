#include "server/web/web.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/net/tcp.h"
#include "server/web/api.h"
#include "server/web/http.h"
#include "server/web/websocket.h"

enum {
    BACKLOG = 1024,
    HEADER_BYTES = 16 << 10, // cookies that other programs set on localhost come to us too
    REQUEST_SECONDS = 15,
    WRITE_BYTES = 64 << 10,
    BODIES_SHARE = 8, // of the buffers, so that callers who stall cannot starve the connections
};

// We listen and accept, and the library adopts each socket: so the address means what it does for
// TCP, and a failure has its cause.
struct Web {
    uv_tcp_t socket;
    Site site;
    struct lws_context *context;
    struct lws_vhost *vhost;
};

static int go_on(struct lws *socket, HttpProgress progress)
{
    if (progress == HTTP_ANSWERED)
        return lws_http_transaction_completed(socket);
    return progress == HTTP_UNDER_WAY ? 0 : -1;
}

static int on_event(struct lws *socket, enum lws_callback_reasons reason, void *session, void *in,
                    size_t length)
{
    (void)session;
    Peer *peer = socket ? lws_get_opaque_user_data(socket) : NULL;
    if (!peer)
        return 0;
    switch (reason) {
    case LWS_CALLBACK_HTTP:
        return go_on(socket, http_answer(peer, in));
    case LWS_CALLBACK_HTTP_BODY:
        return api_receive(peer, in, length) ? 0 : -1;
    case LWS_CALLBACK_HTTP_BODY_COMPLETION:
        return go_on(socket, api_finish(peer));
    case LWS_CALLBACK_HTTP_CONFIRM_UPGRADE:
        return http_allow_upgrade(peer, in) ? 0 : -1;
    case LWS_CALLBACK_ESTABLISHED:
        websocket_open(peer);
        return 0;
    case LWS_CALLBACK_RECEIVE:
        websocket_receive(peer, in, length);
        return 0;
    case LWS_CALLBACK_SERVER_WRITEABLE:
        return websocket_write(peer) ? 0 : -1;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        peer_lose_socket(peer);
        return 0;
    default:
        return 0;
    }
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

// A descriptor that libuv does not own, or -1.
static int accept_descriptor(uv_stream_t *listener)
{
    uv_tcp_t *accepted = allocate(sizeof *accepted);
    uv_tcp_init(listener->loop, accepted);
    uv_os_fd_t descriptor;
    int copy = -1;
    if (uv_accept(listener, (uv_stream_t *)accepted) == 0 &&
        uv_fileno((uv_handle_t *)accepted, &descriptor) == 0)
        copy = fcntl(descriptor, F_DUPFD_CLOEXEC, 0);
    uv_close((uv_handle_t *)accepted, free_handle);
    return copy;
}

static void on_connection(uv_stream_t *listener, int status)
{
    Web *web = OWNER_OF(listener, Web, socket);
    int descriptor = status == 0 ? accept_descriptor(listener) : -1;
    if (descriptor < 0) {
        log_event(LOG_WARNING, "cannot accept a connection on the web port");
        return;
    }
    tcp_tune_socket(descriptor, (int)web->site.server->options.dead_peer_seconds);
    peers_thin_out(&web->site, WEB_MAX_VISITORS - 1);
    struct lws *socket = lws_adopt_socket_vhost(web->vhost, descriptor);
    if (socket)
        peer_new(&web->site, socket);
}

static void log_library_error(int level, const char *line)
{
    (void)level;
    log_event(LOG_WARNING, "libwebsockets: %.*s", (int)strcspn(line, "\n"), line);
}

static bool start_library(Web *web, Error *error)
{
    static const struct lws_protocols PROTOCOLS[] = {
        {.name = WEBSOCKET_PROTOCOL, .callback = on_event, .tx_packet_size = WRITE_BYTES},
        {0},
    };
    // The library would hang up on a client that is too busy to answer its pings. TCP keep-alive
    // finds dead peers instead, as on the other port.
    static const lws_retry_bo_t NO_PINGS = {0};
    void *loops[] = {web->site.server->loop};
    const struct lws_context_creation_info info = {
        .options = LWS_SERVER_OPTION_LIBUV | LWS_SERVER_OPTION_EXPLICIT_VHOSTS |
                   LWS_SERVER_OPTION_VALIDATE_UTF8,
        .foreign_loops = loops,
        .port = CONTEXT_PORT_NO_LISTEN_SERVER,
        .protocols = PROTOCOLS,
        .retry_and_idle_policy = &NO_PINGS,
        .max_http_header_data = HEADER_BYTES,
        .timeout_secs = REQUEST_SECONDS,
        .timeout_secs_ah_idle = REQUEST_SECONDS,
        .uid = -1,
        .gid = -1,
    };
    lws_set_log_level(LLL_ERR, log_library_error);
    web->context = lws_create_context(&info);
    web->vhost = web->context ? lws_create_vhost(web->context, &info) : NULL;
    lws_set_log_level(0, NULL); // from here on it would quote what clients send
    return web->vhost || refuse(error, ERROR_INTERNAL, NULL,
                                "libwebsockets did not start; is libwebsockets-evlib-uv installed? "
                                "--no-http serves without it");
}

Web *web_new(Server *server, json_t *(*status)(Server *server))
{
    Web *web = allocate(sizeof *web);
    web->site.server = server;
    web->site.status = status;
    uv_tcp_init(server->loop, &web->socket);
    return web;
}

bool web_listen(Web *web, TcpListener *listener, Address *address, Error *error)
{
    web->site.listener = listener;
    web->site.bodies.limit = web->site.server->buffers.limit / BODIES_SHARE;
    if (!origins_read(&web->site.origins, &web->site.server->options, address, error))
        return false;
    int size = sizeof *address;
    int status = uv_tcp_bind(&web->socket, (struct sockaddr *)address, 0);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&web->socket, BACKLOG, on_connection);
    if (status == 0)
        status = uv_tcp_getsockname(&web->socket, (struct sockaddr *)address, &size);
    if (status == 0)
        return start_library(web, error);
    return refuse(error, status == UV_EADDRINUSE ? ERROR_BUSY : ERROR_NOT_ALLOWED, NULL,
                  "cannot serve the page on %s: %s; choose another port with --http-port",
                  address_to_text(address).text, uv_strerror(status));
}

void web_stop(Web *web)
{
    uv_close((uv_handle_t *)&web->socket, NULL);
    peers_thin_out(&web->site, 0);
    if (web->context)
        lws_context_destroy(web->context);
}

void web_free(Web *web)
{
    // On another's loop, the first call only closes the library's handles.
    if (web->context)
        lws_context_destroy(web->context);
    buffer_free(&web->site.schema);
    free(web);
}
