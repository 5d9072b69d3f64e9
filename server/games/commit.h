// A game's traffic with the store. Nobody sees a change until the store has it, and a change that
// it refuses never happened. Each call makes an idle game busy until then. Loop thread only.
#pragma once

#include "server/games/game.h"

typedef enum {
    CHANGE_BY_CALLER,
    CHANGE_BY_AI,
    CHANGE_BY_FLAG,
    CHANGE_OF_TIME_ONLY, // no new revision, and nothing to announce
} ChangeKind;

// `next` has its clock stopped. Takes the reference to `extras`, which may be NULL: fields for the
// caller's reply, if the change is stored.
void commit_change(Game *game, const GameState *next, ChangeKind kind, json_t *extras);

// Asks the store for the game's state. If it has none, the game does not exist.
void commit_load(Game *game);
