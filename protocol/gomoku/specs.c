#include "protocol/gomoku/specs.h"

#include "protocol/gomoku/position.h"

const ValueSpec POINT_SPEC = {"Point", "A column letter and a row number, such as h8; or pass.",
                              .kind = VALUE_STRING};
const ValueSpec POINTS_SPEC = {.kind = VALUE_ARRAY, .item = &POINT_SPEC};
const ValueSpec COLOR_SPEC = {"Color", .kind = VALUE_STRING, .choices = COLOR_NAMES};

const char *const REASON_NAMES[] = {"five",    "full",    "resign",      "time", "agreed",
                                    "aborted", "forfeit", "adjudicated", NULL};
const ValueSpec REASON_SPEC = {.kind = VALUE_STRING, .choices = REASON_NAMES};

static const FieldSpec STANDING_FIELDS[] = {
    {"rule", ALWAYS, CHOICE_OF(RULE_NAMES), "what wins, and what is forbidden"},
    {"width", ALWAYS, &INTEGER, "columns"},
    {"height", ALWAYS, &INTEGER, "rows"},
    {"status", ALWAYS, ONE_OF("waiting", "playing", "over"), "waiting is for an empty seat"},
    {"turn", ALWAYS, OR_NULL(&COLOR_SPEC), "who must act; null when over"},
    {"winner", ALWAYS, OR_NULL(&COLOR_SPEC), "null in play and for a draw"},
    {0},
};

const ValueSpec STANDING_SPEC = {.fields = STANDING_FIELDS};

static const FieldSpec OPENING_NAME_FIELDS[] = {
    {"code", ALWAYS, &STRING, "D1 to D13 for the direct openings, I1 to I13 for the indirect"},
    {"name", ALWAYS, &STRING, "such as Kagetsu"},
    {"kanji", ALWAYS, &STRING, "the same in Japanese"},
    {0},
};

const ValueSpec OPENING_NAME_SPEC = {"OpeningName", "One of renju's 26 openings.",
                                     .fields = OPENING_NAME_FIELDS};

static const FieldSpec STONES_FIELDS[] = {
    {"black", ALWAYS, &POINTS_SPEC, "black stones set up before any move"},
    {"white", ALWAYS, &POINTS_SPEC, "white stones set up before any move"},
    {"first", ALWAYS, &COLOR_SPEC, "who played the first of the moves"},
    {"moves", ALWAYS, &POINTS_SPEC, "the moves so far"},
    {"reason", ALWAYS, OR_NULL(&REASON_SPEC), "why it ended"},
    {"line", ALWAYS, &POINTS_SPEC, "the winning stones"},
    {"forbidden", ALWAYS, &POINTS_SPEC, "under renju, the points that black may not play"},
    {"opening_name", SOMETIMES, &OPENING_NAME_SPEC,
     "under renju, if the first three moves have one"},
    {"board", SOMETIMES, &STRING, "a drawing, if the request had diagram"},
    {0},
};

const ValueSpec STONES_SPEC = {.fields = STONES_FIELDS};

const ValueSpec STATE_SPEC = {"State", "A position, and what the referee makes of it.",
                              .bases = {&STANDING_SPEC, &STONES_SPEC}};

static const FieldSpec DUE_STONE_FIELDS[] = {
    {"color", ALWAYS, &COLOR_SPEC, "the stone's"},
    {"inside", SOMETIMES, &POINTS_SPEC, "the lower left and upper right points that it may be on"},
    {"outside", SOMETIMES, &POINTS_SPEC, "likewise, of a square that it may not be on"},
    {0},
};

static const ValueSpec DUE_STONE_SPEC = {"DueStone", "A stone to be placed, and its zone.",
                                         .fields = DUE_STONE_FIELDS};

static const FieldSpec COUNT_RANGE_FIELDS[] = {
    {"min", ALWAYS, &INTEGER, "the fewest"},
    {"max", ALWAYS, &INTEGER, "the most"},
    {0},
};

static const FieldSpec OPENING_STEP_FIELDS[] = {
    {"by", ALWAYS, &COLOR_SPEC, "the holder of this colour acts"},
    {"color", SOMETIMES, ARRAY_OF(&COLOR_SPEC), "it may take one of these colours"},
    {"moves", SOMETIMES, ARRAY_OF(&DUE_STONE_SPEC), "it may place these stones"},
    {"swap_follows", SOMETIMES, &BOOLEAN, "after them, the opponent may take either colour"},
    {"count", SOMETIMES, OBJECT_OF(COUNT_RANGE_FIELDS), "with them, it declares how many fifths"},
    {"fifths", SOMETIMES, &INTEGER, "it may offer this many fifth moves"},
    {"fifth", SOMETIMES, &POINTS_SPEC, "it picks one of these"},
    {0},
};

const ValueSpec OPENING_STEP_SPEC = {"Step", "What game.choose may be sent now, field by field.",
                                     .fields = OPENING_STEP_FIELDS};

static const FieldSpec CHOICE_FIELDS[] = {
    {"color", SOMETIMES, &COLOR_SPEC, "the colour taken"},
    {"moves", SOMETIMES, &POINTS_SPEC, "the stones placed"},
    {"count", SOMETIMES, &INTEGER, "the number of fifths declared"},
    {"fifths", SOMETIMES, &POINTS_SPEC, "the fifth moves offered"},
    {"fifth", SOMETIMES, &POINT_SPEC, "the fifth move picked"},
    {0},
};

const ValueSpec CHOICE_SPEC = {"Choice", "What a player did in an opening.",
                               .fields = CHOICE_FIELDS};

static const FieldSpec MADE_CHOICE_FIELDS[] = {
    {"by", ALWAYS, &COLOR_SPEC, "the colour that the player held before it"},
    {0},
};

static const ValueSpec MADE_CHOICE_SPEC = {"MadeChoice", "One step of an opening, as it was taken.",
                                           .bases = {&CHOICE_SPEC}, .fields = MADE_CHOICE_FIELDS};

const ValueSpec CHOICES_SPEC = {.kind = VALUE_ARRAY, .item = &MADE_CHOICE_SPEC};

static const FieldSpec SETTINGS_FIELDS[] = {
    {"engine", ALWAYS, ONE_OF("main", "classic"), "the strong engine, or the textbook one"},
    {"level", SOMETIMES, &INTEGER, "a calibrated strength"},
    {"time_ms", SOMETIMES, &INTEGER, "the most time for a move"},
    {"nodes", SOMETIMES, &INTEGER, "the most nodes"},
    {"depth", SOMETIMES, &INTEGER, "the most plies"},
    {"seed", ALWAYS, &INTEGER, "as given, or as drawn"},
    {"pruning", SOMETIMES, &BOOLEAN, "for classic: false is plain minimax"},
    {"trace", SOMETIMES, &BOOLEAN, "for classic: results have steps"},
    {0},
};

const ValueSpec SETTINGS_SPEC = {"Settings", "How the AI searches.", .fields = SETTINGS_FIELDS};

static const FieldSpec LINE_FIELDS[] = {
    {"move", ALWAYS, &POINT_SPEC, "the line's first move"},
    {"score", ALWAYS, &INTEGER, "for the side that plays the move"},
    {"win_rate", SOMETIMES, &REAL, "what that side can expect, from 0 to 1; main engine only"},
    {"win_in", SOMETIMES, &INTEGER, "if proven: plies to the five; negative when that side loses"},
    {"pv", ALWAYS, &POINTS_SPEC, "the expected line, which begins with the move"},
    {0},
};

const ValueSpec SEARCH_LINE_SPEC = {"SearchLine", "A move, its worth and what follows it.",
                                    .fields = LINE_FIELDS};

static const FieldSpec STEP_FIELDS[] = {
    {"ply", ALWAYS, &INTEGER, "the depth in the tree, from 1"},
    {"move", ALWAYS, &POINT_SPEC, "the move tried"},
    {"stone_score", ALWAYS, &INTEGER, "the classic score of that stone"},
    {"alpha", ALWAYS, OR_NULL(&INTEGER), "the lower bound; null for none"},
    {"beta", ALWAYS, OR_NULL(&INTEGER), "the upper bound; null for none"},
    {"value", ALWAYS, &INTEGER, "what the move was found to be worth"},
    {"cutoff", ALWAYS, &BOOLEAN, "the moves after it were skipped"},
    {0},
};

static const ValueSpec STEP_SPEC = {"ClassicStep", "A node of the classic engine's tree.",
                                    .fields = STEP_FIELDS};

static const FieldSpec RESULT_FIELDS[] = {
    {"depth", ALWAYS, &INTEGER, "plies searched"},
    {"nodes", ALWAYS, &INTEGER, "positions visited"},
    {"ms", ALWAYS, &INTEGER, "time taken"},
    {"steps", SOMETIMES, ARRAY_OF(&STEP_SPEC), "with trace: the tree as it was visited"},
    {"steps_truncated", SOMETIMES, &BOOLEAN, "the search went on after the last step"},
    {0},
};

const ValueSpec SEARCH_RESULT_SPEC = {"SearchResult", "The best line, and what the search took.",
                                      .bases = {&SEARCH_LINE_SPEC}, .fields = RESULT_FIELDS};
