#include "engine/gomoku/prover/prover.h"

#include <assert.h>
#include <string.h>

#include "engine/common/pages.h"
#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/prover/search.h"

enum {
    NARROW_NODES = 600000,      // after which the search starts again in the broad style
    ROOT_FOURS_NODES = 3000000, // the most for a thorough search of fours, before threats are tried
    ROOT_FOURS_SHARE = 3,       // and at most this fraction of the nodes and of the time
};

static FoursWin find_fours_within(Prover *prover, int plies, bool thorough)
{
    bool was_thorough = prover->fours.thorough;
    prover->fours.thorough = thorough;
    FoursWin win = fours_find(&prover->fours, plies);
    prover->fours.thorough = was_thorough;
    return win;
}

// The attacker's next move in a proven line. A defence that the search never needed to try loses to
// the fours that were threatened. A proof that a full table has dropped is found again, and may
// then be longer.
static Point winning_move(Prover *prover, Proof *proof)
{
    int plies_left = proof->win_in - proof->length;
    const ProofNode *node = proof_table_find(&prover->table, board_state(&prover->board)->hash);
    if (node != NULL && node->cost == 0 && node->plies <= plies_left)
        return node->move;
    FoursWin win = find_fours_within(prover, plies_left, false);
    if (win.plies == 0)
        win = find_fours_within(prover, plies_left, true);
    if (win.plies > 0)
        return win.move;
    ProofNode again = prover_search(prover);
    assert(again.cost == 0);
    proof->win_in = int_max(proof->win_in, proof->length + again.plies);
    return again.move;
}

// The reply that is known to last longest, or else the most natural one.
static Point longest_defence(Prover *prover, int plies_left)
{
    const Board *board = &prover->board;
    Choice choices[MAX_CHOICES];
    int count = board_tally(board, prover->attacker)->fives
                    ? list_blocks(&prover->guide, board, choices)
                    : 0;
    if (count == 0)
        count = list_free_moves(&prover->guide, board, choices);
    Point longest = POINT_PASS;
    int most_plies = -1;
    for (int i = 0; i < count; i++) {
        const ProofNode *node =
            proof_table_find(&prover->table, board_hash_after(board, choices[i].point));
        int plies = node != NULL && node->cost == 0 && node->plies < plies_left ? node->plies : 0;
        if (choices[i].point != POINT_PASS && plies > most_plies) {
            longest = choices[i].point;
            most_plies = plies;
        }
    }
    return longest;
}

// A proof that was found in time is written out whatever the limits say.
static void write_line(Prover *prover, int plies, Proof *proof)
{
    Board *board = &prover->board;
    Effort effort = prover->effort;
    prover->effort = (Effort){0};
    *proof = (Proof){.outcome = PROOF_WIN, .win_in = plies};
    while (board->turn != prover->attacker || !board_tally(board, board->turn)->fives) {
        Point move = board->turn == prover->attacker
                         ? winning_move(prover, proof)
                         : longest_defence(prover, proof->win_in - proof->length);
        proof->pv[proof->length++] = move;
        board_play(board, move);
    }
    threats_quick_win(board, &proof->pv[proof->length++]);
    while (board->ply > 0)
        board_undo(board);
    prover->effort = effort;
}

// Each of these searches afresh, and if there is a win puts it in `proof`.
static bool find_win_by_fours(Prover *prover, bool thorough, Proof *proof)
{
    proof_table_clear(&prover->table);
    prover->fours.thorough = thorough;
    int plies = fours_shorten(&prover->fours, fours_find(&prover->fours, prover->max_plies)).plies;
    if (plies > 0)
        write_line(prover, plies, proof);
    return plies > 0;
}

static bool find_win(Prover *prover, bool thorough, Proof *proof)
{
    if (prover->method == PROVE_VCF)
        return find_win_by_fours(prover, thorough, proof);
    proof_table_clear(&prover->table);
    prover->fours.thorough = thorough;
    ProofNode root = prover_search(prover);
    bool won = root.cost == 0 && !prover->effort.spent;
    if (won)
        write_line(prover, root.plies, proof);
    return won;
}

// The quick search of fours misses some threats, so only a second look can say "none".
static bool find_any_win(Prover *prover, Proof *proof)
{
    return find_win(prover, false, proof) ||
           (!prover->effort.spent && find_win(prover, true, proof));
}

static bool find_win_in_either_style(Prover *prover, Proof *proof)
{
    Effort *effort = &prover->effort;
    uint64_t max_nodes = effort->max_nodes;
    uint64_t change_at = effort->nodes + NARROW_NODES;
    if (max_nodes > 0 && max_nodes <= change_at)
        return find_any_win(prover, proof);
    effort->max_nodes = change_at;
    bool won = find_any_win(prover, proof);
    effort->max_nodes = max_nodes;
    if (won || !effort->spent || effort->nodes < change_at)
        return won;
    effort->spent = false;
    guide_begin(&prover->guide, &prover->board, STYLE_BROAD);
    return find_any_win(prover, proof);
}

// A very long win by fours would be lost among the threats, so it gets a look of its own first.
static bool find_long_fours(Prover *prover, Proof *proof)
{
    Effort whole = prover->effort;
    Effort *share = &prover->effort;
    share->max_nodes = whole.max_nodes / ROOT_FOURS_SHARE + 1;
    if (whole.max_nodes == 0 || share->max_nodes > ROOT_FOURS_NODES)
        share->max_nodes = ROOT_FOURS_NODES;
    Micros now = clock_now();
    if (whole.control.deadline > now)
        share->control.deadline = now + (whole.control.deadline - now) / ROOT_FOURS_SHARE;
    bool won = find_win_by_fours(prover, false, proof) || find_win_by_fours(prover, true, proof);
    whole.nodes = share->nodes;
    prover->effort = whole;
    return won;
}

// The first proof found may wander. This leaves half of the time unused, so that the answer is not
// held up until the deadline.
static void shorten(Prover *prover, uint64_t nodes, Proof *proof)
{
    Effort *effort = &prover->effort;
    if (effort->max_nodes == 0 || effort->nodes + nodes < effort->max_nodes)
        effort->max_nodes = effort->nodes + nodes;
    if (effort->control.deadline != 0)
        effort->control.deadline -= (effort->control.deadline - clock_now()) / 2;
    do
        prover->max_plies = proof->win_in - 2;
    while (prover->max_plies > 1 && !effort->spent &&
           find_win(prover, prover->method == PROVE_VCF, proof));
}

static void begin(Prover *prover, const Position *position, const ProofLimits *limits)
{
    Color turn = position_turn(position);
    prover->method = limits->method;
    prover->attacker = limits->for_last_mover ? color_other(turn) : turn;
    prover->max_plies = BOARD_MAX_PLY;
    prover->effort = (Effort){.max_nodes = limits->nodes, .control = limits->control};
    for (int ply = 0; ply <= BOARD_MAX_PLY; ply++)
        prover->frames[ply].plan = 0;
    memset(prover->hints, 0, sizeof prover->hints);
    board_set(&prover->board, position);
    guide_begin(&prover->guide, &prover->board, STYLE_NARROW);
}

static void explain_failure(const Prover *prover, Proof *proof)
{
    const Effort *effort = &prover->effort;
    if (effort->spent)
        proof->limit = effort->max_nodes > 0 && effort->nodes == effort->max_nodes
                           ? PROOF_LIMIT_NODES
                           : PROOF_LIMIT_TIME;
    else if (prover->fours.too_deep)
        proof->limit = PROOF_LIMIT_DEPTH;
    else
        proof->outcome = PROOF_NONE;
}

static void prove(Prover *prover, const ProofLimits *limits, Proof *proof)
{
    *proof = (Proof){0};
    bool won = prover->method == PROVE_VCF
                   ? find_any_win(prover, proof)
                   : (!limits->for_last_mover && find_long_fours(prover, proof)) ||
                         find_win_in_either_style(prover, proof);
    if (won && limits->shortening_nodes > 0)
        shorten(prover, limits->shortening_nodes, proof);
    if (!won)
        explain_failure(prover, proof);

    proof->nodes = prover->effort.nodes;
}

bool prover_run(const Position *position, const ProofLimits *limits, Proof *proof)
{
    Prover *prover = aligned_new(_Alignof(Prover), sizeof *prover);
    if (prover == NULL)
        return false;
    bool ready = fours_begin(&prover->fours, &prover->board, &prover->effort) &&
                 proof_table_init(&prover->table, limits->table_nodes);
    if (ready) {
        begin(prover, position, limits);
        prove(prover, limits, proof);
        proof_table_free(&prover->table);
    }
    fours_end(&prover->fours);
    aligned_free(prover);
    return ready;
}
