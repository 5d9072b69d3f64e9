#include "server/session/stats.h"

#include <stdlib.h>

#include "protocol/ops/table.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/histogram.h"

struct Stats {
    Micros started;
    int64_t requests;
    int64_t refusals;
    Histogram *latencies; // one for each of the ops
    const Op *ops[];      // ends with NULL
};

Stats *stats_new(void)
{
    size_t op_count = 0;
    while (op_at(op_count))
        op_count++;
    Stats *stats = allocate(sizeof *stats + (op_count + 1) * sizeof(const Op *));
    stats->started = clock_now();
    stats->latencies = allocate(op_count * sizeof *stats->latencies);
    for (size_t i = 0; i < op_count; i++)
        stats->ops[i] = op_at(i);
    return stats;
}

void stats_free(Stats *stats)
{
    free(stats->latencies);
    free(stats);
}

void stats_count_request(Stats *stats, const Op *op, bool refused, Micros took)
{
    stats->requests++;
    stats->refusals += refused;
    if (refused)
        return;
    size_t index = 0;
    while (stats->ops[index] != op)
        index++;
    histogram_add(&stats->latencies[index], took);
}

// In microseconds, since most would round to no milliseconds at all.
static json_t *latencies_to_json(const Stats *stats)
{
    json_t *latencies = json_object();
    const Op *op;
    for (size_t i = 0; (op = stats->ops[i]); i++) {
        const Histogram *histogram = &stats->latencies[i];
        if (histogram->count == 0)
            continue;
        json_t *latency = json_object();
        field_set_integer(latency, "count", (int64_t)histogram->count);
        field_set_integer(latency, "total_us", histogram->sum);
        field_set_integer(latency, "p50_us", histogram_percentile(histogram, 0.5));
        field_set_integer(latency, "p99_us", histogram_percentile(histogram, 0.99));
        field_set(latencies, op->name, latency);
    }
    return latencies;
}

json_t *stats_to_json(const Stats *stats)
{
    json_t *object = json_object();
    field_set_integer(object, "uptime_ms", (clock_now() - stats->started) / MICROS_PER_MS);
    field_set_integer(object, "requests", stats->requests);
    field_set_integer(object, "refusals", stats->refusals);
    field_set(object, "latencies", latencies_to_json(stats));
    return object;
}
