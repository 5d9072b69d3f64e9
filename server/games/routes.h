// For each op that goes through a game's queue: who may ask it, and what it does. Any thread.
#pragma once

#include "server/games/actions.h"
#include "server/games/members.h"

typedef struct {
    const Op *op;
    ActionFunction *action; // NULL if it only reads the state
    MembershipChange membership;
    bool needs_seat;
    bool takes_seat; // its `token` is for a seat to come
    bool creates;
    bool reads_only; // or seats the caller: it needs no owed move to be played first
    bool interrupts; // the AI's thinking, and a hint
} Route;

// Whether the op has a route of its own.
bool route_exists(const Op *op);

// Any other op is one that borrows the game's position.
const Route *route_of(const Request *request);
