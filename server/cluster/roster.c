#include "server/cluster/roster.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "engine/gomoku/search/search.h"
#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/base/log.h"

enum { MOST_MEMBERS = 16384, MARK_MS = 5000 };

static bool can_take(const Heartbeat *worker, TaskKind kind)
{
    return worker->format == CLUSTER_FORMAT &&
           (kind != TASK_SEARCH || worker->engine_version == ENGINE_VERSION);
}

static void add_threads(Roster *roster, const Heartbeat *worker, int64_t threads)
{
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        roster->threads[kind] += can_take(worker, kind) ? threads : 0;
}

static Member *admit(Roster *roster, const Heartbeat *worker)
{
    Member *member = allocate(sizeof *member);
    member->self = *worker;
    member->marked_at[0] = member->marked_at[1] = clock_now();
    index_add(&roster->by_name, &member->self.worker);
    list_append(&roster->members, &member->link);
    add_threads(roster, worker, worker->threads);
    log_event(LOG_INFO, "worker %s on %s has joined, with %" PRId64 " thread%s",
              worker->worker.text, worker->host, worker->threads, worker->threads == 1 ? "" : "s");
    if (!can_take(worker, TASK_SEARCH))
        log_event(LOG_WARNING, "worker %s is version %s, and cannot %s for this server",
                  worker->worker.text, worker->version,
                  can_take(worker, TASK_SHARDS) ? "search" : "work");
    return member;
}

static void dismiss(Roster *roster, Member *member)
{
    add_threads(roster, &member->self, -member->self.threads);
    index_remove(&roster->by_name, &member->self.worker);
    list_remove(&member->link);
    free(member);
}

Member *roster_find(const Roster *roster, const Name *worker)
{
    return index_find(&roster->by_name, worker);
}

void roster_hear(Roster *roster, const Heartbeat *heartbeat)
{
    Member *member = roster_find(roster, &heartbeat->worker);
    if (member && heartbeat->threads == 0) {
        log_event(LOG_INFO, "worker %s has left", heartbeat->worker.text);
        dismiss(roster, member);
        return;
    }
    if (!member && (heartbeat->threads == 0 || roster->members.count == MOST_MEMBERS))
        return;
    member = member ? member : admit(roster, heartbeat);
    member->heard_at = clock_now();
    if (has_passed(member->marked_at[1], MARK_MS, member->heard_at)) {
        member->marks[0] = member->marks[1];
        member->marked_at[0] = member->marked_at[1];
        member->marks[1] = member->total;
        member->marked_at[1] = member->heard_at;
    }
}

void roster_expire(Roster *roster)
{
    Micros now = clock_now();
    list_foreach (link, &roster->members) {
        Member *member = OWNER_OF(link, Member, link);
        if (has_passed(member->heard_at, WORKER_SILENCE_MS, now)) {
            log_event(LOG_WARNING, "worker %s has gone silent", member->self.worker.text);
            dismiss(roster, member);
        }
    }
}

void roster_clear(Roster *roster)
{
    list_foreach (link, &roster->members)
        dismiss(roster, OWNER_OF(link, Member, link));
}

void output_add(Output *output, TaskKind kind, uint64_t units)
{
    output->tasks[kind]++;
    if (__builtin_add_overflow(output->units[kind], units, &output->units[kind]))
        output->units[kind] = INT64_MAX;
}

void output_to_json(const Output *output, json_t *object)
{
    field_set_integer(object, "batches", output->tasks[TASK_SHARDS]);
    field_set_integer(object, "shards", output->units[TASK_SHARDS]);
    field_set_integer(object, "searches", output->tasks[TASK_SEARCH]);
    field_set_integer(object, "nodes", output->units[TASK_SEARCH]);
}

static json_t *rate_to_json(const Member *member, TaskKind kind)
{
    double seconds =
        (double)(clock_now() - member->marked_at[0] + 1) / (MICROS_PER_MS * MS_PER_SECOND);
    double rate = (double)(member->total.units[kind] - member->marks[0].units[kind]) / seconds;
    return json_real(round(rate * 10) / 10);
}

json_t *roster_to_json(const Roster *roster)
{
    json_t *workers = json_array();
    list_foreach (link, &roster->members) {
        const Member *member = OWNER_OF(link, Member, link);
        json_t *worker = heartbeat_to_json(&member->self);
        field_set_integer(worker, "running", member->running);
        output_to_json(&member->total, worker);
        field_set(worker, "shards_per_s", rate_to_json(member, TASK_SHARDS));
        field_set(worker, "nodes_per_s", rate_to_json(member, TASK_SEARCH));
        json_array_append_new(workers, worker);
    }
    return workers;
}
