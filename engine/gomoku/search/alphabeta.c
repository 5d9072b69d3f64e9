// Principal variation search. Estimates are pruned freely, but proofs never are: until one move is
// known not to lose, every legal move is searched, so a proven score is always true.
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/search/worker.h"

enum { LOG_UNIT = 16, MAX_TRIED = 16, NO_ESTIMATE = -SCORE_INFINITE };

typedef struct {
    const SearchSettings *settings;
    Score alpha;
    Score beta;
    int depth;
    bool cut_node;
    Point excluded; // while testing whether the hash move is singular

    int ply;
    bool is_pv;
    bool improving;
    SearchFrame *frame;
    TableEntry entry; // from the table; BOUND_NONE if it had none
    Score evaluation;

    Score best;
    Point best_move; // POINT_NONE until a move beats alpha
    int move_count;
    Point tried[MAX_TRIED];
} Node;

static Score search(SearchWorker *worker, Score alpha, Score beta, int depth, bool cut_node);
static void search_moves(SearchWorker *worker, Node *node);

// The natural logarithm in sixteenths, near enough: exact at powers of two, straight between.
static int log_sixteenths(int value)
{
    enum { LOG_OF_TWO = 11 };
    int octave = 31 - __builtin_clz((unsigned)value | 1);
    return LOG_OF_TWO * octave + (LOG_OF_TWO * value >> octave) - LOG_OF_TWO;
}

static Node node_at(SearchWorker *worker, Score alpha, Score beta, int depth, bool cut_node)
{
    return (Node){
        .settings = worker->settings,
        .alpha = alpha,
        .beta = beta,
        .depth = depth,
        .cut_node = cut_node,
        .excluded = POINT_NONE,
        .ply = worker->board.ply,
        .is_pv = beta - alpha > 1,
        .frame = &worker->frames[worker->board.ply],
        .entry = {.move = POINT_NONE},
        .best = -SCORE_INFINITE,
        .best_move = POINT_NONE,
    };
}

static void extend_pv(SearchFrame *frame, Point move)
{
    const SearchFrame *child = frame + 1;
    frame->pv[0] = move;
    memcpy(&frame->pv[1], child->pv, (size_t)child->pv_length * sizeof(Point));
    frame->pv_length = child->pv_length + 1;
}

static bool bound_settles(const TableEntry *entry, Score alpha, Score beta)
{
    return (entry->bound & BOUND_LOWER && entry->score >= beta) ||
           (entry->bound & BOUND_UPPER && entry->score <= alpha);
}

static bool is_table_cutoff(const Node *node)
{
    const TableEntry *entry = &node->entry;
    if (node->is_pv && node->depth <= 0 && entry->bound & BOUND_LOWER)
        return score_is_win(entry->score);
    if (node->is_pv || !bound_settles(entry, node->alpha, node->beta))
        return false;
    return entry->depth + TABLE_DEPTH_GRAIN > node->depth ||
           (entry->bound & BOUND_LOWER && score_is_win(entry->score)) ||
           (entry->bound & BOUND_UPPER && score_is_loss(entry->score));
}

static void store(SearchWorker *worker, const Node *node, Bound bound)
{
    if (!worker->counter.stopped)
        table_store(worker->table, board_state(&worker->board)->hash, node->ply,
                    (TableEntry){node->best_move, bound, node->best, node->evaluation,
                                 int_max(node->depth, 0)});
}

// Sets the frame's estimate, and returns it as corrected by an earlier search.
static Score estimate(SearchWorker *worker, Node *node)
{
    const TableEntry *entry = &node->entry;
    const Board *board = &worker->board;
    node->evaluation = entry->bound ? entry->estimate : evaluate(&worker->evaluator, board);
    Score score =
        history_correct(&worker->history[board->turn], node->settings, board, node->evaluation);
    node->frame->estimate = score;
    node->improving = node->ply >= 2 && score > node->frame[-2].estimate;
    if (abs(entry->score) < SCORE_ALL_BUT_WON && bound_settles(entry, score, score))
        return entry->score;
    return score;
}

static Score quiescence(SearchWorker *worker, Node *node, Score stand_pat)
{
    bool searched_before = node->entry.bound & BOUND_UPPER && !score_is_win(node->entry.score);
    bool out_of_reach = stand_pat + node->settings->fours_margin < int_min(node->alpha, 0);
    Score win =
        stand_pat >= node->beta || searched_before || out_of_reach ? 0 : search_fours(worker, NULL);
    node->best = win ? win : stand_pat;
    node->depth = 0;
    if (!node->entry.bound || win)
        store(worker, node, node->best >= node->beta || win ? BOUND_LOWER : BOUND_EXACT);
    return node->best;
}

// A four leaves no choice, so its block costs no depth and needs no estimate.
static Score search_blocks(SearchWorker *worker, Node *node)
{
    Point blocks[BOARD_MAX_POINTS];
    int count = threats_blocks(&worker->board, blocks);
    Score best = score_loss_in(node->ply + 2);
    node->frame->estimate = node->ply >= 2 ? node->frame[-2].estimate : NO_ESTIMATE;
    for (int i = 0; i < count && best < node->beta; i++) {
        table_prefetch(worker->table, board_hash_after(&worker->board, blocks[i]));
        if (!worker_play(worker, blocks[i]))
            break;
        Score alpha = int_max(node->alpha, best);
        Score score = -search(worker, -node->beta, -alpha, node->depth, !node->cut_node);
        board_undo(&worker->board);
        if (score > alpha && node->is_pv)
            extend_pv(node->frame, blocks[i]);
        best = int_max(best, score);
    }
    return best;
}

static bool is_reverse_futile(const SearchWorker *worker, const Node *node, Score stand_pat)
{
    const Board *board = &worker->board;
    Score margin = node->settings->futility_base +
                   node->settings->futility_per_ply * node->depth / ONE_PLY -
                   (node->improving ? node->settings->futility_improving : 0);
    if (board_tally(board, color_other(board->turn))->open_fours)
        margin += node->settings->futility_threatened;
    return stand_pat - int_max(margin, 0) >= node->beta && node->beta > -SCORE_MAX_ESTIMATE;
}

static bool is_razored(const Node *node, Score stand_pat)
{
    return stand_pat + node->settings->razor_base +
                   node->settings->razor_per_ply * node->depth / ONE_PLY <
               node->alpha &&
           node->alpha < SCORE_MAX_ESTIMATE;
}

// Whether every other move falls well short of the hash move in a shallower search.
static bool is_singular(SearchWorker *worker, const Node *node)
{
    const TableEntry *entry = &node->entry;
    if (node->ply == 0 || node->ply >= 2 * worker->root_depth ||
        node->depth < node->settings->singular_min_depth || !(entry->bound & BOUND_LOWER) ||
        entry->depth < node->depth - 3 * ONE_PLY || abs(entry->score) >= SCORE_ALL_BUT_WON)
        return false;
    Score bar = entry->score - node->settings->singular_margin_per_ply * node->depth / ONE_PLY;
    Node rest = node_at(worker, bar - 1, bar, node->depth / 2, node->cut_node);
    rest.excluded = entry->move;
    search_moves(worker, &rest);
    return rest.best < bar;
}

static bool is_skipped(const SearchWorker *worker, const Node *node, Point move)
{
    return move == node->excluded || (node->ply == 0 && !worker_may_start_with(worker, move));
}

// Whether the node's score is its position's, and not that of some of the root's moves.
static bool sees_every_move(const SearchWorker *worker, const Node *node)
{
    return node->ply > 0 || (worker->taken_count == 0 && !worker->root.restricted);
}

// Whether this move and all that follow it are too unlikely to be worth a search.
static bool is_late_move_pruned(const Node *node, const Picker *picker)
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

static int move_cost(const Board *board, const Node *node, const Picker *picker, Point move)
{
    Threat threat = board_threat(board, board->turn, move);
    if (threat >= THREAT_FOUR)
        return score_is_loss(node->beta - 1) ? node->settings->delaying_four_cost
                                             : node->settings->four_cost;
    if (picker->forced_loss)
        return node->settings->defence_cost;
    return threat >= THREAT_THREE ? node->settings->three_cost : ONE_PLY;
}

static int reduction(const Board *board, const Node *node, const Picker *picker, Point move)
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

// Searches the position after a move: reduced, then with a null window, then in full, for as long
// as the move keeps beating alpha.
static Score search_child(SearchWorker *worker, const Node *node, int depth, int reduced_by)
{
    Score alpha = node->alpha;
    if (node->move_count > 0) {
        int reduced = int_max(depth - reduced_by, int_min(depth, 1));
        Score score = -search(worker, -alpha - 1, -alpha, reduced, true);
        if (score > alpha && reduced < depth && !score_is_win(score))
            score = -search(worker, -alpha - 1, -alpha, depth, !node->cut_node);
        if (score <= alpha || score >= node->beta || score_is_win(score))
            return score;
    }
    return -search(worker, -node->beta, -alpha, depth, !node->is_pv && !node->cut_node);
}

static Score search_move(SearchWorker *worker, const Node *node, const Picker *picker, Point move)
{
    Board *board = &worker->board;
    if (board_threat(board, board->turn, move) == THREAT_FIVE) {
        node->frame[1].pv_length = 0;
        return score_win_in(node->ply + 1);
    }
    int depth = node->depth - move_cost(board, node, picker, move);
    if (move == node->entry.move && is_singular(worker, node))
        depth += node->settings->singular_extension;
    int reduced_by = reduction(board, node, picker, move);

    table_prefetch(worker->table, board_hash_after(board, move));
    if (!worker_play(worker, move))
        return SCORE_DRAW;
    Score score = search_child(worker, node, int_min(depth, node->depth), reduced_by);
    board_undo(board);
    return score;
}

static void accept_score(SearchWorker *worker, Node *node, Point move, Score score)
{
    if (node->move_count < MAX_TRIED)
        node->tried[node->move_count] = move;
    node->move_count++;
    node->best = int_max(node->best, score);
    if (score <= node->alpha)
        return;
    node->alpha = score;
    node->best_move = move;
    if (node->is_pv)
        extend_pv(node->frame, move);
    if (node->ply == 0) {
        SearchLine *line = &worker->root_line;
        line->score = score;
        line->length = node->frame->pv_length;
        memcpy(line->pv, node->frame->pv, (size_t)line->length * sizeof(Point));
    }
}

// Passing is legal, so a loss is not proven until it has been tried. It can only be better than
// every point where a side's own stone can spoil its five.
static void search_pass(SearchWorker *worker, Node *node)
{
    Board *board = &worker->board;
    Score score = SCORE_DRAW; // a second pass ends the game
    if (board_state(board)->move != POINT_PASS) {
        if (!worker_play(worker, POINT_PASS))
            return;
        score = -search(worker, -node->beta, -node->alpha, node->depth - ONE_PLY, false);
        board_undo(board);
    }
    node->best = int_max(node->best, score);
}

// Whether moves that are not candidates must be tried: to prove a loss, or for the root's sake,
// which needs a move however bad.
static bool needs_other_moves(const Node *node, const Picker *picker)
{
    if (node->ply == 0 && node->move_count == 0)
        return true;
    return score_is_loss(node->best) && !picker->forced_loss && node->excluded == POINT_NONE;
}

static void search_moves(SearchWorker *worker, Node *node)
{
    Board *board = &worker->board;
    Picker picker;
    worker_begin_picking(worker, &picker, node->entry.move, node->frame->killer);
    // Every move that the caller named is searched, and nothing else need be listed.
    bool exhaustive = node->ply == 0 && worker->root.exhaustive;
    int move_limit =
        exhaustive ? point_set_count(&worker->root.allowed) - worker->taken_count : INT32_MAX;
    while (node->best < node->beta && node->move_count < move_limit) {
        Point move = picker_next(&picker);
        if (move == POINT_NONE && (exhaustive || needs_other_moves(node, &picker)) &&
            picker_widen(&picker))
            continue;
        if (move == POINT_NONE)
            break;
        if (!exhaustive && is_late_move_pruned(node, &picker)) {
            node->best = int_max(node->best, -SCORE_ALL_BUT_WON); // moves untried: nothing proven
            break;
        }
        if (is_skipped(worker, node, move))
            continue;
        Score score = search_move(worker, node, &picker, move);
        if (worker->counter.stopped)
            return;
        accept_score(worker, node, move, score);
    }
    if (picker.forced_loss)
        node->best = int_max(node->best, score_loss_in(node->ply + picker.forced_loss));
    else if (score_is_loss(node->best) && node->best < node->beta &&
             board->rule != RULE_FREESTYLE && sees_every_move(worker, node))
        search_pass(worker, node);
}

static void learn(SearchWorker *worker, const Node *node, Bound bound)
{
    History *history = &worker->history[worker->board.turn];
    if (bound == BOUND_LOWER && node->best_move != POINT_NONE) {
        history_learn_cutoff(history, node->tried, int_min(node->move_count - 1, MAX_TRIED),
                             node->best_move, node->depth);
        node->frame->killer = node->best_move;
    }
    // A bound shows an error in one direction only.
    Score error = node->best - node->frame->estimate;
    if (bound & (error > 0 ? BOUND_LOWER : BOUND_UPPER))
        history_learn_error(history, node->settings, &worker->board, error, node->depth);
}

static Score expand(SearchWorker *worker, Node *node)
{
    Score first_alpha = node->alpha;
    search_moves(worker, node);
    Bound bound = node->best >= node->beta   ? BOUND_LOWER
                  : node->best > first_alpha ? BOUND_EXACT
                                             : BOUND_UPPER;
    learn(worker, node, bound);
    if (sees_every_move(worker, node))
        store(worker, node, bound);
    return node->best;
}

static Score search(SearchWorker *worker, Score alpha, Score beta, int depth, bool cut_node)
{
    const Board *board = &worker->board;
    worker->frames[board->ply].pv_length = 0;
    int plies = threats_quick_win(board, NULL);
    if (plies)
        return score_win_in(board->ply + plies);
    if (board->empty_count == 0 || board->ply >= WORKER_MAX_PLY)
        return SCORE_DRAW;
    // With no five to play, nothing here can beat a win that is already in hand by then.
    if (alpha >= score_win_in(board->ply + 3))
        return alpha;

    Node node = node_at(worker, alpha, beta, depth, cut_node);
    if (board_tally(board, color_other(board->turn))->fives)
        return search_blocks(worker, &node);
    table_find(worker->table, board_state(board)->hash, node.ply, &node.entry);
    if (is_table_cutoff(&node))
        return node.entry.score;

    Score stand_pat = estimate(worker, &node);
    if (depth <= 0 || (!node.is_pv && (is_reverse_futile(worker, &node, stand_pat) ||
                                       is_razored(&node, stand_pat))))
        return quiescence(worker, &node, stand_pat);
    if (node.entry.move == POINT_NONE && depth >= 4 * ONE_PLY)
        node.depth -= node.settings->reduction_without_hash_move;
    return expand(worker, &node);
}

Score search_root(SearchWorker *worker, Score alpha, Score beta, int depth, Point first_move)
{
    Node node = node_at(worker, alpha, beta, depth * ONE_PLY, false);
    table_find(worker->table, board_state(&worker->board)->hash, 0, &node.entry);
    if (first_move != POINT_NONE)
        node.entry.move = first_move;
    estimate(worker, &node);
    node.is_pv = true;
    worker->root_depth = depth;
    worker->root_line.length = 0;
    return expand(worker, &node);
}
