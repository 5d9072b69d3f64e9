// The web port: the page, /ws, /api/, /openapi.json, /healthz and /metrics, with libwebsockets on
// our loop. Loop thread only.
#pragma once

#include "server/base/server.h"
#include "server/net/tcp.h"

// Sockets of the web port that are not connections: loading the page, or closing.
enum { WEB_MAX_VISITORS = 256 };

typedef struct Web Web;

// Never NULL, and must be stopped and freed even if it never listens.
// `status` gives what /metrics shows.
Web *web_new(Server *server, json_t *(*status)(Server *server));

// `address` gets the port that was picked. The error is ERROR_BUSY if the port is taken.
bool web_listen(Web *web, TcpListener *listener, Address *address, Error *error);

// Its connections must be closed first.
void web_stop(Web *web);

// After the loop has ended.
void web_free(Web *web);
