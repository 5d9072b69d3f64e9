#include "server/cluster/remote_search.h"

#include <stdlib.h>

#include "protocol/gomoku/search.h"
#include "protocol/text/memory.h"
#include "server/cluster/answer.h"

// The waits are parts of the time that the search has, within these bounds.
enum {
    LEAST_WORTH_SENDING_MS = 100,
    CLAIM_PART = 8,
    CLAIM_LEAST_MS = 25,
    CLAIM_MOST_MS = 250,
    SILENCE_PART = 3,
    PULSES_MISSED = 4,
    SILENCE_LEAST_MS = PULSES_MISSED * SEARCH_PULSE_MS,
    SILENCE_MOST_MS = 1000,
    GRACE_MS = 100, // for an answer that is owed now

    CLOCK_USUAL_PART = 16,
    CLOCK_MOST_PART = 3,

    // A worker that needs longer than this for a node budget is alive, but of no use.
    NODES_START_MS = 2000,
    SLOWEST_NODE_MICROS = 20,
};

struct RemoteSearch {
    Ticket ticket;
    Cluster *cluster;
    SearchTask task;
    Work *work;
    Micros sent_at;
    SearchResult result;
    SearchReturn *on_return;
    void *context;
};

static Micros earlier(Micros a, Micros b)
{
    return a < b ? a : b;
}

static Micros bounded(Micros time, int least_ms, int most_ms)
{
    return time < least_ms * MICROS_PER_MS ? least_ms * MICROS_PER_MS
                                           : earlier(time, most_ms * MICROS_PER_MS);
}

static json_t *result_to_json(const RemoteSearch *search, Micros since)
{
    return search_result_to_json(&search->result, search->task.settings.engine, clock_now() - since,
                                 search->task.lines > 0);
}

static bool take(Ticket *ticket, const Report *report, Error *error)
{
    RemoteSearch *search = OWNER_OF(ticket, RemoteSearch, ticket);
    if (!answer_read_search(report->answer, &search->task, &search->result, error))
        return false;
    ticket->units = search->result.nodes;
    if (report->status != REPORT_DONE)
        work_report(search->work, result_to_json(search, search->work->arrival));
    return true;
}

static void closed(Ticket *ticket, Fate fate)
{
    RemoteSearch *search = OWNER_OF(ticket, RemoteSearch, ticket);
    json_t *result = fate == FATE_DONE ? result_to_json(search, search->sent_at) : NULL;
    SearchReturn *on_return = search->on_return;
    void *context = search->context;
    Point move = search->result.lines[0].pv[0];
    free(search);
    on_return(context, result, move);
}

bool remote_search_has_room(const Cluster *cluster, int64_t searches_here, int64_t threads_here)
{
    int64_t threads = cluster_threads(cluster, TASK_SEARCH);
    if (threads == 0)
        return false;
    int64_t out = cluster_tickets(cluster, TASK_SEARCH);
    return out < threads && out * threads_here <= searches_here * threads;
}

static uint64_t node_budget(const SearchSettings *settings)
{
    uint64_t nodes = level_node_budget(settings->level);
    return settings->nodes && (uint64_t)settings->nodes < nodes ? (uint64_t)settings->nodes : nodes;
}

// `usual` is the time that the search may be expected to take at most, and `most` what it must.
static Ticket ticket_for(const SearchTask *task, Micros now, Micros usual, Micros most)
{
    Ticket ticket = {
        .kind = TASK_SEARCH,
        .claim_by = now + bounded(usual / CLAIM_PART, CLAIM_LEAST_MS, CLAIM_MOST_MS),
        .silence = bounded(usual / SILENCE_PART, SILENCE_LEAST_MS, SILENCE_MOST_MS),
        .stop_at = now + most,
        .due = now + most + GRACE_MS * MICROS_PER_MS,
        .take = take,
        .closed = closed,
    };
    uint64_t nodes = node_budget(&task->settings);
    if (nodes < (uint64_t)most / SLOWEST_NODE_MICROS)
        ticket.due = earlier(ticket.due, now + NODES_START_MS * MICROS_PER_MS +
                                             (Micros)nodes * SLOWEST_NODE_MICROS);
    return ticket;
}

RemoteSearch *remote_search_start(Cluster *cluster, const SearchTask *task, Work *work,
                                  SearchReturn *on_return, void *context)
{
    Micros now = clock_now();
    Micros deadline = work->control.deadline;
    if (task->settings.time_ms)
        deadline = earlier(deadline, work_deadline_for(work, task->settings.time_ms));
    Micros usual = deadline - now;
    Micros most = usual;
    if (task->time_left) {
        most = earlier(most, task->time_left / CLOCK_MOST_PART);
        usual = earlier(most, task->time_left / CLOCK_USUAL_PART + task->increment);
    }
    if (usual < LEAST_WORTH_SENDING_MS * MICROS_PER_MS || task->settings.trace ||
        task->position.ending != ENDING_NONE)
        return NULL;

    RemoteSearch *search = allocate(sizeof *search);
    search->ticket = ticket_for(task, now, usual, most);
    search->cluster = cluster;
    search->task = *task;
    search->task.time_limit = deadline - now;
    search->task.hash_bytes = work->allowance.hash_bytes;
    search->task.pulse_ms = search->ticket.silence / PULSES_MISSED / MICROS_PER_MS;
    search->work = work;
    search->sent_at = now;
    search->on_return = on_return;
    search->context = context;
    cluster_send(search->cluster, &search->ticket, task_of_search(&search->task));
    return search;
}

void remote_search_stop(RemoteSearch *search)
{
    Ticket *ticket = &search->ticket;
    if (ticket_has_begun(ticket)) {
        ticket->due = earlier(ticket->due, clock_now() + GRACE_MS * MICROS_PER_MS);
        cluster_hurry(search->cluster, ticket);
    } else {
        cluster_withdraw(search->cluster, ticket);
        closed(ticket, FATE_LOST);
    }
}
