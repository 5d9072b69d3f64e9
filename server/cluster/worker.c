#include "server/cluster/worker.h"

#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "server/base/elapsed.h"
#include "server/base/log.h"
#include "server/base/process.h"
#include "server/cluster/assignments.h"
#include "server/cluster/report.h"

enum {
    PULL_MS = 1000,         // for which JetStream holds a request for a task
    PULL_SILENCE_MS = 2000, // after which that request is taken to be lost
    RETRY_PULL_MS = 200,
    REFUSAL_PAUSE_MS = 1000, // or a worker that can run nothing would empty the queue
    PLAN_IDLE_MS = 10000,
    SEARCH_NICENESS = 6,
    SHARDS_NICENESS = 16,
    STOP_POLL_MS = 2,
    NANOS_PER_MS = 1000 * 1000,
};

// A worker asks each queue for one task at a time, so tasks go round the workers in turn.
typedef struct {
    Name name; // of the request that is out, so that news of an older one starts no second chain
    bool waiting;
    Micros since;
    Micros not_before;
} Pull;

typedef struct {
    Assignments assignments;
    Heartbeat self;
    Micros beat_at;
    Pull pulls[TASK_KINDS];
    uv_loop_t loop;
    Mailbox *finished;
    uv_timer_t timer;
    uv_signal_t signals[2];
    Micros stopping_since;
} Worker;

static void beat(Worker *worker)
{
    worker->beat_at = clock_now();
    if (broker_is_up(worker->assignments.broker))
        broker_send_json(worker->assignments.broker, SUBJECT_HEARTBEATS, NULL,
                         heartbeat_to_json(&worker->self));
}

static void ask_for_tasks(Assignments *assignments)
{
    Worker *worker = OWNER_OF(assignments, Worker, assignments);
    Micros now = clock_now();
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        Pull *pull = &worker->pulls[kind];
        if (pull->waiting || now < pull->not_before || !broker_is_up(assignments->broker) ||
            assignments->running[kind] >= worker->self.threads)
            continue;
        *pull = (Pull){name_new(NAME_OF_PULL), .waiting = true, .since = now};
        broker_send_json(
            assignments->broker, queue_pull_subject(kind).text,
            inbox_subject(&assignments->worker, pull->name.text).text,
            json_pack("{s:i, s:I}", "batch", 1, "expires", (json_int_t)PULL_MS * NANOS_PER_MS));
    }
}

static void end_pull(Worker *worker, TaskKind kind, int pause_ms)
{
    worker->pulls[kind] = (Pull){.not_before = clock_now() + pause_ms * MICROS_PER_MS};
    ask_for_tasks(&worker->assignments);
}

static void pull_failed(Worker *worker, TaskKind kind)
{
    broker_check_queues(worker->assignments.broker);
    end_pull(worker, kind, RETRY_PULL_MS);
}

static void on_inbox_letter(Worker *worker, const char *topic, const Letter *letter)
{
    Name task;
    if (name_parse(NAME_OF_TASK, topic, &task))
        assignments_obey(&worker->assignments, &task, letter);
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++) {
        if (strcmp(topic, worker->pulls[kind].name.text) != 0)
            continue;
        if (letter->status == STATUS_PULL_EXPIRED)
            end_pull(worker, kind, 0);
        else
            pull_failed(worker, kind);
    }
}

static void on_letter(void *context, const Letter *letter)
{
    Worker *worker = context;
    const char *topic = inbox_topic(&worker->assignments.worker, letter->subject);
    if (topic)
        on_inbox_letter(worker, topic, letter);
    else if (strcmp(letter->subject, SUBJECT_ROLL_CALL) == 0)
        beat(worker);

    // A task arrives under the subject that it was queued with.
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        if (strcmp(letter->subject, queue_subject(kind).text) == 0)
            end_pull(worker, kind,
                     assignments_accept(&worker->assignments, letter) ? 0 : REFUSAL_PAUSE_MS);
}

static void on_change(void *context, bool up)
{
    Worker *worker = context;
    if (!up)
        return;
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        end_pull(worker, kind, 0);
    beat(worker);
}

static void tick(uv_timer_t *timer)
{
    Worker *worker = OWNER_OF(timer, Worker, timer);
    Micros now = clock_now();
    assignments_tend(&worker->assignments);
    plans_expire(&worker->assignments.plans, PLAN_IDLE_MS);
    if (has_passed(worker->beat_at, HEARTBEAT_MS, now))
        beat(worker);
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        if (worker->pulls[kind].waiting &&
            has_passed(worker->pulls[kind].since, PULL_SILENCE_MS, now))
            pull_failed(worker, kind);
    ask_for_tasks(&worker->assignments);
}

static void finish_stopping(uv_timer_t *timer)
{
    Worker *worker = OWNER_OF(timer, Worker, timer);
    Assignments *assignments = &worker->assignments;
    if (assignments->running[TASK_SHARDS] + assignments->running[TASK_SEARCH] > 0 ||
        !broker_has_stopped(assignments->broker)) {
        if (!has_passed(worker->stopping_since, assignments->options->stop_ms, clock_now()))
            return;
        log_event(LOG_WARNING, "stopped without waiting for the last of the work");
        _exit(EXIT_SUCCESS); // whatever it held is redelivered
    }
    plans_expire(&assignments->plans, 0);
    for (TaskKind kind = 0; kind < TASK_KINDS; kind++)
        pool_close(assignments->pools[kind]);
    pool_mailbox_close(worker->finished);
    broker_close(assignments->broker);
    uv_close((uv_handle_t *)&worker->signals[0], NULL);
    uv_close((uv_handle_t *)&worker->signals[1], NULL);
    uv_close((uv_handle_t *)timer, NULL);
}

static void on_signal(uv_signal_t *handle, int number)
{
    Worker *worker = handle->data;
    if (worker->stopping_since)
        return;
    log_event(LOG_INFO, "stopping on %s", number == SIGINT ? "SIGINT" : "SIGTERM");
    worker->stopping_since = clock_now();
    worker->self.threads = 0;
    beat(worker);
    assignments_give_back(&worker->assignments);
    broker_stop(worker->assignments.broker);
    uv_timer_start(&worker->timer, finish_stopping, 0, STOP_POLL_MS);
}

static Heartbeat introduce(const Options *options)
{
    Heartbeat self = {
        .worker = name_new(NAME_OF_WORKER),
        .version = QUEENSTONE_VERSION,
        .format = CLUSTER_FORMAT,
        .engine_version = ENGINE_VERSION,
        .threads = options->threads < WORKER_MAX_THREADS ? options->threads : WORKER_MAX_THREADS,
    };
    gethostname(self.host, sizeof self.host - 1);
    text_make_printable(self.host);
    return self;
}

static void start(Worker *worker, const Options *options, Broker *broker)
{
    int threads = (int)worker->self.threads;
    uv_loop_init(&worker->loop);
    worker->finished = pool_mailbox_new(&worker->loop);
    worker->assignments = (Assignments){
        .worker = worker->self.worker,
        .options = options,
        .broker = broker,
        .pools[TASK_SEARCH] =
            pool_new(worker->finished, (PoolSetup){threads, SEARCH_NICENESS, .searches = true}),
        .pools[TASK_SHARDS] =
            pool_new(worker->finished, (PoolSetup){threads, SHARDS_NICENESS, .searches = false}),
        .plans.memory.limit = (size_t)options->limits.job_memory_mb * MEBIBYTE,
        .plans.threads = (size_t)options->threads,
        .on_room = ask_for_tasks,
    };
    for (int i = 0; i < 2; i++) {
        uv_signal_init(&worker->loop, &worker->signals[i]);
        worker->signals[i].data = worker;
        uv_signal_start(&worker->signals[i], on_signal, i == 0 ? SIGINT : SIGTERM);
    }
    uv_timer_init(&worker->loop, &worker->timer);
    uv_timer_start(&worker->timer, tick, SEARCH_PULSE_MS, SEARCH_PULSE_MS);
    log_event(LOG_INFO, "queenstone %s is worker %s, with %" PRId64 " thread%s", QUEENSTONE_VERSION,
              worker->self.worker.text, worker->self.threads, worker->self.threads == 1 ? "" : "s");
    broker_start(broker, &worker->loop,
                 &(Reader){worker->self.worker, SUBJECT_ROLL_CALL, on_letter, on_change, worker});
}

int work_for_cluster(const Options *options)
{
    process_set_up();
    Error error;
    Broker *broker = broker_new(&options->nats, &error);
    if (!broker) {
        fprintf(stderr, "queenstone: %s\n", error.message);
        return EXIT_FAILURE;
    }
    Worker worker = {.self = introduce(options)};
    start(&worker, options, broker);
    uv_run(&worker.loop, UV_RUN_DEFAULT);
    uv_loop_close(&worker.loop);
    return EXIT_SUCCESS;
}
