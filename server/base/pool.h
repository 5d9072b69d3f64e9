// Threads of one priority that run what they are given, first come first served. They start when
// first needed. libuv's own pool has no priorities, and cannot stop running work.
// A runnable belongs to the pool from pool_submit until its `done`. Call these on the loop thread.
#pragma once

#include <time.h>
#include <uv.h>

#include "engine/gomoku/search/search.h"
#include "server/base/mailbox.h"

typedef struct Runnable {
    // On a thread, exactly once. `searcher` is that thread's own, or NULL if it does not search.
    void (*run)(struct Runnable *runnable, Searcher *searcher);
    void (*done)(struct Runnable *runnable); // then on the loop
    atomic_bool stop;                        // `run` polls it

    // The pool's own.
    struct Pool *pool;
    Link link;
    atomic_bool started; // the next two are set by then
    clockid_t thread_clock;
    Micros thread_time_before;
    _Atomic Micros took; // -1 until it has run
} Runnable;

typedef struct {
    int threads;
    int niceness; // added to the process's
    bool searches;
} PoolSetup;

typedef struct Pool Pool;

// Where a loop's pools leave what has run. They share it, since it takes a descriptor.
// Close it after them; its memory goes once the loop has turned again.
Mailbox *pool_mailbox_new(uv_loop_t *loop);
void pool_mailbox_close(Mailbox *finished);

Pool *pool_new(Mailbox *finished, PoolSetup setup);
void pool_submit(Pool *pool, Runnable *runnable);

// The processor time that it has had so far, without any that it spent waiting for a core.
Micros runnable_time_used(const Runnable *runnable);

// Submitted, and not yet done.
size_t pool_unfinished(const Pool *pool);

// Joins the threads, which must be idle.
void pool_close(Pool *pool);
