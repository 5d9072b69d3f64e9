// The working memory of all jobs. A task takes its part only when a thread is ready for it, and if
// there is too little then, it waits for some to be given back. Loop thread only, but where it
// says.
#pragma once

#include "server/exec/executor.h"

typedef struct {
    _Atomic size_t used;
    size_t limit;
    List waiting;
} JobMemory;

// One task's part. Its holder embeds it, and fills in the first three.
typedef struct {
    Task *task;
    Party *party;
    size_t bytes;

    bool is_held;
    Link in_waiting;
} MemoryClaim;

// How much may be in use after a party that has some already takes more.
static inline size_t job_memory_share(const JobMemory *memory)
{
    return memory->limit - memory->limit / 4;
}

// For the task's `prepare`. After false, the task is submitted again when it may have better luck.
bool job_memory_claim(JobMemory *memory, MemoryClaim *claim);

// Cancels the task, which then needs no memory to run.
void job_memory_cancel(MemoryClaim *claim);

void job_memory_release(JobMemory *memory, MemoryClaim *claim);

// For a task that has outgrown its claim. Any thread.
bool job_memory_take(JobMemory *memory, size_t bytes);

void job_memory_give_back(JobMemory *memory, size_t bytes);
