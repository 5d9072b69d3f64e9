// Has a game in memory advance when something falls due: a flag, or another try at a change that
// the store refused and that nobody will ask for again. Loop thread only.
#pragma once

#include "server/games/game.h"

bool timer_is_due(const Game *game);

// Sets the game's timer by its state as it now stands.
void timer_update(Game *game);

void timer_close(Game *game);
