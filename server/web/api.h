// POST /api/OP, up to the end of its body; then the socket goes to a call. Loop thread only.
#pragma once

#include "server/web/peer.h"

// The headers have come, from a caller that has passed the checks of Origin and Host.
HttpProgress api_begin(Peer *peer, const char *op_name, bool has_key);

// More of the body. False if the socket is to be closed.
bool api_receive(Peer *peer, const char *bytes, size_t length);

// All of it has come.
HttpProgress api_finish(Peer *peer);

// Answers as the op would have. `headers` is whole lines, or NULL.
HttpProgress api_refuse(Peer *peer, int status, const char *headers, const Error *error);
