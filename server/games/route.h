// What an op does in a game's queue. The routes are rows of session/handlers.def.
#pragma once

#include "server/games/actions.h"

typedef enum {
    MEMBER_UNCHANGED,
    MEMBER_SITS,
    MEMBER_RETURNS, // sits, and the others are told
    MEMBER_LEAVES,
    MEMBER_WATCHES,
    MEMBER_UNWATCHES,
} MembershipChange;

typedef struct Route {
    ActionFunction *action; // NULL if it only reads the state
    MembershipChange membership;
    bool takes_seat; // its `token` is for a seat to come
    bool creates;

    // A move that the AI owes is played first. Any other request is taken first instead, so that
    // its reply can tell of the move.
    bool waits_for_ai;
    bool interrupts; // the AI's thinking, and a hint
    bool hurries;    // the AI's thinking
} Route;
