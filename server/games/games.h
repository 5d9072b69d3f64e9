// The games in memory. Finds each request's game, loading it if need be, and lets unattended games
// go. Loop thread only.
#pragma once

#include "server/games/clocks.h"
#include "server/games/game.h"
#include "server/games/route.h"

// What the layers above may add to the life of every game. Each is optional.
typedef struct {
    // On the store's thread, in the transaction of a change, and before its record is written: it
    // may add to `next`. `before` has a `rev` of 0 for a game's first.
    bool (*in_transaction)(Database *database, const Name *name, const GameState *before,
                           GameState *next, Error *error);

    // Likewise, when a game is deleted: after its last change, or under `--keep-days`.
    EraseHook *on_erase;

    // On the loop, once a change has been stored and announced.
    void (*after_change)(Game *game, const GameState *before);
} GameHooks;

typedef struct Games {
    Server *server;
    GameHooks hooks;
    Micros started_at;
    Index by_name;
    Index listed; // public, and not over

    // Those that nobody has to do with, longest first. A public one with no running clock is listed
    // only while it is in memory, so it is in the lobby, and stays its full time.
    List spare;
    List lobby;

    List unpacked; // idle ones that something has looked at, to be packed again

    Clocks clocks;
    uv_timer_t sweep;
} Games;

// `served` is from game_rows_load_served_time.
void games_start(Games *games, Server *server, GameHooks hooks, Micros served);

// Stops every AI, and every clock. Once the executor and the store are idle, games_close frees the
// rest.
void games_stop(Games *games);
void games_close(Games *games);

// Whether a request for an op with a `run` takes its position from a game.
bool games_lend_position_to(const Request *request);

// For that, and for a request with a route.
void games_submit(Request *request);

// Makes, changes or ends a game with no connection, loading it if need be. The order is copied,
// and may be done before this returns.
void games_order(Games *games, const Name *name, const Order *order);

// The rest is for server/games/.

// An idle game with no state. It must be loaded or advanced.
Game *games_add(Games *games, const Name *name);

// Loads a game that has fallen due, unless it is in memory, and keeps it in `woken` meanwhile.
void games_wake(Games *games, const Name *name, List *woken);

// Files a game that has just advanced under what it now is, and frees it if it need not be kept.
void games_review(Games *games, Game *game);
