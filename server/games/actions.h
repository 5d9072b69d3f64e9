// What each game op does to a game's state. An action is given a copy with its clock stopped, and
// knows nothing of connections, the store or the AI. Any thread.
#pragma once

#include "server/games/state.h"

typedef struct {
    const Args *args;
    SeatId seat;    // the caller's; an action that seats the caller sets it
    json_t *extras; // an object, for what the reply has beside the state
    bool repeated;  // set by an action that finds its work done already, and changes nothing
    int64_t player; // whom the caller is signed in as, or NO_PLAYER
    Error error;
} Action;

typedef bool ActionFunction(GameState *state, Action *action);

// They are in seating.c, actions.c and offers.c. One that takes a seat finds a `token` among the
// arguments, drawn if the caller gave none.
#define ACT(op, function, ...) ActionFunction function;
#define ANSWER(...)
#define VISIT(...)
#include "server/session/handlers.def"
#undef ACT
#undef ANSWER
#undef VISIT

// Refuses if the request names a `rev` that is not the game's.
bool action_check_rev(const Args *args, const GameState *state, Error *error);

// The `color` that the request gives, with `random` drawn; `otherwise` if it gives none.
Color action_color(const Args *args, Color otherwise);
