// Principal variation search. Estimates are pruned freely, but proofs never are: until one move is
// known not to lose, every legal move is searched, so a proven score is always true.
#include <string.h>

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/search/selectivity.h"

enum {
    NO_ESTIMATE = -SCORE_INFINITE,
    MIN_CLAIMED_DEPTH = 3 * ONE_PLY, // a smaller search is not worth telling other threads about
    MAX_DEFERRED = 8,
};

// A move, and how deep it is to be searched.
typedef struct {
    Point move;
    int depth;
    int reduced_by; // at first
} Trial;

// Moves that another thread was searching when their turn came.
typedef struct {
    int count;
    Trial trials[MAX_DEFERRED];
} Deferred;

static Score search(SearchWorker *worker, Score alpha, Score beta, int depth, bool cut_node);
static void search_moves(SearchWorker *worker, Node *node);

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

// Searches the position after a move: reduced, then with a null window, then in full, for as long
// as the move keeps beating alpha.
static Score search_child(SearchWorker *worker, const Node *node, const Trial *trial)
{
    Score alpha = node->alpha;
    int depth = trial->depth;
    if (node->tried_count > 0) {
        int reduced = int_max(depth - trial->reduced_by, int_min(depth, 1));
        Score score = -search(worker, -alpha - 1, -alpha, reduced, true);
        if (score > alpha && reduced < depth && !score_is_win(score))
            score = -search(worker, -alpha - 1, -alpha, depth, !node->cut_node);
        if (score <= alpha || score >= node->beta || score_is_win(score))
            return score;
    }
    return -search(worker, -node->beta, -alpha, depth, !node->is_pv && !node->cut_node);
}

static Trial plan_trial(SearchWorker *worker, const Node *node, const Picker *picker, Point move)
{
    const Board *board = &worker->board;
    int depth = node->depth - move_cost(board, node, picker, move);
    if (move == node->entry.move && is_singular(worker, node))
        depth += node->settings->singular_extension;
    return (Trial){move, int_min(depth, node->depth),
                   late_move_reduction(board, node, picker, move)};
}

static Score search_move(SearchWorker *worker, const Node *node, const Trial *trial)
{
    Board *board = &worker->board;
    if (board_threat(board, board->turn, trial->move) == THREAT_FIVE) {
        node->frame[1].pv_length = 0;
        return score_win_in(node->ply + 1);
    }
    table_prefetch(worker->table, board_hash_after(board, trial->move));
    if (!worker_play(worker, trial->move))
        return SCORE_DRAW;
    Score score = search_child(worker, node, trial);
    board_undo(board);
    return score;
}

static void try_move(SearchWorker *worker, Node *node, const Trial *trial)
{
    Point move = trial->move;
    Score score = search_move(worker, node, trial);
    if (worker->counter.stopped)
        return;
    if (node->tried_count < NODE_MAX_TRIED)
        node->tried[node->tried_count] = move;
    node->tried_count++;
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

static bool is_open(const SearchWorker *worker, const Node *node)
{
    return node->best < node->beta && !worker->counter.stopped;
}

// Threads share out a node's moves after the first, which sets the bound for the rest (ABDADA). By
// the time that a deferred move is tried, the table may have its score.
static void try_or_defer(SearchWorker *worker, Node *node, const Trial *trial, Deferred *deferred)
{
    if (!worker->claims || node->tried_count == 0 || node->depth < MIN_CLAIMED_DEPTH ||
        deferred->count == MAX_DEFERRED) {
        try_move(worker, node, trial);
        return;
    }
    uint64_t hash = board_hash_after(&worker->board, trial->move);
    if (claims_take(worker->claims, hash)) {
        try_move(worker, node, trial);
        claims_release(worker->claims, hash);
    } else {
        deferred->trials[deferred->count++] = *trial;
    }
}

static void try_deferred(SearchWorker *worker, Node *node, Deferred *deferred)
{
    for (int i = 0; i < deferred->count && is_open(worker, node); i++)
        try_move(worker, node, &deferred->trials[i]);
    deferred->count = 0;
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
    Deferred deferred;
    deferred.count = 0;
    while (is_open(worker, node) && node->move_count < move_limit) {
        Point move = picker_next(&picker);
        if (move == POINT_NONE) {
            try_deferred(worker, node, &deferred);
            if ((exhaustive || needs_other_moves(node, &picker)) && picker_widen(&picker))
                continue;
            break;
        }
        if (!exhaustive && is_late_move_pruned(node, &picker)) {
            node->best = int_max(node->best, -SCORE_ALL_BUT_WON); // moves untried: nothing proven
            break;
        }
        if (is_skipped(worker, node, move))
            continue;
        Trial trial = plan_trial(worker, node, &picker, move);
        try_or_defer(worker, node, &trial, &deferred);
        node->move_count++;
    }
    try_deferred(worker, node, &deferred);
    if (worker->counter.stopped)
        return;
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
        history_learn_cutoff(history, node->tried, int_min(node->tried_count - 1, NODE_MAX_TRIED),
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
    if (board->empty_count == 0)
        return SCORE_DRAW;
    if (board->ply >= WORKER_MAX_PLY) {
        Score win = search_fours(worker, NULL);
        return win ? win : evaluate(&worker->evaluator, board);
    }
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
    if (depth <= 0 || (!node.is_pv && (is_reverse_futile(board, &node, stand_pat) ||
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
