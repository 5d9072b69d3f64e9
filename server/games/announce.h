// The events that a game's players and watchers get. Each goes to all of them but `except`, which
// may be NULL. Loop thread only.
#pragma once

#include "server/games/game.h"

void announce_state(const Game *game, const Session *except);

// That the seat's player has gone, or come back.
void announce_presence(const Game *game, SeatId seat, const Session *except);

// Adds the game's name to `progress`. Plain words get none: it would bury the board.
void announce_thinking(const Game *game, json_t *progress);
