// The TCP port, and the transport of the connections that it accepts. Loop thread only.
#pragma once

#include "server/base/server.h"
#include "server/net/address.h"

typedef struct TcpListener TcpListener;

// `address` gets the port that was picked. NULL, with `error` set, if it cannot listen.
TcpListener *tcp_listen(Server *server, Address *address, Error *error);

// Its connections must be closed first. The memory goes once the loop has turned again.
void tcp_close(TcpListener *listener);

// Makes a socket send at once, and fail when its peer has been unreachable for this long.
void tcp_tune_socket(int socket, int dead_peer_seconds);
