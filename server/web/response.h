// The headers of a request that the library has read, and an answer that is ready at once.
// Loop thread only.
#pragma once

#include "server/web/peer.h"

enum { HEADER_VALUE_BYTES = 2048 };

typedef struct {
    bool present;
    char text[HEADER_VALUE_BYTES]; // empty if it is too long
} Header;

Header header_of(const Peer *peer, enum lws_token_indexes name);

// For a header that the library does not know.
Header header_named(const Peer *peer, const char *name);

typedef struct {
    int status;
    const char *type;
    Text body;
    const char *etag;    // or NULL
    const char *headers; // more whole lines, or NULL
} Response;

// The status line, and the headers that every answer has; not yet the blank line.
void response_begin(Buffer *out, int status, const char *type);

// False if the socket is to be closed.
bool respond(Peer *peer, Response response);
