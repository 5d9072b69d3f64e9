// A batch of shards in the workers' hands. Its holder embeds it. Loop thread only.
#pragma once

#include "engine/queens/counting/count.h"
#include "server/cluster/cluster.h"

typedef struct {
    Ticket ticket; // the holder sets `closed`
    json_t *board; // from task_board; borrowed
    uint64_t first;
    uint64_t shards;

    // Once it is done.
    Tally tally;
    Micros took;
} RemoteShards;

// Whether a count that has `out` batches with the workers may send another. One count alone gets
// two for each of their threads; any number together, fewer than four.
bool remote_shards_have_room(const Cluster *cluster, size_t out);

// `expected` is about how long they take on one thread.
void remote_shards_send(Cluster *cluster, RemoteShards *batch, const CountPlan *plan,
                        Micros expected);
