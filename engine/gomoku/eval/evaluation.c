#include "engine/gomoku/eval/evaluation.h"

#include "engine/common/numbers.h"
#include "engine/common/random.h"
#include "engine/gomoku/eval/score.h"

void evaluator_begin_with(Evaluator *evaluator, const Board *board, const NetworkWeights *weights,
                          uint64_t seed, int noise)
{
    evaluator->uses_network = weights != NULL;
    if (weights)
        network_begin(&evaluator->network, board, weights, NULL);
    evaluator->seed = seed;
    evaluator->noise = noise;
}

static Score noise_of(const Evaluator *evaluator, const Board *board)
{
    Random random = {board_state(board)->hash ^ evaluator->seed};
    return (Score)random_below(&random, 2 * (uint32_t)evaluator->noise + 1) - evaluator->noise;
}

Score evaluate(Evaluator *evaluator, const Board *board)
{
    Score score = pattern_score(board) + noise_of(evaluator, board);
    if (evaluator->uses_network)
        score += network_value(&evaluator->network, board);
    return int_clamp(score, -SCORE_MAX_ESTIMATE, SCORE_MAX_ESTIMATE);
}

void evaluate_moves(Evaluator *evaluator, const Board *board, const Point *moves, int count,
                    int *scores)
{
    for (int i = 0; i < count; i++)
        scores[i] = pattern_move_score(board, moves[i]);
    if (evaluator->uses_network)
        network_moves(&evaluator->network, board, moves, count, scores);
}
