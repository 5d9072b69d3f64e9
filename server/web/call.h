// One call of the HTTP API: a connection of its own, like any other, that signs in, makes one
// request and closes. This turns its lines into the HTTP response. Loop thread only.
#pragma once

#include "protocol/schema/http.h"
#include "server/web/peer.h"

typedef struct Call {
    // Its maker may set these.
    bool wants_lines;                 // events too, as JSON Lines
    Buffer headers;                   // more whole lines for the response
    json_t *logins[CREDENTIAL_COUNT]; // the fields of each that is asked for, until it is sent

    Buffer body;
    bool body_dropped;

    // The rest is for call.c alone.
    TcpAdapter adapter;
    Site *site;
    const Op *op;
    Connection *connection;
    size_t charged_to_site;
    size_t charged_to_server;
    bool signing_in; // the next reply is a login's
    bool responding; // the response's head has gone
    bool answered;
} Call;

Call *call_new(Site *site, const Op *op);
void call_add_to_body(Call *call, const char *bytes, size_t length);

// To save memory. What comes later is dropped too.
void call_drop_body(Call *call);

// Takes over the socket, and frees itself in the end.
void call_start(Call *call, int socket);

// For one that is never started, or NULL.
void call_free(Call *call);
