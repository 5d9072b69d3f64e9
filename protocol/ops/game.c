#include "protocol/ops/game.h"

#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/settings.h"
#include "protocol/ops/game_specs.h"
#include "protocol/words/game.h"

enum { TOKEN_MIN_LENGTH = 22, CLOCK_MAX_MS = 30 * 60 * 60 * 1000, LIST_MAX_PAGE = 1000 };

const char *const OPPONENT_NAMES[] = {"ai", "human", NULL};
const char *const OFFER_NAMES[] = {"draw", "undo", "rematch", NULL};
const char *const COLOR_CHOICES[] = {"black", "white", "random", NULL};

static const ArgSpec GAME_ARGS[] = {
    {"game", ARG_NAME, "the game; without an id, this connection's latest by default", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

const ArgSpec SEAT_ARGS[] = {
    {"game", ARG_NAME, "the game; without an id, this connection's latest by default", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {"token", ARG_NAME, "the seat's secret, unless this connection holds just that seat", .min = 1,
     .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec REV_ARGS[] = {
    {"rev", ARG_INTEGER, "act only if the game is still at this revision", .min = 0,
     .max = INT64_MAX},
    {0},
};

static const ArgSpec PLAYER_ARGS[] = {
    {"name", ARG_NAME, "your name, as others will see it", .min = 0,
     .max = PLAYER_NAME_MAX_CHARACTERS},
    {"token", ARG_NAME, "a secret of your own for the seat, which makes a retry safe",
     .min = TOKEN_MIN_LENGTH, .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec CLOCK_ARGS[] = {
    {"initial_ms", ARG_INTEGER, "each player's time at the start", .required = true, .min = 1,
     .max = CLOCK_MAX_MS},
    {"increment_ms", ARG_INTEGER, "time added after each move", .min = 0, .max = CLOCK_MAX_MS,
     .fallback = "0"},
    {0},
};

const ArgSpec TERMS_ARGS[] = {
    {"clock", ARG_OBJECT, "play with clocks", .members = CLOCK_ARGS},
    {"opening", ARG_CHOICE, "a rule that evens the colours out; renju's make renju the default",
     .choices = OPENING_RULE_NAMES + 1},
    {"rated", ARG_BOOLEAN, "the result changes the players' ratings", .fallback = "false"},
    {"hints", ARG_BOOLEAN, "false refuses hints and analysis while the game lasts",
     .fallback = "true"},
    {0},
};

static const ArgSpec NEW_ARGS[] = {
    {"color", ARG_CHOICE, "your colour; in an opening, black begins", .choices = COLOR_CHOICES,
     .fallback = "black"},
    {"opponent", ARG_CHOICE, "who takes the other seat", .choices = OPPONENT_NAMES,
     .fallback = "ai"},
    {"public", ARG_BOOLEAN, "list the game for all to watch or join", .fallback = "false"},
    {0},
};

static const ArgSpec MOVE_ARGS[] = {
    {"move", ARG_POINT, "a point such as h8, or pass", .required = true},
    {0},
};

static const ArgSpec UNDO_ARGS[] = {
    {"turns", ARG_INTEGER, "how many of your moves to take back", .min = 1,
     .max = POSITION_MAX_MOVES, .fallback = "1"},
    {0},
};

static const ArgSpec RESTART_ARGS[] = {
    {"seed", ARG_INTEGER, "a new seed; by default the game keeps its own", .min = 0,
     .max = INT64_MAX},
    {"color", ARG_CHOICE, "your colour; by default the one you began with",
     .choices = COLOR_CHOICES},
    {0},
};

static const ArgSpec RESUME_ARGS[] = {
    {"token", ARG_NAME, "the seat's secret", .required = true, .min = 1, .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec LIST_ARGS[] = {
    {"limit", ARG_INTEGER, "games on a page", .min = 1, .max = LIST_MAX_PAGE, .fallback = "100"},
    {"after", ARG_NAME, "the last game of the page before", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec JOIN_ARGS[] = {
    {"invite", ARG_NAME, "the host's invitation, unless the game is public", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec OFFER_ARGS[] = {
    {"kind", ARG_CHOICE, "draw, undo or rematch", .required = true, .choices = OFFER_NAMES},
    {0},
};

static const ArgSpec ANSWER_ARGS[] = {
    {"accept", ARG_BOOLEAN, "true accepts; false declines, or withdraws your own offer",
     .required = true},
    {0},
};

static const FieldSpec SEATED_REPLY[] = {
    {"token", SOMETIMES, &STRING, "the seat's secret"},
    {"invite", SOMETIMES, &STRING, "for the host, while a person's seat is empty"},
    {0},
};

static const FieldSpec MOVE_REPLY[] = {
    {"stone_score", SOMETIMES, &INTEGER, "the classic score of your stone"},
    {0},
};

static const FieldSpec UNDO_REPLY[] = {
    {"taken_back", ALWAYS, &POINTS_SPEC, "the moves that are gone, in the order played"},
    {0},
};

static const FieldSpec LIST_REPLY[] = {
    {"games", ALWAYS, ARRAY_OF(&GAME_SUMMARY_SPEC),
     "this connection's and the public ones, by name"},
    {"more", ALWAYS, &BOOLEAN, "there is another page"},
    {0},
};

const Op GAME_OPS[] = {
    {
        .name = "game.new",
        .summary = "Start a game against the AI (level 5 by default) or a person.",
        .args = {{NEW_ARGS, TERMS_ARGS, POSITION_ARGS, SEARCH_ARGS, PLAYER_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}, .fields = SEATED_REPLY},
        .events = {GAME_EVENTS},
        .errors = {POSITION_ERRORS, ERROR_CONFLICT, ERROR_STORAGE},
        .mutates = true,
        .phrases = {{"new", .positional = {"level"}}},
        .examples = {{"new", "start a game, as black against level 5"},
                     {"new white level 3 renju", "choose; also classic, 19x19, swap2, clock 5+3"},
                     {"new human name Ann", "invite a person; add public to list the game"},
                     {"new soosyrv8", "open as tournaments do; \"help new\" lists the rules"}},
        .check = settings_check,
        .describe = describe_seat,
    },
    {
        .name = "game.move",
        .summary = "Play a move; against the AI, the reply has its answer.",
        .args = {{MOVE_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}, .fields = MOVE_REPLY},
        .errors = {GAME_ERRORS, ERROR_CONFLICT, POSITION_ERRORS, ERROR_NOT_YOUR_TURN},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{"move", .positional = {"move"}}, {"play", .positional = {"move"}}},
        .examples = {{"h8", "play a move; or pass"}},
        .describe = describe_game,
    },
    {
        .name = "game.undo",
        .summary = "Against the AI, go back to your previous turn.",
        .args = {{UNDO_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}, .fields = UNDO_REPLY},
        .errors = {GAME_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{"undo", .positional = {"turns"}}},
        .examples = {{"undo, hint, board", "take back, get advice, look again"}},
        .describe = describe_game,
    },
    {
        .name = "game.get",
        .summary = "Read a game's state.",
        .args = {{SEAT_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS},
        .repeatable = true,
        .phrases = {{"board", .positional = {"game"}}},
        .describe = describe_game,
    },
    {
        .name = "game.resign",
        .summary = "Resign, even while the AI is thinking.",
        .args = {{SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS, ERROR_CONFLICT, ERROR_GAME_OVER, ERROR_NOT_YOUR_TURN},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{.words = "resign"}},
        .examples = {{"resign, restart, close", "give up, begin again, leave for good"}},
        .describe = describe_game,
    },
    {
        .name = "game.hurry",
        .summary = "Make the AI play its best move so far, if it is thinking.",
        .args = {{SEAT_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS},
        .repeatable = true,
        .needs_seat = true,
        .phrases = {{.words = "hurry"}},
        .describe = describe_game,
    },
    {
        .name = "game.restart",
        .summary = "Against the AI, go back to the starting position.",
        .args = {{RESTART_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{.words = "restart"}},
        .describe = describe_game,
    },
    {
        .name = "game.resume",
        .summary = "Hold a seat again, on this connection.",
        .args = {{GAME_ARGS, RESUME_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}, .fields = SEATED_REPLY},
        .events = {GAME_EVENTS},
        .errors = {GAME_ERRORS},
        .repeatable = true,
        .needs_seat = true,
        .needs_connection = true,
        .phrases = {{"resume", .positional = {"game", "token"}}},
        .examples = {{"resume GAME TOKEN", "come back to a game"}},
        .describe = describe_seat,
    },
    {
        .name = "game.close",
        .summary = "Give up your seat for good, resigning if the game is in play.",
        .args = {{SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{"close", .positional = {"game"}}},
        .describe = describe_closed,
    },
    {
        .name = "game.list",
        .summary = "List this connection's games and the public ones, by name.",
        .args = {{LIST_ARGS}},
        .reply = {.fields = LIST_REPLY},
        .repeatable = true,
        .phrases = {{.words = "games"}},
        .examples = {{"games", "list your games and the public ones"}},
        .describe = describe_game_list,
    },
    {
        .name = "game.join",
        .summary = "Take the empty seat of a game between people.",
        .args = {{GAME_ARGS, JOIN_ARGS, PLAYER_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}, .fields = SEATED_REPLY},
        .events = {GAME_EVENTS},
        .errors = {GAME_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .phrases = {{"join", .positional = {"game", "invite", "name"}}},
        .examples = {{"join GAME INVITE", "accept an invitation"}},
        .describe = describe_seat,
    },
    {
        .name = "game.watch",
        .summary = "Get a state event for every change to a game.",
        .args = {{GAME_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .events = {GAME_EVENTS},
        .errors = {GAME_ERRORS},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{"watch", .positional = {"game"}}},
        .examples = {{"watch GAME, unwatch", "follow a game"}},
        .describe = describe_seat,
    },
    {
        .name = "game.unwatch",
        .summary = "Stop watching a game.",
        .args = {{GAME_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{"unwatch", .positional = {"game"}}},
        .describe = describe_unwatched,
    },
    {
        .name = "game.offer",
        .summary = "Ask the other player, or the AI, for a draw, a takeback or a rematch.",
        .args = {{OFFER_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS, ERROR_CONFLICT, ERROR_GAME_OVER, ERROR_NOT_YOUR_TURN},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{"offer", .positional = {"kind"}},
                    {"draw", .implies = "draw"},
                    {"takeback", .implies = "undo"},
                    {"offer takeback", .implies = "undo"},
                    {"rematch", .implies = "rematch"}},
        .examples = {{"offer draw", "or offer undo, offer rematch"}},
        .describe = describe_game,
    },
    {
        .name = "game.answer",
        .summary = "Accept or decline the standing offer.",
        .args = {{ANSWER_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{"accept", .implies = "accept"}, {"decline", .implies = "accept no"}},
        .examples = {{"accept, decline", "answer an offer"}},
        .describe = describe_game,
    },
    {
        .name = "game.choose",
        .summary =
            "Take a step of the opening: place stones, take a colour, offer fifths or pick one.",
        .args = {{CHOICE_ARGS, SEAT_ARGS, REV_ARGS, STATE_ARGS}},
        .reply = {.bases = {&GAME_STATE_SPEC}},
        .errors = {GAME_ERRORS, ERROR_CONFLICT, POSITION_ERRORS, ERROR_NOT_YOUR_TURN},
        .mutates = true,
        .needs_seat = true,
        .phrases = {{"choose", .positional = {"count"}},
                    {"fifths", .positional = {"fifths"}},
                    {"pick", .positional = {"fifth"}}},
        .examples = {{"choose white", "in an opening; or choose h8 i9 j8, choose g7 count 3"},
                     {"fifths g7 j8, pick g7", "offer fifth moves; pick the one that stays"}},
        .check = choice_check,
        .describe = describe_game,
    },
    {0},
};
