// What the server has done since it started, and what it holds now. Loop thread only.
#pragma once

#include "protocol/wire/op.h"
#include "server/server.h"

typedef struct Stats Stats;

// Release with free().
Stats *stats_new(void);

// `op` is NULL for a line that was not understood.
void stats_count_request(Stats *stats, const Op *op, bool refused, Micros took);

// The reply to `stats`.
json_t *stats_to_json(Server *server);
