// The workers that a server has heard from lately, and what each has done for it.
// All zeros is an empty roster. Loop thread only.
#pragma once

#include "server/base/index.h"
#include "server/base/list.h"
#include "server/cluster/report.h"

// Work done: the tasks of each kind, and the shards and nodes in them.
typedef struct {
    int64_t tasks[TASK_KINDS];
    int64_t units[TASK_KINDS];
} Output;

typedef struct {
    Heartbeat self; // first, for the index
    Link link;
    Micros heard_at;
    int64_t running; // this server's tasks; filled in for `stats`
    Output total;

    // For rates over the last 5 to 10 seconds.
    Output marks[2];
    Micros marked_at[2];
} Member;

typedef struct {
    Index by_name;
    List members;
    int64_t threads[TASK_KINDS]; // of the workers whose versions can take each kind
} Roster;

// Adds the worker, or removes one that is leaving.
void roster_hear(Roster *roster, const Heartbeat *heartbeat);

// Removes those that have been silent too long.
void roster_expire(Roster *roster);
void roster_clear(Roster *roster);

// NULL for a stranger.
Member *roster_find(const Roster *roster, const Name *worker);

void output_add(Output *output, TaskKind kind, uint64_t units);

// Adds `batches`, `shards`, `searches` and `nodes` to an object.
void output_to_json(const Output *output, json_t *object);

json_t *roster_to_json(const Roster *roster);
