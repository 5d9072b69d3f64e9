#include "server/exec/pool.h"

#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"
#include "server/base/mailbox.h"

const char *const LANE_NAMES[LANE_COUNT] = {"quick", "long", "bulk", "parse"};

// On a full machine the loop and the quick lane come first, and counting takes what is left.
static const int NICENESS[LANE_COUNT] = {[LANE_LONG] = 6, [LANE_BULK] = 16, [LANE_PARSE] = 6};

enum { WORKER_STACK_BYTES = 16 << 20 };

// A worker that has had nothing to do for this long gives back its hash table.
static const uint64_t IDLE_NANOSECONDS = 10000000000;

typedef struct Queue Queue;

typedef struct {
    Queue *queue;
    uv_thread_t thread;
    const Task *task; // under the queue's lock
} Worker;

// `lock` guards the rest, and the `link` of each task in `waiting`.
struct Queue {
    Pool *pool;
    Lane lane;
    uv_mutex_t lock;
    uv_cond_t changed;
    List waiting;   // by round, then by arrival
    Link *newest;   // the last to join `waiting`, while it is there
    uint64_t round; // the latest that has begun
    Worker *workers;
    size_t worker_count;
    size_t max_workers;
    size_t max_per_owner;
    size_t running;
    bool closing;
};

struct Pool {
    Queue queues[LANE_COUNT];
    Mailbox finished;
    size_t unfinished;
};

static size_t running_for(const Queue *queue, uint64_t owner)
{
    size_t count = 0;
    for (size_t i = 0; i < queue->worker_count; i++)
        count += queue->workers[i].task && queue->workers[i].task->owner == owner;
    return count;
}

static void stop_waiting(Queue *queue, Link *link)
{
    if (queue->newest == link)
        queue->newest = NULL;
    list_remove(link);
}

static Task *take_next(Queue *queue)
{
    list_foreach (link, &queue->waiting) {
        Task *task = OWNER_OF(link, Task, link);
        if (running_for(queue, task->owner) < queue->max_per_owner) {
            stop_waiting(queue, link);
            queue->round = task->round > queue->round ? task->round : queue->round;
            task->started = true;
            return task;
        }
    }
    return NULL;
}

// With the lock held.
static void rest(Queue *queue, Searcher **searcher)
{
    if (!*searcher) {
        uv_cond_wait(&queue->changed, &queue->lock);
    } else if (uv_cond_timedwait(&queue->changed, &queue->lock, IDLE_NANOSECONDS) != 0) {
        uv_mutex_unlock(&queue->lock);
        searcher_free(*searcher);
        *searcher = NULL;
        uv_mutex_lock(&queue->lock);
    }
}

static void work(void *argument)
{
    Worker *worker = argument;
    Queue *queue = worker->queue;
    // Linux keeps a priority for each thread.
    id_t thread = (id_t)gettid();
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + NICENESS[queue->lane]);
    Searcher *searcher = NULL;

    uv_mutex_lock(&queue->lock);
    while (!queue->closing) {
        Task *task = take_next(queue);
        if (!task) {
            rest(queue, &searcher);
            continue;
        }
        worker->task = task;
        queue->running++;
        uv_mutex_unlock(&queue->lock);

        if (!searcher && !(searcher = searcher_new()))
            abort(); // out of memory, as in allocate()
        task->run(task, searcher);

        uv_mutex_lock(&queue->lock);
        worker->task = NULL;
        queue->running--;
        uv_mutex_unlock(&queue->lock);
        mailbox_post(&queue->pool->finished, &task->link);
        uv_mutex_lock(&queue->lock);
    }
    uv_mutex_unlock(&queue->lock);
    searcher_free(searcher);
}

static void add_worker(Queue *queue)
{
    Worker *worker = &queue->workers[queue->worker_count];
    *worker = (Worker){.queue = queue};
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, WORKER_STACK_BYTES};
    int status = uv_thread_create_ex(&worker->thread, &options, work, worker);
    if (status == 0)
        queue->worker_count++;
    else
        log_event(LOG_ERROR, "cannot start a %s worker: %s", LANE_NAMES[queue->lane],
                  uv_strerror(status));
}

static bool runs_by(const Link *link, uint64_t round)
{
    return link && OWNER_OF(link, Task, link)->round <= round;
}

// A task belongs at the end, or near the front, or in a flood near the one before it.
static Link *last_up_to(const Queue *queue, uint64_t round)
{
    if (runs_by(queue->waiting.last, round))
        return queue->waiting.last;
    Link *last = runs_by(queue->newest, round) ? queue->newest : NULL;
    for (Link *next = last ? last->next : queue->waiting.first; runs_by(next, round);
         next = next->next)
        last = next;
    return last;
}

static void enqueue(Pool *pool, Task *task, Lane lane, uint64_t *next_round)
{
    Queue *queue = &pool->queues[lane];
    uv_mutex_lock(&queue->lock);
    task->lane = lane;
    task->round = *next_round > queue->round ? *next_round : queue->round;
    *next_round = task->round + 1;
    list_insert(&queue->waiting, last_up_to(queue, task->round), &task->link);
    queue->newest = &task->link;

    if (queue->running + queue->waiting.count > queue->worker_count &&
        queue->worker_count < queue->max_workers)
        add_worker(queue);
    uv_mutex_unlock(&queue->lock);
    uv_cond_signal(&queue->changed);
}

void pool_submit(Pool *pool, Task *task, Lane lane, Share *share)
{
    pool->unfinished++;
    task->owner = share->owner;
    task->started = false;
    enqueue(pool, task, lane, &share->next_round[lane]);
}

void pool_cancel(Pool *pool, Task *task)
{
    task->stop = true;
    Queue *queue = &pool->queues[task->lane];
    uv_mutex_lock(&queue->lock);
    bool waiting = !task->started;
    if (waiting)
        stop_waiting(queue, &task->link);
    uv_mutex_unlock(&queue->lock);
    if (waiting)
        enqueue(pool, task, LANE_QUICK, &(uint64_t){0});
}

static void on_finished(Mailbox *mailbox, Link *link)
{
    OWNER_OF(mailbox, Pool, finished)->unfinished--;
    Task *task = OWNER_OF(link, Task, link);
    task->done(task);
}

Pool *pool_new(uv_loop_t *loop, const int threads[LANE_COUNT])
{
    Pool *pool = allocate(sizeof *pool);
    mailbox_open(&pool->finished, loop, on_finished);
    for (Lane lane = 0; lane < LANE_COUNT; lane++) {
        Queue *queue = &pool->queues[lane];
        *queue = (Queue){.pool = pool, .lane = lane, .max_workers = (size_t)threads[lane]};
        queue->max_per_owner = lane == LANE_QUICK ? SIZE_MAX : (queue->max_workers + 1) / 2;
        queue->workers = allocate(queue->max_workers * sizeof *queue->workers);
        uv_mutex_init(&queue->lock);
        uv_cond_init(&queue->changed);
    }
    return pool;
}

LaneLoad pool_load(Pool *pool, Lane lane)
{
    Queue *queue = &pool->queues[lane];
    uv_mutex_lock(&queue->lock);
    LaneLoad load = {queue->waiting.count, queue->running};
    uv_mutex_unlock(&queue->lock);
    return load;
}

bool pool_is_idle(const Pool *pool)
{
    return pool->unfinished == 0;
}

void pool_close(Pool *pool)
{
    for (Queue *queue = pool->queues; queue < pool->queues + LANE_COUNT; queue++) {
        uv_mutex_lock(&queue->lock);
        queue->closing = true;
        uv_cond_broadcast(&queue->changed);
        uv_mutex_unlock(&queue->lock);
        for (size_t i = 0; i < queue->worker_count; i++)
            uv_thread_join(&queue->workers[i].thread);
        uv_cond_destroy(&queue->changed);
        uv_mutex_destroy(&queue->lock);
        free(queue->workers);
    }
    mailbox_close(&pool->finished, pool);
}
