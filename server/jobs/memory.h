// The working memory of all jobs. A task takes its part only when a thread is ready for it, and if
// there is too little then, it waits for some to be given back. What it really allocates is
// metered: past its estimate it takes more, and if there is no more it is stopped.
// Loop thread only, but where it says.
#pragma once

#include "server/base/meter.h"
#include "server/exec/executor.h"

typedef struct {
    _Atomic size_t used;
    size_t claimed; // of that, by running tasks, which end within the limit on searches
    size_t limit;
    List waiting;
    int64_t overdrafts; // tasks that have outgrown their estimates
} JobMemory;

// One task's part. Its holder embeds it, and fills in the first four.
typedef struct {
    JobMemory *memory;
    Task *task;
    Party *party;
    size_t bytes;

    bool is_held;
    Link in_waiting;
    Meter meter;
    size_t extra; // taken while running
    bool ran_out;
} MemoryClaim;

// How much may be in use after a party that has some already takes more.
static inline size_t job_memory_share(const JobMemory *memory)
{
    return memory->limit - memory->limit / 4;
}

// For the task's `prepare`. After false, the task is submitted again when it may have better luck.
bool job_memory_claim(MemoryClaim *claim);

// For the task's thread. False, with `error` set, if it has been stopped for want of memory.
void job_memory_start_metering(MemoryClaim *claim);
bool job_memory_stop_metering(MemoryClaim *claim, Error *error);

// Cancels the task, which then needs no memory to run.
void job_memory_cancel(MemoryClaim *claim);

void job_memory_release(MemoryClaim *claim);

void job_memory_give_back(JobMemory *memory, size_t bytes);
