// All of a server's connections: serves those that are awake in turn, keeps their buffers within
// the budget, and notices clients that have gone. Loop thread only.
#pragma once

#include "server/net/connection.h"

// What a connection asks of the layer above it. `reader` is what `open` returned.
typedef struct {
    void *(*open)(Server *server, Connection *connection, const Address *peer);

    // Does one small thing, such as taking a line. False if there is nothing to do. It is not
    // called while the connection is clogged.
    bool (*step)(void *reader);

    bool (*owes_replies)(const void *reader);
    bool (*holds_results)(const void *reader); // that wait for room in the output
    void (*on_line_dropped)(void *reader);     // a half-sent one, for want of memory
    void (*close)(void *reader);               // the last call

    // Frees a result that nobody waits for; a `precious` one has no other copy. False if none.
    bool (*forget_result)(Server *server, bool precious);

    // Of the jobs' memory, which the results on their way to prompt readers may borrow.
    size_t (*spare_job_bytes)(const Server *server);
} ConnectionHooks;

typedef struct Connections {
    Server *server;
    const ConnectionHooks *hooks;
    List all;
    List awake;
    List holders; // those with large buffers, longest without progress first
    uint64_t opened;
    uv_check_t after_poll;
    uv_idle_t keep_turning; // active while any is awake, so that the poll does not wait
    uv_timer_t sweep;
} Connections;

void connections_start(Connections *connections, Server *server, const ConnectionHooks *hooks);

// Closes every connection, and the handles.
void connections_stop(Connections *connections);

// Between connections.c and connection.c: does a fair share of what a connection has to do.
// Either may free it.
void connection_serve(Connection *connection);
void connection_close(Connection *connection, bool gracefully);

// Besides the little that goes with sending them.
bool connection_holds_only_results(const Connection *connection);

// Frees its large buffers: by refusing a half-sent line if that is all, else by closing it.
void connection_shed(Connection *connection);
