// The ten levels: how far each looks, how well it judges, and what it overlooks. Constant data and
// pure functions; any thread.
#pragma once

#include "engine/gomoku/eval/network.h"
#include "engine/gomoku/search/tuning.h"

typedef struct {
    uint64_t nodes;
    const NetworkWeights *weights; // NULL to judge by patterns alone
    bool is_tuned;                 // only the top, so that tuning leaves the rest as they are
    int max_fours;                 // the longest run of fours that it sees at a glance
    int noise;                     // how far it misjudges a position, in score
    int miss_four;                 // percent of straight fours that it fails to notice
    int miss_three;                // and of open threes
    int haste;                     // percent of other moves that it plays without looking ahead
} Level;

// Level 0 is full strength, with no limit on nodes.
const Level *level_get(int level);

// The move of a player whose attention has lapsed, or POINT_NONE if it has not. Such a player
// builds on their own stones, near the last moves, blind to the threat against them. The same seed
// and board always give the same answer.
Point level_lapse(const Level *level, const Board *board, uint64_t seed);
