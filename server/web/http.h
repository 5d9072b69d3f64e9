// Answers the requests of the web port, whose headers the library has read. Loop thread only.
#pragma once

#include "server/web/peer.h"

#define WEBSOCKET_PROTOCOL "queenstone"

HttpProgress http_answer(Peer *peer, const char *path);

// `upgrade` is the library's own copy of that header. False if the socket is to be closed.
bool http_allow_upgrade(Peer *peer, char *upgrade);
