#include "engine/gomoku/search/lines.h"

#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"

enum { ASPIRATION_MIN_DEPTH = 4 };

void result_of_move(SearchWorker *worker, Point move, SearchResult *result)
{
    const Board *board = &worker->board;
    bool wins = move != POINT_PASS && board_threat(board, board->turn, move) == THREAT_FIVE;
    result->depth = 0;
    result->line_count = 1;
    result->lines[0] = (SearchLine){
        .score = wins ? score_win_in(1) : evaluate(&worker->evaluator, board),
        .win_in = wins,
        .length = 1,
        .pv = {move},
    };
}

// The move to play on sight: a quick win, else the likeliest reply, else any legal point.
static Point likeliest_move(SearchWorker *worker)
{
    const Board *board = &worker->board;
    Point move = POINT_NONE;
    if (threats_quick_win(board, &move))
        return move;
    Picker picker;
    worker_begin_picking(worker, &picker, POINT_NONE, POINT_NONE);
    move = picker_next(&picker);
    if (move == POINT_NONE && picker_widen(&picker))
        move = picker_next(&picker);
    return move == POINT_NONE ? POINT_PASS : move;
}

Point likeliest_root_move(SearchWorker *worker)
{
    Point move = likeliest_move(worker);
    if (move == POINT_PASS || worker_may_start_with(worker, move))
        return move;
    Picker picker;
    worker_begin_picking(worker, &picker, POINT_NONE, POINT_NONE);
    do {
        while ((move = picker_next(&picker)) != POINT_NONE)
            if (worker_may_start_with(worker, move))
                return move;
    } while (picker_widen(&picker));
    return POINT_PASS;
}

// What the table knows of a win for the side to move after `move`, or of none: 0 plies.
static int plies_to_win_after(const SearchWorker *worker, Point move)
{
    TableEntry entry;
    bool found = table_find(worker->table, board_hash_after(&worker->board, move), 0, &entry);
    return found && entry.bound & BOUND_LOWER ? score_plies(entry.score) : 0;
}

static Point longest_defence(SearchWorker *worker)
{
    Point best = likeliest_move(worker);
    Picker picker;
    worker_begin_picking(worker, &picker, POINT_NONE, POINT_NONE);
    for (Point move; (move = picker_next(&picker)) != POINT_NONE;)
        if (plies_to_win_after(worker, move) > plies_to_win_after(worker, best))
            best = move;
    return best;
}

// POINT_NONE if the table has forgotten it.
static Point winning_move(SearchWorker *worker)
{
    const Board *board = &worker->board;
    Point move = POINT_NONE;
    TableEntry entry;
    if (threats_quick_win(board, &move))
        return move;
    if (table_find(worker->table, board_state(board)->hash, 0, &entry) &&
        entry.bound & BOUND_LOWER && score_is_win(entry.score) && entry.move >= 0 &&
        board->cells[entry.move] == NO_COLOR)
        return entry.move;
    if (search_fours(worker, &move))
        return move;
    return board_tally(board, color_other(board->turn))->fives ? likeliest_move(worker)
                                                               : POINT_NONE;
}

// Plays a proven line on to its five, if that can be done within the plies claimed. The moves
// tried here are no part of the search, and are neither counted nor limited.
static void finish_proven_line(SearchWorker *worker, SearchLine *line)
{
    Board *board = &worker->board;
    int end = int_min(abs(line->win_in), SEARCH_MAX_PV);
    NodeCounter counter = worker->counter;
    worker->counter = (NodeCounter){.node_limit = UINT64_MAX};
    for (int ply = 0; ply < end; ply++) {
        bool is_winner = (ply % 2 == 0) == (line->win_in > 0);
        Point move = ply < line->length ? line->pv[ply]
                     : is_winner        ? winning_move(worker)
                                        : longest_defence(worker);
        if (move < 0)
            break;
        line->pv[ply] = move;
        if (board_threat(board, board->turn, move) == THREAT_FIVE) {
            line->length = is_winner ? ply + 1 : line->length;
            break;
        }
        board_play(board, move);
    }
    while (board->ply > 0)
        board_undo(board);
    worker->counter = counter;
}

// The move that the search expects here, or POINT_NONE if the table has none.
static Point expected_move(SearchWorker *worker)
{
    const Board *board = &worker->board;
    TableEntry entry;
    if (board_tally(board, color_other(board->turn))->fives)
        return likeliest_move(worker);
    bool found = table_find(worker->table, board_state(board)->hash, 0, &entry);
    return found && entry.move >= 0 && board->cells[entry.move] == NO_COLOR &&
                   board_is_legal(board, entry.move)
               ? entry.move
               : POINT_NONE;
}

// A line that the end of the search cut short is continued from the table.
static void lengthen_line(SearchWorker *worker, SearchLine *line, int length)
{
    Board *board = &worker->board;
    for (int ply = 0; ply < length && board->empty_count > 0; ply++) {
        Point move = ply < line->length ? line->pv[ply] : expected_move(worker);
        if (move < 0 || board_threat(board, board->turn, move) == THREAT_FIVE)
            break;
        line->pv[ply] = move;
        line->length = int_max(line->length, ply + 1);
        board_play(board, move);
    }
    while (board->ply > 0)
        board_undo(board);
}

bool search_line(SearchWorker *worker, int depth, SearchLine *line)
{
    bool aspires =
        depth >= ASPIRATION_MIN_DEPTH && line->length && abs(line->score) < SCORE_ALL_BUT_WON;
    int width = worker->settings->aspiration_window;
    Score alpha = aspires ? line->score - width : -SCORE_INFINITE;
    Score beta = aspires ? line->score + width : SCORE_INFINITE;
    if (line->win_in > 0) // only a shorter win is of interest
        alpha = line->score;
    for (;; width *= 2) {
        Score score =
            search_root(worker, alpha, beta, depth, line->length ? line->pv[0] : POINT_NONE);
        // A loss is proven only once every move has been searched.
        const SearchLine *found = &worker->root_line;
        if (found->length && (!worker->counter.stopped || !score_is_loss(found->score))) {
            *line = *found;
            // The root's own score is higher only when a pass would do better than any point.
            line->score = worker->counter.stopped ? found->score : score;
            line->win_in = score_plies(line->score);
        }
        if (worker->counter.stopped)
            return false;
        if (line->win_in > 0 && beta == SCORE_INFINITE)
            return true;
        if (score <= alpha && alpha > -SCORE_INFINITE)
            alpha = abs(score) >= SCORE_ALL_BUT_WON ? -SCORE_INFINITE : score - width;
        else if (score >= beta)
            beta = abs(score) >= SCORE_ALL_BUT_WON ? SCORE_INFINITE : score + width;
        else
            return true;
    }
}

void complete_line(SearchWorker *worker, SearchLine *line, int depth)
{
    if (line->win_in)
        finish_proven_line(worker, line);
    else if (worker->counter.stopped)
        lengthen_line(worker, line, depth);
}
