// Does a long `queens.count`: plans it on a worker, keeps the bulk lane fed with batches of shards,
// and keeps the job's checkpoint current. Loop thread only.
#pragma once

#include "server/jobs/job.h"

extern const Method COUNT_METHOD;
