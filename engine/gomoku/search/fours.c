// Victory by continuous fours (VCF), at the end of every line of the main search. A win is certain,
// as every reply is forced; to stay cheap, it skips fours that seldom lead anywhere.
#include "engine/common/numbers.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/search/worker.h"

enum { MAX_NODES = 160 }; // for one leaf

typedef struct {
    SearchWorker *worker;
    uint64_t last_node;
} VcfSearch;

static Score attack(VcfSearch *vcf, Point last_four, int fours_left, Point *move);

// The attacker's score after `four`, against the block that lasts longest; 0 if one holds.
static Score try_four(VcfSearch *vcf, Point four, Point last_four, int fours_left)
{
    Board *board = &vcf->worker->board;
    if (!board_is_legal(board, four) || !worker_play(vcf->worker, four))
        return 0;
    Point blocks[BOARD_MAX_POINTS];
    int count = threats_blocks(board, blocks);
    Score score = score_win_in(board->ply + 2);
    for (int i = 0; i < count && score; i++) {
        if (!worker_play(vcf->worker, blocks[i])) {
            score = 0;
            break;
        }
        score = int_min(score, attack(vcf, last_four, fours_left - 1, NULL));
        board_undo(board);
    }
    board_undo(board);
    return score;
}

// A four with nothing else on its lines only wins by forcing black onto a forbidden point.
static bool is_promising(const Board *board, Point point)
{
    return board_threat(board, board->turn, point) > THREAT_FOUR ||
           (board_threat(board, board->turn, point) == THREAT_FOUR &&
            board_has_fouls(board, color_other(board->turn)));
}

// After the first four, only those that build on the last are tried.
static int list_fours(const Board *board, Point last_four, Point *fours)
{
    if (last_four == POINT_NONE)
        return board_find_threats(board, board->turn, THREAT_FOUR, fours);
    int count = 0;
    for (Neighbours left = board_neighbours(board, last_four); left;) {
        fours[count] = neighbours_take(&left, last_four).point;
        count += board_threat(board, board->turn, fours[count]) >= THREAT_FOUR;
    }
    return count;
}

static Score attack(VcfSearch *vcf, Point last_four, int fours_left, Point *move)
{
    const Board *board = &vcf->worker->board;
    int plies = threats_quick_win(board, move);
    if (plies)
        return score_win_in(board->ply + plies);
    if (!board_tally(board, board->turn)->fours || fours_left == 0 ||
        vcf->worker->counter.nodes >= vcf->last_node)
        return 0;

    // A block that made a four must itself be blocked, and with a four, or the run is over.
    bool must_block = board_tally(board, color_other(board->turn))->fives;
    Point fours[BOARD_MAX_POINTS];
    int count = must_block ? threats_blocks(board, fours) : list_fours(board, last_four, fours);
    for (int i = 0; i < count; i++) {
        if (must_block ? board_threat(board, board->turn, fours[i]) < THREAT_FOUR
                       : !is_promising(board, fours[i]))
            continue;
        Score score = try_four(vcf, fours[i], must_block ? POINT_NONE : fours[i], fours_left);
        if (score) {
            if (move)
                *move = fours[i];
            return score;
        }
    }
    return 0;
}

Score search_fours(SearchWorker *worker, Point *move)
{
    VcfSearch vcf = {worker, worker->counter.nodes + MAX_NODES};
    int room = (BOARD_MAX_PLY - worker->board.ply) / 2;
    return attack(&vcf, POINT_NONE, int_min(worker->max_fours, room), move);
}
