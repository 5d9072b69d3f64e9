// The transport of /ws: each message is a line, both ways. Loop thread only.
#pragma once

#include "server/web/peer.h"

// After the handshake.
void websocket_open(Peer *peer);

// Any piece of a message.
void websocket_receive(Peer *peer, const char *bytes, size_t length);

// When the socket has room. False if it is to be closed.
bool websocket_write(Peer *peer);
