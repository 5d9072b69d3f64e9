#include "engine/gomoku/picker.h"

#include <stdlib.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/threats.h"
#include "engine/gomoku/tuning.h"

enum {
    LOSS_TO_FIVE = 2,
    LOSS_TO_OPEN_FOUR = 4,
    LIKELY_GAP = 3 * MOVE_SCORE_PER_LOGIT,
    HISTORY_RANGE = 1024,
};

void history_update(History *history, Point point, int bonus)
{
    int16_t *entry = &history->points[point];
    bonus = int_clamp(bonus, -HISTORY_RANGE, HISTORY_RANGE);
    *entry = (int16_t)(*entry + bonus - *entry * abs(bonus) / HISTORY_RANGE);
}

static bool is_listed(const Picker *picker, Point point)
{
    for (int i = 0; i < picker->count; i++)
        if (picker->moves[i] == point)
            return true;
    return false;
}

static void list_forced_replies(Picker *picker)
{
    const Board *board = picker->board;
    picker->forced_loss = picker->count = 0;
    if (board_tally(board, board->turn)->fives)
        return;
    if (board_tally(board, color_other(board->turn))->fives) {
        picker->count = threats_blocks(board, picker->moves);
        picker->forced_loss = LOSS_TO_FIVE;
        return;
    }
    int count = threats_defences(board, picker->moves);
    if (count != THREATS_NOT_FORCED) {
        picker->count = count;
        picker->forced_loss = LOSS_TO_OPEN_FOUR;
    }
}

void picker_begin(Picker *picker, const Board *board, Evaluator *evaluator, const History *history,
                  Point hash_move, Point killer)
{
    picker->board = board;
    picker->evaluator = evaluator;
    picker->history = history;
    picker->killer = killer;
    picker->stage = STAGE_HASH_MOVE;
    picker->gap = picker->best_score = 0;
    list_forced_replies(picker);

    bool playable = hash_move >= 0 && board->cells[hash_move] == NO_COLOR &&
                    (!picker->forced_loss || is_listed(picker, hash_move));
    picker->hash_move = playable ? hash_move : POINT_NONE;
}

static void list_points(Picker *picker, const PointSet *set)
{
    int count = 0;
    for (int y = 0; y < picker->board->height; y++)
        for (uint32_t row = set->rows[y]; row; row &= row - 1)
            picker->moves[count++] = point_at(__builtin_ctz(row), y);
    picker->count = count;
}

static void swap_moves(Picker *picker, int a, int b)
{
    Point move = picker->moves[a];
    int score = picker->scores[a];
    picker->moves[a] = picker->moves[b];
    picker->scores[a] = picker->scores[b];
    picker->moves[b] = move;
    picker->scores[b] = score;
}

// Scores the listed moves, brings the likely ones to the front, and returns the best score.
static int score_moves(Picker *picker)
{
    evaluate_moves(picker->evaluator, picker->board, picker->moves, picker->count, picker->scores);
    int best = INT16_MIN;
    for (int i = 0; i < picker->count; i++) {
        Point move = picker->moves[i];
        picker->scores[i] += picker->history->points[move] * HISTORY_LIMIT / HISTORY_RANGE +
                             (move == picker->killer ? KILLER_BONUS : 0);
        best = int_max(best, picker->scores[i]);
    }
    int likely = 0;
    for (int i = 0; i < picker->count; i++)
        if (picker->scores[i] >= best - LIKELY_GAP)
            swap_moves(picker, i, likely++);
    picker->next = 0;
    picker->likely_end = likely;
    return best;
}

static void list_candidates(Picker *picker)
{
    if (!picker->forced_loss) {
        PointSet near;
        board_near_points(picker->board, &near);
        list_points(picker, &near);
    }
    picker->best_score = score_moves(picker);
    picker->stage = STAGE_CANDIDATES;
}

bool picker_widen(Picker *picker)
{
    if (picker->stage == STAGE_OTHERS)
        return false;
    PointSet others;
    for (int y = 0; y < picker->board->height; y++)
        others.rows[y] = board_empty_row(picker->board, y);
    for (int i = 0; i < picker->count; i++)
        others.rows[point_y(picker->moves[i])] &= ~(1U << point_x(picker->moves[i]));
    list_points(picker, &others);
    score_moves(picker);
    picker->stage = STAGE_OTHERS;
    return true;
}

static Point take_best(Picker *picker)
{
    int end = picker->next < picker->likely_end ? picker->likely_end : picker->count;
    int best = picker->next;
    int best_score = picker->scores[best];
    for (int i = best + 1; i < end; i++) {
        best = picker->scores[i] > best_score ? i : best;
        best_score = int_max(best_score, picker->scores[i]);
    }
    swap_moves(picker, best, picker->next);
    picker->gap = int_max(picker->best_score - best_score, 0);
    return picker->moves[picker->next++];
}

Point picker_next(Picker *picker)
{
    if (picker->stage == STAGE_HASH_MOVE) {
        picker->stage = STAGE_LIST_CANDIDATES;
        if (picker->hash_move != POINT_NONE && board_is_legal(picker->board, picker->hash_move))
            return picker->hash_move;
    }
    if (picker->stage == STAGE_LIST_CANDIDATES)
        list_candidates(picker);
    while (picker->next < picker->count) {
        Point move = take_best(picker);
        if (move != picker->hash_move && board_is_legal(picker->board, move))
            return move;
    }
    return POINT_NONE;
}
