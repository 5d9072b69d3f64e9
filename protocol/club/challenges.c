// The ops by which players find each other a game.
#include "protocol/club/specs.h"
#include "protocol/club/words.h"
#include "protocol/gomoku/position.h"
#include "protocol/ops/game.h"
#include "protocol/ops/game_specs.h"
#include "protocol/words/game.h"

enum { REASON_MAX_CHARACTERS = 200 };

static const ArgSpec NEW_ARGS[] = {
    {"to", ARG_NAME, "a player; by default anyone may accept", .min = 1, .max = HANDLE_MAX_LENGTH},
    {"color", ARG_CHOICE, "your colour", .choices = COLOR_CHOICES, .fallback = "random"},
    {"public", ARG_BOOLEAN, "list the game for all to watch", .fallback = "false"},
    {0},
};

static const ArgSpec CHALLENGE_ARGS[] = {
    {"challenge", ARG_NAME, "the challenge", .required = true, .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec ANSWER_ARGS[] = {
    {"accept", ARG_BOOLEAN, "true starts the game; false declines", .required = true},
    {"reason", ARG_NAME, "why you decline", .min = 0, .max = REASON_MAX_CHARACTERS},
    {0},
};

static const FieldSpec CHALLENGE_FIELDS[] = {
    {"challenge", ALWAYS, &STRING, "its name"},
    {"status", ALWAYS, ONE_OF("open", "accepted", "declined", "cancelled", "lapsed"),
     "it lapses when its maker has gone"},
    {"from", ALWAYS, &STRING, "its maker"},
    {"bot", ALWAYS, &BOOLEAN, "its maker is a bot"},
    {"rating", ALWAYS, &INTEGER, "its maker's, under this rule"},
    {"to", ALWAYS, OR_NULL(&STRING), "null if anyone may accept"},
    {"color", ALWAYS, CHOICE_OF(COLOR_CHOICES), "its maker's colour"},
    {"public", ALWAYS, &BOOLEAN, "the game will be listed for all to watch"},
    {"game", SOMETIMES, &STRING, "once it is accepted"},
    {"reason", SOMETIMES, &STRING, "why it was declined"},
    {0},
};

const ValueSpec CHALLENGE_SPEC = {"Challenge", "An offer of a game.", .bases = {&TERMS_SPEC},
                                  .fields = CHALLENGE_FIELDS};

static const FieldSpec LIST_REPLY[] = {
    {"challenges", ALWAYS, ARRAY_OF(&CHALLENGE_SPEC), "those you made or may accept, oldest first"},
    {0},
};

const Event EVENT_CHALLENGE = {
    .name = "challenge",
    .summary = "A challenge that you made or may accept has opened or ended.",
    .body = {.bases = {&CHALLENGE_SPEC}},
    .describe = describe_challenge_event,
};

static const FieldSpec START_FIELDS[] = {
    {"challenge", SOMETIMES, &STRING, "the challenge that it came from"},
    {0},
};

const Event EVENT_GAME_START = {
    .name = "game_start",
    .summary = "The server has made a game, and you have a seat in it.",
    .body = {.bases = {&GAME_STATE_SPEC}, .fields = START_FIELDS},
    .describe = describe_seat,
};

const Op CHALLENGE_OPS[] = {
    {
        .name = "challenge.new",
        .summary = "Offer a game to one player, or to anyone.",
        .args = {{NEW_ARGS, POSITION_ARGS, TERMS_ARGS, GRACE_ARGS}},
        .reply = {.bases = {&CHALLENGE_SPEC}},
        .events = {&EVENT_CHALLENGE, &EVENT_GAME_START},
        .errors = {CLUB_ERRORS, POSITION_ERRORS},
        .mutates = true,
        .needs_connection = true,
        .phrases = {{"challenge", .positional = {"to"}}},
        .examples = {{"challenge Bo rated 5+3", "offer a game; with no name, to anyone"}},
        .describe = describe_challenge,
    },
    {
        .name = "challenge.answer",
        .summary = "Accept a challenge, which starts its game, or decline it.",
        .args = {{CHALLENGE_ARGS, ANSWER_ARGS, STATE_ARGS}},
        .reply = {.kind = VALUE_EITHER, .options = {&GAME_STATE_SPEC, &CHALLENGE_SPEC}},
        .events = {&EVENT_GAME_START},
        .errors = {CLUB_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .phrases = {{"accept challenge", .positional = {"challenge"}, .implies = "accept"},
                    {"decline challenge", .positional = {"challenge", "reason"},
                     .implies = "accept no"}},
        .describe = describe_challenge_answer,
    },
    {
        .name = "challenge.list",
        .summary = "List the open challenges that you made or may accept.",
        .reply = {.fields = LIST_REPLY},
        .repeatable = true,
        .phrases = {{.words = "challenges"}},
        .describe = describe_challenge_list,
    },
    {
        .name = "challenge.cancel",
        .summary = "Take back a challenge of yours.",
        .args = {{CHALLENGE_ARGS}},
        .reply = {.bases = {&CHALLENGE_SPEC}},
        .errors = {ERROR_NOT_FOUND, ERROR_CONFLICT},
        .mutates = true,
        .phrases = {{"cancel challenge", .positional = {"challenge"}}},
        .describe = describe_challenge,
    },
    {0},
};
