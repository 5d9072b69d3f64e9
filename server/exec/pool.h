// The worker threads, in lanes that never wait for one another. Threads start when first needed.
// A task belongs to the pool from pool_submit until its `done`. Call these on the loop thread.
#pragma once

#include <uv.h>

#include "engine/gomoku/search/search.h"
#include "server/base/list.h"

typedef enum {
    LANE_QUICK, // sure to be short: low levels and tiny jobs
    LANE_LONG,  // searches, with a thread each
    LANE_BULK,  // queens shards, at the lowest priority
    LANE_PARSE, // large lines, one at a time
    LANE_COUNT,
} Lane;

extern const char *const LANE_NAMES[LANE_COUNT];

// One client's standing in the lanes. Its tasks run in order, but take turns with those of others,
// and hold at most half of the long or the bulk threads. The pool keeps no pointer to it.
typedef struct {
    uint64_t owner;
    uint64_t next_round[LANE_COUNT];
} Share;

typedef struct Task {
    void (*run)(struct Task *task, Searcher *searcher); // on a worker, exactly once
    void (*done)(struct Task *task);                    // then on the loop
    atomic_bool stop;                                   // `run` polls it
    atomic_bool started;

    // The pool's own.
    Link link;
    Lane lane;
    uint64_t owner;
    uint64_t round;
} Task;

typedef struct {
    size_t queued;
    size_t running;
} LaneLoad;

typedef struct Pool Pool;

Pool *pool_new(uv_loop_t *loop, const int threads[LANE_COUNT]);
void pool_submit(Pool *pool, Task *task, Lane lane, Share *share);

// Raises the task's stop flag. If it is still queued it runs next, since it will not take long.
void pool_cancel(Pool *pool, Task *task);

LaneLoad pool_load(Pool *pool, Lane lane);

// Every task submitted is done.
bool pool_is_idle(const Pool *pool);

// Joins the threads, which must be idle. The memory goes once the loop has turned again.
void pool_close(Pool *pool);
