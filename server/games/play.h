// The steps that a game can take, whoever asks for them. Each changes a state whose clock is
// stopped; after a refusal the state is to be thrown away. Any thread.
#pragma once

#include "server/games/state.h"

// Refuses unless the game is in play.
bool play_check_in_play(const GameState *state, Error *error);

// Refuses what is `wanted` in a rated game, and in a tournament's.
bool play_check_casual(const GameState *state, const char *wanted, Error *error);

// Refuses hints and analysis where they are not allowed.
bool play_check_hints(const GameState *state, Error *error);

bool play_move(GameState *state, SeatId seat, Point move, Error *error);

// One step of the opening.
bool play_choice(GameState *state, SeatId seat, const Choice *choice, Error *error);

// The turn of whoever is to act, for the AI to play; and its answer, made for that seat.
AiTurn play_ai_turn(const GameState *state);
bool play_ai_answer(GameState *state, const AiAnswer *answer, Error *error);

// Back to just before the seat's last move, even if the game has ended.
bool play_take_back(GameState *state, SeatId seat, Error *error);

// Back to the starting position, with full clocks. Under `balanced` the seed draws it.
void play_from_the_start(GameState *state, Color host_color);
