#include "server/cluster/plans.h"

#include <stdlib.h>
#include <string.h>

#include "protocol/ops/queens.h"
#include "protocol/text/memory.h"
#include "server/base/elapsed.h"
#include "server/base/options.h"

enum { MOST_IDLE_PLANS = 64 };

typedef struct {
    Link link;
    json_t *board;
    CountPlan *plan;
    size_t charged;
    int borrowers;
    Micros returned_at;
} Kept;

static void forget(Plans *plans, Kept *kept)
{
    list_remove(&kept->link);
    budget_charge(&plans->memory, &kept->charged, 0);
    count_plan_free(kept->plan);
    json_decref(kept->board);
    free(kept);
}

static bool make_room(Plans *plans, size_t bytes)
{
    list_foreach (link, &plans->kept) {
        Kept *kept = OWNER_OF(link, Kept, link);
        bool crowded =
            plans->kept.count >= MOST_IDLE_PLANS || !budget_has_room(&plans->memory, bytes);
        if (crowded && kept->borrowers == 0)
            forget(plans, kept);
    }
    return budget_has_room(&plans->memory, bytes);
}

// Half of the memory, so that a second count finds room, unless it needs more. Returns the bytes.
static size_t allow_memory(const Plans *plans, CountPlan *plan)
{
    ShardBytes range = count_plan_shard_bytes(plan);
    size_t each = plans->memory.limit / 2 / plans->threads;
    each = each < range.least ? range.least : each > range.most ? range.most : each;
    count_plan_allow(plan, each);
    return each * plans->threads;
}

static Kept *find_or_make(Plans *plans, const Args *args, Error *error)
{
    list_foreach (link, &plans->kept)
        if (json_equal(OWNER_OF(link, Kept, link)->board, args->values))
            return OWNER_OF(link, Kept, link);

    CountPlan *plan = queens_count_plan(args);
    size_t bytes = plan ? allow_memory(plans, plan) : 0;
    if (!plan || bytes > plans->memory.limit || !make_room(plans, bytes)) {
        count_plan_free(plan);
        refuse(error, ERROR_BUSY, NULL,
               "it has no room for a count of %zu MB (--max-job-memory-mb)", bytes / MEBIBYTE + 1);
        return NULL;
    }
    Kept *kept = allocate(sizeof *kept);
    kept->board = json_incref(args->values);
    kept->plan = plan;
    budget_charge(&plans->memory, &kept->charged, bytes);
    list_append(&plans->kept, &kept->link);
    return kept;
}

static bool check_shards(const CountPlan *plan, const ShardsTask *task, Error *error)
{
    uint64_t shards = count_plan_shards(plan);
    if (strcmp(count_plan_scheme(plan), task->scheme) != 0)
        return refuse(error, ERROR_CONFLICT, "scheme", "it shards this board as %s, not as %s",
                      count_plan_scheme(plan), task->scheme);
    return (task->first < shards && task->shards <= shards - task->first) ||
           refuse(error, ERROR_BAD_ARGUMENT, "shards", "the board has no such shards");
}

CountPlan *plans_borrow(Plans *plans, const ShardsTask *task, Error *error)
{
    Kept *kept = find_or_make(plans, &task->count.args, error);
    if (!kept || !check_shards(kept->plan, task, error))
        return NULL;
    kept->borrowers++;
    list_append(&plans->kept, &kept->link);
    return kept->plan;
}

void plans_return(Plans *plans, const CountPlan *plan)
{
    list_foreach (link, &plans->kept) {
        Kept *kept = OWNER_OF(link, Kept, link);
        if (kept->plan == plan) {
            kept->borrowers--;
            kept->returned_at = clock_now();
        }
    }
}

void plans_expire(Plans *plans, int64_t idle_ms)
{
    list_foreach (link, &plans->kept) {
        Kept *kept = OWNER_OF(link, Kept, link);
        if (kept->borrowers == 0 && has_passed(kept->returned_at, idle_ms, clock_now()))
            forget(plans, kept);
    }
}
