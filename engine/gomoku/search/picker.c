#include "engine/gomoku/search/picker.h"

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"

enum {
    LOSS_TO_FIVE = 2,
    LOSS_TO_OPEN_FOUR = 4,
    LIKELY_GAP = 3 * MOVE_SCORE_PER_LOGIT,
    OPEN_FOUR_BONUS = 8 * MOVE_SCORE_PER_LOGIT,
    FIVE_BONUS = 2 * OPEN_FOUR_BONUS,
    RANK_POINT_BITS = 10,
    RANK_PER_SCORE = 1 << RANK_POINT_BITS,
    NO_RANK = INT32_MIN / 2,
};

_Static_assert((int)POINT_LIMIT <= RANK_PER_SCORE, "a point fits below a rank's score");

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

void picker_begin(Picker *picker, const Board *board, Evaluator *evaluator,
                  const SearchSettings *settings, const History *history, Point hash_move,
                  Point killer)
{
    picker->board = board;
    picker->evaluator = evaluator;
    picker->settings = settings;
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

// Move scores were learnt from positions with no such move. Only a root has one to rank.
static void favour_quick_wins(const Picker *picker, int *scores)
{
    const Board *board = picker->board;
    const Tally *own = board_tally(board, board->turn);
    for (int i = 0; (own->fives || own->open_fours) && i < picker->count; i++) {
        Threat threat = board_threat(board, board->turn, picker->moves[i]);
        if (threat >= THREAT_OPEN_FOUR)
            scores[i] += threat == THREAT_FIVE ? FIVE_BONUS : OPEN_FOUR_BONUS;
    }
}

// Ranks the listed moves, sets the likely ones apart, and returns the best score.
static int rank_moves(Picker *picker)
{
    int count = picker->count;
    Rank *ranks = picker->ranks;
    evaluate_moves(picker->evaluator, picker->board, picker->moves, count, ranks);
    favour_quick_wins(picker, ranks);
    Rank best = NO_RANK;
    for (int i = 0; i < count; i++) {
        Point move = picker->moves[i];
        int score = ranks[i] + history_bonus(picker->history, picker->settings, move) +
                    (move == picker->killer ? picker->settings->killer_bonus : 0);
        ranks[i] = score * RANK_PER_SCORE + move;
        best = int_max(best, ranks[i]);
    }
    int likely_count = 0;
    for (int i = 0; i < count; i++) {
        picker->likely[likely_count] = ranks[i];
        likely_count += ranks[i] >= best - LIKELY_GAP * RANK_PER_SCORE;
    }
    picker->likely_count = likely_count;
    picker->taken = 0;
    picker->last = best + 1;
    return best >> RANK_POINT_BITS;
}

static void list_candidates(Picker *picker)
{
    if (!picker->forced_loss) {
        PointSet near;
        board_near_points(picker->board, &near);
        list_points(picker, &near);
    }
    picker->best_score = rank_moves(picker);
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
    rank_moves(picker);
    picker->stage = STAGE_OTHERS;
    return true;
}

// Takes the highest rank below the last one taken. No branch here depends on a rank.
static Point take_best(Picker *picker)
{
    bool is_likely = picker->taken++ < picker->likely_count;
    const Rank *ranks = is_likely ? picker->likely : picker->ranks;
    int count = is_likely ? picker->likely_count : picker->count;
    uint32_t least_drop = UINT32_MAX; // ranks already taken wrap round to a huge drop
    for (int i = 0; i < count; i++) {
        uint32_t drop = (uint32_t)(picker->last - 1 - ranks[i]);
        least_drop = drop < least_drop ? drop : least_drop;
    }
    picker->last -= 1 + (Rank)least_drop;
    picker->gap = int_max(picker->best_score - (picker->last >> RANK_POINT_BITS), 0);
    return (Point)(picker->last & (RANK_PER_SCORE - 1));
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
    while (picker->taken < picker->count) {
        Point move = take_best(picker);
        if (move != picker->hash_move && board_is_legal(picker->board, move))
            return move;
    }
    return POINT_NONE;
}
