#include "protocol/ops/game_specs.h"

#include "protocol/gomoku/opening.h"
#include "protocol/ops/game.h"
#include "protocol/words/game.h"

static const FieldSpec SEAT_FIELDS[] = {
    {"name", ALWAYS, OR_NULL(&STRING), "a player's, or whatever a guest gave"},
    {"player", SOMETIMES, &STRING, "if the seat is a player's; only this is vouched for"},
    {"ai", ALWAYS, &BOOLEAN, "the server plays this seat"},
    {"connected", ALWAYS, &BOOLEAN, "some connection holds the seat"},
    {"left", SOMETIMES, &BOOLEAN, "the player has closed the seat"},
    {0},
};

static const ValueSpec SEAT_SPEC = {"Seat", "Who plays one colour.", .fields = SEAT_FIELDS};

static const FieldSpec PLAYERS_FIELDS[] = {
    {"black", ALWAYS, OR_NULL(&SEAT_SPEC), "null for an empty seat"},
    {"white", ALWAYS, OR_NULL(&SEAT_SPEC), "null for an empty seat"},
    {0},
};

static const FieldSpec CLOCK_FIELDS[] = {
    {"initial_ms", ALWAYS, &INTEGER, "each player's time at the start"},
    {"increment_ms", ALWAYS, &INTEGER, "time added after each move"},
    {"black_ms", ALWAYS, &INTEGER, "black's time left"},
    {"white_ms", ALWAYS, &INTEGER, "white's time left"},
    {"running", ALWAYS, OR_NULL(&COLOR_SPEC), "whose clock runs"},
    {0},
};

const ValueSpec CLOCK_SPEC = {"Clock", "Both players' time.", .fields = CLOCK_FIELDS};

// What a state and a summary share.
static const FieldSpec TABLE_FIELDS[] = {
    {"game", ALWAYS, &STRING, "its name, which is enough to read or watch it"},
    {"rev", ALWAYS, &INTEGER, "rises with every change"},
    {"you", ALWAYS, OR_NULL(&COLOR_SPEC), "the caller's colour"},
    {"opponent", ALWAYS, CHOICE_OF(OPPONENT_NAMES), "as given to game.new"},
    {"public", ALWAYS, &BOOLEAN, "as given to game.new"},
    {"opening", SOMETIMES, CHOICE_OF(OPENING_RULE_NAMES + 1), "as given to game.new"},
    {"rated", ALWAYS, &BOOLEAN, "the result changes the players' ratings"},
    {"hints", ALWAYS, &BOOLEAN, "hints and analysis are allowed while it lasts"},
    {"tournament", SOMETIMES, &STRING, "the tournament that it is played in"},
    {"grace_ms", SOMETIMES, &INTEGER, "the time that `turn` has left for its first action"},
    {"entry", SOMETIMES, &STRING, "once it is over: its name in the archive"},
    {"settings", ALWAYS, &SETTINGS_SPEC, "the AI's search settings"},
    {"players", ALWAYS, OBJECT_OF(PLAYERS_FIELDS), "each colour's seat"},
    {"clock", SOMETIMES, &CLOCK_SPEC, "if the game has clocks"},
    {0},
};

static const FieldSpec OFFER_FIELDS[] = {
    {"kind", ALWAYS, CHOICE_OF(OFFER_NAMES), "what is asked for"},
    {"by", ALWAYS, &COLOR_SPEC, "who asks"},
    {0},
};

static const FieldSpec STATE_FIELDS[] = {
    {"given_moves", SOMETIMES, &INTEGER, "how many of the moves cannot be taken back"},
    {"opener", SOMETIMES, &COLOR_SPEC, "with an opening: the colour now of whoever began as black"},
    {"step", SOMETIMES, &OPENING_STEP_SPEC, "during an opening: how `turn` must act"},
    {"phase", SOMETIMES, ONE_OF("place", "choose_or_place", "choose"), "swap2's name for the step"},
    {"choices", SOMETIMES, &CHOICES_SPEC, "the opening's steps so far"},
    {"declared", SOMETIMES, &INTEGER, "the number of fifths, once declared"},
    {"fifths", SOMETIMES, &POINTS_SPEC, "the fifth moves, once offered"},
    {"offer", SOMETIMES, OBJECT_OF(OFFER_FIELDS), "the standing offer"},
    {"ai", SOMETIMES, &SEARCH_RESULT_SPEC, "the AI's move, if it has just made one"},
    {"ai_choice", SOMETIMES, &CHOICE_SPEC, "what the AI just did in an opening"},
    {0},
};

const ValueSpec GAME_STATE_SPEC = {"GameState", "A game as it stands.",
                                   .bases = {&STATE_SPEC, OBJECT_OF(TABLE_FIELDS)},
                                   .fields = STATE_FIELDS};

static const FieldSpec SUMMARY_FIELDS[] = {
    {"move_count", ALWAYS, &INTEGER, "moves so far"},
    {0},
};

const ValueSpec GAME_SUMMARY_SPEC = {"GameSummary", "A game without its stones.",
                                     .bases = {&STANDING_SPEC, OBJECT_OF(TABLE_FIELDS)},
                                     .fields = SUMMARY_FIELDS};

const Event EVENT_STATE = {
    .name = "state",
    .summary = "A game has changed, other than by this connection's request.",
    .body = {.bases = {&GAME_STATE_SPEC}},
    .describe = describe_game_event,
};

static const FieldSpec PRESENCE_FIELDS[] = {
    {"game", ALWAYS, &STRING, "the game"},
    {"color", ALWAYS, &COLOR_SPEC, "the player"},
    {"connected", ALWAYS, &BOOLEAN, "true when back, false when gone"},
    {0},
};

const Event EVENT_PRESENCE = {
    .name = "presence",
    .summary = "A player has gone or come back.",
    .body = {.fields = PRESENCE_FIELDS},
    .describe = describe_presence,
};

static const FieldSpec THINKING_FIELDS[] = {
    {"game", ALWAYS, &STRING, "the game"},
    {"done", SOMETIMES, &REAL, "an estimate of the part done, from 0 to 1"},
    {0},
};

const Event EVENT_THINKING = {
    .name = "thinking",
    .summary = "The classic opponent is still searching: the deepest result so far.",
    .body = {.bases = {&SEARCH_RESULT_SPEC}, .fields = THINKING_FIELDS},
};
