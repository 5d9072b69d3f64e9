#include "server/base/pool.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "protocol/text/memory.h"
#include "server/base/log.h"

enum {
    STACK_BYTES = 16 << 20,
    LONG_SEARCH_MS = 250, // its hash table is large, and goes back at once
};

// A thread that has had nothing to do for this long gives back its hash table.
static const uint64_t IDLE_NANOSECONDS = 5000000000;

typedef struct {
    Pool *pool;
    uv_thread_t id;
    uv_cond_t wanted;
    Link in_idle;
    Searcher *searcher;
} Thread;

struct Pool {
    PoolSetup setup;
    Thread *threads;
    int thread_count;
    Mailbox *finished;
    size_t unfinished;

    uv_mutex_t lock; // guards the rest
    List waiting;
    List idle; // the latest to have worked first, so that the others can rest
    bool closing;
};

static Micros read_clock(clockid_t clock)
{
    struct timespec time = {0};
    clock_gettime(clock, &time);
    return (Micros)time.tv_sec * 1000000 + time.tv_nsec / 1000;
}

Micros runnable_time_used(const Runnable *runnable)
{
    if (!runnable->started)
        return 0;
    Micros took = runnable->took;
    return took >= 0 ? took : read_clock(runnable->thread_clock) - runnable->thread_time_before;
}

static void drop_searcher(Thread *thread)
{
    searcher_free(thread->searcher);
    thread->searcher = NULL;
}

static void run(Thread *thread, Runnable *runnable)
{
    if (thread->pool->setup.searches && !thread->searcher && !(thread->searcher = searcher_new()))
        abort(); // out of memory, as in allocate()
    pthread_getcpuclockid(pthread_self(), &runnable->thread_clock);
    runnable->thread_time_before = read_clock(CLOCK_THREAD_CPUTIME_ID);
    runnable->started = true;
    runnable->run(runnable, thread->searcher);
    Micros took = read_clock(CLOCK_THREAD_CPUTIME_ID) - runnable->thread_time_before;
    runnable->took = took;
    mailbox_post(thread->pool->finished, &runnable->link);
    if (took > LONG_SEARCH_MS * MICROS_PER_MS)
        drop_searcher(thread);
}

// With the lock held.
static void rest(Thread *thread)
{
    Pool *pool = thread->pool;
    list_insert(&pool->idle, NULL, &thread->in_idle);
    if (thread->searcher &&
        uv_cond_timedwait(&thread->wanted, &pool->lock, IDLE_NANOSECONDS) != 0) {
        uv_mutex_unlock(&pool->lock);
        drop_searcher(thread);
        uv_mutex_lock(&pool->lock);
    }
    while (thread->in_idle.list && !pool->closing)
        uv_cond_wait(&thread->wanted, &pool->lock);
}

static void keep_running(void *argument)
{
    Thread *thread = argument;
    Pool *pool = thread->pool;
    // Linux keeps a priority for each thread.
    id_t self = (id_t)gettid();
    setpriority(PRIO_PROCESS, self, getpriority(PRIO_PROCESS, self) + pool->setup.niceness);

    uv_mutex_lock(&pool->lock);
    while (!pool->closing) {
        Link *next = list_take_first(&pool->waiting);
        if (!next) {
            rest(thread);
            continue;
        }
        uv_mutex_unlock(&pool->lock);
        run(thread, OWNER_OF(next, Runnable, link));
        uv_mutex_lock(&pool->lock);
    }
    uv_mutex_unlock(&pool->lock);
    drop_searcher(thread);
}

static void add_thread(Pool *pool)
{
    Thread *thread = &pool->threads[pool->thread_count];
    *thread = (Thread){.pool = pool};
    uv_cond_init(&thread->wanted);
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    int status = uv_thread_create_ex(&thread->id, &options, keep_running, thread);
    if (status == 0) {
        pool->thread_count++;
        return;
    }
    uv_cond_destroy(&thread->wanted);
    log_event(LOG_ERROR, "cannot start a thread: %s", uv_strerror(status));
}

void pool_submit(Pool *pool, Runnable *runnable)
{
    pool->unfinished++;
    runnable->pool = pool;
    runnable->started = false;
    runnable->took = -1;
    uv_mutex_lock(&pool->lock);
    list_append(&pool->waiting, &runnable->link);
    Link *idle = list_take_first(&pool->idle);
    uv_mutex_unlock(&pool->lock);
    if (idle)
        uv_cond_signal(&OWNER_OF(idle, Thread, in_idle)->wanted);
    else if (pool->thread_count < pool->setup.threads &&
             (size_t)pool->thread_count < pool->unfinished)
        add_thread(pool);
}

static void on_finished(Mailbox *mailbox, Link *link)
{
    (void)mailbox;
    Runnable *runnable = OWNER_OF(link, Runnable, link);
    runnable->pool->unfinished--;
    runnable->done(runnable);
}

Mailbox *pool_mailbox_new(uv_loop_t *loop)
{
    Mailbox *finished = allocate(sizeof *finished);
    mailbox_open(finished, loop, on_finished);
    return finished;
}

void pool_mailbox_close(Mailbox *finished)
{
    mailbox_close(finished, finished);
}

Pool *pool_new(Mailbox *finished, PoolSetup setup)
{
    Pool *pool = allocate(sizeof *pool);
    pool->setup = setup;
    pool->threads = allocate((size_t)setup.threads * sizeof *pool->threads);
    pool->finished = finished;
    uv_mutex_init(&pool->lock);
    return pool;
}

size_t pool_unfinished(const Pool *pool)
{
    return pool->unfinished;
}

void pool_close(Pool *pool)
{
    assert(pool->unfinished == 0);
    uv_mutex_lock(&pool->lock);
    pool->closing = true;
    uv_mutex_unlock(&pool->lock);
    for (Thread *thread = pool->threads; thread < pool->threads + pool->thread_count; thread++) {
        uv_cond_signal(&thread->wanted);
        uv_thread_join(&thread->id);
        uv_cond_destroy(&thread->wanted);
    }
    uv_mutex_destroy(&pool->lock);
    free(pool->threads);
    free(pool);
}
