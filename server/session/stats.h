// The requests that the server has answered since it started. Loop thread only.
#pragma once

#include "protocol/wire/op.h"

typedef struct Stats Stats;

Stats *stats_new(void);
void stats_free(Stats *stats);

// `op` is NULL for a line that was not understood.
void stats_count_request(Stats *stats, const Op *op, bool refused, Micros took);

// `uptime_ms`, `requests`, `refusals` and `latencies`.
json_t *stats_to_json(const Stats *stats);
