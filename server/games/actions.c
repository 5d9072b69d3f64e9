#include "server/games/actions.h"

#include <inttypes.h>

#include "engine/gomoku/classic/classic.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/points.h"
#include "protocol/text/fields.h"
#include "server/games/play.h"

bool action_check_rev(const Args *args, const GameState *state, Error *error)
{
    if (!args_has(args, "rev") || args_integer(args, "rev") == state->rev)
        return true;
    return refuse(error, ERROR_CONFLICT, "rev", "the game is at rev %" PRId64 ", not %" PRId64,
                  state->rev, args_integer(args, "rev"));
}

Color action_color(const Args *args, Color otherwise)
{
    if (!args_has(args, "color"))
        return otherwise;
    int choice = args_choice(args, "color");
    return (Color)(choice == COLOR_CHOICE_RANDOM ? (int)(secret_random() % 2) : choice);
}

bool action_move(GameState *state, Action *action)
{
    Point move;
    if (!point_from_args(action->args, "move", &state->position, &move, &action->error) ||
        !play_move(state, action->seat, move, &action->error))
        return false;
    field_set_integer(
        action->extras, "stone_score",
        classic_stone_score(&state->position, move, state_color(state, action->seat)));
    return true;
}

bool action_choose(GameState *state, Action *action)
{
    Choice choice;
    return choice_from_args(action->args, &state->position, &choice, &action->error) &&
           play_choice(state, action->seat, &choice, &action->error);
}

bool action_resign(GameState *state, Action *action)
{
    if (state_is_over(state))
        return play_check_in_play(state, &action->error);
    state_end(state, VERDICT_RESIGN, state_is_waiting(state) ? NO_SEAT : action->seat);
    return true;
}

// `advice` is for a game in play. After its end, only a rematch can be offered.
static bool check_against_ai(const GameState *state, const char *advice, Error *error)
{
    return state_is_against_ai(state) ||
           refuse(error, ERROR_NOT_ALLOWED, NULL, "%s (game.offer)",
                  state_is_over(state) ? "a finished game against a person stands: offer rematch"
                                       : advice);
}

bool action_undo(GameState *state, Action *action)
{
    Position before = state->position;
    if (!play_check_casual(state, "takeback", &action->error) ||
        !check_against_ai(state, "against a person this needs their consent: offer undo",
                          &action->error) ||
        !play_take_back(state, action->seat, &action->error))
        return false;
    for (int64_t turns = args_integer(action->args, "turns"); turns > 1; turns--) {
        GameState earlier = *state;
        Error at_the_start;
        if (!play_take_back(&earlier, action->seat, &at_the_start))
            break;
        *state = earlier;
    }
    int kept = state->position.move_count;
    field_set(action->extras, "taken_back",
              points_to_json(before.moves + kept, before.move_count - kept));
    return true;
}

bool action_restart(GameState *state, Action *action)
{
    if (!play_check_casual(state, "restart", &action->error) ||
        !check_against_ai(state, "against a person, finish the game and then offer rematch",
                          &action->error))
        return false;
    if (args_has(action->args, "seed"))
        state->settings.seed = args_integer(action->args, "seed");
    play_from_the_start(state, action_color(action->args, state->first_host_color));
    return true;
}
