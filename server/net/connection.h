// A client as the server sees it: lines in and lines out, over whatever transport.
// Loop thread only. Nothing here acts at once: a change wakes the connection, which is served after
// the loop's poll. So no callback frees a connection, and a batch of replies is one write.
#pragma once

#include "protocol/command.h"
#include "protocol/wire/framing.h"
#include "server/server.h"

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
    Server *server;
    Share share;      // `share.owner` is the connection's number
    Style style;      // of its last line, which events follow
    bool trusted;     // has given the key, or needs none
    Name latest_game; // empty until it has one
    List memberships; // its seats and watched games
    Buffer job_names; // the Names of its latest jobs
    Buffer output;    // written to through connection_output

    List ordered;    // requests without an id; only the first may have begun
    List concurrent; // requests with one
    List deliveries; // answered requests whose results wait for room in the output
    size_t request_bytes;

    // The rest is for net/ alone.
    const Transport *transport;
    void *link;
    LineReader input;
    struct LargeLine *large_line; // on a worker, being parsed
    bool reading;
    bool starved;  // has taken every whole line
    bool quitting; // takes no more lines
    bool lost;
    Micros opened_at;
    Micros quiet_since;   // when it last wrote, or stopped reading
    Micros holding_since; // since when it has held large buffers with no progress
    size_t charged;
    Link in_all;
    Link in_awake;
    Link in_holders;
} Connection;

// For transports. NULL when the server has no room: send what connection_refusal writes, and close.
Connection *connection_open(Server *server, const Transport *transport, void *link);
void connection_refusal(const Server *server, Buffer *line);
void connection_receive(Connection *connection, const char *bytes, size_t length);
void connection_receive_end(Connection *connection);
void connection_drained(Connection *connection); // some of the backlog has been written
void connection_lose(Connection *connection);

// Where to write whole lines for the client.
Buffer *connection_output(Connection *connection);

// The client is behind with its reading: hold back what can wait, and skip what will be outdated.
bool connection_is_clogged(const Connection *connection);

// Reads no more, and closes once everything is answered.
void connection_quit(Connection *connection);

void connection_wake(Connection *connection);
