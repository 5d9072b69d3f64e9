// The counters of one plan. Each running shard borrows one, and a resting shard keeps its own, so
// there are never more than there have been such shards at once. Any thread.
#pragma once

#include <pthread.h>

#include "engine/queens/split/counter.h"

typedef struct Loan {
    struct Loan *next;
    SplitCounter *counter;
    enum { LOAN_IDLE, LOAN_RUNNING, LOAN_RESTING } state;
    uint64_t shard;
    _Atomic double progress;
} Loan;

typedef struct {
    const SplitPlan *plan;
    const SplitKernel *kernel;
    size_t bytes; // for each
    pthread_mutex_t lock;
    Loan *loans;
} Counters;

void counters_init(Counters *counters, const SplitPlan *plan, const SplitKernel *kernel);
void counters_release(Counters *counters);

// The counter that rests in this shard, or else one at its start. NULL when memory is short.
Loan *counters_borrow(Counters *counters, uint64_t shard);
void counters_return(Counters *counters, Loan *loan, bool resting);

double counters_progress(Counters *counters);
