// A call that goes through a number of games, all at once, before it goes on. Loop thread only.
#pragma once

#include "server/club/common/call.h"
#include "server/games/game.h"

typedef struct Tour {
    ClubCall call;
    json_t *games; // an array of names, which the op releases

    // Both are optional. `change` is an Order's, with the tour as its context. `visit` follows it,
    // for a game that exists and has not refused.
    bool (*change)(GameState *state, void *tour, Error *error);
    void (*visit)(struct Tour *tour, Game *game);

    size_t pending;
} Tour;

// `then` may be called before this returns.
void tour_begin(Tour *tour, CallStep *then);
