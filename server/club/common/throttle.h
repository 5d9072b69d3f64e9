// Limits how often something may happen from one address, in fixed memory: a leaky bucket for each
// of a number of groups of addresses. Loop thread only.
#pragma once

#include "server/session/request.h"

enum { THROTTLE_BUCKETS = 4096 };

typedef struct {
    Micros interval; // between two, in the long run
    int64_t burst;   // how many may come at once
    uint64_t salt;   // so that nobody can choose whose bucket to share
    Micros empty_at[THROTTLE_BUCKETS];
    List waiting;
    uv_timer_t timer;
} Throttle;

void throttle_start(Throttle *throttle, uv_loop_t *loop, int64_t burst, Micros interval);

// Refuses what is waiting.
void throttle_stop(Throttle *throttle);

// Counts one, unless that is too many.
bool throttle_take(Throttle *throttle, const Address *address);

// For one that has turned out not to count.
void throttle_give_back(Throttle *throttle, const Address *address);

// Counts the request, and calls `answer` now or in its turn, if its client is still there. It is
// refused with `busy` if it would wait too long.
void throttle_queue(Throttle *throttle, Request *request, void (*answer)(Request *request));
