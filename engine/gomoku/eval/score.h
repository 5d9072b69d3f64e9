// The scale of the main engine's scores: estimates in the middle, proven results at the ends.
// Plain values; any thread.
#pragma once

#include <stdlib.h>

#include "engine/gomoku/rules/types.h"

enum {
    SCORE_DRAW = 0,
    SCORE_MAX_ESTIMATE = 4000,
    SCORE_ALL_BUT_WON = 5000, // every plausible defence loses, but the others have not been tried
    SCORE_WIN = 30000,        // less the plies to the five
    SCORE_PROVEN = SCORE_WIN - 1000,
    SCORE_INFINITE = SCORE_WIN + 1,
};

static inline Score score_win_in(int plies)
{
    return SCORE_WIN - plies;
}

static inline Score score_loss_in(int plies)
{
    return plies - SCORE_WIN;
}

static inline bool score_is_win(Score score)
{
    return score >= SCORE_PROVEN;
}

static inline bool score_is_loss(Score score)
{
    return score <= -SCORE_PROVEN;
}

static inline bool score_is_proven(Score score)
{
    return abs(score) >= SCORE_PROVEN;
}

// Plies to the five, negative for a loss; 0 for an estimate.
static inline int score_plies(Score score)
{
    return score_is_win(score) ? SCORE_WIN - score : score_is_loss(score) ? -SCORE_WIN - score : 0;
}
