// Does a long `queens.count`: plans it off the loop, keeps the bulk lane and the cluster's workers
// fed with batches of shards, and keeps the job's checkpoint current. Loop thread only.
#pragma once

#include "server/jobs/job.h"

extern const Method COUNT_METHOD;
