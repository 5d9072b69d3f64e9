// The ops of a player's own account, and those that look players up.
#include "protocol/club/specs.h"
#include "protocol/club/words.h"
#include "protocol/gomoku/position.h"
#include "protocol/ops/game_specs.h"

enum { MAX_PAGE = 1000, MAX_HISTORY = 5000 };

static const ArgSpec NEW_ARGS[] = {
    {"name", ARG_NAME, "your name, in any script", .required = true, .min = 1,
     .max = CLUB_NAME_MAX_CHARACTERS},
    {"bot", ARG_BOOLEAN, "a program plays under this name", .fallback = "false"},
    {0},
};

static const ArgSpec CHOSEN_SECRET_ARGS[] = {
    {"secret", ARG_NAME, "a random secret of your own, which makes a retry safe",
     .min = CLUB_SECRET_MIN_LENGTH, .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec LOGIN_ARGS[] = {
    {"secret", ARG_NAME, "the player's secret", .required = true, .min = 1,
     .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec WHO_ARGS[] = {
    {"player", ARG_NAME, "a player's name; by default yours", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec DELETE_ARGS[] = {
    {"player", ARG_NAME, "your own name, as a safeguard", .required = true, .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec RULE_ARGS[] = {
    {"rule", ARG_CHOICE, "the rule of the rating", .choices = RULE_NAMES, .fallback = "freestyle"},
    {0},
};

static const ArgSpec LIST_ARGS[] = {
    {"online", ARG_BOOLEAN, .summary = "only those who are online, or only those who are not"},
    {"bot", ARG_BOOLEAN, .summary = "only bots, or only people"},
    {"provisional", ARG_BOOLEAN, .summary = "only provisional ratings, or only settled ones"},
    {"limit", ARG_INTEGER, "players on a page", .min = 1, .max = MAX_PAGE, .fallback = "100"},
    {"after", ARG_NAME, "the last player of the page before", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec HISTORY_ARGS[] = {
    {"limit", ARG_INTEGER, "how many of the latest games", .min = 1, .max = MAX_HISTORY,
     .fallback = "1000"},
    {0},
};

static const FieldSpec IDENTITY_FIELDS[] = {
    {"player", ALWAYS, &STRING, "the player's name"},
    {"bot", ALWAYS, &BOOLEAN, "a program plays under this name"},
    {0},
};

static const ValueSpec IDENTITY_SPEC = {.fields = IDENTITY_FIELDS};

static const FieldSpec PRESENCE_FIELDS[] = {
    {"online", ALWAYS, &BOOLEAN, "some connection is signed in as the player; a level always is"},
    {"level", SOMETIMES, &INTEGER, "for one of the server's levels"},
    {0},
};

static const ValueSpec PLAYER_SPEC = {"Player", "Who a player is, and whether they are here.",
                                      .bases = {&IDENTITY_SPEC}, .fields = PRESENCE_FIELDS};

static const FieldSpec RATING_FIELDS[] = {
    {"rating", ALWAYS, &INTEGER, "Glicko-2, on the scale of the levels"},
    {"deviation", ALWAYS, &INTEGER, "how uncertain it is"},
    {"games", ALWAYS, &INTEGER, "rated games under this rule"},
    {"provisional", ALWAYS, &BOOLEAN, "the deviation is 110 or more"},
    {0},
};

static const ValueSpec RATING_SPEC = {"Rating", "A player's rating under one rule.",
                                      .fields = RATING_FIELDS};

static const FieldSpec SECRET_REPLY[] = {
    {"secret", ALWAYS, &STRING, "all that signs the player in: it is not shown again"},
    {0},
};

static const FieldSpec LOGIN_REPLY[] = {
    {"challenges", ALWAYS, ARRAY_OF(&CHALLENGE_SPEC), "those that it made or may accept"},
    {"games", ALWAYS, ARRAY_OF(&GAME_STATE_SPEC), "its games in play, latest first"},
    {"tournaments", ALWAYS, ARRAY_OF(&TOURNAMENT_SUMMARY_SPEC),
     "the unfinished ones that it is in"},
    {0},
};

static const FieldSpec GET_REPLY[] = {
    {"created_at", ALWAYS, &INTEGER, "when it signed up"},
    {"barred", SOMETIMES, &BOOLEAN, "the admin has barred it"},
    {"ratings", ALWAYS, MAP_OF(&RATING_SPEC), "by rule"},
    {0},
};

static const ValueSpec LISTED_SPEC = {"RatedPlayer", "A player and one of its ratings.",
                                      .bases = {&PLAYER_SPEC, &RATING_SPEC}};

static const FieldSpec LIST_REPLY[] = {
    {"players", ALWAYS, ARRAY_OF(&LISTED_SPEC), "best first"},
    {"more", ALWAYS, &BOOLEAN, "there is another page"},
    {0},
};

static const FieldSpec POINT_FIELDS[] = {
    {"entry", ALWAYS, &STRING, "the game, in the archive"},
    {"ended_at", ALWAYS, &INTEGER, "when it ended"},
    {"rating", ALWAYS, &INTEGER, "the rating after it"},
    {"deviation", ALWAYS, &INTEGER, "the deviation after it"},
    {0},
};

static const FieldSpec HISTORY_REPLY[] = {
    {"history", ALWAYS, ARRAY_OF(OBJECT_OF(POINT_FIELDS)), "the latest rated games, oldest first"},
    {0},
};

static const FieldSpec WATCH_REPLY[] = {
    {"signup", ALWAYS, &BOOLEAN, "anyone may sign up"},
    {0},
};

const Event EVENT_ONLINE = {
    .name = "online",
    .summary = "A player has come or gone.",
    .body = {.bases = {&PLAYER_SPEC}},
    .describe = describe_online,
};

static const FieldSpec SIGNED_OUT_FIELDS[] = {
    {"player", ALWAYS, &STRING, "the player that this connection was"},
    {"reason", ALWAYS, ONE_OF("secret", "barred", "deleted"), "secret: it has been replaced"},
    {0},
};

const Event EVENT_SIGNED_OUT = {
    .name = "signed_out",
    .summary = "This connection is no longer signed in.",
    .body = {.fields = SIGNED_OUT_FIELDS},
    .describe = describe_signed_out,
};

const Op PLAYER_OPS[] = {
    {
        .name = "player.new",
        .summary = "Sign up, and sign this connection in.",
        .args = {{NEW_ARGS, CHOSEN_SECRET_ARGS}},
        .reply = {.bases = {&IDENTITY_SPEC}, .fields = SECRET_REPLY},
        .events = {PLAYER_EVENTS},
        .errors = {ERROR_CONFLICT, ERROR_STORAGE},
        .mutates = true,
        .phrases = {{"signup", .positional = {"name"}}, {"sign up", .positional = {"name"}}},
        .examples = {{"signup Ann, login SECRET", "be a player, with a rating and past games"}},
        .describe = describe_secret,
    },
    {
        .name = "player.login",
        .summary = "Sign this connection in, and learn what the player has under way.",
        .args = {{LOGIN_ARGS}},
        .reply = {.bases = {&IDENTITY_SPEC}, .fields = LOGIN_REPLY},
        .events = {PLAYER_EVENTS},
        .errors = {ERROR_STORAGE},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{"login", .positional = {"secret"}}},
        .describe = describe_login,
    },
    {
        .name = "player.logout",
        .summary = "Sign this connection out.",
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{.words = "logout"}},
        .describe = describe_logout,
    },
    {
        .name = "player.get",
        .summary = "Read a player's ratings.",
        .args = {{WHO_ARGS}},
        .reply = {.bases = {&PLAYER_SPEC}, .fields = GET_REPLY},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{"player", .positional = {"player"}}, {.words = "whoami"}},
        .examples = {{"player Bo, players online", "look players up"}},
        .describe = describe_profile,
    },
    {
        .name = "player.list",
        .summary = "List the players, best first.",
        .args = {{RULE_ARGS, LIST_ARGS}},
        .reply = {.fields = LIST_REPLY},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{.words = "players"}, {"who", .implies = "online"}},
        .describe = describe_player_list,
    },
    {
        .name = "player.history",
        .summary = "Read how a player's rating has moved.",
        .args = {{WHO_ARGS, RULE_ARGS, HISTORY_ARGS}},
        .reply = {.fields = HISTORY_REPLY},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{"ratings", .positional = {"player"}}},
        .describe = describe_history,
    },
    {
        .name = "player.secret",
        .summary = "Replace your secret, which signs your other connections out.",
        .args = {{CHOSEN_SECRET_ARGS}},
        .reply = {.bases = {&IDENTITY_SPEC}, .fields = SECRET_REPLY},
        .errors = {ERROR_CONFLICT, ERROR_STORAGE},
        .mutates = true,
        .phrases = {{"replace secret", .positional = {"secret"}}},
        .describe = describe_secret,
    },
    {
        .name = "player.delete",
        .summary = "Delete your player, and take its name off its games.",
        .args = {{DELETE_ARGS}},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .phrases = {{"delete player", .positional = {"player"}}},
        .describe = describe_deleted,
    },
    {
        .name = "club.watch",
        .summary = "Hear who comes and goes, and of tournaments.",
        .reply = {.fields = WATCH_REPLY},
        .events = {&EVENT_ONLINE, &EVENT_TOURNAMENT_STATUS},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{.words = "watch club"}},
        .describe = describe_club_watch,
    },
    {
        .name = "club.unwatch",
        .summary = "Stop watching the club.",
        .reply = {.fields = WATCH_REPLY},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{.words = "unwatch club"}},
        .describe = describe_club_unwatch,
    },
    {0},
};
