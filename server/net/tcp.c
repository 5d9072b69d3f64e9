#include "server/net/tcp.h"

#include <errno.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <unistd.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"

enum {
    BACKLOG = 4096,
    READ_BYTES = 32 << 10,
    UNSENT_BYTES = 128 << 10, // in the kernel, where the budget cannot see them
    KEEPALIVE_PROBES = 4,
    LINGER_MS = 2000,
    MAX_LINGERING = 64, // they hold descriptors beyond the limit on connections
};

struct TcpListener {
    uv_tcp_t socket;
    uv_timer_t linger_timer;
    Server *server;
    size_t max_lingering;
    List lingering;              // oldest first
    char read_space[READ_BYTES]; // shared, so that an idle connection holds no buffer
};

typedef struct {
    uv_tcp_t socket;
    TcpListener *listener;
    Connection *connection; // NULL once closed
    TcpAdapter *adapter;    // NULL on the TCP port, and once closed
    size_t ignored;         // bytes that came to an adapter
    size_t backlog;
    Link in_lingering;
    uint64_t linger_until;
} TcpLink;

typedef struct {
    uv_write_t request;
    Buffer bytes;
} Write;

static uv_stream_t *stream_of(TcpLink *link)
{
    return (uv_stream_t *)&link->socket;
}

static void free_link(uv_handle_t *socket)
{
    free(OWNER_OF(socket, TcpLink, socket));
}

static void close_now(TcpLink *link)
{
    list_remove(&link->in_lingering);
    uv_close((uv_handle_t *)&link->socket, free_link);
}

static void lend_read_space(uv_handle_t *socket, size_t wanted, uv_buf_t *space)
{
    (void)wanted;
    *space = uv_buf_init(OWNER_OF(socket, TcpLink, socket)->listener->read_space, READ_BYTES);
}

static void on_read(uv_stream_t *socket, ssize_t length, const uv_buf_t *space)
{
    TcpLink *link = OWNER_OF(socket, TcpLink, socket);
    if (!link->connection) {
        if (length < 0)
            close_now(link);
    } else if (link->adapter) {
        if (length < 0 || (link->ignored += (size_t)length) > READ_BYTES)
            connection_lose(link->connection);
    } else if (length > 0) {
        connection_receive(link->connection, space->base, (size_t)length);
    } else if (length == UV_EOF) {
        connection_receive_end(link->connection);
    } else if (length < 0) {
        connection_lose(link->connection);
    }
}

static void end_lingering(uv_timer_t *timer)
{
    TcpListener *listener = OWNER_OF(timer, TcpListener, linger_timer);
    TcpLink *link;
    while ((link = LIST_FIRST(&listener->lingering, TcpLink, in_lingering)) &&
           (link->linger_until <= uv_now(timer->loop) ||
            listener->lingering.count > listener->max_lingering))
        close_now(link);
    if (link)
        uv_timer_start(timer, end_lingering, link->linger_until - uv_now(timer->loop), 0);
}

// Closing with input unread resets the connection, which can cost the client our last lines.
// So say that we have finished, and read to the end of what it sends.
static void linger(TcpLink *link)
{
    uv_os_fd_t descriptor;
    uv_read_stop(stream_of(link));
    if (uv_fileno((uv_handle_t *)&link->socket, &descriptor) != 0 ||
        shutdown(descriptor, SHUT_WR) != 0 ||
        uv_read_start(stream_of(link), lend_read_space, on_read) != 0) {
        close_now(link);
        return;
    }
    link->linger_until = uv_now(link->socket.loop) + LINGER_MS;
    list_append(&link->listener->lingering, &link->in_lingering);
    end_lingering(&link->listener->linger_timer);
}

static void on_written(uv_write_t *request, int status)
{
    Write *write = OWNER_OF(request, Write, request);
    TcpLink *link = OWNER_OF(request->handle, TcpLink, socket);
    link->backlog -= sizeof *write + write->bytes.capacity;
    buffer_free(&write->bytes);
    free(write);
    if (link->connection && status < 0)
        connection_lose(link->connection);
    else if (link->connection)
        connection_drained(link->connection);
}

static int queue_write(TcpLink *link, Buffer *lines, size_t written)
{
    Write *write = allocate(sizeof *write);
    uv_buf_t rest = {.base = lines->bytes + written, .len = lines->length - written};
    int status = uv_write(&write->request, stream_of(link), &rest, 1, on_written);
    if (status < 0) {
        free(write);
        return status;
    }
    link->backlog += sizeof *write + lines->capacity;
    write->bytes = *lines;
    *lines = (Buffer){0};
    return 0;
}

// The bytes that the socket takes at once, or an error. uv_try_write would go through the kernel's
// file layer, which send skips.
static int send_at_once(TcpLink *link, const Buffer *lines)
{
    uv_os_fd_t descriptor;
    if (link->backlog > 0 || uv_fileno((uv_handle_t *)&link->socket, &descriptor) != 0)
        return 0;
    ssize_t sent = send(descriptor, lines->bytes, lines->length, MSG_NOSIGNAL);
    if (sent >= 0)
        return (int)sent;
    return errno == EAGAIN || errno == EINTR || errno == ENOBUFS ? 0
                                                                 : uv_translate_sys_error(errno);
}

static void send_lines(void *opaque, Buffer *lines)
{
    TcpLink *link = opaque;
    if (link->adapter)
        link->adapter->translate(link->adapter, lines);
    int status = lines->length ? send_at_once(link, lines) : 0;
    if (status >= 0 && (size_t)status < lines->length)
        status = queue_write(link, lines, (size_t)status);
    buffer_free(lines);
    if (status < 0 && link->connection)
        connection_lose(link->connection);
}

static size_t backlog_of(const void *link)
{
    return ((const TcpLink *)link)->backlog;
}

static void set_reading(void *opaque, bool reading)
{
    TcpLink *link = opaque;
    if (!reading)
        uv_read_stop(stream_of(link));
    else if (uv_read_start(stream_of(link), lend_read_space, on_read) != 0)
        connection_lose(link->connection);
}

static void close_link(void *opaque, bool gracefully)
{
    TcpLink *link = opaque;
    link->connection = NULL;
    if (link->adapter)
        link->adapter->on_close(link->adapter);
    link->adapter = NULL;
    if (gracefully)
        linger(link);
    else
        close_now(link);
}

static const Transport TCP = {send_lines, backlog_of, set_reading, close_link,
                              .needs_heartbeat = true};

static void keep_reading(void *link, bool reading)
{
    (void)link;
    (void)reading;
}

static const Transport ADAPTED = {send_lines, backlog_of, keep_reading, close_link,
                                  .needs_heartbeat = false};

static Connection *open_link(TcpLink *link, const Transport *transport, int socket)
{
    Server *server = link->listener->server;
    link->connection = connection_open(server, transport, link, socket);
    if (link->connection)
        return link->connection;
    Buffer refusal = {0};
    connection_refusal(server, &refusal);
    send_lines(link, &refusal);
    close_link(link, true);
    return NULL;
}

Connection *tcp_adopt(TcpListener *listener, int socket, TcpAdapter *adapter)
{
    TcpLink *link = allocate(sizeof *link);
    *link = (TcpLink){.listener = listener, .adapter = adapter};
    uv_tcp_init(listener->server->loop, &link->socket);
    if (uv_tcp_open(&link->socket, socket) != 0) {
        close(socket);
        close_link(link, false);
        return NULL;
    }
    Connection *connection = open_link(link, &ADAPTED, socket);
    if (connection)
        set_reading(link, true);
    return connection;
}

static void set_option(int socket, int level, int name, int value)
{
    setsockopt(socket, level, name, &value, sizeof value);
}

void tcp_tune_socket(int socket, int dead_peer_seconds)
{
    int half = dead_peer_seconds / 2;
    set_option(socket, IPPROTO_TCP, TCP_NODELAY, 1);
    set_option(socket, IPPROTO_TCP, TCP_NOTSENT_LOWAT, UNSENT_BYTES);
    set_option(socket, SOL_SOCKET, SO_KEEPALIVE, 1);
    set_option(socket, IPPROTO_TCP, TCP_KEEPIDLE, half);
    set_option(socket, IPPROTO_TCP, TCP_KEEPINTVL,
               (half + KEEPALIVE_PROBES - 1) / KEEPALIVE_PROBES);
    set_option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT, dead_peer_seconds * 1000);
}

static void on_connection(uv_stream_t *socket, int status)
{
    TcpListener *listener = OWNER_OF(socket, TcpListener, socket);
    if (status < 0) {
        log_event(LOG_WARNING, "cannot accept a connection: %s", uv_strerror(status));
        return;
    }
    TcpLink *link = allocate(sizeof *link);
    link->listener = listener;
    uv_tcp_init(socket->loop, &link->socket);
    uv_os_fd_t descriptor;
    if (uv_accept(socket, stream_of(link)) != 0 ||
        uv_fileno((uv_handle_t *)&link->socket, &descriptor) != 0) {
        close_now(link);
        return;
    }
    tcp_tune_socket(descriptor, (int)listener->server->options.dead_peer_seconds);
    open_link(link, &TCP, descriptor);
}

TcpListener *tcp_listen(Server *server, Address *address, Error *error)
{
    TcpListener *listener = allocate(sizeof *listener);
    listener->server = server;
    long eighth = sysconf(_SC_OPEN_MAX) / 8;
    listener->max_lingering = eighth < MAX_LINGERING ? (size_t)eighth : MAX_LINGERING;
    uv_tcp_init(server->loop, &listener->socket);
    uv_timer_init(server->loop, &listener->linger_timer);
    int size = sizeof *address;
    int status = uv_tcp_bind(&listener->socket, (struct sockaddr *)address, 0);
    if (status == 0)
        status = uv_listen((uv_stream_t *)&listener->socket, BACKLOG, on_connection);
    if (status == 0)
        status = uv_tcp_getsockname(&listener->socket, (struct sockaddr *)address, &size);
    if (status == 0)
        return listener;
    refuse(error, ERROR_BUSY, NULL, "cannot listen on %s: %s%s", address_to_text(address).text,
           uv_strerror(status), status == UV_EADDRINUSE ? "; choose another with --port" : "");
    tcp_close(listener);
    return NULL;
}

static void free_listener(uv_handle_t *timer)
{
    free(OWNER_OF(timer, TcpListener, linger_timer));
}

static void close_timer(uv_handle_t *socket)
{
    uv_close((uv_handle_t *)&OWNER_OF(socket, TcpListener, socket)->linger_timer, free_listener);
}

void tcp_close(TcpListener *listener)
{
    while (listener->lingering.first)
        close_now(LIST_FIRST(&listener->lingering, TcpLink, in_lingering));
    uv_close((uv_handle_t *)&listener->socket, close_timer);
}
