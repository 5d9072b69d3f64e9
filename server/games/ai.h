// The AI's side of a game: sends its turn to the pool or the cluster, and commits the answer.
// Loop thread only.
#pragma once

#include "server/games/game.h"

// The game must be idle and await the AI. `request` is the one kept waiting, whose connection's
// turn in the pool this uses.
void ai_think(Game *game, const Request *request);

// Stops the thinking, and drops its result: the move stays owed.
void ai_interrupt(Game *game);
