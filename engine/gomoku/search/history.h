// What a search has learnt so far about one colour's moves and estimates. Owned by one thread.
#pragma once

#include "engine/gomoku/board/board.h"
#include "engine/gomoku/eval/score.h"
#include "engine/gomoku/search/tuning.h"

enum { HISTORY_BITS = 10, HISTORY_RANGE = 1 << HISTORY_BITS };

// Every entry is within HISTORY_RANGE of zero.
typedef struct {
    int16_t refutations[POINT_LIMIT]; // how often each point has refuted a move lately

    // How the search's scores have differed from the evaluation, by the other's last move and by
    // one's own. Tactics that the evaluation misses are missed again wherever that stone stands.
    int16_t errors_after_other[POINT_LIMIT + 1];
    int16_t errors_after_own[POINT_LIMIT + 1];
} History;

// What to add to a move's score.
static inline int history_bonus(const History *history, const SearchSettings *settings, Point move)
{
    return history->refutations[move] * settings->history_limit >> HISTORY_BITS;
}

// In a search of this depth, `refutation` caused a cutoff after the other moves had failed to.
void history_learn_cutoff(History *history, const Point *failed, int failed_count, Point refutation,
                          int depth);

// The evaluation of the board's position, corrected by the errors that followed the same moves.
Score history_correct(const History *history, const SearchSettings *settings, const Board *board,
                      Score evaluation);

// A search of this depth scored the board's position `error` above its corrected evaluation.
void history_learn_error(History *history, const SearchSettings *settings, const Board *board,
                         Score error, int depth);
