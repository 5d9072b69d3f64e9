#include "engine/gomoku/search/selectivity.h"

#include "engine/common/numbers.h"

enum { LOG_UNIT = 16 };

// The natural logarithm in sixteenths, near enough: exact at powers of two, straight between.
static int log_sixteenths(int value)
{
    enum { LOG_OF_TWO = 11 };
    int octave = 31 - __builtin_clz((unsigned)value | 1);
    return LOG_OF_TWO * octave + (LOG_OF_TWO * value >> octave) - LOG_OF_TWO;
}

bool is_reverse_futile(const Board *board, const Node *node, Score stand_pat)
{
    Score margin = node->settings->futility_base +
                   node->settings->futility_per_ply * node->depth / ONE_PLY -
                   (node->improving ? node->settings->futility_improving : 0);
    if (board_tally(board, color_other(board->turn))->open_fours)
        margin += node->settings->futility_threatened;
    return stand_pat - int_max(margin, 0) >= node->beta && node->beta > -SCORE_MAX_ESTIMATE;
}

bool is_razored(const Node *node, Score stand_pat)
{
    return stand_pat + node->settings->razor_base +
                   node->settings->razor_per_ply * node->depth / ONE_PLY <
               node->alpha &&
           node->alpha < SCORE_MAX_ESTIMATE;
}

bool is_late_move_pruned(const Node *node, const Picker *picker)
{
    if (node->best <= -SCORE_ALL_BUT_WON)
        return node->alpha >= -SCORE_ALL_BUT_WON && !picker->forced_loss &&
               node->move_count >=
                   node->settings->lost_move_count +
                       node->settings->lost_move_count_per_ply * node->depth / ONE_PLY;
    int depth = node->depth + (node->ply == 0 ? node->settings->root_extra_depth : 0);
    int most_moves =
        (node->settings->move_count_base + node->settings->move_count_per_ply * depth / ONE_PLY +
         (node->improving ? node->settings->move_count_improving : 0) +
         (node->is_pv ? node->settings->move_count_on_pv : 0)) /
        ONE_PLY;
    return node->move_count >= most_moves ||
           picker->gap >
               node->settings->move_gap_base + node->settings->move_gap_per_ply * depth / ONE_PLY;
}

int move_cost(const Board *board, const Node *node, const Picker *picker, Point move)
{
    Threat threat = board_threat(board, board->turn, move);
    if (threat >= THREAT_FOUR)
        return score_is_loss(node->beta - 1) ? node->settings->delaying_four_cost
                                             : node->settings->four_cost;
    if (picker->forced_loss)
        return node->settings->defence_cost;
    return threat >= THREAT_THREE ? node->settings->three_cost : ONE_PLY;
}

int late_move_reduction(const Board *board, const Node *node, const Picker *picker, Point move)
{
    int lateness = log_sixteenths(node->depth / ONE_PLY + 1) * log_sixteenths(node->move_count + 1);
    int gap = int_min(picker->gap, node->settings->reduction_max_gap);
    int amount = node->settings->reduction_by_lateness * lateness / (LOG_UNIT * LOG_UNIT) +
                 node->settings->reduction_per_logit * gap / MOVE_SCORE_PER_LOGIT;
    int deficit =
        int_clamp(node->alpha - node->frame->estimate, -SCORE_PER_LOGIT, 2 * SCORE_PER_LOGIT);
    amount += node->settings->reduction_per_deficit * deficit / SCORE_PER_LOGIT;
    amount += node->is_pv      ? -node->settings->reduction_off_pv
              : node->cut_node ? node->settings->reduction_at_cut
                               : 0;
    Threat threat = board_threat(board, board->turn, move);
    if (threat == THREAT_FOUR)
        amount += node->settings->reduction_of_idle_four;
    else if (picker->forced_loss)
        amount -= node->settings->reduction_when_forced;
    if (threat >= THREAT_THREE && threat < THREAT_FOUR)
        amount -= node->settings->reduction_off_three;
    return int_max(amount, 0);
}
