#include "server/jobs/memory.h"

static bool take_within(JobMemory *memory, size_t bytes, size_t limit)
{
    size_t used = memory->used;
    while (used + bytes <= limit)
        if (atomic_compare_exchange_weak(&memory->used, &used, used + bytes))
            return true;
    return false;
}

bool job_memory_take(JobMemory *memory, size_t bytes)
{
    return take_within(memory, bytes, memory->limit);
}

bool job_memory_claim(JobMemory *memory, MemoryClaim *claim)
{
    if (claim->bytes == 0 || task_is_cancelled(claim->task))
        return true;
    Holdings *own = party_holdings(claim->party);
    size_t limit = own->held_bytes > 0 ? job_memory_share(memory) : memory->limit;
    // A stored job was accepted under another limit, perhaps, and may not wait for ever.
    claim->is_held =
        take_within(memory, claim->bytes, claim->bytes > memory->limit ? SIZE_MAX : limit);
    if (claim->is_held)
        own->held_bytes += claim->bytes;
    else
        list_append(&memory->waiting, &claim->in_waiting);
    return claim->is_held;
}

static void try_again(MemoryClaim *claim)
{
    list_remove(&claim->in_waiting);
    executor_submit(claim->task->executor, claim->task, claim->party);
}

void job_memory_cancel(MemoryClaim *claim)
{
    task_cancel(claim->task);
    if (claim->in_waiting.list)
        try_again(claim);
}

void job_memory_give_back(JobMemory *memory, size_t bytes)
{
    if (bytes == 0)
        return;
    memory->used -= bytes;
    for (size_t count = memory->waiting.count; count > 0 && memory->waiting.first; count--)
        try_again(LIST_FIRST(&memory->waiting, MemoryClaim, in_waiting));
}

void job_memory_release(JobMemory *memory, MemoryClaim *claim)
{
    if (!claim->is_held)
        return;
    claim->is_held = false;
    party_holdings(claim->party)->held_bytes -= claim->bytes;
    job_memory_give_back(memory, claim->bytes);
}
