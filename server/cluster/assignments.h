// The tasks in a worker's hands, from delivery to acknowledgement: runs them in the pool, reports
// on them, and renews their leases. Loop thread only.
#pragma once

#include "server/base/pool.h"
#include "server/cluster/broker.h"
#include "server/cluster/plans.h"

// The holder fills in the first part.
typedef struct Assignments {
    Name worker;
    const Options *options;
    Broker *broker;
    Pool *pools[TASK_KINDS];
    Plans plans;
    void (*on_room)(struct Assignments *assignments); // a thread has come free

    List all;
    int64_t running[TASK_KINDS];
} Assignments;

// Takes a task that JetStream has delivered. False if this worker cannot run it.
bool assignments_accept(Assignments *assignments, const Letter *delivery);

// A server's order about a task, or the broker's word that the server is gone.
void assignments_obey(Assignments *assignments, const Name *task, const Letter *order);

// Sends the reports that are due. Call it every SEARCH_PULSE_MS.
void assignments_tend(Assignments *assignments);

// Stops every task and gives it back. Each is freed once the pool is done with it.
void assignments_give_back(Assignments *assignments);
