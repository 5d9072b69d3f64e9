// What replies and events say of a game. server/games/view.c writes it.
#pragma once

#include "protocol/gomoku/specs.h"
#include "protocol/wire/op.h"

// For any op that names a game.
#define GAME_ERRORS ERROR_NOT_FOUND, ERROR_STORAGE

// For whoever holds a seat or watches.
#define GAME_EVENTS &EVENT_STATE, &EVENT_PRESENCE, &EVENT_THINKING

extern const ValueSpec CLOCK_SPEC;
extern const ValueSpec GAME_STATE_SPEC;
extern const ValueSpec GAME_SUMMARY_SPEC;

extern const Event EVENT_STATE;
extern const Event EVENT_PRESENCE;
extern const Event EVENT_THINKING;
