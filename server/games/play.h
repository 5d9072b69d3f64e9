// The steps that a game can take, whoever asks for them. Each changes a state whose clock is
// stopped; after a refusal the state is to be thrown away. Any thread.
#pragma once

#include "server/games/state.h"

// Refuses unless the game is in play.
bool play_check_in_play(const GameState *state, Error *error);

bool play_move(GameState *state, SeatId seat, Point move, Error *error);

// Swap2.
bool play_place_stones(GameState *state, SeatId seat, const Point *stones, int count, Error *error);
bool play_take_color(GameState *state, SeatId seat, Color color, Error *error);

// Back to just before the seat's last move, even if the game has ended.
bool play_take_back(GameState *state, SeatId seat, Error *error);

// Back to the starting position, with full clocks.
void play_from_the_start(GameState *state, Color host_color);
