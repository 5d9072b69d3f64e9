#include "server/games/terms.h"

#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/text/fields.h"
#include "server/session/players.h"

enum { USUAL_LEVEL = 5 };

// With no clock, whoever was losing to a level could walk away and keep their rating.
static const GameClock SLOW_CLOCK = {.initial_ms = 3600000, .increment_ms = 60000};

bool terms_have_position(const GameState *state)
{
    const Position *position = &state->position;
    return position->stone_count > 0 || position->move_count > 0 || position->first != BLACK;
}

bool terms_from_args(const Args *args, GameState *state, Error *error)
{
    const json_t *clock = args_value(args, "clock");
    state->clock.initial_ms = field_integer(clock, "initial_ms");
    state->clock.increment_ms = field_integer(clock, "increment_ms");
    state->rated = args_boolean(args, "rated");
    state->no_hints = !args_boolean(args, "hints");
    if (!position_from_args(args, &state->position, error) ||
        !opening_rule_from_args(args, &state->position, &state->opening.rule, error))
        return false;
    state->given_moves = state->position.move_count;
    return !state->rated || !terms_have_position(state) ||
           refuse(error, ERROR_BAD_ARGUMENT, "rated", "a rated game starts from an empty board");
}

bool terms_fit_to_level(GameState *state, Error *error)
{
    const Position *position = &state->position;
    if (position->width < BOARD_DEFAULT_SIDE || position->height < BOARD_DEFAULT_SIDE)
        return refuse(error, ERROR_BAD_ARGUMENT, "rated",
                      "a rated game against a level needs a board of at least 15x15");
    if (state->opening.rule != OPENING_NONE && state->opening.rule != OPENING_BALANCED)
        return refuse(error, ERROR_BAD_ARGUMENT, "opening",
                      "a rated game against a level has the opening \"balanced\"");
    state->opening.rule = OPENING_BALANCED;
    if (!state->clock.initial_ms)
        state->clock = SLOW_CLOCK;
    return true;
}

SearchSettings terms_level_settings(int64_t player, int64_t seed)
{
    return (SearchSettings){.level = player_is_level(player) ? (int)player : USUAL_LEVEL,
                            .seed = seed};
}

int64_t terms_level_of(const SearchSettings *settings)
{
    bool capped = settings->time_ms || settings->nodes || settings->depth;
    return settings->engine == ENGINE_MAIN && !capped ? settings->level : NO_PLAYER;
}
