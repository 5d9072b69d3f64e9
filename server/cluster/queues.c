#include "server/cluster/queues.h"

#include "server/cluster/access.h"
#include "server/cluster/terms.h"

enum {
    NANOS_PER_MS = 1000 * 1000,
    REQUEST_WAIT_MS = 1000,
    CLUSTER_REPLICAS = 3,
    MOST_DELIVERIES = 8,    // a task that kills its workers stops there
    MOST_IN_HAND = 1 << 20, // each server limits its own
    MOST_WORKERS = 16384,
    QUEUE_MAX_BYTES = 64 << 20,
};

// What a dead server left behind is gone by then. A live one has long since taken its task back.
static const int64_t MAX_AGE_MS[TASK_KINDS] = {[TASK_SHARDS] = 120000, [TASK_SEARCH] = 5000};

static natsStatus ensure_stream(jsCtx *jetstream, TaskKind kind, int replicas)
{
    Subject name = queue_stream(kind);
    Subject subject = queue_subject(kind);
    jsStreamInfo *found = NULL;
    natsStatus status = js_GetStreamInfo(&found, jetstream, name.text, NULL, NULL);
    jsStreamInfo_Destroy(found);
    if (status != NATS_NOT_FOUND)
        return status;

    jsStreamConfig config;
    jsStreamConfig_Init(&config);
    config.Name = name.text;
    config.Subjects = (const char *[]){subject.text};
    config.SubjectsLen = 1;
    config.Retention = js_WorkQueuePolicy;
    config.MaxAge = MAX_AGE_MS[kind] * NANOS_PER_MS;
    config.MaxBytes = QUEUE_MAX_BYTES;
    config.Replicas = replicas ? replicas : CLUSTER_REPLICAS;
    jsErrCode code = 0;
    status = js_AddStream(NULL, jetstream, &config, NULL, &code);
    if (!replicas && code == JSStreamReplicasNotSupportedErr) {
        config.Replicas = 1;
        status = js_AddStream(NULL, jetstream, &config, NULL, NULL);
    }
    return status;
}

static natsStatus ensure_consumer(jsCtx *jetstream, TaskKind kind)
{
    Subject stream = queue_stream(kind);
    jsConsumerInfo *found = NULL;
    natsStatus status =
        js_GetConsumerInfo(&found, jetstream, stream.text, QUEUE_CONSUMER, NULL, NULL);
    jsConsumerInfo_Destroy(found);
    if (status != NATS_NOT_FOUND)
        return status;

    jsConsumerConfig config;
    jsConsumerConfig_Init(&config);
    config.Durable = QUEUE_CONSUMER;
    config.AckPolicy = js_AckExplicit;
    config.AckWait = (int64_t)LEASE_MS * NANOS_PER_MS;
    config.MaxDeliver = MOST_DELIVERIES;
    config.MaxAckPending = MOST_IN_HAND;
    config.MaxWaiting = MOST_WORKERS;
    return js_AddConsumer(NULL, jetstream, stream.text, &config, NULL, NULL);
}

bool queues_ensure(natsConnection *connection, int replicas, Error *error)
{
    jsOptions options;
    jsOptions_Init(&options);
    options.Wait = REQUEST_WAIT_MS;
    jsCtx *jetstream = NULL;
    natsStatus status = natsConnection_JetStream(&jetstream, connection, &options);
    for (TaskKind kind = 0; kind < TASK_KINDS && status == NATS_OK; kind++)
        if ((status = ensure_stream(jetstream, kind, replicas)) == NATS_OK)
            status = ensure_consumer(jetstream, kind);

    if (status == NATS_NO_RESPONDERS)
        refuse(error, ERROR_NOT_FOUND, NULL, "JetStream is off: start nats-server with -js");
    else if (status != NATS_OK)
        refuse(error, ERROR_BUSY, NULL, "its queues are not ready: %s", access_cause(status).text);
    jsCtx_Destroy(jetstream);
    return status == NATS_OK;
}
