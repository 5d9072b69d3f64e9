#include "protocol/club/specs.h"

#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/specs.h"

enum { GRACE_MAX_MS = 24 * 60 * 60 * 1000 };

const char *const RESULT_NAMES[] = {"black", "white", "draw", NULL};

const ArgSpec GRACE_ARGS[] = {
    {"grace_ms", ARG_INTEGER, "the time for each side's first action, before its clock starts",
     .min = 1, .max = GRACE_MAX_MS, .fallback = "60000"},
    {0},
};

static const FieldSpec TIME_CONTROL_FIELDS[] = {
    {"initial_ms", ALWAYS, &INTEGER, "each player's time at the start"},
    {"increment_ms", ALWAYS, &INTEGER, "time added after each move"},
    {0},
};

static const FieldSpec TERMS_FIELDS[] = {
    {"rule", ALWAYS, CHOICE_OF(RULE_NAMES), "what wins, and what is forbidden"},
    {"width", ALWAYS, &INTEGER, "columns"},
    {"height", ALWAYS, &INTEGER, "rows"},
    {"black", SOMETIMES, &POINTS_SPEC, "of a starting position: black's set-up stones"},
    {"white", SOMETIMES, &POINTS_SPEC, "of a starting position: white's set-up stones"},
    {"first", SOMETIMES, &COLOR_SPEC, "of a starting position: who played the first of the moves"},
    {"moves", SOMETIMES, &POINTS_SPEC, "of a starting position: its moves"},
    {"opening", SOMETIMES, CHOICE_OF(OPENING_RULE_NAMES + 1), "the opening rule"},
    {"clock", SOMETIMES, OBJECT_OF(TIME_CONTROL_FIELDS), "if there are clocks"},
    {"rated", ALWAYS, &BOOLEAN, "the result changes ratings"},
    {"hints", ALWAYS, &BOOLEAN, "hints and analysis are allowed"},
    {"grace_ms", ALWAYS, &INTEGER, "the time for each side's first action"},
    {0},
};

const ValueSpec TERMS_SPEC = {"Terms", "What a game is to be played under.",
                              .fields = TERMS_FIELDS};
