// The specs of what this folder writes into replies: points, states, openings and search results.
#pragma once

#include "protocol/text/error.h"
#include "protocol/wire/spec.h"

// The ways in which an op that takes a position can find it impossible.
#define POSITION_ERRORS ERROR_OCCUPIED, ERROR_FORBIDDEN_MOVE, ERROR_GAME_OVER

// Why a game ends, then NULL.
extern const char *const REASON_NAMES[];

extern const ValueSpec POINT_SPEC;
extern const ValueSpec POINTS_SPEC;
extern const ValueSpec COLOR_SPEC;
extern const ValueSpec REASON_SPEC;   // why a game ended
extern const ValueSpec STANDING_SPEC; // what a state and a game's summary share
extern const ValueSpec STONES_SPEC;   // the rest of a state
extern const ValueSpec STATE_SPEC;
extern const ValueSpec OPENING_NAME_SPEC;
extern const ValueSpec OPENING_STEP_SPEC;
extern const ValueSpec CHOICE_SPEC;
extern const ValueSpec CHOICES_SPEC;
extern const ValueSpec SETTINGS_SPEC;
extern const ValueSpec SEARCH_LINE_SPEC;
extern const ValueSpec SEARCH_RESULT_SPEC;
