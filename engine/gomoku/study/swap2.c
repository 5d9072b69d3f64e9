#include "engine/gomoku/study/swap2.h"

#include <stdlib.h>

#include "engine/common/random.h"

enum {
    SPREAD = 3,          // how far a stone may fall from the one before it
    CLOCK_FRACTION = 20, // of the game clock, spent on the opening
    CANDIDATES = 32,
    ROUNDS = 3, // each keeps a quarter of the candidates, and searches those four times as long
    KEPT_FRACTION = 4,
    PLACING_TRIES = 64,
};

typedef struct {
    Point moves[SWAP2_MAX_ADDED];
    int count;
    Score imbalance;
} Candidate;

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
    Candidate candidate = {.count = count, .imbalance = INT32_MAX};
    for (int i = 0; i < count; i++) {
        candidate.moves[i] = random_move(&position, random);
        position_play(&position, candidate.moves[i]);
    }
    return candidate;
}

static void play_candidate(Position *position, const Candidate *candidate)
{
    for (int i = 0; i < candidate->count; i++)
        position_play(position, candidate->moves[i]);
}

static Score imbalance(Searcher *searcher, Position position, const Candidate *candidate,
                       const SearchLimits *limits)
{
    play_candidate(&position, candidate);
    if (position.ending != ENDING_NONE)
        return INT32_MAX;
    SearchResult result;
    search_run(searcher, &position, limits, &result);
    return abs(result.lines[0].score);
}

// A move's limits as plain nodes and a deadline, which can be shared out.
static SearchLimits whole_budget(const SearchLimits *limits)
{
    SearchLimits whole = {.depth = limits->depth,
                          .nodes = limits->nodes,
                          .seed = limits->seed,
                          .analysis = true,
                          .max_hash_bytes = limits->max_hash_bytes,
                          .control = limits->control};
    if (limits->level > 0 && (whole.nodes == 0 || level_node_budget(limits->level) < whole.nodes))
        whole.nodes = level_node_budget(limits->level);
    if (limits->time_left > 0) {
        Micros deadline = clock_now() + limits->time_left / CLOCK_FRACTION;
        if (whole.control.deadline == 0 || deadline < whole.control.deadline)
            whole.control.deadline = deadline;
    }
    return whole;
}

// An insertion sort: it is stable, so ties fall the same way everywhere.
static void sort_most_even_first(Candidate *candidates, int count)
{
    for (int i = 1; i < count; i++) {
        Candidate moving = candidates[i];
        int j = i;
        for (; j > 0 && candidates[j - 1].imbalance > moving.imbalance; j--)
            candidates[j] = candidates[j - 1];
        candidates[j] = moving;
    }
}

void swap2_add_stones(Searcher *searcher, Position *position, int count, const SearchLimits *limits)
{
    Random random = {limits->seed};
    Candidate candidates[CANDIDATES];
    for (int i = 0; i < CANDIDATES; i++)
        candidates[i] = random_candidate(*position, count, &random);

    SearchLimits whole = whole_budget(limits);
    Micros time = whole.control.deadline - clock_now();
    for (int round = 0, left = CANDIDATES; round < ROUNDS; round++, left /= KEPT_FRACTION) {
        int shares = ROUNDS * left;
        for (int i = 0; i < left; i++) {
            if (control_expired(&whole.control))
                break;
            SearchLimits share = whole;
            share.nodes = (whole.nodes + (uint64_t)shares - 1) / (uint64_t)shares;
            if (whole.control.deadline != 0 && clock_now() + time / shares < whole.control.deadline)
                share.control.deadline = clock_now() + time / shares;
            candidates[i].imbalance = imbalance(searcher, *position, &candidates[i], &share);
        }
        sort_most_even_first(candidates, left);
    }
    play_candidate(position, &candidates[0]);
}

Color swap2_choose(Searcher *searcher, const Position *position, const SearchLimits *limits,
                   SearchResult *result)
{
    search_run(searcher, position, limits, result);
    Color turn = position_turn(position);
    return result->lines[0].score >= 0 ? turn : color_other(turn);
}
