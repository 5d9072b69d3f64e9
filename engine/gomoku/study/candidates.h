// Chooses among ways to add stones, by successive halving: each round keeps a quarter of the
// candidates and searches those four times as long. The calling thread owns the searcher.
#pragma once

#include "engine/gomoku/study/quota.h"

enum { CANDIDATE_MAX_STONES = 8, CANDIDATES_MAX = 32 };

typedef struct {
    Point stones[CANDIDATE_MAX_STONES];
    int stone_count;
    Score handicap; // added to its cost, so that chance decides among the nearly equal
    int fifths;     // the judge's to set: how many would suit it
    Score cost;
} Candidate;

// The cost of the position after a candidate's stones; lower is better.
typedef Score CandidateJudge(Quota quota, const Position *after, Candidate *candidate,
                             const void *context);

// The cheapest; or the first, if the quota expires at once.
Candidate candidates_best(Quota quota, const Position *position, Candidate *candidates, int count,
                          CandidateJudge *judge, const void *context);

void candidate_play(const Candidate *candidate, Position *position);
