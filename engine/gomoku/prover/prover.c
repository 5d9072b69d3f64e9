#include "engine/gomoku/prover/prover.h"

#include <stdlib.h>

#include "engine/gomoku/board/threats.h"
#include "engine/gomoku/prover/search.h"

// The attacker's next move in a proven line. A defence that the search never needed to try loses to
// the fours that were threatened.
static Point winning_move(Prover *prover, int plies_left)
{
    const ProofNode *node = proof_table_find(&prover->table, board_state(&prover->board)->hash);
    if (node != NULL && node->cost == 0 && node->plies <= plies_left)
        return node->move;
    prover->fours.thorough = false;
    FoursWin win = fours_find(&prover->fours, plies_left);
    prover->fours.thorough = true;
    if (win.plies == 0)
        win = fours_find(&prover->fours, plies_left);
    return win.move;
}

// The reply that is known to last longest, or else the most natural one.
static Point longest_defence(Prover *prover, int plies_left)
{
    const Board *board = &prover->board;
    Choice choices[MAX_CHOICES];
    int count = board_tally(board, prover->attacker)->fives ? list_blocks(board, choices) : 0;
    if (count == 0)
        count = list_free_moves(board, choices);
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
        int plies_left = plies - proof->length;
        Point move =
            (board->turn == prover->attacker ? winning_move : longest_defence)(prover, plies_left);
        proof->pv[proof->length++] = move;
        board_play(board, move);
    }
    threats_quick_win(board, &proof->pv[proof->length++]);
    while (board->ply > 0)
        board_undo(board);
    prover->effort = effort;
}

// Searches afresh, and if there is a win puts it in `proof`.
static bool find_win(Prover *prover, bool thorough, Proof *proof)
{
    proof_table_clear(&prover->table);
    prover->fours.thorough = thorough;
    int plies = 0;
    if (prover->method == PROVE_VCF) {
        plies = fours_find(&prover->fours, prover->max_plies).plies;
    } else {
        ProofNode root = prover_search(prover);
        plies = root.cost == 0 && !prover->effort.spent ? root.plies : 0;
    }
    if (plies > 0)
        write_line(prover, plies, proof);
    return plies > 0;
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

bool prover_run(const Position *position, const ProofLimits *limits, Proof *proof)
{
    Prover *prover = calloc(1, sizeof *prover);
    if (prover == NULL || !proof_table_init(&prover->table)) {
        free(prover);
        return false;
    }
    Color turn = position_turn(position);
    prover->method = limits->method;
    prover->attacker = limits->for_last_mover ? color_other(turn) : turn;
    prover->max_plies = BOARD_MAX_PLY;
    prover->effort = (Effort){.max_nodes = limits->nodes, .control = limits->control};
    prover->fours.board = &prover->board;
    prover->fours.effort = &prover->effort;
    board_set(&prover->board, position);

    // The quick search of fours misses some threats, so only a second look can say "none".
    *proof = (Proof){0};
    bool won =
        find_win(prover, false, proof) || (!prover->effort.spent && find_win(prover, true, proof));
    if (won && limits->shortening_nodes > 0)
        shorten(prover, limits->shortening_nodes, proof);
    if (!won && !prover->effort.spent && !prover->fours.too_deep)
        proof->outcome = PROOF_NONE;

    proof->nodes = prover->effort.nodes;
    proof_table_free(&prover->table);
    free(prover);
    return true;
}
