#include "engine/gomoku/search/history.h"

#include <stdlib.h>

#include "engine/common/numbers.h"

enum { CUTOFF_BONUS_PER_PLY = 32, CORRECTION_RATE_UNIT = 64, MOST_ERROR_BONUS = 400 };

// Moves an entry towards one end of the range, and the less the nearer it is already.
static void nudge(int16_t *entry, int bonus)
{
    bonus = int_clamp(bonus, -HISTORY_RANGE, HISTORY_RANGE);
    *entry = (int16_t)(*entry + bonus - *entry * abs(bonus) / HISTORY_RANGE);
}

void history_learn_cutoff(History *history, const Point *failed, int failed_count, Point refutation,
                          int depth)
{
    int bonus = CUTOFF_BONUS_PER_PLY * depth / ONE_PLY;
    for (int i = 0; i < failed_count; i++)
        nudge(&history->refutations[failed[i]], -bonus);
    nudge(&history->refutations[refutation], bonus);
}

// Passes share an entry with the moves before the root, whose order must not matter.
static int entry_of_move(const Board *board, int plies_back)
{
    Point move = board->ply > plies_back ? board->states[board->ply - plies_back].move : POINT_PASS;
    return move == POINT_PASS ? POINT_LIMIT : move;
}

Score history_correct(const History *history, const SearchSettings *settings, const Board *board,
                      Score evaluation)
{
    int correction =
        history->errors_after_other[entry_of_move(board, 0)] * settings->correction_by_other +
        history->errors_after_own[entry_of_move(board, 1)] * settings->correction_by_own;
    return int_clamp(evaluation + correction / HISTORY_RANGE, -SCORE_MAX_ESTIMATE,
                     SCORE_MAX_ESTIMATE);
}

void history_learn_error(History *history, const SearchSettings *settings, const Board *board,
                         Score error, int depth)
{
    error = int_clamp(error, -settings->correction_max_error, settings->correction_max_error);
    int rate = settings->correction_rate + settings->correction_rate_per_ply * depth / ONE_PLY;
    int bonus = int_clamp(error * rate / CORRECTION_RATE_UNIT, -MOST_ERROR_BONUS, MOST_ERROR_BONUS);
    nudge(&history->errors_after_other[entry_of_move(board, 0)], bonus);
    nudge(&history->errors_after_own[entry_of_move(board, 1)], bonus);
}
