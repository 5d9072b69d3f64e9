// A game's traffic with the store. Nobody sees a change until the store has it, and a change that
// it refuses never happened. Each call makes an idle game busy until then. Loop thread only.
#pragma once

#include "server/games/game.h"

typedef enum { CHANGE_BY_CALLER, CHANGE_BY_AI, CHANGE_BY_FLAG, CHANGE_BY_SERVER } ChangeKind;

typedef struct {
    ChangeKind kind;
    json_t *extras;     // the AI's: fields for the caller's reply, if the change is stored
    const Order *order; // the server's
} Cause;

// `next` has its clock stopped. Takes the reference to the cause's extras.
void commit_change(Game *game, const GameState *next, Cause cause);

// The same for the caller's change, when the AI's answer will take no time: the two then share one
// write. The next commit_change joins it, and sends both; commit_held sends it alone.
void commit_hold(Game *game, const GameState *next);
void commit_held(Game *game);

// What the next change starts from: the held state if there is one, else the game's.
const GameState *commit_latest_state(const Game *game);

// Asks the store for the game's state. If it has none, the game does not exist. `party` may be
// NULL.
void commit_load(Game *game, Party *party);
