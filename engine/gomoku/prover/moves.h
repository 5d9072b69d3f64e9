// The moves that a proof must consider, likeliest first, and first guesses at what they will cost.
// The guesses only steer the search: no proof depends on them. Reads a board; any thread.
#pragma once

#include "engine/gomoku/prover/fours.h"
#include "engine/gomoku/prover/table.h"

enum {
    MAX_CHOICES = BOARD_MAX_POINTS + 1,     // with the pass
    WEIGHT_UNIT = 16,                       // the weight that stands for 1
    OTHER_ATTACK_WEIGHT = 40 * WEIGHT_UNIT, // the least that list_other_attacks gives
    IDLE_DEFENCE_WEIGHT = 1,                // for a defence that is listed only to be sure
};

// The attacker's moves that build on a line, and all of them when the defender forces the play.
// Says in `all` whether that is every move that does not lose at once.
int list_likely_attacks(const Board *board, Choice choices[MAX_CHOICES], bool *all);

// Adds the attacks that list_likely_attacks left out after the `count` that it gave.
int list_other_attacks(const Board *board, Choice choices[MAX_CHOICES], int count);

// The legal blocks to a four.
int list_blocks(const Board *board, Choice choices[MAX_CHOICES]);

// The legal moves that might spoil a threatened win by fours.
int list_defences(const Board *board, const Zone *threat, Choice choices[MAX_CHOICES]);

// The pass and every legal move, for when nothing is threatened.
int list_free_moves(const Board *board, Choice choices[MAX_CHOICES]);

// For the attacker to move with no win by fours.
Cost guess_attack_cost(const Board *board);

// For the defender to move with nothing threatened.
Cost guess_quiet_cost(const Board *board);
