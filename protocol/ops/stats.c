// `stats`. server/status.c writes the reply.
#include "protocol/words/server.h"

static const FieldSpec QUEUE_FIELDS[] = {
    {"queued", ALWAYS, &INTEGER, "tasks that wait"},
    {"running", ALWAYS, &INTEGER, "tasks at work"},
    {0},
};

static const FieldSpec MEMORY_FIELDS[] = {
    {"resident_bytes", ALWAYS, &INTEGER, "the whole process"},
    {"buffer_bytes", ALWAYS, &INTEGER, "buffers and held results"},
    {"job_bytes", ALWAYS, &INTEGER, "reserved by jobs"},
    {"job_overdrafts", ALWAYS, &INTEGER, "jobs that have needed more than their estimates"},
    {0},
};

static const FieldSpec LATENCY_FIELDS[] = {
    {"count", ALWAYS, &INTEGER, "requests answered"},
    {"total_us", ALWAYS, &INTEGER, "their time in all"},
    {"p50_us", ALWAYS, &INTEGER, "the median"},
    {"p99_us", ALWAYS, &INTEGER, "the 99th percentile"},
    {0},
};

static const FieldSpec OUTPUT_FIELDS[] = {
    {"batches", ALWAYS, &INTEGER, "batches of shards finished"},
    {"shards", ALWAYS, &INTEGER, "shards in them"},
    {"searches", ALWAYS, &INTEGER, "searches finished"},
    {"nodes", ALWAYS, &INTEGER, "nodes in them"},
    {0},
};

static const FieldSpec WORKER_FIELDS[] = {
    {"worker", ALWAYS, &STRING, "its name"},
    {"host", ALWAYS, &STRING, "its machine"},
    {"version", ALWAYS, &STRING, "its release"},
    {"format", ALWAYS, &INTEGER, "the version of the messages that it reads"},
    {"engine_version", ALWAYS, &INTEGER, "the version of its engine"},
    {"threads", ALWAYS, &INTEGER, "tasks that it can run at once"},
    {"running", ALWAYS, &INTEGER, "tasks that it is running"},
    {"shards_per_s", ALWAYS, &REAL, "lately"},
    {"nodes_per_s", ALWAYS, &REAL, "lately"},
    {0},
};

static const ValueSpec WORKER_SPEC = {"Worker", "A machine that is lent to the cluster.",
                                      .bases = {OBJECT_OF(OUTPUT_FIELDS)}, .fields = WORKER_FIELDS};

static const FieldSpec CLUSTER_FIELDS[] = {
    {"connected", ALWAYS, &BOOLEAN, "the broker is in reach"},
    {"queued", ALWAYS, &INTEGER, "tasks that no worker has begun"},
    {"running", ALWAYS, &INTEGER, "tasks that one has"},
    {"redelivered", ALWAYS, &INTEGER, "tasks that the broker gave out again"},
    {"stale", ALWAYS, &INTEGER, "answers that were no longer wanted"},
    {"refused", ALWAYS, &INTEGER, "tasks that a worker would not do"},
    {"rejected", ALWAYS, &INTEGER, "messages that made no sense"},
    {"taken_back", ALWAYS, &INTEGER, "tasks that were run here instead"},
    {"workers", ALWAYS, ARRAY_OF(&WORKER_SPEC), "those heard from lately"},
    {0},
};

static const ValueSpec CLUSTER_SPEC = {"Cluster", "The work that is shared with workers.",
                                       .bases = {OBJECT_OF(OUTPUT_FIELDS)},
                                       .fields = CLUSTER_FIELDS};

static const FieldSpec STATS_REPLY[] = {
    {"uptime_ms", ALWAYS, &INTEGER, "time since the server started"},
    {"connections", ALWAYS, &INTEGER, "open connections"},
    {"games", ALWAYS, &INTEGER, "games in memory"},
    {"jobs", ALWAYS, &INTEGER, "long jobs, queued or running"},
    {"requests", ALWAYS, &INTEGER, "requests answered"},
    {"refusals", ALWAYS, &INTEGER, "those among them that were refused"},
    {"queues", ALWAYS, MAP_OF(OBJECT_OF(QUEUE_FIELDS)), "each lane of work, and the store"},
    {"memory", ALWAYS, OBJECT_OF(MEMORY_FIELDS), "memory in use"},
    {"latencies", ALWAYS, MAP_OF(OBJECT_OF(LATENCY_FIELDS)), "for each op that has been asked"},
    {"cluster", SOMETIMES, &CLUSTER_SPEC, "with a broker"},
    {0},
};

const Op STATS_OPS[] = {
    {
        .name = "stats",
        .summary = "Read the server's load: connections, games, jobs, queues and latencies.",
        .reply = {.fields = STATS_REPLY},
        .repeatable = true,
        .phrases = {{.words = "stats"}},
        .describe = describe_fields,
    },
    {0},
};
