// The club as the rest of the server sees it: how it starts and stops, and the hooks by which
// sessions and games reach it. Loop thread only, unless a function says otherwise.
#pragma once

#include "server/club/common/club.h"
#include "server/games/games.h"

extern const GameHooks CLUB_GAME_HOOKS;

// The first three come in this order, before the loop runs.
Club *club_new(Server *server);

// On the store's thread: the players, and what was under way.
void club_read_store(Club *club, Database *database);

// The games must have been started.
void club_start(Club *club);

void club_drop_session(Session *session);

// Only after club_start.
void club_stop(Club *club);

// Once the loop has ended, or if it never ran.
void club_free(Club *club);
