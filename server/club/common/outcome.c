#include "server/club/common/outcome.h"

Outcome state_outcome(const GameState *state)
{
    Color winner = state->position.winner;
    if (state->verdict != VERDICT_NONE)
        winner = state->loser == NO_SEAT ? NO_COLOR : state_color(state, seat_other(state->loser));
    if (winner != NO_COLOR)
        return (Outcome)winner;
    bool void_game = state->verdict == VERDICT_ABORTED || state->verdict == VERDICT_RESIGN;
    return void_game ? OUTCOME_UNSTATED : OUTCOME_DRAW;
}

const char *reason_of_ending(Ending ending)
{
    return ending == ENDING_FIVE ? "five" : ending == ENDING_FULL ? "full" : "agreed";
}

const char *state_reason(const GameState *state)
{
    return state->verdict == VERDICT_NONE ? reason_of_ending(state->position.ending)
                                          : VERDICT_NAMES[state->verdict];
}
