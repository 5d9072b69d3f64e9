// What an op's `run` is given: its arguments and a worker's means. It lives on the worker's stack
// for one run, and only that thread touches it.
#pragma once

#include "engine/common/control.h"
#include "engine/gomoku/search/search.h"
#include "protocol/wire/args.h"
#include "protocol/wire/result.h"

// A solution of more rows than this goes out as `part` events, ahead of the reply.
enum { WORK_MAX_INLINE_COLUMNS = 100000 };

// What the server allows one piece of work.
typedef struct {
    int threads;
    size_t hash_bytes;
} Allowance;

typedef struct Work {
    const Args *args;
    Micros arrival;  // of the request
    Micros started;  // when a thread took it up
    Control control; // raised by a cancel; its deadline is the server's limit on search time
    Allowance allowance;
    Searcher *searcher; // this worker's own
    Error error;
    Result *result; // collects the parts

    void (*on_progress)(void *context, json_t *fields); // takes the reference; may be NULL
    void *context;
} Work;

// When `time_ms` runs out. It counts from the request's arrival, but however long the work has
// waited for a thread, it has half of that time left.
Micros work_deadline_for(const Work *work, int64_t time_ms);

// Brings the deadline forward to that.
void work_limit_time(Work *work, int64_t time_ms);

// Offers the fields of the next `progress` event, such as `done` (a real from 0 to 1) or the best
// so far, and takes the reference. The server adds `eta_ms` and sends a few a second at most.
void work_report(Work *work, json_t *fields);

// For a `run` that was stopped with nothing to show: sets the error and returns NULL. The error is
// `cancelled`, or `too_large` if it was the deadline that passed.
json_t *work_give_up(Work *work);

// Sends a solution as `part` events; the reply must then leave it out.
void work_stream_columns(Work *work, const int32_t *columns, size_t count);
