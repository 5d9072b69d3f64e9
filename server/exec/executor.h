// Runs tasks off the loop: on a thread here, in its party's turn, or on one of the cluster's
// workers. A search that a worker fails runs here as if it had never left.
// A task belongs to the executor from executor_submit until its `done`. Loop thread only.
#pragma once

#include "server/base/pool.h"
#include "server/base/server.h"
#include "server/cluster/task.h"
#include "server/exec/party.h"

typedef struct Executor Executor;

// Its holder embeds it, and fills in the first part over zeros.
typedef struct Task {
    Lane lane;
    void (*run)(struct Task *task);  // on a thread, even if it has been cancelled
    void (*done)(struct Task *task); // then on the loop; never from a call below

    // What `run` may use. The executor fills in the control, the allowance and the searcher, and
    // `arrival` if it is 0: then no wait counts against a search's time.
    Work work;

    // The rest of this part is optional.
    Micros deadline; // orders tasks that are otherwise equal; by default, its submission
    Micros longest;  // if known to be tiny, many can be lined up for a thread at once

    // On the loop, just before it runs here. False gives it back to its holder, with no `done`.
    bool (*prepare)(struct Task *task);

    // A search that a worker could do in place of `run`; only read by executor_submit. `accept`
    // then gets the result's reference, just before `done`.
    const SearchTask *portable;
    void (*accept)(struct Task *task, json_t *result, Point move);

    // The executor's own.
    Executor *executor;
    Party *party;
    Turn turn;
    Runnable runnable;
    struct RemoteSearch *remote; // while a worker has it
    Micros time_away;
} Task;

Executor *executor_new(Server *server);

// The caller holds the reference.
Party *executor_new_party(Executor *executor, const Address *address);

// For work that nobody asked for, or whose submitter is not known. The executor keeps it.
Party *executor_own_party(const Executor *executor);

// `party` is NULL for the executor's own.
void executor_submit(Executor *executor, Task *task, Party *party);

// Raises the task's stop flag, before it is submitted or after. If it is still waiting it runs
// next, since it will not take long.
void task_cancel(Task *task);

// The same, for the task's own thread.
void task_give_up(Task *task);

bool task_is_cancelled(const Task *task); // any thread
bool task_has_begun(const Task *task);

// The processor time that it has had here, or the time that a worker took over it.
Micros task_time_used(const Task *task);

// The queue depths, as `stats` gives them.
json_t *executor_queues_to_json(const Executor *executor);

// Every task submitted is done.
bool executor_is_idle(const Executor *executor);

// It must be idle. The memory goes once the loop has turned again.
void executor_close(Executor *executor);
