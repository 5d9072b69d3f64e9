// Decides whose task goes next, by start-time fair queueing over a tree of flows: a lane, the
// addresses that use it, and each address's connections. Among its siblings, the flow with the
// fewest tasks running goes first, then the one that has had the least work, then the one whose
// task has the earliest deadline. A plain structure for one thread; it reads no clock.
//
// Work is counted in virtual time. A flow that has been resting starts from its siblings' present,
// so it has saved nothing up, and a new one starts no earlier than any that has ended, so nobody
// sheds a debt by leaving and coming back.
#pragma once

#include "engine/common/control.h"
#include "server/base/heap.h"
#include "server/base/list.h"

typedef struct Flow {
    struct Flow *parent; // NULL for the lane
    HeapNode in_parent;  // while it has a task waiting
    Micros work;
    Micros deadline; // of its next task
    size_t running;

    List turns; // of a flow with no children: its tasks, by deadline

    Heap children;
    Micros present;
    Micros most_work; // of any child
    Micros departed;  // the most of any child that has ended
} Flow;

// A task's place in the queue. Its holder embeds it.
typedef struct {
    Link link;
    Flow *flow; // from fair_queue_add until it has finished or is withdrawn
    Micros deadline;
} Turn;

void flow_begin(Flow *flow, Flow *parent);

// Leaves its debt to those who come after it. It may go on being used, and be ended again.
void flow_end(Flow *flow);

// Moves a flow's waiting tasks, and its debt, to a sibling.
void flow_merge(Flow *from, Flow *into);

void fair_queue_add(Flow *flow, Turn *turn);
void fair_queue_withdraw(Turn *turn);

// The next turn of a flow with fewer than `most_running` tasks running; or NULL.
Turn *fair_queue_next(const Flow *lane, size_t most_running);

void fair_queue_start(Turn *turn);
void fair_queue_finish(Turn *turn, Micros took);
