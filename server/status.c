#include "server/status.h"

#include "protocol/text/fields.h"
#include "server/cluster/cluster.h"
#include "server/games/games.h"
#include "server/jobs/jobs.h"
#include "server/net/connections.h"
#include "server/session/handlers.h"
#include "server/session/stats.h"

static json_t *queues_to_json(const Server *server)
{
    json_t *queues = executor_queues_to_json(server->executor);
    field_set(
        queues, "store",
        json_pack("{s:I, s:i}", "queued", (json_int_t)store_pending(server->store), "running", 0));
    return queues;
}

static json_t *memory_to_json(const Server *server)
{
    size_t resident = 0;
    uv_resident_set_memory(&resident);
    json_t *memory = json_object();
    field_set_integer(memory, "resident_bytes", (int64_t)resident);
    field_set_integer(memory, "buffer_bytes", (int64_t)server->buffers.used);
    field_set_integer(memory, "job_bytes", (int64_t)server->jobs->memory.used);
    field_set_integer(memory, "job_overdrafts", server->jobs->memory.overdrafts);
    return memory;
}

json_t *status_to_json(Server *server)
{
    json_t *status = json_object();
    field_set_integer(status, "connections", (int64_t)server->connections->all.count);
    field_set_integer(status, "games", (int64_t)server->games->by_name.count);
    field_set_integer(status, "jobs", (int64_t)server->jobs->long_running.count);
    field_set(status, "queues", queues_to_json(server));
    field_set(status, "memory", memory_to_json(server));
    json_object_update_new(status, stats_to_json(server->sessions->stats));
    if (server->cluster)
        field_set(status, "cluster", cluster_to_json(server->cluster));
    return status;
}

void answer_stats(Request *request)
{
    request_reply(request, status_to_json(request->server));
}
