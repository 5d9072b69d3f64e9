// What the club's ops share: limits, names, arguments and events. The server runs the ops.
#pragma once

#include "protocol/wire/op.h"

enum {
    CLUB_NAME_MAX_CHARACTERS = 32,
    CLUB_SECRET_MIN_LENGTH = 22,
    TOURNAMENT_MAX_ROUNDS = 100,
};

// For any op that names something of the club's.
#define CLUB_ERRORS ERROR_NOT_FOUND, ERROR_STORAGE

// For a connection that is signed in.
#define PLAYER_EVENTS                                                                              \
    &EVENT_CHALLENGE, &EVENT_GAME_START, &EVENT_TOURNAMENT_STATUS, &EVENT_SIGNED_OUT,              \
        &EVENT_STATE, &EVENT_PRESENCE

// "black", "white" and "draw", then NULL.
extern const char *const RESULT_NAMES[];

// `grace_ms`, which with POSITION_ARGS and TERMS_ARGS makes the terms of a game that the server
// will make; and those terms as replies have them.
extern const ArgSpec GRACE_ARGS[];
extern const ValueSpec TERMS_SPEC;

extern const ValueSpec CHALLENGE_SPEC;
extern const ValueSpec TOURNAMENT_SUMMARY_SPEC;

extern const Event EVENT_CHALLENGE;
extern const Event EVENT_GAME_START;
extern const Event EVENT_ONLINE;
extern const Event EVENT_SIGNED_OUT;
extern const Event EVENT_TOURNAMENT;
extern const Event EVENT_TOURNAMENT_STATUS;
