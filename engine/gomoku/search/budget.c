#include "engine/gomoku/search/budget.h"

#include "engine/common/numbers.h"
#include "engine/gomoku/search/levels.h"

enum {
    MOVES_TO_PLAN_FOR = 16,
    MOST_SHARES = 4,      // that one move may take
    MOST_OF_CLOCK = 3,    // and never more than this fraction of what is left
    CLOCK_RESERVE = 5000, // microseconds, for getting the move to the clock

    // Percent of a share after which no new depth begins.
    UNSTABLE_PERCENT = 100,
    PERCENT_PER_STABLE_DEPTH = 10,
    STABLE_PERCENT = 40,
    MOST_PERCENT_FOR_DROP = 100, // a percent is added for each point of score lost

    NODES_PER_HELPER = 10000,

    HASH_BYTES_PER_NODE = 16,
    NODES_PER_MICRO = 3,
    DEFAULT_MAX_HASH_BYTES = 64 << 20,
};

static Micros earlier(Micros a, Micros b)
{
    return a < b ? a : b;
}

static void plan_clock(SearchBudget *budget, const SearchLimits *limits)
{
    Micros left = limits->time_left > CLOCK_RESERVE ? limits->time_left - CLOCK_RESERVE : 0;
    budget->share = left / MOVES_TO_PLAN_FOR + limits->increment + 1;
    Micros deadline = budget->start + earlier(budget->share * MOST_SHARES, left / MOST_OF_CLOCK);
    budget->control.deadline =
        budget->control.deadline ? earlier(budget->control.deadline, deadline) : deadline;
}

// Threads repeat some of each other's work, which would weaken a level or use up a small budget.
static int plan_threads(const SearchBudget *budget, const SearchLimits *limits)
{
    if (limits->level || is_survey(limits))
        return 1;
    uint64_t most = 1 + budget->nodes / NODES_PER_HELPER;
    return int_clamp(limits->threads, 1,
                     most < SEARCH_MAX_THREADS ? (int)most : SEARCH_MAX_THREADS);
}

// A small table stays in the cache. Its size must not depend on the time unless the result may.
static size_t plan_hash(const SearchBudget *budget, const SearchLimits *limits, bool is_timed)
{
    enum { SEARCHES_KEPT = 4 };
    uint64_t nodes = budget->nodes;
    if (is_timed) {
        Micros time = budget->control.deadline - budget->start;
        nodes = (uint64_t)(time > 0 ? time : 0) * NODES_PER_MICRO * (uint64_t)budget->threads;
    }
    size_t most = limits->max_hash_bytes ? limits->max_hash_bytes : DEFAULT_MAX_HASH_BYTES;
    size_t per_node = HASH_BYTES_PER_NODE * (limits->remember ? SEARCHES_KEPT : 1);
    return nodes < most / per_node ? nodes * per_node : most;
}

SearchBudget budget_plan(const SearchLimits *limits)
{
    SearchBudget budget = {
        .nodes = level_get(limits->level)->nodes,
        .depth = limits->depth > 0 ? int_min(limits->depth, SEARCH_MAX_DEPTH) : SEARCH_MAX_DEPTH,
        .control = limits->control,
        .start = clock_now(),
    };
    if (limits->nodes && limits->nodes < budget.nodes)
        budget.nodes = limits->nodes;
    budget.threads = plan_threads(&budget, limits);
    if (limits->time_left)
        plan_clock(&budget, limits);
    bool only_time = budget.control.deadline && budget.nodes == UINT64_MAX && !limits->depth;
    budget.hash_bytes = plan_hash(&budget, limits, only_time);
    return budget;
}

bool budget_allows_deepening(const SearchBudget *budget, int stable_depths, Score score_drop)
{
    if (!budget->share)
        return true;
    int percent =
        int_max(UNSTABLE_PERCENT - PERCENT_PER_STABLE_DEPTH * stable_depths, STABLE_PERCENT) +
        int_clamp(score_drop, 0, MOST_PERCENT_FOR_DROP);
    return clock_now() - budget->start < budget->share / 100 * percent;
}
