// How many shards to put in a batch, judged from the batches so far: any run of shards is a fair
// sample of them all. All zeros is a count that has just begun. A plain structure for one thread.
#pragma once

#include "engine/common/control.h"

typedef struct {
    uint64_t batch_here;
    uint64_t shards; // counted anywhere
    double micros;   // that they took
} Pace;

// Before the first batch: how long a shard is thought to take. Those counted soon outweigh it.
enum { PACE_PRIOR_SHARDS = 8 };
void pace_foresee(Pace *pace, double micros_a_shard);

void pace_note(Pace *pace, uint64_t shards, Micros took, bool here);

// `left` are the shards not yet handed out; there must be some.
uint64_t pace_batch_here(const Pace *pace, uint64_t left, int64_t threads_here);

// 0 while too little is known, or too little is left, for a batch to be worth its trip.
uint64_t pace_batch_away(const Pace *pace, uint64_t left, int64_t threads_here,
                         int64_t threads_away);

// On one thread, allowing for one of them being among the longest.
Micros pace_expected(const Pace *pace, uint64_t shards);
