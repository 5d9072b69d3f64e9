// Lines in and lines out, over whatever transport. What they mean is for the connection's reader,
// which it knows only by the hooks in connections.h.
// Loop thread only. Nothing here acts at once: a change wakes the connection, which is served after
// the loop's poll. So no callback frees a connection, and a batch of replies is one write.
#pragma once

#include "engine/common/control.h"
#include "protocol/wire/framing.h"
#include "server/base/list.h"
#include "server/base/server.h"
#include "server/net/address.h"

// How bytes leave. `link` is the transport's own state for one connection.
typedef struct {
    void (*send)(void *link, Buffer *lines); // takes the buffer, and leaves it empty
    size_t (*backlog)(const void *link);     // memory held by bytes not yet written
    void (*set_reading)(void *link, bool reading);

    // The last call on `link`, which must not call the connection afterwards. A graceful close
    // comes only with no backlog.
    void (*close)(void *link, bool gracefully);

    // Whether a client that has left can only be told from a waiting one by writing to it.
    bool needs_heartbeat;
} Transport;

typedef struct Connection {
    uint64_t number; // for the log
    Micros close_at; // its reader may set this; 0 for never
    bool lost;
    void *reader; // what the hook `open` made

    // The rest is for net/ alone.
    Server *server;
    const Transport *transport;
    void *link;
    LineReader input;
    Buffer output;
    size_t replied; // how much of `output` is replies
    size_t pushed;  // how much of all that is unwritten may be events
    bool reading;
    bool starved;         // has taken every whole line
    bool quitting;        // takes no more lines
    Micros quiet_since;   // when it last wrote, or stopped reading
    Micros holding_since; // since when it has held large buffers with no progress
    size_t charged;
    Link in_all;
    Link in_awake;
    Link in_holders;
} Connection;

// For transports. NULL when the server has no room: send what connection_refusal writes, and close.
Connection *connection_open(Server *server, const Transport *transport, void *link, int socket);
void connection_refusal(const Server *server, Buffer *line);
void connection_receive(Connection *connection, const char *bytes, size_t length);
void connection_receive_end(Connection *connection);
void connection_drained(Connection *connection); // some of the backlog has been written
void connection_lose(Connection *connection);

// For readers. `line`, of at most `limit` bytes, lasts until the next call.
LineStatus connection_take_line(Connection *connection, size_t limit, Text *line);

// Where to write whole lines for the client.
Buffer *connection_output(Connection *connection);

// Says that so many of the bytes just written were asked for. A client is closed for leaving too
// many events unread, but never for the size of its replies.
void connection_note_reply(Connection *connection, size_t bytes);

// The client is behind with its reading: hold back what can wait, and skip what will be outdated.
bool connection_is_clogged(const Connection *connection);

// Reads no more, and closes once everything is answered.
void connection_quit(Connection *connection);

void connection_wake(Connection *connection);
