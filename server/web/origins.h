// Which pages may use the web port. A browser lets any site's page open a WebSocket to us, and
// says whose page it is in Origin. A site can also point its own name at our address, which then
// shows in Host. A plain value; any thread.
#pragma once

#include "protocol/text/text.h"
#include "server/base/options.h"
#include "server/net/address.h"

enum { ORIGINS_MAX = 16, HOST_NAME_BYTES = 256 };

typedef struct {
    bool secure;
    Text host;
    int port;
} Origin;

typedef struct {
    Origin named[ORIGINS_MAX]; // by --web-origin; they point into the options
    size_t count;
    const char *listening_name;
    char machine_name[HOST_NAME_BYTES]; // empty on loopback
} Origins;

bool origins_read(Origins *origins, const Options *options, const Address *address, Error *error);

// Each takes headers as they were sent.
bool origins_allow_host(const Origins *origins, const char *host);
bool origins_allow_page(const Origins *origins, const char *origin, const char *host);
