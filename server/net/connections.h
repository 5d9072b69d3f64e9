// All of a server's connections: serves those that are awake in turn, keeps their buffers within
// the budget, and notices clients that have gone. Loop thread only.
#pragma once

#include "server/net/connection.h"

typedef struct Connections {
    Server *server;
    List all;
    List awake;
    List holders; // those with large buffers, longest without progress first
    uint64_t opened;
    size_t request_bytes; // of all their unanswered requests
    uv_check_t after_poll;
    uv_idle_t keep_turning; // active while any is awake, so that the poll does not wait
    uv_timer_t sweep;
} Connections;

void connections_start(Connections *connections, Server *server);

// Closes every connection, and the handles.
void connections_stop(Connections *connections);

// Between connections.c and connection.c: does a fair share of what a connection has to do.
// Either may free it.
void connection_serve(Connection *connection);
void connection_close(Connection *connection, bool gracefully);

// Frees its large buffers: by refusing a half-sent line if that is all, else by closing it.
void connection_shed(Connection *connection);
