#include "server/cluster/remote_shards.h"

#include "protocol/text/fields.h"
#include "server/base/list.h"
#include "server/cluster/answer.h"

enum {
    WINDOW_PER_THREAD = 4,

    // NATS redelivers well within this. It is for a task that NATS itself has lost.
    PATIENCE_MS = 3 * LEASE_MS + 1000,

    SLOWEST_WORKER = 10, // times the expected time
};

// Each count may hold as many places as are still free, which shares them evenly with no list.
bool remote_shards_have_room(const Cluster *cluster, size_t out)
{
    int64_t window = WINDOW_PER_THREAD * cluster_threads(cluster, TASK_SHARDS);
    return window > 0 && (int64_t)out < window - cluster_tickets(cluster, TASK_SHARDS);
}

static bool take(Ticket *ticket, const Report *report, Error *error)
{
    RemoteShards *batch = OWNER_OF(ticket, RemoteShards, ticket);
    batch->took = report->took;
    return answer_read_shards(report->answer, (int)field_integer(batch->board, "n"), batch->first,
                              batch->shards, &batch->tally, error);
}

void remote_shards_send(Cluster *cluster, RemoteShards *batch, const CountPlan *plan,
                        Micros expected)
{
    Ticket *ticket = &batch->ticket;
    ticket->kind = TASK_SHARDS;
    ticket->silence = PATIENCE_MS * MICROS_PER_MS;
    ticket->claim_by = clock_now() + ticket->silence + WINDOW_PER_THREAD * expected;
    ticket->due = ticket->claim_by + SLOWEST_WORKER * expected;
    ticket->take = take;
    ticket->units = batch->shards;
    cluster_send(
        cluster, ticket,
        task_of_shards(batch->board, count_plan_scheme(plan), batch->first, batch->shards));
}
