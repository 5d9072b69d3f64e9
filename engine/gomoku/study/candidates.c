#include "engine/gomoku/study/candidates.h"

#include <assert.h>

enum { KEPT_FRACTION = 4 };

static int kept_of(int count)
{
    return (count + KEPT_FRACTION - 1) / KEPT_FRACTION;
}

static int rounds_for(int count)
{
    int rounds = 1;
    while ((count = kept_of(count)) > 1)
        rounds++;
    return rounds;
}

// An insertion sort: it is stable, so ties fall the same way everywhere.
static void sort_cheapest_first(Candidate *candidates, int count)
{
    for (int i = 1; i < count; i++) {
        Candidate moving = candidates[i];
        int j = i;
        for (; j > 0 && candidates[j - 1].cost > moving.cost; j--)
            candidates[j] = candidates[j - 1];
        candidates[j] = moving;
    }
}

void candidate_play(const Candidate *candidate, Position *position)
{
    for (int i = 0; i < candidate->stone_count; i++)
        position_play(position, candidate->stones[i]);
}

Candidate candidates_best(Quota quota, const Position *position, Candidate *candidates, int count,
                          CandidateJudge *judge, const void *context)
{
    assert(count > 0);
    for (int i = 0; i < count; i++)
        candidates[i].cost = INT32_MAX;
    int rounds = rounds_for(count);
    for (int round = 0; round < rounds; round++, count = kept_of(count)) {
        for (int i = 0; i < count && !control_expired(&quota.limits.control); i++) {
            Candidate *candidate = &candidates[i];
            Position after = *position;
            candidate_play(candidate, &after);
            if (after.ending == ENDING_NONE)
                candidate->cost =
                    judge(quota_part(quota, rounds * count), &after, candidate, context) +
                    candidate->handicap;
        }
        sort_cheapest_first(candidates, count);
    }
    return candidates[0];
}
