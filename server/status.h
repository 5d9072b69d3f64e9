// What the server has done and what it holds now, gathered from all its parts. Loop thread only.
#pragma once

#include "server/base/server.h"

// The reply to `stats`.
json_t *status_to_json(Server *server);
