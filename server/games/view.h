// A game as clients see it. `you` is the seat of whoever is looking, or NO_SEAT. Loop thread only.
#pragma once

#include "server/games/members.h"

json_t *view_of_game(const Game *game, SeatId you, bool diagram);

// Any thread.
json_t *view_of_clock(const GameState *state, Attendance attendance);

// Its line in `game.list`. Any thread.
json_t *view_summary(const Name *name, const GameState *state, Attendance attendance, SeatId you);

// Puts the game's position among a request's arguments, in place of its name and token; and,
// for a record, its players' names and its result.
void view_lend_position(const Game *game, Args *args);

// For a hint, when an opening's step is due that is more than one move: `opening` and `choices`.
void view_lend_choices(const Game *game, Args *args);
