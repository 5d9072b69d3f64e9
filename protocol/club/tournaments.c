#include "protocol/club/tournaments.h"

#include "engine/gomoku/search/search.h"
#include "protocol/club/specs.h"
#include "protocol/club/words.h"
#include "protocol/gomoku/position.h"
#include "protocol/gomoku/specs.h"
#include "protocol/ops/game.h"

enum { TITLE_MAX_CHARACTERS = 80, RETRY_KEY_MIN_LENGTH = 16, MAX_PAGE = 200 };

const char *const TOURNAMENT_FORMAT_NAMES[] = {"swiss", "round-robin", NULL};
const char *const TOURNAMENT_STATUS_NAMES[] = {"open", "playing", "over", NULL};

static const ArgSpec NEW_ARGS[] = {
    {"name", ARG_NAME, "what it is called", .required = true, .min = 1,
     .max = TITLE_MAX_CHARACTERS},
    {"format", ARG_CHOICE, "how it is paired", .choices = TOURNAMENT_FORMAT_NAMES,
     .fallback = "swiss"},
    {"rounds", ARG_INTEGER, "of a Swiss; by default enough for one winner, and two more", .min = 1,
     .max = TOURNAMENT_MAX_ROUNDS},
    {"games", ARG_INTEGER, "to a pairing; two are from one opening, with the colours swapped",
     .min = 1, .max = 2, .fallback = "1"},
    {"levels", ARG_INTEGERS, "the levels that take part", .min = LEVEL_MIN, .max = LEVEL_MAX},
    {"manual", ARG_BOOLEAN, "each round waits for tournament.start", .fallback = "false"},
    {"retry_key", ARG_NAME, "a random secret that makes the request safe to repeat",
     .min = RETRY_KEY_MIN_LENGTH, .max = SECRET_MAX_LENGTH},
    {0},
};

static const ArgSpec TOURNAMENT_ARGS[] = {
    {"tournament", ARG_NAME, "the tournament", .required = true, .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec LEAVE_ARGS[] = {
    {"player", ARG_NAME, "for the organiser: the player to withdraw", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec START_ARGS[] = {
    {"round", ARG_INTEGER, "the round that you mean, which makes the request safe to repeat",
     .min = 1, .max = TOURNAMENT_MAX_ROUNDS},
    {0},
};

static const ArgSpec LIST_ARGS[] = {
    {"status", ARG_CHOICE, "only those with this status", .choices = TOURNAMENT_STATUS_NAMES},
    {"limit", ARG_INTEGER, "tournaments on a page", .min = 1, .max = MAX_PAGE, .fallback = "50"},
    {"after", ARG_NAME, "the last tournament of the page before", .min = 1,
     .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec ADJUDICATE_ARGS[] = {
    {"game", ARG_NAME, "one of its games", .required = true, .min = 1, .max = HANDLE_MAX_LENGTH},
    {"result", ARG_CHOICE, "the winner, or a draw", .required = true, .choices = RESULT_NAMES},
    {0},
};

static const ArgSpec EXPORT_ARGS[] = {
    {"format", ARG_CHOICE, "csv for a table, sgf for the games themselves",
     .choices = (const char *const[]){"csv", "sgf", NULL}, .fallback = "csv"},
    {"table", ARG_CHOICE, "for csv: the cross-table, or a row for each game",
     .choices = (const char *const[]){"standings", "games", NULL}, .fallback = "standings"},
    {0},
};

static const FieldSpec SUMMARY_FIELDS[] = {
    {"tournament", ALWAYS, &STRING, "its name in requests"},
    {"name", ALWAYS, &STRING, "what it is called"},
    {"organiser", ALWAYS, OR_NULL(&STRING), "the player who made it; null for the admin"},
    {"format", ALWAYS, CHOICE_OF(TOURNAMENT_FORMAT_NAMES), "how it is paired"},
    {"status", ALWAYS, CHOICE_OF(TOURNAMENT_STATUS_NAMES), "open until it starts"},
    {"round", ALWAYS, &INTEGER, "the latest that has begun; 0 while open"},
    {"rounds", ALWAYS, OR_NULL(&INTEGER), "null until it is known"},
    {"games", ALWAYS, &INTEGER, "to a pairing"},
    {"manual", ALWAYS, &BOOLEAN, "each round waits for tournament.start"},
    {"entrants", ALWAYS, &INTEGER, "how many players are in it, and not withdrawn"},
    {"created_at", ALWAYS, &INTEGER, "when it was made"},
    {0},
};

const ValueSpec TOURNAMENT_SUMMARY_SPEC = {"TournamentSummary", "A tournament without its games.",
                                           .bases = {&TERMS_SPEC}, .fields = SUMMARY_FIELDS};

static const FieldSpec PAIRING_FIELDS[] = {
    {"round", ALWAYS, &INTEGER, "from 1"},
    {"board", ALWAYS, &INTEGER, "from 1; the two games of a pairing share it"},
    {"black", ALWAYS, OR_NULL(&STRING), "null for a player since deleted"},
    {"white", ALWAYS, OR_NULL(&STRING), "null for a bye, and for a player since deleted"},
    {"black_row", ALWAYS, &INTEGER, "black's place in `standings`, from 1"},
    {"white_row", ALWAYS, OR_NULL(&INTEGER), "white's; null for a bye"},
    {"game", ALWAYS, OR_NULL(&STRING), "null for a bye, and until the game has started"},
    {"started", ALWAYS, &BOOLEAN, "the game has been made"},
    {"result", ALWAYS, OR_NULL(CHOICE_OF(RESULT_NAMES)), "null so far; black for a bye"},
    {"reason", ALWAYS, EITHER(&REASON_SPEC, ONE_OF("bye"), &NULL_VALUE), "why it ended"},
    {"entry", ALWAYS, OR_NULL(&STRING), "the game in the archive, once it has ended"},
    {0},
};

static const ValueSpec PAIRING_SPEC = {"Pairing", "One game of a tournament, or one bye.",
                                       .fields = PAIRING_FIELDS};

static const FieldSpec STANDING_FIELDS[] = {
    {"player", ALWAYS, OR_NULL(&STRING), "null for a player since deleted"},
    {"bot", ALWAYS, &BOOLEAN, "a program plays under this name"},
    {"rank", ALWAYS, &INTEGER, "from 1; shared where no tie-break decides"},
    {"points", ALWAYS, &REAL, "1 for a win or a bye, and a half for a draw"},
    {"buchholz", ALWAYS, &REAL, "the sum of the opponents' points"},
    {"sonneborn_berger", ALWAYS, &REAL, "the same, each times the score against them"},
    {"wins", ALWAYS, &INTEGER, "games won"},
    {"draws", ALWAYS, &INTEGER, "games drawn"},
    {"losses", ALWAYS, &INTEGER, "games lost"},
    {"byes", ALWAYS, &INTEGER, "points got without an opponent"},
    {"rating", ALWAYS, &INTEGER, "when it joined"},
    {"withdrawn", ALWAYS, &BOOLEAN, "it is no longer paired"},
    {0},
};

static const ValueSpec PLACING_SPEC = {"Standing", "How one entrant stands.",
                                       .fields = STANDING_FIELDS};

static const FieldSpec TOURNAMENT_FIELDS[] = {
    {"pairings", ALWAYS, ARRAY_OF(&PAIRING_SPEC), "all so far, by round and board"},
    {"standings", ALWAYS, ARRAY_OF(&PLACING_SPEC), "best first"},
    {0},
};

static const ValueSpec TOURNAMENT_SPEC = {"Tournament", "A tournament as it stands.",
                                          .bases = {&TOURNAMENT_SUMMARY_SPEC},
                                          .fields = TOURNAMENT_FIELDS};

static const FieldSpec LIST_REPLY[] = {
    {"tournaments", ALWAYS, ARRAY_OF(&TOURNAMENT_SUMMARY_SPEC), "latest first"},
    {"more", ALWAYS, &BOOLEAN, "there is another page"},
    {0},
};

static const FieldSpec EXPORT_REPLY[] = {
    {"text", ALWAYS, &STRING, "the file, to be saved as UTF-8"},
    {0},
};

const Event EVENT_TOURNAMENT = {
    .name = "tournament",
    .summary = "A tournament that you watch has changed.",
    .body = {.bases = {&TOURNAMENT_SPEC}},
    .describe = describe_tournament,
};

const Event EVENT_TOURNAMENT_STATUS = {
    .name = "tournament_status",
    .summary = "A tournament has been made, has begun a round, or has ended.",
    .body = {.bases = {&TOURNAMENT_SUMMARY_SPEC}},
    .describe = describe_tournament_summary,
};

static bool check_new(const Args *args, Error *error)
{
    return !args_has(args, "rounds") || args_choice(args, "format") == TOURNAMENT_SWISS ||
           refuse(error, ERROR_BAD_ARGUMENT, "rounds",
                  "a round robin has as many rounds as its entrants need: leave rounds out");
}

const Op TOURNAMENT_OPS[] = {
    {
        .name = "tournament.new",
        .summary = "Announce a tournament, as its organiser.",
        .args = {{NEW_ARGS, POSITION_ARGS, TERMS_ARGS, GRACE_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SUMMARY_SPEC}},
        .errors = {ERROR_STORAGE, ERROR_CONFLICT, POSITION_ERRORS},
        .mutates = true,
        .phrases = {{"organise", .positional = {"name"}}, {"organize", .positional = {"name"}}},
        .examples = {{"tournaments, organise NAME",
                      "find or hold one; then enter, start, standings"}},
        .check = check_new,
        .describe = describe_tournament_summary,
    },
    {
        .name = "tournament.join",
        .summary = "Enter a tournament, or come back to one.",
        .args = {{TOURNAMENT_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SUMMARY_SPEC}},
        .events = {&EVENT_GAME_START, &EVENT_TOURNAMENT_STATUS},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"enter", .positional = {"tournament"}}},
        .describe = describe_tournament_summary,
    },
    {
        .name = "tournament.leave",
        .summary = "Withdraw from a tournament. A game in play goes on.",
        .args = {{TOURNAMENT_ARGS, LEAVE_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SUMMARY_SPEC}},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"withdraw", .positional = {"tournament", "player"}}},
        .describe = describe_tournament_summary,
    },
    {
        .name = "tournament.start",
        .summary = "For the organiser: start the first round, or with manual the next.",
        .args = {{TOURNAMENT_ARGS, START_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SUMMARY_SPEC}},
        .errors = {CLUB_ERRORS, ERROR_CONFLICT},
        .mutates = true,
        .phrases = {{"start", .positional = {"tournament"}}},
        .describe = describe_tournament_summary,
    },
    {
        .name = "tournament.get",
        .summary = "Read a tournament's pairings and standings.",
        .args = {{TOURNAMENT_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SPEC}},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{"standings", .positional = {"tournament"}},
                    {"tournament", .positional = {"tournament"}}},
        .describe = describe_tournament,
    },
    {
        .name = "tournament.watch",
        .summary = "Get a tournament event after its changes.",
        .args = {{TOURNAMENT_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SPEC}},
        .events = {&EVENT_TOURNAMENT},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{"follow", .positional = {"tournament"}}},
        .describe = describe_tournament,
    },
    {
        .name = "tournament.unwatch",
        .summary = "Stop watching a tournament.",
        .args = {{TOURNAMENT_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SPEC}},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .needs_connection = true,
        .phrases = {{"unfollow", .positional = {"tournament"}}},
        .describe = describe_tournament_summary,
    },
    {
        .name = "tournament.list",
        .summary = "List the tournaments, latest first.",
        .args = {{LIST_ARGS}},
        .reply = {.fields = LIST_REPLY},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{.words = "tournaments"}},
        .describe = describe_tournament_list,
    },
    {
        .name = "tournament.adjudicate",
        .summary = "For the organiser: decide a game, or correct the points of one that has ended.",
        .args = {{TOURNAMENT_ARGS, ADJUDICATE_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SPEC}},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"adjudicate", .positional = {"tournament", "game"}}},
        .describe = describe_tournament,
    },
    {
        .name = "tournament.cancel",
        .summary = "For the organiser: start no more of a tournament's games.",
        .args = {{TOURNAMENT_ARGS}},
        .reply = {.bases = {&TOURNAMENT_SUMMARY_SPEC}},
        .errors = {CLUB_ERRORS},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"cancel tournament", .positional = {"tournament"}}},
        .describe = describe_tournament_summary,
    },
    {
        .name = "tournament.export",
        .summary = "Write a tournament's cross-table or results as CSV, or its games as SGF.",
        .args = {{TOURNAMENT_ARGS, EXPORT_ARGS}},
        .reply = {.fields = EXPORT_REPLY},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{"export tournament", .positional = {"tournament"}}},
        .describe = describe_export,
    },
    {0},
};
