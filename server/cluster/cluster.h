// A server's side of the cluster. It keeps a ticket for each task that is out, and the first good
// answer closes it: whatever comes later finds no ticket, so a task counts once however often it
// runs. A server without `--nats` has a NULL cluster, with no threads. Loop thread only.
#pragma once

#include "server/base/list.h"
#include "server/cluster/broker.h"
#include "server/cluster/report.h"

typedef enum {
    FATE_DONE,
    FATE_LOST,   // with the broker or a worker; it may be sent again
    FATE_FAILED, // refused, too slow or badly answered: best done here
} Fate;

// Its holder embeds it, and fills in the first part.
typedef struct Ticket {
    Name name; // first, for the index; set by cluster_send

    TaskKind kind;
    Micros claim_by; // it is lost if no worker has begun it by then
    Micros silence;  // or if its worker then says nothing for this long
    Micros stop_at;  // when its worker is told to answer; 0 for never
    Micros due;      // it has failed if there is no answer by then

    // Checks and keeps an answer, or the best so far, and sets `units`.
    bool (*take)(struct Ticket *ticket, const Report *report, Error *error);
    void (*closed)(struct Ticket *ticket, Fate fate);
    uint64_t units; // shards or nodes

    // The cluster's own.
    Link link;
    Name worker; // empty until one has begun
    Micros heard_at;
    bool told_to_stop;
} Ticket;

typedef struct Cluster Cluster;

// Takes over the broker.
Cluster *cluster_new(uv_loop_t *loop, Broker *broker);

// The workers' threads that could take a task of this kind: 0 whenever none should be sent.
int64_t cluster_threads(const Cluster *cluster, TaskKind kind);

// The open tickets of a kind.
int64_t cluster_tickets(const Cluster *cluster, TaskKind kind);

// Takes the reference to `task`. Later, never from this call, `closed` is called once.
void cluster_send(Cluster *cluster, Ticket *ticket, json_t *task);

// Closes a ticket without calling `closed`, and tells its worker.
void cluster_withdraw(Cluster *cluster, Ticket *ticket);

// Tells the worker that has begun it to answer now.
void cluster_hurry(Cluster *cluster, Ticket *ticket);

static inline bool ticket_has_begun(const Ticket *ticket)
{
    return ticket->worker.text[0] != '\0';
}

// For `stats`.
json_t *cluster_to_json(Cluster *cluster);

// Every ticket is lost. Once it has stopped, cluster_close frees it.
void cluster_stop(Cluster *cluster);
bool cluster_has_stopped(const Cluster *cluster);
void cluster_close(Cluster *cluster);
