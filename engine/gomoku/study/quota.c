#include "engine/gomoku/study/quota.h"

enum { CLOCK_FRACTION = 20 }; // of the game clock, the most that one decision takes

Quota quota_of(Searcher *searcher, const SearchLimits *limits, uint64_t level_nodes)
{
    SearchLimits whole = {.level = limits->level,
                          .depth = limits->depth,
                          .nodes = limits->nodes,
                          .seed = limits->seed,
                          .analysis = true,
                          .max_hash_bytes = limits->max_hash_bytes,
                          .control = limits->control};
    if (limits->level > 0 && (whole.nodes == 0 || level_nodes < whole.nodes))
        whole.nodes = level_nodes;
    Micros now = clock_now();
    Micros deadline = now + limits->time_left / CLOCK_FRACTION;
    if (limits->time_left > 0 && (!whole.control.deadline || deadline < whole.control.deadline))
        whole.control.deadline = deadline;
    return (Quota){searcher, whole, whole.control.deadline - now};
}

Quota quota_part(Quota quota, int parts)
{
    quota.limits.nodes = (quota.limits.nodes + (uint64_t)parts - 1) / (uint64_t)parts;
    quota.time /= parts;
    return quota;
}

SearchLimits quota_limits(Quota quota)
{
    Micros deadline = clock_now() + quota.time;
    if (quota.limits.control.deadline && deadline < quota.limits.control.deadline)
        quota.limits.control.deadline = deadline;
    return quota.limits;
}

Score quota_score(Quota quota, const Position *position)
{
    SearchLimits limits = quota_limits(quota);
    SearchResult result;
    search_run(quota.searcher, position, &limits, &result);
    return result.lines[0].score;
}
