// The TCP port, and the transport of the connections that it accepts. Loop thread only.
#pragma once

#include "server/net/connection.h"

typedef struct TcpListener TcpListener;

// `address` gets the port that was picked. NULL, with `error` set, if it cannot listen.
TcpListener *tcp_listen(Server *server, Address *address, Error *error);

// For a socket whose client has said all that it will, in another protocol, and waits for the
// answer.
typedef struct TcpAdapter {
    void (*translate)(struct TcpAdapter *adapter, Buffer *lines); // in place, before they are sent
    void (*on_close)(struct TcpAdapter *adapter);                 // the last call
} TcpAdapter;

// Takes over the socket. The end of its input means that the client has gone. NULL if the server
// has no room, which the client is then told.
Connection *tcp_adopt(TcpListener *listener, int socket, TcpAdapter *adapter);

// Its connections must be closed first. The memory goes once the loop has turned again.
void tcp_close(TcpListener *listener);

// Makes a socket send at once, and fail when its peer has been unreachable for this long.
void tcp_tune_socket(int socket, int dead_peer_seconds);
