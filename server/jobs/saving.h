// A detached job's traffic with the store, and its record. Released records must open for ever, so
// fields are only added. Loop thread only.
#pragma once

#include "server/jobs/job.h"

// Stores a new job, then starts it and answers its request.
void saving_store_new(Job *job);

// Stores a count's checkpoint; a failure costs only the work since the last.
void saving_store_checkpoint(Job *job);

// Stores an ending job's outcome, then concludes it. After a failure it is still ending.
void saving_store_outcome(Job *job);

// Fills a job that has only a name from the store. If it has no record, a waiting request to
// detach makes it anew.
void saving_load(Job *job);
