// The moves that a proof must consider, likeliest first, and first guesses at what they will cost.
// The guesses only steer the search: no proof depends on them. A guide follows one board, and
// one thread owns both.
#pragma once

#include "engine/gomoku/eval/evaluation.h"
#include "engine/gomoku/prover/fours.h"
#include "engine/gomoku/prover/table.h"

enum {
    MAX_CHOICES = BOARD_MAX_POINTS + 1,     // with the pass
    WEIGHT_UNIT = 16,                       // the weight that stands for 1
    OTHER_ATTACK_WEIGHT = 40 * WEIGHT_UNIT, // the least that list_other_attacks gives
    IDLE_DEFENCE_WEIGHT = 1,                // for a defence that is listed only to be sure
};

// Two ways to guess. Each finds quickly some proofs on which the other is stuck.
typedef enum {
    STYLE_NARROW, // by patterns, keeping to the likeliest attacks: best for short proofs
    STYLE_BROAD,  // by the network, with no penalty for length
} Style;

typedef struct {
    Evaluator evaluator;
    Style style;
} Guide;

// For a board that has just been set.
void guide_begin(Guide *guide, const Board *board, Style style);

// How far past the cost of the next best attack a line is followed, as a factor.
Cost guide_persistence(const Guide *guide);

// The attacker's moves that build on a line, and all of them when the defender forces the play.
// Says in `all` whether that is every move that does not lose at once.
int list_likely_attacks(Guide *guide, const Board *board, Choice choices[MAX_CHOICES], bool *all);

// Adds the attacks that list_likely_attacks left out after the `count` that it gave.
int list_other_attacks(Guide *guide, const Board *board, Choice choices[MAX_CHOICES], int count);

// The legal blocks to a four.
int list_blocks(Guide *guide, const Board *board, Choice choices[MAX_CHOICES]);

// The legal moves that might spoil a threatened win by fours.
int list_defences(Guide *guide, const Board *board, const Zone *threat,
                  Choice choices[MAX_CHOICES]);

// The pass and every legal move, for when nothing is threatened.
int list_free_moves(Guide *guide, const Board *board, Choice choices[MAX_CHOICES]);

// For the attacker to move with no win by fours.
Cost guess_attack_cost(Guide *guide, const Board *board);

// For the defender to move with these replies to a threat. 0 if there are none.
Cost guess_defence_cost(Guide *guide, const Board *board, const Choice *choices, int count);

// For the defender to move with nothing threatened.
Cost guess_quiet_cost(Guide *guide, const Board *board);
