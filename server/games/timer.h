// What a running clock makes a game do unasked: end when the flag falls, and save the time used,
// so that a crash gives little of it back. Loop thread only.
#pragma once

#include "server/games/game.h"

// For an idle game. True if it has begun to store something.
bool timer_do_what_is_due(Game *game);

// Sets the game's timer by its clock as it now stands.
void timer_update(Game *game);

void timer_close(Game *game);
