#include "server/stats.h"

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/histogram.h"
#include "server/cluster/cluster.h"
#include "server/games/games.h"
#include "server/jobs/jobs.h"
#include "server/net/connections.h"
#include "server/store/store.h"

struct Stats {
    Micros started;
    int64_t requests;
    int64_t refusals;
    Histogram latencies[]; // one for each op, in the table's order
};

Stats *stats_new(void)
{
    size_t op_count = 0;
    while (op_at(op_count))
        op_count++;
    Stats *stats = allocate(sizeof *stats + op_count * sizeof *stats->latencies);
    stats->started = clock_now();
    return stats;
}

void stats_count_request(Stats *stats, const Op *op, bool refused, Micros took)
{
    stats->requests++;
    stats->refusals += refused;
    if (refused)
        return;
    size_t index = 0;
    while (op_at(index) != op)
        index++;
    histogram_add(&stats->latencies[index], took);
}

// In microseconds, since most would round to no milliseconds at all.
static json_t *latencies_to_json(const Stats *stats)
{
    json_t *latencies = json_object();
    const Op *op;
    for (size_t i = 0; (op = op_at(i)); i++) {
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

static json_t *load_to_json(LaneLoad load)
{
    return json_pack("{s:I, s:I}", "queued", (json_int_t)load.queued, "running",
                     (json_int_t)load.running);
}

static json_t *queues_to_json(Server *server)
{
    json_t *queues = json_object();
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        field_set(queues, LANE_NAMES[lane], load_to_json(pool_load(server->pool, lane)));
    field_set(queues, "store", load_to_json((LaneLoad){.queued = store_pending(server->store)}));
    return queues;
}

static json_t *memory_to_json(const Server *server)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    json_t *memory = json_object();
    field_set_integer(memory, "resident_bytes", (int64_t)resident);
    field_set_integer(memory, "buffer_bytes", (int64_t)server->buffers.used);
    field_set_integer(memory, "job_bytes", (int64_t)server->job_memory.used);
    return memory;
}

json_t *stats_to_json(Server *server)
{
    const Stats *stats = server->stats;
    json_t *object = json_object();
    field_set_integer(object, "uptime_ms", (clock_now() - stats->started) / MICROS_PER_MS);
    field_set_integer(object, "connections", (int64_t)server->connections->all.count);
    field_set_integer(object, "games", (int64_t)server->games->all.count);
    field_set_integer(object, "jobs", (int64_t)server->jobs->long_running.count);
    field_set_integer(object, "requests", stats->requests);
    field_set_integer(object, "refusals", stats->refusals);
    field_set(object, "queues", queues_to_json(server));
    field_set(object, "memory", memory_to_json(server));
    field_set(object, "latencies", latencies_to_json(stats));
    if (server->cluster)
        field_set(object, "cluster", cluster_to_json(server->cluster));
    return object;
}
