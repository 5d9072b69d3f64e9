// What a new game is played under, whoever makes it: its position, opening and clock, and whether
// it is rated. Any thread.
#pragma once

#include "server/games/state.h"

// Reads POSITION_ARGS and TERMS_ARGS. The game then needs its seats, and play_from_the_start.
bool terms_from_args(const Args *args, GameState *state, Error *error);

// They give a starting position other than the empty board.
bool terms_have_position(const GameState *state);

// For a rated game against a level, which must be played as the levels were measured. Gives it a
// balanced opening; or refuses, and changes nothing.
bool terms_fit_to_level(GameState *state, Error *error);

// The settings of a level and nothing else. Any other player gives the usual level.
SearchSettings terms_level_settings(int64_t player, int64_t seed);

// The level that the settings are, with nothing capped; or NO_PLAYER.
int64_t terms_level_of(const SearchSettings *settings);
