#include "engine/gomoku/prover/search.h"

#include <math.h>

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "engine/gomoku/board/threats.h"

enum {
    DEEPEST_PLY = BOARD_MAX_PLY - 2,
    PLIES_AFTER_FOUR = 2, // a move that does not block, and the five
    SHORTENED_PLIES = 4,  // near the root, a win by fours is worth making as short as it can be
    PLIES_BY_THREE = 5,   // the quickest win that is not by fours
};

static const Cost PROVEN = 0;
static const Cost REFUTED = INFINITY;
static const Cost LARGEST_COST = 1e30F;
static const Cost COST_OF_A_MOVE = 1;
static const Cost ROUNDING_MARGIN = 1.001F;

static bool is_decided(Cost cost)
{
    return cost == PROVEN || cost == REFUTED;
}

static bool is_attackers_turn(const Prover *prover)
{
    return prover->board.turn == prover->attacker;
}

static bool faces_four(const Board *board)
{
    return board_tally(board, color_other(board->turn))->fives > 0;
}

static Frame *current_frame(Prover *prover)
{
    return &prover->frames[prover->board.ply];
}

static int plies_left(const Prover *prover)
{
    return prover->max_plies - prover->board.ply;
}

static Cost weight_of(Choice choice)
{
    return (Cost)choice.weight / WEIGHT_UNIT;
}

static const ProofNode *find_after(const Prover *prover, Point move)
{
    return proof_table_find(&prover->table, board_hash_after(&prover->board, move));
}

static void remember(Prover *prover, const ProofNode *node)
{
    // Once the effort is spent, a search that was cut short may pass for a refutation.
    if (!prover->effort.spent)
        proof_table_store(&prover->table, node, &prover->effort.control);
}

static void play(Prover *prover, Point move)
{
    Frame *frame = current_frame(prover);
    bool planned = is_attackers_turn(prover) && !faces_four(&prover->board);
    frame[1].plan = frame->plan ^ (planned ? random_mix((uint64_t)move + 1) : 0);
    board_play(&prover->board, move);
}

// Hints are kept for the plan with the defender's last move, and for the plan alone.
static uint64_t hint_key(Prover *prover, bool exact)
{
    uint64_t last_move = exact ? (uint64_t)board_state(&prover->board)->move : POINT_LIMIT;
    return random_mix(current_frame(prover)->plan + last_move);
}

static void keep_hint(Prover *prover, Point move, bool exact)
{
    uint64_t key = hint_key(prover, exact);
    prover->hints[key % HINT_COUNT] = (Hint){(uint32_t)(key >> 32), move};
}

static Point recall_hint(Prover *prover, bool exact)
{
    uint64_t key = hint_key(prover, exact);
    Hint hint = prover->hints[key % HINT_COUNT];
    bool playable = hint.check == (uint32_t)(key >> 32) &&
                    prover->board.cells[hint.move] == NO_COLOR &&
                    board_is_legal(&prover->board, hint.move);
    return playable ? hint.move : POINT_NONE;
}

static void prove_attack(Prover *prover, ProofNode *node, Point move, int plies)
{
    node->cost = PROVEN;
    node->move = move;
    node->plies = (uint8_t)plies;
    if (!faces_four(&prover->board)) {
        keep_hint(prover, move, true);
        keep_hint(prover, move, false);
    }
}

static FoursWin find_fours(Prover *prover)
{
    FoursWin win = fours_find(&prover->fours, plies_left(prover));
    return prover->board.ply <= SHORTENED_PLIES ? fours_shorten(&prover->fours, win) : win;
}

// The win by fours that the attacker would have if the defender passed.
static FoursWin find_threat(Prover *prover)
{
    board_play(&prover->board, POINT_PASS);
    FoursWin threat = find_fours(prover);
    board_undo(&prover->board);
    return threat;
}

// Lists the defender's replies to a threat, and notes how long any other move lasts. False if there
// is no threat.
static bool list_forced_replies(Prover *prover, ProofNode *node)
{
    Frame *frame = current_frame(prover);
    if (faces_four(&prover->board)) {
        node->plies = PLIES_AFTER_FOUR;
        frame->count = list_blocks(&prover->guide, &prover->board, frame->choices);
        return true;
    }
    FoursWin threat = find_threat(prover);
    if (threat.plies == 0)
        return false;
    node->plies = (uint8_t)(threat.plies + 1);
    frame->count = list_defences(&prover->guide, &prover->board, &threat.zone, frame->choices);
    return true;
}

static bool is_refuted_on_sight(Prover *prover)
{
    const Board *board = &prover->board;
    prover->fours.too_deep |= board->ply >= DEEPEST_PLY;
    if (board->empty_count == 0 || board->ply >= DEEPEST_PLY)
        return true;
    return !is_attackers_turn(prover) && threats_quick_win(board, NULL) > 0;
}

static int replay_defences(Prover *prover);

// Tries the attack that won in like positions, and returns its plies or 0. Most defences change
// nothing, and this answers them with no search.
static int replay_attack(Prover *prover, Point *move)
{
    Point tried = POINT_NONE;
    for (int exact = 1; exact >= 0; exact--) {
        *move = recall_hint(prover, exact);
        if (faces_four(&prover->board)) {
            Point blocks[BOARD_MAX_POINTS];
            *move = threats_blocks(&prover->board, blocks) > 0 ? blocks[0] : POINT_NONE;
        }
        if (*move == POINT_NONE || *move == tried)
            continue;
        tried = *move;
        play(prover, *move);
        int plies = replay_defences(prover);
        board_undo(&prover->board);
        if (plies > 0)
            return plies + 1;
    }
    return 0;
}

static ProofNode meet_attack(Prover *prover)
{
    ProofNode node = {.hash = board_state(&prover->board)->hash, .cost = REFUTED};
    if (is_refuted_on_sight(prover))
        return node;
    FoursWin win = find_fours(prover);
    if (win.plies > 0) {
        node.cost = PROVEN;
        node.move = win.move;
        node.plies = (uint8_t)win.plies;
        return node;
    }
    if (plies_left(prover) < PLIES_BY_THREE)
        return node;
    win.plies = replay_attack(prover, &win.move);
    if (win.plies > 0)
        prove_attack(prover, &node, win.move, win.plies);
    else
        node.cost = guess_attack_cost(&prover->guide, &prover->board);
    return node;
}

static ProofNode meet_defence(Prover *prover)
{
    ProofNode node = {.hash = board_state(&prover->board)->hash, .cost = REFUTED};
    if (is_refuted_on_sight(prover))
        return node;
    if (list_forced_replies(prover, &node)) {
        const Frame *frame = current_frame(prover);
        proof_table_keep_choices(&prover->table, &node, frame->choices, frame->count);
        node.cost =
            guess_defence_cost(&prover->guide, &prover->board, frame->choices, frame->count);
    } else if (prover->method == PROVE_FULL) {
        node.cost = guess_quiet_cost(&prover->guide, &prover->board);
    }
    return node;
}

// What is known of the board's position, after a first look if it is new.
static ProofNode meet(Prover *prover)
{
    const ProofNode *known = proof_table_find(&prover->table, board_state(&prover->board)->hash);
    if (known != NULL)
        return *known;
    effort_spend(&prover->effort);
    ProofNode node = is_attackers_turn(prover) ? meet_attack(prover) : meet_defence(prover);
    remember(prover, &node);
    return node;
}

// Returns the plies if every reply to a threat is proven lost at first look, or else 0.
static int replay_defences(Prover *prover)
{
    ProofNode node = meet(prover);
    if (is_decided(node.cost))
        return node.cost == PROVEN ? node.plies : 0;
    Frame *frame = current_frame(prover);
    frame->count = proof_table_recall_choices(&prover->table, &node, frame->choices);
    if (frame->count == 0)
        return 0;
    for (int i = 0; i < frame->count; i++) {
        play(prover, frame->choices[i].point);
        ProofNode reply = meet(prover);
        board_undo(&prover->board);
        if (reply.cost != PROVEN || prover->effort.spent)
            return 0;
        node.plies = (uint8_t)int_max(node.plies, reply.plies + 1);
    }
    node.cost = PROVEN;
    remember(prover, &node);
    return node.plies;
}

static ProofNode search(Prover *prover, Cost limit);

static ProofNode search_after(Prover *prover, Point move, Cost limit)
{
    play(prover, move);
    ProofNode node = search(prover, limit);
    board_undo(&prover->board);
    return node;
}

static void list_attacks(Prover *prover, ProofNode *node, bool all)
{
    Frame *frame = current_frame(prover);
    frame->count =
        list_likely_attacks(&prover->guide, &prover->board, frame->choices, &node->all_listed);
    if (all && !node->all_listed)
        frame->count =
            list_other_attacks(&prover->guide, &prover->board, frame->choices, frame->count);
    node->all_listed |= all;
    proof_table_keep_choices(&prover->table, node, frame->choices, frame->count);
}

static Cost attack_cost(Choice choice, Cost reply_cost)
{
    return reply_cost == REFUTED
               ? REFUTED
               : fminf(weight_of(choice) * reply_cost + COST_OF_A_MOVE, LARGEST_COST);
}

// What it is guessed to cost to go on to an attack that has not been looked at.
static Cost next_attack_cost(const Frame *frame, const ProofNode *node, Cost guess)
{
    if (node->opened < frame->count)
        return attack_cost(frame->choices[node->opened], guess);
    return node->all_listed ? REFUTED : attack_cost((Choice){.weight = OTHER_ATTACK_WEIGHT}, guess);
}

// The attacker needs one move to win, so the cost is that of the cheapest.
static void search_attacks(Prover *prover, ProofNode *node, Cost limit)
{
    Frame *frame = current_frame(prover);
    frame->count = proof_table_recall_choices(&prover->table, node, frame->choices);
    if (frame->count == 0)
        list_attacks(prover, node, node->all_listed);
    Cost guess = guess_attack_cost(&prover->guide, &prover->board);
    for (int i = 0; i < node->opened; i++) {
        const ProofNode *known = find_after(prover, frame->choices[i].point);
        frame->costs[i] = attack_cost(frame->choices[i], known != NULL ? known->cost : guess);
    }

    while (!prover->effort.spent) {
        int best = node->opened;
        Cost second = REFUTED;
        node->cost = next_attack_cost(frame, node, guess);
        for (int i = 0; i < node->opened; i++) {
            second = fminf(second, fmaxf(node->cost, frame->costs[i]));
            if (frame->costs[i] < node->cost) {
                node->cost = frame->costs[i];
                best = i;
            }
        }
        if (node->cost >= limit)
            return;
        if (best == frame->count) {
            list_attacks(prover, node, true);
            continue;
        }
        if (best == node->opened) {
            node->opened++;
            second = fminf(second, next_attack_cost(frame, node, guess));
        }

        Choice choice = frame->choices[best];
        Cost allowed = fminf(limit, second * guide_persistence(&prover->guide)) * ROUNDING_MARGIN;
        ProofNode reply =
            search_after(prover, choice.point, (allowed - COST_OF_A_MOVE) / weight_of(choice));
        if (reply.cost == PROVEN) {
            prove_attack(prover, node, choice.point, reply.plies + 1);
            return;
        }
        frame->costs[best] = attack_cost(choice, reply.cost);
    }
}

static void list_replies(Prover *prover, ProofNode *node)
{
    Frame *frame = current_frame(prover);
    frame->count = proof_table_recall_choices(&prover->table, node, frame->choices);
    if (frame->count > 0)
        return;
    if (node->plies == 0 || !list_forced_replies(prover, node))
        frame->count = list_free_moves(&prover->guide, &prover->board, frame->choices);
    proof_table_keep_choices(&prover->table, node, frame->choices, frame->count);
}

static Cost note_reply(ProofNode *node, const ProofNode *reply)
{
    if (reply->cost == PROVEN)
        node->plies = (uint8_t)int_max(node->plies, reply->plies + 1);
    return reply->cost;
}

// Every defence must be beaten, so the costs add up. After a first look at each serious one, the
// hardest is searched: if any holds, it is likely to be that one.
static void search_defences(Prover *prover, ProofNode *node, Cost limit)
{
    Frame *frame = current_frame(prover);
    list_replies(prover, node);
    ProofNode longest = *node;
    bool is_new[MAX_CHOICES] = {false};
    for (int i = 0; i < frame->count; i++) {
        const ProofNode *known = find_after(prover, frame->choices[i].point);
        is_new[i] = known == NULL;
        frame->costs[i] =
            known != NULL ? note_reply(&longest, known) : weight_of(frame->choices[i]);
    }

    while (!prover->effort.spent) {
        int hardest = 0;
        int first_new = -1;
        node->cost = 0;
        for (int i = 0; i < frame->count; i++) {
            node->cost += frame->costs[i];
            hardest = frame->costs[i] > frame->costs[hardest] ? i : hardest;
            if (first_new < 0 && is_new[i] && frame->choices[i].weight > IDLE_DEFENCE_WEIGHT)
                first_new = i;
        }
        if (node->cost == PROVEN)
            node->plies = longest.plies;
        if (node->cost == PROVEN || node->cost >= limit)
            return;
        Cost allowed = limit * ROUNDING_MARGIN - (node->cost - frame->costs[hardest]);
        if (first_new >= 0) {
            hardest = first_new;
            allowed = 0;
        }
        is_new[hardest] = false;
        ProofNode reply = search_after(prover, frame->choices[hardest].point, allowed);
        frame->costs[hardest] = note_reply(&longest, &reply);
    }
}

// Searches until the position is decided or its cost reaches `limit`.
static ProofNode search(Prover *prover, Cost limit)
{
    ProofNode node = meet(prover);
    if (is_decided(node.cost) || node.cost >= limit || !effort_spend(&prover->effort))
        return node;
    uint64_t nodes_before = prover->effort.nodes;
    (is_attackers_turn(prover) ? search_attacks : search_defences)(prover, &node, limit);
    uint64_t work = node.work + prover->effort.nodes - nodes_before;
    node.work = work < UINT32_MAX ? (uint32_t)work : UINT32_MAX;
    remember(prover, &node);
    return node;
}

ProofNode prover_search(Prover *prover)
{
    return search(prover, REFUTED);
}
