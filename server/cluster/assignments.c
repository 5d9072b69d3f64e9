#include "server/cluster/assignments.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/gomoku/search.h"
#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/cluster/answer.h"
#include "server/cluster/report.h"

// What JetStream understands, sent to a delivery's reply subject.
#define ACK_DONE "+ACK"
#define ACK_WORKING "+WPI"
#define ACK_GIVE_BACK "-NAK"

typedef struct {
    Runnable runnable;
    Link link;
    Assignments *holder;
    ClusterTask asked;
    CountPlan *plan;
    char *lease; // where to acknowledge it; NULL once that is done
    Micros taken_at;
    Micros reported_at;
    bool finished; // and waiting to hear that the server has the answer
    bool dropped;

    json_t *answer;             // the pool thread's until it is done
    _Atomic(json_t *) progress; // whoever takes it out owns it
} Assignment;

static void count(Runnable *runnable, Searcher *searcher)
{
    (void)searcher;
    Assignment *assignment = OWNER_OF(runnable, Assignment, runnable);
    const ShardsTask *asked = &assignment->asked.shards;
    Control control = {.stop = &runnable->stop};
    Tally tally = {0};
    uint64_t next = asked->first;
    if (count_shards(assignment->plan, &next, next + asked->shards, &control, &tally) ==
        SHARD_COUNTED)
        assignment->answer = answer_of_shards(asked->first, asked->shards, &tally);
}

static void keep_progress(void *context, const SearchResult *so_far)
{
    Assignment *assignment = context;
    json_decref(atomic_exchange(&assignment->progress,
                                search_result_to_json(so_far, ENGINE_MAIN, 0, true)));
}

static void search(Runnable *runnable, Searcher *searcher)
{
    Assignment *assignment = OWNER_OF(runnable, Assignment, runnable);
    const SearchTask *asked = &assignment->asked.search;
    Work work = {
        .arrival = assignment->taken_at,
        .started = assignment->taken_at,
        .control = {&runnable->stop, assignment->taken_at + asked->time_limit},
        .allowance = {.threads = 1, .hash_bytes = asked->hash_bytes},
        .searcher = searcher,
    };
    SearchLimits limits = {
        .lines = asked->lines,
        .analysis = asked->analysis,
        .time_left = asked->time_left,
        .increment = asked->increment,
        .on_progress = asked->lines ? keep_progress : NULL,
        .context = assignment,
    };
    first_moves_apply(&asked->first_moves, &limits);
    assignment->answer = search_to_json(&work, &asked->position, &asked->settings, limits, NULL);
}

// `reason` is for a refusal, and `answer` is only borrowed.
static void report(Assignment *assignment, ReportStatus status, json_t *answer, const char *reason)
{
    const Assignments *holder = assignment->holder;
    const ClusterTask *asked = &assignment->asked;
    assignment->reported_at = clock_now();
    Report report = {asked->name, holder->worker, status, answer,
                     .took = assignment->reported_at - assignment->taken_at};
    snprintf(report.reason, sizeof report.reason, "%s", reason ? reason : "");
    broker_send_json(holder->broker, inbox_subject(&asked->server, TOPIC_REPORT).text,
                     inbox_subject(&holder->worker, asked->name.text).text,
                     report_to_json(&report));
}

static void end_lease(Assignment *assignment, const char *how)
{
    if (assignment->lease)
        broker_send(assignment->holder->broker, assignment->lease, NULL, how);
    free(assignment->lease);
    assignment->lease = NULL;
}

static void discard(Assignment *assignment)
{
    list_remove(&assignment->link);
    task_free(&assignment->asked);
    json_decref(assignment->answer);
    json_decref(atomic_load(&assignment->progress));
    free(assignment->lease);
    free(assignment);
}

static void turn_down(Assignment *assignment, const char *reason)
{
    log_event(LOG_WARNING, "refused a task: %s", reason);
    if (assignment->asked.server.text[0])
        report(assignment, REPORT_REFUSED, NULL, reason);
    end_lease(assignment, ACK_DONE);
    discard(assignment);
}

static void on_run(Runnable *runnable)
{
    Assignment *assignment = OWNER_OF(runnable, Assignment, runnable);
    Assignments *holder = assignment->holder;
    holder->running[assignment->asked.kind]--;
    if (assignment->plan)
        plans_return(&holder->plans, assignment->plan);
    if (assignment->dropped) {
        discard(assignment);
    } else if (!assignment->answer) {
        turn_down(assignment, "it ran out of memory");
    } else {
        assignment->finished = true;
        report(assignment, REPORT_DONE, assignment->answer, NULL);
    }
    holder->on_room(holder);
}

static void drop(Assignment *assignment, const char *how)
{
    end_lease(assignment, how);
    assignment->dropped = true;
    if (assignment->finished)
        discard(assignment);
    else
        assignment->runnable.stop = true;
}

static Assignment *find(const Assignments *assignments, const Name *task)
{
    list_foreach (link, &assignments->all) {
        Assignment *assignment = OWNER_OF(link, Assignment, link);
        if (!assignment->dropped && strcmp(assignment->asked.name.text, task->text) == 0)
            return assignment;
    }
    return NULL;
}

static bool prepare(Assignment *assignment, Error *error)
{
    Assignments *holder = assignment->holder;
    const ClusterTask *asked = &assignment->asked;
    if (asked->kind == TASK_SHARDS) {
        assignment->plan = plans_borrow(&holder->plans, &asked->shards, error);
        return assignment->plan != NULL;
    }
    if (holder->running[TASK_SEARCH] >= holder->options->threads)
        return refuse(error, ERROR_BUSY, NULL, "every thread is searching");
    return asked->search.hash_bytes <= (size_t)holder->options->limits.hash_mb * MEBIBYTE ||
           refuse(error, ERROR_TOO_LARGE, NULL, "the search needs --max-hash-mb %zu",
                  asked->search.hash_bytes / MEBIBYTE);
}

static void begin(Assignment *assignment)
{
    Assignments *holder = assignment->holder;
    bool searching = assignment->asked.kind == TASK_SEARCH;
    // A search cannot wait for a lease to run out: its server watches it instead.
    if (searching)
        end_lease(assignment, ACK_DONE);
    report(assignment, REPORT_BEGUN, NULL, NULL);
    assignment->runnable.run = searching ? search : count;
    assignment->runnable.done = on_run;
    holder->running[assignment->asked.kind]++;
    list_append(&holder->all, &assignment->link);
    pool_submit(holder->pools[assignment->asked.kind], &assignment->runnable);
}

bool assignments_accept(Assignments *assignments, const Letter *delivery)
{
    Assignment *assignment = allocate(sizeof *assignment);
    size_t lease_size = strlen(delivery->reply) + 1;
    assignment->holder = assignments;
    assignment->lease = memcpy(allocate(lease_size), delivery->reply, lease_size);
    assignment->taken_at = clock_now();

    Error error;
    bool read = task_parse(delivery->body, &assignment->asked, &error);
    Assignment *held = read ? find(assignments, &assignment->asked.name) : NULL;
    if (held && !held->finished) {
        discard(assignment); // its lease ran out here, and it has come back
        return true;
    }
    if (held)
        discard(held);
    if (!read || !prepare(assignment, &error)) {
        turn_down(assignment, error.message);
        return false;
    }
    begin(assignment);
    return true;
}

void assignments_obey(Assignments *assignments, const Name *task, const Letter *order)
{
    Assignment *assignment = find(assignments, task);
    if (!assignment)
        return;
    if (order->status == STATUS_NOBODY_LISTENS || text_is(order->body, ORDER_DROP))
        drop(assignment, ACK_DONE);
    else if (text_is(order->body, ORDER_STOP) && assignment->asked.kind == TASK_SEARCH &&
             !assignment->finished)
        assignment->runnable.stop = true;
}

static void pulse(Assignment *assignment)
{
    json_t *progress = atomic_exchange(&assignment->progress, NULL);
    report(assignment, REPORT_WORKING, progress, NULL);
    json_decref(progress);
    if (assignment->lease)
        broker_send(assignment->holder->broker, assignment->lease, NULL, ACK_WORKING);
}

static void tend(Assignment *assignment, Micros now)
{
    bool searching = assignment->asked.kind == TASK_SEARCH;
    int64_t pulse_ms = searching ? assignment->asked.search.pulse_ms : SHARDS_PULSE_MS;
    if (assignment->finished) {
        // An answer that the server never confirms is left for NATS to have counted again.
        if (has_passed(assignment->reported_at, LEASE_MS, now))
            discard(assignment);
    } else if (searching && !broker_is_up(assignment->holder->broker)) {
        drop(assignment, ACK_DONE); // its server will not wait for a silent worker
    } else if (atomic_load(&assignment->progress) ||
               has_passed(assignment->reported_at, pulse_ms - SEARCH_PULSE_MS / 2, now)) {
        pulse(assignment);
    }
}

void assignments_tend(Assignments *assignments)
{
    Micros now = clock_now();
    list_foreach (link, &assignments->all) {
        Assignment *assignment = OWNER_OF(link, Assignment, link);
        if (!assignment->dropped)
            tend(assignment, now);
    }
}

void assignments_give_back(Assignments *assignments)
{
    list_foreach (link, &assignments->all) {
        Assignment *assignment = OWNER_OF(link, Assignment, link);
        if (assignment->dropped)
            continue;
        if (assignment->asked.kind == TASK_SEARCH && !assignment->finished)
            report(assignment, REPORT_REFUSED, NULL, "it is leaving");
        drop(assignment, ACK_GIVE_BACK);
    }
}
