// A long search in a worker's hands. It comes back with a checked result, or with none as soon as
// the worker is late, and the holder then runs it here as if it had never left.
// Loop thread only.
#pragma once

#include "server/cluster/cluster.h"
#include "server/cluster/task.h"

typedef struct RemoteSearch RemoteSearch;

// Takes the reference to `result`, which is NULL if there is none. The search is freed by then.
typedef void SearchReturn(void *context, json_t *result, Point move);

// Whether a worker has a thread free, and is no busier than this server.
bool remote_search_has_room(const Cluster *cluster, int64_t searches_here, int64_t threads_here);

// NULL if this one is better kept here. `task` is filled in from `time_limit` on, out of `work`,
// which also gets the progress.
RemoteSearch *remote_search_start(Cluster *cluster, const SearchTask *task, Work *work,
                                  SearchReturn *on_return, void *context);

// Asks for the best so far. It may return, with no result, from this call.
void remote_search_stop(RemoteSearch *search);
