#include "server/web/metrics.h"

#include "protocol/text/memory.h"

typedef struct {
    const char *name;
    const char *type;
    const char *help;
    const char *group; // the object of `stats` that holds the field; NULL for the top
    const char *field;
    double per_unit;
} Metric;

// clang-format off
static const Metric PLAIN[] = {
    {"uptime_seconds", "gauge", "Time since the server started.", NULL, "uptime_ms", 1e3},
    {"connections", "gauge", "Open connections, TCP and WebSocket.", NULL, "connections", 1},
    {"games", "gauge", "Games in memory.", NULL, "games", 1},
    {"jobs", "gauge", "Long jobs and hints, queued or running.", NULL, "jobs", 1},
    {"requests_total", "counter", "Requests answered.", NULL, "requests", 1},
    {"refusals_total", "counter", "Requests answered with an error.", NULL, "refusals", 1},
    {"resident_bytes", "gauge", "Memory of the process.", "memory", "resident_bytes", 1},
    {"buffer_bytes", "gauge", "Buffers and held results.", "memory", "buffer_bytes", 1},
    {"job_bytes", "gauge", "Memory set aside by running jobs.", "memory", "job_bytes", 1},
    {"cluster_connected", "gauge", "1 while the broker is reached.", "cluster", "connected", 1},
    {"cluster_workers", "gauge", "Workers that have reported lately.", "cluster", "workers", 1},
    {"cluster_shards_total", "counter", "Shards counted by workers.", "cluster", "shards", 1},
    {"cluster_searches_total", "counter", "Searches made by workers.", "cluster", "searches", 1},
    {"cluster_redelivered_total", "counter", "Tasks delivered again.", "cluster", "redelivered", 1},
};

static const Metric BY_QUEUE[] = {
    {"tasks_queued", "gauge", "Tasks that wait.", "queues", "queued", 1},
    {"tasks_running", "gauge", "Tasks that have a thread.", "queues", "running", 1},
};

static const Metric LATENCY =
    {"request_seconds", "summary", "From request to reply, since the start.", "latencies", NULL, 1e6};
// clang-format on

// A flag counts as 0 or 1, and a list as its length.
static double number_in(const json_t *object, const char *field)
{
    const json_t *value = json_object_get(object, field);
    if (json_is_array(value))
        return (double)json_array_size(value);
    return json_is_true(value) ? 1 : json_number_value(value);
}

// Returns the part of `stats` that the metric is about.
static json_t *begin(Buffer *out, const Metric *metric, const json_t *stats)
{
    buffer_printf(out, "# HELP queenstone_%s %s\n# TYPE queenstone_%s %s\n", metric->name,
                  metric->help, metric->name, metric->type);
    return metric->group ? json_object_get(stats, metric->group) : (json_t *)stats;
}

static void write_latencies(Buffer *out, const json_t *stats)
{
    json_t *latencies = begin(out, &LATENCY, stats);
    const char *op;
    json_t *latency;
    json_object_foreach (latencies, op, latency) {
        buffer_printf(out,
                      "queenstone_request_seconds{op=\"%s\",quantile=\"0.5\"} %.15g\n"
                      "queenstone_request_seconds{op=\"%s\",quantile=\"0.99\"} %.15g\n"
                      "queenstone_request_seconds_sum{op=\"%s\"} %.15g\n"
                      "queenstone_request_seconds_count{op=\"%s\"} %.15g\n",
                      op, number_in(latency, "p50_us") / LATENCY.per_unit, op,
                      number_in(latency, "p99_us") / LATENCY.per_unit, op,
                      number_in(latency, "total_us") / LATENCY.per_unit, op,
                      number_in(latency, "count"));
    }
}

void metrics_write(Buffer *out, const json_t *stats)
{
    for (const Metric *metric = PLAIN; metric < PLAIN + COUNT_OF(PLAIN); metric++) {
        if (metric->group && !json_object_get(stats, metric->group))
            continue;
        double value = number_in(begin(out, metric, stats), metric->field) / metric->per_unit;
        buffer_printf(out, "queenstone_%s %.15g\n", metric->name, value);
    }
    for (const Metric *metric = BY_QUEUE; metric < BY_QUEUE + COUNT_OF(BY_QUEUE); metric++) {
        json_t *queues = begin(out, metric, stats);
        const char *queue;
        json_t *load;
        json_object_foreach (queues, queue, load)
            buffer_printf(out, "queenstone_%s{queue=\"%s\"} %.15g\n", metric->name, queue,
                          number_in(load, metric->field));
    }
    write_latencies(out, stats);
}
