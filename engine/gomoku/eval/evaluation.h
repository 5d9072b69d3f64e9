// Judges a board without searching: who stands better, and which moves look best. An evaluator
// belongs to one thread and follows one board.
#pragma once

#include "engine/common/numbers.h"
#include "engine/gomoku/eval/network.h"
#include "engine/gomoku/eval/score.h"

typedef struct {
    Network network;
    bool uses_network; // or else the patterns alone
    uint64_t seed;
    int noise; // the most that a position's score is moved, always the same way for one seed
} Evaluator;

// Starts to follow a board that has just been set. NULL `weights` leaves the patterns alone.
void evaluator_begin_with(Evaluator *evaluator, const Board *board, const NetworkWeights *weights,
                          uint64_t seed, int noise);

// The same, with weights that training does not change.
static inline void evaluator_begin(Evaluator *evaluator, const Board *board, bool uses_network,
                                   uint64_t seed, int noise)
{
    evaluator_begin_with(evaluator, board, uses_network ? &STEADY_WEIGHTS : NULL, seed, noise);
}

// The estimate for the side to move, within SCORE_MAX_ESTIMATE.
Score evaluate(Evaluator *evaluator, const Board *board);

// Scores empty points as moves, in units of MOVE_SCORE_PER_LOGIT. Only differences mean anything.
void evaluate_moves(Evaluator *evaluator, const Board *board, const Point *moves, int count,
                    int *scores);

// The estimate by patterns alone, for the side to move.
static inline Score pattern_score(const Board *board)
{
    int value = board_tally(board, board->turn)->to_move +
                board_tally(board, color_other(board->turn))->waiting;
    Score score = board->values->tempo[board->turn] + value / VALUE_PER_SCORE;
    return int_clamp(score, -SCORE_MAX_ESTIMATE, SCORE_MAX_ESTIMATE);
}

// The two parts of a move's score by patterns: what it makes, and what it takes from the opponent.
static inline int pattern_attack(const Board *board, Point point)
{
    Color color = board->turn;
    return board->values->attack[color][board_combo(board, color, point)];
}

static inline int pattern_defence(const Board *board, Point point)
{
    Color color = color_other(board->turn);
    return board->values->defence[color][board_combo(board, color, point)];
}

static inline int pattern_move_score(const Board *board, Point point)
{
    return pattern_attack(board, point) + pattern_defence(board, point);
}
