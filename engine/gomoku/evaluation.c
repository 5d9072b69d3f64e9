#include "engine/gomoku/evaluation.h"

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "engine/gomoku/score.h"

void evaluator_begin(Evaluator *evaluator, uint64_t seed, int noise)
{
    evaluator->seed = seed;
    evaluator->noise = noise;
}

static Score pattern_score(const Board *board)
{
    int value = board_tally(board, board->turn)->to_move +
                board_tally(board, color_other(board->turn))->waiting;
    return board->values->tempo[board->turn] + value / VALUE_PER_SCORE;
}

static Score noise_of(const Evaluator *evaluator, const Board *board)
{
    Random random = {board_state(board)->hash ^ evaluator->seed};
    return (Score)random_below(&random, 2 * (uint32_t)evaluator->noise + 1) - evaluator->noise;
}

Score evaluate(Evaluator *evaluator, const Board *board)
{
    Score score = pattern_score(board) + noise_of(evaluator, board);
    return int_clamp(score, -SCORE_MAX_ESTIMATE, SCORE_MAX_ESTIMATE);
}

void evaluate_moves(Evaluator *evaluator, const Board *board, const Point *moves, int count,
                    int *scores)
{
    (void)evaluator;
    for (int i = 0; i < count; i++)
        scores[i] = pattern_attack(board, moves[i]) + pattern_defence(board, moves[i]);
}
