// The games in memory. Finds each request's game, loading it if need be, and lets unattended games
// go. Loop thread only.
#pragma once

#include "server/base/index.h"
#include "server/games/game.h"

typedef struct Games {
    Server *server;
    Index by_name;
    List all;
    List unattended;    // with no member, no request and no running clock; longest first
    List listed;        // public, and not over: a game leaves the list when it leaves memory
    List restoring;     // still being loaded for a server that has just started
    List list_requests; // those that wait for them
    uv_timer_t sweep;
} Games;

void games_start(Games *games, Server *server);

// Loads the games of these names, an array of strings, which may be NULL.
void games_restore(Games *games, const json_t *names);

// Stops every AI and saves every running clock. Once the pool and the store are idle, games_close
// frees the rest.
void games_stop(Games *games);
void games_close(Games *games);

// Whether the request is for games_submit.
bool games_concern(const Request *request);
void games_submit(Request *request);

// Answers `game.list`.
void games_list(Request *request);

// Files a game that has just advanced under what it now is, and frees it if it does not exist.
void games_review(Games *games, Game *game);
