// Openings in requests, replies and stored games: a choice, the step that is due, and why a choice
// is refused. Any thread.
#pragma once

#include "engine/gomoku/rules/openings.h"
#include "protocol/wire/args.h"

// `color`, `moves`, `count`, `fifths` and `fifth`.
extern const ArgSpec CHOICE_ARGS[];

// An op's `check`, for CHOICE_ARGS.
bool choice_check(const Args *args, Error *error);

// Reads `opening` beside a position that the request has given, which gets the opening's usual
// rule unless it names one. Refuses a board that the opening cannot start on.
bool opening_rule_from_args(const Args *args, Position *position, OpeningRule *rule, Error *error);

// Reads CHOICE_ARGS that have passed choice_check.
bool choice_from_args(const Args *args, const Position *position, Choice *choice, Error *error);

// Makes a choice at the step that is due, or says why not; the position is then to be thrown away.
// `field` is blamed for a fault in the points.
bool opening_play_or_refuse(Opening *opening, Position *position, const Choice *choice,
                            const char *field, Error *error);

// The field of CHOICE_ARGS that gives this kind of choice.
const char *choice_field(ChoiceKind kind);

// As the fields of CHOICE_ARGS.
json_t *choice_to_json(const Choice *choice);

// Every choice so far, each with `by`: the colour that its maker then held.
json_t *choices_to_json(const Opening *opening);

// Replays what choices_to_json wrote, from the start of an opening on its empty board.
bool choices_from_json(const json_t *choices, Opening *opening, Position *position, Error *error);

// The step that is due, for a client that knows no opening by name.
json_t *step_to_json(const Opening *opening, const Position *position);
