// One socket of the web port. It is a visitor until it opens /ws and becomes a connection, or
// has sent a whole call of the API; and again while it closes.
// A peer is freed once the library and its connection have both let go.
// Loop thread only.
#pragma once

#include <libwebsockets.h>

#include "server/net/tcp.h"
#include "server/web/origins.h"

// What the peers of one port share.
typedef struct {
    Server *server;
    json_t *(*status)(Server *server);
    Origins origins;
    List visitors;         // the longest unheard first
    TcpListener *listener; // carries the answers to calls of the API
    Budget bodies;         // of the calls that are still arriving
    Buffer schema;         // empty until it is asked for
} Site;

typedef enum { HTTP_HANG_UP, HTTP_ANSWERED, HTTP_UNDER_WAY } HttpProgress;

typedef struct {
    Site *site;
    struct lws *socket;     // NULL once the library has closed it
    Connection *connection; // NULL for a visitor
    Link in_visitors;
    struct Call *call; // while its body arrives
    bool handed_over;  // a call has the socket now, and the library is about to let go of it

    Buffer lines; // to be written
    size_t written;
    bool mid_message;
    bool closing; // once the lines are written
} Peer;

// Belongs to `socket` from here on.
void peer_new(Site *site, struct lws *socket);

void peer_lose_socket(Peer *peer);
void peer_lose_connection(Peer *peer, bool gracefully);

// Hangs up on all but the `kept` latest visitors. Not from within a callback of the library.
void peers_thin_out(Site *site, size_t kept);
