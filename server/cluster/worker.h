// `queenstone worker`: takes tasks from the queues while it has threads free, for any server.
// It keeps nothing on disk and listens on no port.
#pragma once

#include "server/base/options.h"

// Runs to its end, and returns the exit status.
int work_for_cluster(const Options *options);
