#include "server/web/websocket.h"

#include <string.h>

enum {
    FRAME_BYTES = 16 << 10, // the library keeps what the socket refuses of one, outside our budget
    FRAMES_PER_TURN = 64,
};

static void send_lines(void *link, Buffer *lines)
{
    Peer *peer = link;
    if (peer->lines.length == 0) {
        buffer_free(&peer->lines);
        peer->lines = *lines;
        *lines = (Buffer){0};
    } else {
        buffer_add(&peer->lines, lines->bytes, lines->length);
        buffer_free(lines);
    }
    if (peer->socket)
        lws_callback_on_writable(peer->socket);
}

static size_t backlog_of(const void *link)
{
    return ((const Peer *)link)->lines.capacity;
}

static void set_reading(void *link, bool reading)
{
    Peer *peer = link;
    if (peer->socket)
        lws_rx_flow_control(peer->socket, reading);
}

static void close_link(void *link, bool gracefully)
{
    set_reading(link, true); // for the client's answer to our close
    peer_lose_connection(link, gracefully);
}

static const Transport WEBSOCKET = {send_lines, backlog_of, set_reading, close_link,
                                    .needs_heartbeat = true};

void websocket_open(Peer *peer)
{
    Server *server = peer->site->server;
    peer->connection = connection_open(server, &WEBSOCKET, peer, lws_get_socket_fd(peer->socket));
    if (peer->connection) {
        list_remove(&peer->in_visitors);
        set_reading(peer, false); // as a new connection takes it to be
        return;
    }
    Buffer refusal = {0};
    connection_refusal(server, &refusal);
    send_lines(peer, &refusal);
    peer->closing = true;
}

void websocket_receive(Peer *peer, const char *bytes, size_t length)
{
    if (!peer->connection)
        return;
    if (length > 0)
        connection_receive(peer->connection, bytes, length);
    if (lws_is_final_fragment(peer->socket))
        connection_receive(peer->connection, "\n", 1);
}

// Writes the next line, or as much of it as a frame holds.
static bool write_frame(Peer *peer)
{
    unsigned char frame[LWS_PRE + FRAME_BYTES];
    const char *rest = peer->lines.bytes + peer->written;
    size_t left = peer->lines.length - peer->written;
    size_t length = left < FRAME_BYTES ? left : FRAME_BYTES;
    const char *newline = memchr(rest, '\n', length);

    // Only the heartbeat has no line end, and a ping does its job unseen.
    if (!newline && length == left) {
        peer->written += left;
        return lws_write(peer->socket, frame + LWS_PRE, 0, LWS_WRITE_PING) >= 0;
    }
    if (newline)
        length = (size_t)(newline - rest);
    memcpy(frame + LWS_PRE, rest, length);
    int kind = lws_write_ws_flags(LWS_WRITE_TEXT, !peer->mid_message, newline != NULL);
    peer->written += length + (newline != NULL);
    peer->mid_message = !newline;
    return lws_write(peer->socket, frame + LWS_PRE, length, (enum lws_write_protocol)kind) >= 0;
}

// Dropping moves the rest, so it waits until half can go.
static void drop_written(Peer *peer)
{
    if (peer->written < peer->lines.length / 2)
        return;
    if (peer->written == peer->lines.length)
        buffer_free(&peer->lines);
    else
        buffer_drop(&peer->lines, peer->written);
    peer->written = 0;
}

// The usual way, a failed callback, loses the close frame in Debian's build of the library.
static void say_farewell(Peer *peer)
{
    lws_close_reason(peer->socket, LWS_CLOSE_STATUS_NORMAL, NULL, 0);
    peer->closing = false;
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

bool websocket_write(Peer *peer)
{
    if (peer->lines.length == 0) {
        if (peer->closing)
            say_farewell(peer);
        return true;
    }
    int frames = 0;
    do {
        if (!write_frame(peer))
            return false;
    } while (peer->written < peer->lines.length && ++frames < FRAMES_PER_TURN &&
             !lws_partial_buffered(peer->socket));
    drop_written(peer);
    if (peer->lines.length > 0 || peer->closing)
        lws_callback_on_writable(peer->socket);
    if (peer->connection)
        connection_drained(peer->connection);
    return true;
}
