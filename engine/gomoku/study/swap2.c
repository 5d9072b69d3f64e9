#include "engine/gomoku/study/swap2.h"

#include <assert.h>
#include <stdlib.h>

#include "engine/common/random.h"
#include "engine/gomoku/study/candidates.h"

enum {
    SPREAD = 3, // how far a stone may fall from the one before it
    PLACING_TRIES = 64,
};

static int random_near(Random *random, int centre)
{
    return centre - SPREAD + (int)random_below(random, 2 * SPREAD + 1);
}

static Point random_move(const Position *position, Random *random)
{
    Point last = position->move_count > 0 ? position->moves[position->move_count - 1] : POINT_PASS;
    for (int tries = 0; tries < PLACING_TRIES; tries++) {
        int x = 1 + (int)random_below(random, (uint32_t)position->width - 2);
        int y = 1 + (int)random_below(random, (uint32_t)position->height - 2);
        if (last != POINT_PASS) {
            x = random_near(random, point_x(last));
            y = random_near(random, point_y(last));
        }
        if (position_contains(position, x, y) &&
            position_check(position, point_at(x, y)) == MOVE_LEGAL)
            return point_at(x, y);
    }
    return POINT_PASS;
}

static Candidate random_candidate(Position position, int count, Random *random)
{
    Candidate candidate = {.stone_count = count};
    for (int i = 0; i < count; i++) {
        candidate.stones[i] = random_move(&position, random);
        position_play(&position, candidate.stones[i]);
    }
    return candidate;
}

static Score imbalance(Quota quota, const Position *after, Candidate *candidate,
                       const void *context)
{
    (void)candidate;
    (void)context;
    return abs(quota_score(quota, after));
}

void swap2_add_stones(Searcher *searcher, Position *position, int count, const SearchLimits *limits)
{
    assert(count <= CANDIDATE_MAX_STONES);
    Random random = {limits->seed};
    Candidate candidates[CANDIDATES_MAX];
    for (int i = 0; i < CANDIDATES_MAX; i++)
        candidates[i] = random_candidate(*position, count, &random);

    // A level sets only the nodes: shared out so thinly, they leave no room for its errors too.
    Quota quota = quota_of(searcher, limits, level_node_budget(limits->level));
    quota.limits.level = 0;
    quota.limits.steady = limits->level >= LEVEL_MIN && limits->level < LEVEL_MAX;
    Candidate best = candidates_best(quota, position, candidates, CANDIDATES_MAX, imbalance, NULL);
    candidate_play(&best, position);
}

Color swap2_choose(Searcher *searcher, const Position *position, const SearchLimits *limits,
                   SearchResult *result)
{
    search_run(searcher, position, limits, result);
    Color turn = position_turn(position);
    return result->lines[0].score >= 0 ? turn : color_other(turn);
}
