#include "server/exec/executor.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/text/fields.h"
#include "protocol/text/memory.h"
#include "server/cluster/remote_search.h"

enum {
    LINED_UP_MICROS = 2000, // of tiny tasks for each thread, so that it never waits for the loop
    CANCELLED_MICROS = 50,
    LEAST_BRIEF_THREADS = 4,
};

typedef struct {
    const char *queue; // which `stats` counts it in
    int niceness;
    bool searches;
    bool leaves_room; // a party holds no more threads than stay free, since tasks keep them long
    int hash_mb;      // ample for any task of this length; 0 for the server's limit
    Lane if_eager;    // where an eager party's task goes instead; 0 for nowhere
} LaneTraits;

// On a full machine the loop and the moves come first, and counting takes what is left.
static const LaneTraits TRAITS[LANE_COUNT] = {
    [LANE_QUICK_MOVE] = {"quick", 0, .searches = true, .hash_mb = 1, LANE_EAGER_QUICK_MOVE},
    [LANE_BRIEF_MOVE] = {"long", 0, .searches = true, .hash_mb = 4, LANE_EAGER_BRIEF_MOVE},
    [LANE_EAGER_QUICK_MOVE] = {"quick", 5, .searches = true, .hash_mb = 1},
    [LANE_EAGER_BRIEF_MOVE] = {"long", 7, .searches = true, .hash_mb = 4},
    [LANE_LONG_MOVE] = {"long", 7, .searches = true, .leaves_room = true},
    [LANE_READ] = {"read", 3, .searches = false},
    [LANE_QUICK] = {"quick", 3, .searches = true, .hash_mb = 1, LANE_EAGER_QUICK},
    [LANE_EAGER_QUICK] = {"quick", 10, .searches = true, .hash_mb = 1},
    [LANE_PARSE] = {"parse", 10, .searches = false},
    [LANE_BRIEF] = {"long", 11, .searches = true, .leaves_room = true},
    [LANE_LONG] = {"long", 15, .searches = true, .leaves_room = true},
    [LANE_BULK] = {"bulk", 18, .leaves_room = true},
};

typedef struct {
    Pool *pool;
    size_t threads;
    size_t waiting;
    Micros lined_up; // how long the tasks in the pool may take
} LaneLoad;

struct Executor {
    Server *server;
    Parties parties;
    Party *own;
    LaneLoad lanes[LANE_COUNT];
    Mailbox *finished;
    size_t unfinished;
};

static Micros length_of(const Task *task)
{
    return task->longest ? task->longest : (Micros)QUICK_MS * MICROS_PER_MS;
}

static void set_limits(Task *task)
{
    const Options *options = &task->executor->server->options;
    int64_t hash_mb = TRAITS[task->lane].hash_mb;
    if (!hash_mb || hash_mb > options->limits.hash_mb)
        hash_mb = options->limits.hash_mb;
    Work *work = &task->work;
    work->started = clock_now();
    work->arrival = work->arrival ? work->arrival : work->started;
    work->control =
        (Control){&task->runnable.stop, work->started + options->limits.search_ms * MICROS_PER_MS};
    work->allowance = (Allowance){(int)options->threads, (size_t)hash_mb * MEBIBYTE};
}

static void run_here(Runnable *runnable, Searcher *searcher)
{
    Task *task = OWNER_OF(runnable, Task, runnable);
    set_limits(task);
    task->work.searcher = searcher;
    task->run(task);
}

static void let_go(Task *task)
{
    task->executor->unfinished--;
    party_release(task->party);
    task->party = NULL;
}

static Task *next_task(const Executor *executor, Lane lane)
{
    const LaneLoad *load = &executor->lanes[lane];
    size_t busy = pool_unfinished(load->pool);
    size_t most_running = TRAITS[lane].leaves_room ? load->threads - busy : SIZE_MAX;
    Turn *turn = fair_queue_next(&executor->parties.lanes[lane], most_running);
    if (!turn)
        return NULL;
    Task *task = OWNER_OF(turn, Task, turn);
    bool fits = load->lined_up + length_of(task) <= (Micros)load->threads * LINED_UP_MICROS;
    return busy < load->threads || fits ? task : NULL;
}

static void dispatch_tasks(Executor *executor, Lane lane)
{
    LaneLoad *load = &executor->lanes[lane];
    for (Task *task; (task = next_task(executor, lane));) {
        load->waiting--;
        if (task->prepare && !task->prepare(task)) {
            fair_queue_withdraw(&task->turn);
            let_go(task);
            continue;
        }
        fair_queue_start(&task->turn);
        load->lined_up += length_of(task);
        pool_submit(load->pool, &task->runnable);
    }
}

static void on_run_here(Runnable *runnable)
{
    Task *task = OWNER_OF(runnable, Task, runnable);
    Executor *executor = task->executor;
    Lane lane = task->lane;
    executor->lanes[lane].lined_up -= length_of(task);
    Micros took = runnable_time_used(runnable);
    fair_queue_finish(&task->turn, took);
    if (!TRAITS[lane].leaves_room)
        party_note_work(task->party, took);
    let_go(task);
    task->done(task);
    dispatch_tasks(executor, lane);
}

static void queue_here(Task *task)
{
    task->turn.deadline = task->deadline ? task->deadline : clock_now();
    if (task_is_cancelled(task)) {
        task->lane = task->lane <= LANE_LONG_MOVE ? LANE_QUICK_MOVE : LANE_QUICK;
        task->longest = CANCELLED_MICROS;
        task->turn.deadline = 0;
    } else if (TRAITS[task->lane].if_eager && party_is_eager(task->party, task->lane)) {
        task->lane = TRAITS[task->lane].if_eager;
    }
    task->executor->lanes[task->lane].waiting++;
    fair_queue_add(party_flow(task->party, task->lane), &task->turn);
    dispatch_tasks(task->executor, task->lane);
}

static void on_return(void *context, json_t *result, Point move)
{
    Task *task = context;
    task->remote = NULL;
    if (!result) {
        queue_here(task);
        return;
    }
    task->time_away = clock_now() - task->work.started;
    task->accept(task, result, move);
    let_go(task);
    task->done(task);
}

static bool is_long_search(Lane lane)
{
    return TRAITS[lane].searches && strcmp(TRAITS[lane].queue, "long") == 0;
}

static bool send_away(Task *task)
{
    const Executor *executor = task->executor;
    const Server *server = executor->server;
    if (!task->portable || !is_long_search(task->lane) || task_is_cancelled(task))
        return false;
    size_t here = 0;
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        if (is_long_search(lane))
            here += executor->lanes[lane].waiting + pool_unfinished(executor->lanes[lane].pool);
    if (!remote_search_has_room(server->cluster, (int64_t)here, server->options.threads))
        return false;
    Micros arrival = task->work.arrival;
    set_limits(task);
    task->remote =
        remote_search_start(server->cluster, task->portable, &task->work, on_return, task);
    if (!task->remote)
        task->work.arrival = arrival;
    return task->remote != NULL;
}

void executor_submit(Executor *executor, Task *task, Party *party)
{
    assert(!task->party);
    executor->unfinished++;
    task->executor = executor;
    task->party = party_hold(party ? party : executor->own);
    task->runnable.run = run_here;
    task->runnable.done = on_run_here;
    task->runnable.started = false;
    bool is_away = send_away(task);
    task->portable = NULL;
    if (!is_away)
        queue_here(task);
}

void task_cancel(Task *task)
{
    if (atomic_exchange(&task->runnable.stop, true))
        return;
    if (task->remote) {
        remote_search_stop(task->remote);
    } else if (task->turn.link.list) {
        task->executor->lanes[task->lane].waiting--;
        fair_queue_withdraw(&task->turn);
        queue_here(task);
    }
}

void task_give_up(Task *task)
{
    task->runnable.stop = true;
}

bool task_is_cancelled(const Task *task)
{
    return task->runnable.stop;
}

bool task_has_begun(const Task *task)
{
    return task->remote || task->runnable.started;
}

Micros task_time_used(const Task *task)
{
    if (task->remote)
        return clock_now() - task->work.started;
    return task->time_away + runnable_time_used(&task->runnable);
}

static int threads_for(const Options *options, Lane lane)
{
    int cores = (int)uv_available_parallelism();
    int threads = options->threads < cores ? cores : (int)options->threads;
    switch (lane) {
    case LANE_LONG_MOVE:
    case LANE_LONG:
        return (int)options->limits.searches;
    case LANE_BRIEF:
        return 2 * cores < LEAST_BRIEF_THREADS ? LEAST_BRIEF_THREADS : 2 * cores;
    case LANE_BULK:
        return 2 * threads;
    case LANE_PARSE:
        return 1;
    default:
        return cores < 2 ? 2 : cores;
    }
}

Executor *executor_new(Server *server)
{
    Executor *executor = allocate(sizeof *executor);
    executor->server = server;
    executor->finished = pool_mailbox_new(server->loop);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        PoolSetup setup = {threads_for(&server->options, lane), TRAITS[lane].niceness,
                           TRAITS[lane].searches};
        executor->lanes[lane] = (LaneLoad){.pool = pool_new(executor->finished, setup),
                                           .threads = (size_t)setup.threads};
        flow_begin(&executor->parties.lanes[lane], NULL);
    }
    executor->own = party_new(&executor->parties, NULL);
    return executor;
}

Party *executor_new_party(Executor *executor, const Address *address)
{
    return party_new(&executor->parties, address);
}

Party *executor_own_party(const Executor *executor)
{
    return executor->own;
}

json_t *executor_queues_to_json(const Executor *executor)
{
    json_t *queues = json_object();
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        const LaneLoad *load = &executor->lanes[lane];
        size_t handed_over = pool_unfinished(load->pool);
        size_t running = handed_over < load->threads ? handed_over : load->threads;
        const json_t *so_far = json_object_get(queues, TRAITS[lane].queue);
        field_set(queues, TRAITS[lane].queue,
                  json_pack("{s:I, s:I}", "queued",
                            (json_int_t)(load->waiting + handed_over - running) +
                                field_integer(so_far, "queued"),
                            "running", (json_int_t)running + field_integer(so_far, "running")));
    }
    return queues;
}

bool executor_is_idle(const Executor *executor)
{
    return executor->unfinished == 0;
}

void executor_close(Executor *executor)
{
    assert(executor_is_idle(executor));
    party_release(executor->own);
    for (Lane lane = 0; lane < LANE_COUNT; lane++)
        pool_close(executor->lanes[lane].pool);
    pool_mailbox_close(executor->finished);
    free(executor);
}
