// Positions as requests give them, and states as replies do. Any thread.
#pragma once

#include "engine/gomoku/rules/position.h"
#include "protocol/wire/args.h"

// `rule`, `size`, `width`, `height`, `black`, `white`, `first` and `moves`.
extern const ArgSpec POSITION_ARGS[];

// `diagram`, for every op that answers with a state.
extern const ArgSpec STATE_ARGS[];

// In the order of Rule and Color, then NULL.
extern const char *const RULE_NAMES[];
extern const char *const COLOR_NAMES[];

// The first of POSITION_ARGS that the request gave, or NULL.
const char *position_field_given(const Args *args);

bool position_from_args(const Args *args, Position *position, Error *error);

// Reads back what position_to_json wrote, as an object of its own.
bool position_from_json(json_t *object, Position *position, Error *error);

// Plays a move, or says why it cannot be played.
bool position_play_or_refuse(Position *position, Point move, const char *field, Error *error);

// The fields that position_from_args reads.
json_t *position_to_json(const Position *position);

// Those, with what the referee makes of them; with `diagram`, also the drawing.
json_t *state_to_json(const Position *position, bool diagram);

// null for NO_COLOR.
json_t *color_to_json(Color color);
