#include "server/cluster/cluster.h"

#include <stdlib.h>

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/cluster/message.h"
#include "server/cluster/roster.h"
#include "server/cluster/task.h"

enum {
    TICK_MS = 250,
    SEARCH_TICK_MS = 20, // while a search is out
    REST_MS = 500,       // in which no task goes to a queue that has just let one down
};

struct Cluster {
    Name name; // new in each process, so no answer outlives the server that asked
    Broker *broker;
    Roster roster;
    Index by_name;
    List tickets[TASK_KINDS];
    Micros resting_until[TASK_KINDS];
    uv_timer_t tick;

    Output output;
    int64_t redelivered; // begun a second time
    int64_t stale;       // answers that found no ticket
    int64_t refused;
    int64_t rejected; // malformed messages and bad answers
    int64_t taken_back;
};

static void give_order(Cluster *cluster, const Name *worker, const Name *task, const char *order)
{
    broker_send(cluster->broker, inbox_subject(worker, task->text).text, NULL, order);
}

// A task that is still queued stays there. Whoever takes it reports, and is told to drop it.
void cluster_withdraw(Cluster *cluster, Ticket *ticket)
{
    index_remove(&cluster->by_name, &ticket->name);
    list_remove(&ticket->link);
    if (ticket_has_begun(ticket))
        give_order(cluster, &ticket->worker, &ticket->name, ORDER_DROP);
}

static void close_ticket(Cluster *cluster, Ticket *ticket, Fate fate)
{
    cluster->taken_back += fate != FATE_DONE;
    cluster_withdraw(cluster, ticket);
    ticket->closed(ticket, fate);
}

// `closed` may withdraw any other ticket, this list's included.
static void close_all(Cluster *cluster, List *tickets, Fate fate)
{
    for (Ticket *ticket; (ticket = LIST_FIRST(tickets, Ticket, link));)
        close_ticket(cluster, ticket, fate);
}

static void rest(Cluster *cluster, TaskKind kind)
{
    cluster->resting_until[kind] = clock_now() + REST_MS * MICROS_PER_MS;
}

void cluster_hurry(Cluster *cluster, Ticket *ticket)
{
    if (!ticket->told_to_stop)
        give_order(cluster, &ticket->worker, &ticket->name, ORDER_STOP);
    ticket->told_to_stop = true;
}

static void tend_tickets(Cluster *cluster, TaskKind kind)
{
    Micros now = clock_now();
    List lost = {0};
    List late = {0};
    list_foreach (link, &cluster->tickets[kind]) {
        Ticket *ticket = OWNER_OF(link, Ticket, link);
        bool begun = ticket_has_begun(ticket);
        if (!begun && now >= ticket->claim_by) {
            rest(cluster, kind);
            list_append(&lost, link);
        } else if (cluster->roster.threads[kind] == 0 ||
                   (begun && now - ticket->heard_at >= ticket->silence)) {
            list_append(&lost, link);
        } else if (begun && now >= ticket->due) {
            list_append(&late, link);
        } else if (begun && ticket->stop_at && now >= ticket->stop_at) {
            cluster_hurry(cluster, ticket);
        }
    }
    close_all(cluster, &lost, FATE_LOST);
    close_all(cluster, &late, FATE_FAILED);
}

static void tick(uv_timer_t *timer)
{
    Cluster *cluster = OWNER_OF(timer, Cluster, tick);
    roster_expire(&cluster->roster);
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        tend_tickets(cluster, kind);
    bool searching = cluster->tickets[TASK_SEARCH].count > 0;
    uv_timer_start(timer, tick, searching ? SEARCH_TICK_MS : TICK_MS, 0);
}

void cluster_send(Cluster *cluster, Ticket *ticket, json_t *task)
{
    ticket->name = name_new(NAME_OF_TASK);
    ticket->worker = (Name){{0}};
    ticket->told_to_stop = false;
    index_add(&cluster->by_name, &ticket->name);
    list_append(&cluster->tickets[ticket->kind], &ticket->link);
    task_address(task, &ticket->name, &cluster->name, ticket->kind);
    broker_send_json(cluster->broker, queue_subject(ticket->kind).text,
                     inbox_subject(&cluster->name, ticket->name.text).text, task);
    if (ticket->kind == TASK_SEARCH && uv_timer_get_due_in(&cluster->tick) > SEARCH_TICK_MS)
        uv_timer_start(&cluster->tick, tick, SEARCH_TICK_MS, 0);
}

static void reject(Cluster *cluster, const char *what, const Error *error)
{
    cluster->rejected++;
    log_event(LOG_WARNING, "a worker's %s was rejected: %s", what, error->message);
}

static void credit(Cluster *cluster, const Ticket *ticket)
{
    Member *member = roster_find(&cluster->roster, &ticket->worker);
    if (member)
        output_add(&member->total, ticket->kind, ticket->units);
    output_add(&cluster->output, ticket->kind, ticket->units);
}

static void apply_report(Cluster *cluster, Ticket *ticket, const Report *report)
{
    Error error;
    cluster->redelivered += report->status == REPORT_BEGUN && ticket_has_begun(ticket);
    ticket->worker = report->worker;
    ticket->heard_at = clock_now();
    if (report->status == REPORT_REFUSED) {
        cluster->refused++;
        log_event(LOG_WARNING, "worker %s refused a task: %s", report->worker.text, report->reason);
        close_ticket(cluster, ticket, FATE_FAILED);
    } else if ((report->answer || report->status == REPORT_DONE) &&
               !ticket->take(ticket, report, &error)) {
        reject(cluster, "answer", &error);
        close_ticket(cluster, ticket, FATE_FAILED);
    } else if (report->status == REPORT_DONE) {
        credit(cluster, ticket);
        close_ticket(cluster, ticket, FATE_DONE);
    }
}

static void on_report(Cluster *cluster, Text body)
{
    Report report;
    Error error;
    if (!report_parse(body, &report, &error)) {
        reject(cluster, "report", &error);
        return;
    }
    Ticket *ticket = index_find(&cluster->by_name, &report.task);
    if (ticket) {
        apply_report(cluster, ticket, &report);
    } else {
        cluster->stale += report.status == REPORT_DONE;
        give_order(cluster, &report.worker, &report.task, ORDER_DROP);
    }
    json_decref(report.answer);
}

static void on_heartbeat(Cluster *cluster, Text body)
{
    Heartbeat heartbeat;
    Error error;
    if (heartbeat_parse(body, &heartbeat, &error))
        roster_hear(&cluster->roster, &heartbeat);
    else
        reject(cluster, "heartbeat", &error);
}

// JetStream says whether it has queued a task.
static void on_receipt(Cluster *cluster, const Name *task, Text body)
{
    Error error;
    Ticket *ticket = index_find(&cluster->by_name, task);
    json_t *receipt = message_parse(body, &error);
    bool queued = receipt && !field_has(receipt, "error");
    json_decref(receipt);
    if (queued || !ticket || ticket_has_begun(ticket))
        return;
    rest(cluster, ticket->kind);
    broker_check_queues(cluster->broker);
    close_ticket(cluster, ticket, FATE_LOST);
}

static void on_letter(void *context, const Letter *letter)
{
    Cluster *cluster = context;
    const char *topic = inbox_topic(&cluster->name, letter->subject);
    Name task;
    if (!topic)
        on_heartbeat(cluster, letter->body);
    else if (name_parse(NAME_OF_TASK, topic, &task))
        on_receipt(cluster, &task, letter->body);
    else
        on_report(cluster, letter->body);
}

static void go_on_alone(Cluster *cluster)
{
    roster_clear(&cluster->roster);
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        close_all(cluster, &cluster->tickets[kind], FATE_LOST);
}

static void on_change(void *context, bool up)
{
    Cluster *cluster = context;
    if (up)
        broker_send(cluster->broker, SUBJECT_ROLL_CALL, NULL, "");
    else
        go_on_alone(cluster);
}

Cluster *cluster_new(uv_loop_t *loop, Broker *broker)
{
    Cluster *cluster = allocate(sizeof *cluster);
    cluster->name = name_new(NAME_OF_SERVER);
    cluster->broker = broker;
    uv_timer_init(loop, &cluster->tick);
    uv_timer_start(&cluster->tick, tick, TICK_MS, 0);
    broker_start(broker, loop,
                 &(Reader){cluster->name, SUBJECT_HEARTBEATS, on_letter, on_change, cluster});
    return cluster;
}

int64_t cluster_threads(const Cluster *cluster, TaskKind kind)
{
    bool open =
        cluster && broker_is_up(cluster->broker) && clock_now() >= cluster->resting_until[kind];
    return open ? cluster->roster.threads[kind] : 0;
}

int64_t cluster_tickets(const Cluster *cluster, TaskKind kind)
{
    return (int64_t)cluster->tickets[kind].count;
}

// Returns how many tickets no worker has begun.
static int64_t count_running(Cluster *cluster)
{
    int64_t queued = 0;
    list_foreach (link, &cluster->roster.members)
        OWNER_OF(link, Member, link)->running = 0;
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        list_foreach (link, &cluster->tickets[kind]) {
            const Ticket *ticket = OWNER_OF(link, Ticket, link);
            Member *member = roster_find(&cluster->roster, &ticket->worker);
            queued += !ticket_has_begun(ticket);
            if (member)
                member->running++;
        }
    }
    return queued;
}

json_t *cluster_to_json(Cluster *cluster)
{
    int64_t queued = count_running(cluster);
    int64_t out = cluster_tickets(cluster, TASK_SHARDS) + cluster_tickets(cluster, TASK_SEARCH);
    json_t *object = json_object();
    field_set_boolean(object, "connected", broker_is_up(cluster->broker));
    field_set_integer(object, "queued", queued);
    field_set_integer(object, "running", out - queued);
    output_to_json(&cluster->output, object);
    field_set_integer(object, "redelivered", cluster->redelivered);
    field_set_integer(object, "stale", cluster->stale);
    field_set_integer(object, "refused", cluster->refused);
    field_set_integer(object, "rejected", cluster->rejected);
    field_set_integer(object, "taken_back", cluster->taken_back);
    field_set(object, "workers", roster_to_json(&cluster->roster));
    return object;
}

void cluster_stop(Cluster *cluster)
{
    if (!cluster)
        return;
    uv_timer_stop(&cluster->tick);
    go_on_alone(cluster);
    broker_stop(cluster->broker);
}

bool cluster_has_stopped(const Cluster *cluster)
{
    return !cluster || broker_has_stopped(cluster->broker);
}

static void free_cluster(uv_handle_t *timer)
{
    free(OWNER_OF(timer, Cluster, tick));
}

void cluster_close(Cluster *cluster)
{
    if (!cluster)
        return;
    broker_close(cluster->broker);
    uv_close((uv_handle_t *)&cluster->tick, free_cluster);
}
