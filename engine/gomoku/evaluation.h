// Judges a board without searching: who stands better, and which moves look best. An evaluator
// belongs to one thread and follows one board.
#pragma once

#include "engine/gomoku/board.h"

typedef struct {
    uint64_t seed;
    int noise; // the most that a position's score is moved, always the same way for one seed
} Evaluator;

// Starts to follow a board that has just been set.
void evaluator_begin(Evaluator *evaluator, uint64_t seed, int noise);

// The estimate for the side to move, within SCORE_MAX_ESTIMATE.
Score evaluate(Evaluator *evaluator, const Board *board);

// Scores empty points as moves, in units of MOVE_SCORE_PER_LOGIT. Only differences mean anything.
void evaluate_moves(Evaluator *evaluator, const Board *board, const Point *moves, int count,
                    int *scores);

// The two parts of a move's score by patterns: what it makes, and what it takes from the opponent.
static inline int pattern_attack(const Board *board, Point point)
{
    Color color = board->turn;
    return board->values->attack[color][combo_index(board->spots[point].outlook.combos[color])];
}

static inline int pattern_defence(const Board *board, Point point)
{
    Color color = color_other(board->turn);
    return board->values->defence[color][combo_index(board->spots[point].outlook.combos[color])];
}
