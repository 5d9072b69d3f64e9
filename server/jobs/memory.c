#include "server/jobs/memory.h"

enum { UNCOUNTED_BYTES = MEBIBYTE }; // what any task may use: see Cost

static bool take_within(JobMemory *memory, size_t bytes, size_t limit)
{
    size_t used = memory->used;
    while (used + bytes <= limit)
        if (atomic_compare_exchange_weak(&memory->used, &used, used + bytes))
            return true;
    return false;
}

static void take_more(Meter *meter)
{
    MemoryClaim *claim = OWNER_OF(meter, MemoryClaim, meter);
    size_t more = (size_t)(meter->used - meter->allowed) + UNCOUNTED_BYTES;
    if (take_within(claim->memory, more, claim->memory->limit)) {
        claim->extra += more;
        meter->allowed += (ptrdiff_t)more;
    } else {
        claim->ran_out = true;
        meter->allowed = PTRDIFF_MAX;
        task_give_up(claim->task);
    }
}

void job_memory_start_metering(MemoryClaim *claim)
{
    claim->meter =
        (Meter){.allowed = (ptrdiff_t)(claim->bytes + UNCOUNTED_BYTES), .on_overdraft = take_more};
    meter_use(&claim->meter);
}

bool job_memory_stop_metering(MemoryClaim *claim, Error *error)
{
    meter_use(NULL);
    if (!claim->ran_out)
        return true;
    size_t limit = claim->memory->limit;
    bool had_it_all = claim->memory->used - claim->bytes - claim->extra < UNCOUNTED_BYTES;
    return refuse(
        error, had_it_all ? ERROR_TOO_LARGE : ERROR_BUSY, NULL,
        "this job needs more memory than %s of the %zu MB that the server allows its jobs",
        had_it_all ? "all" : "others have left", limit / MEBIBYTE);
}

bool job_memory_claim(MemoryClaim *claim)
{
    JobMemory *memory = claim->memory;
    if (claim->bytes == 0 || task_is_cancelled(claim->task))
        return true;
    Holdings *own = party_holdings(claim->party);
    size_t limit = own->held_bytes > 0 ? job_memory_share(memory) : memory->limit;
    // A stored job was accepted under another limit, perhaps, and may not wait for ever.
    claim->is_held =
        take_within(memory, claim->bytes, claim->bytes > memory->limit ? SIZE_MAX : limit);
    if (!claim->is_held) {
        list_append(&memory->waiting, &claim->in_waiting);
        return false;
    }
    own->held_bytes += claim->bytes;
    memory->claimed += claim->bytes;
    return true;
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

void job_memory_release(MemoryClaim *claim)
{
    size_t held = claim->is_held ? claim->bytes : 0;
    claim->memory->overdrafts += claim->extra > 0 || claim->ran_out;
    party_holdings(claim->party)->held_bytes -= held;
    claim->memory->claimed -= held;
    job_memory_give_back(claim->memory, held + claim->extra);
}
