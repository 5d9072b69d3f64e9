// The ops on the archive of finished games.
#include "protocol/club/specs.h"
#include "protocol/club/words.h"
#include "protocol/gomoku/opening.h"
#include "protocol/gomoku/position.h"
#include "protocol/ops/game.h"
#include "protocol/ops/game_specs.h"
#include "protocol/records/source.h"

enum { MAX_PAGE = 500 };

static const ArgSpec GET_ARGS[] = {
    {"entry", ARG_NAME, "the entry", .required = true, .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const ArgSpec FILTER_ARGS[] = {
    {"player", ARG_NAME, "only this player's games", .min = 1, .max = HANDLE_MAX_LENGTH},
    {"opponent", ARG_NAME, "only games against this player", .min = 1, .max = HANDLE_MAX_LENGTH},
    {"tournament", ARG_NAME, "only this tournament's games", .min = 1, .max = HANDLE_MAX_LENGTH},
    {"game", ARG_NAME, "only this game's entries", .min = 1, .max = HANDLE_MAX_LENGTH},
    {"since", ARG_INTEGER, "only games from this date on, in milliseconds since 1970", .min = 0,
     .max = INT64_MAX},
    {0},
};

static const ArgSpec PAGE_ARGS[] = {
    {"limit", ARG_INTEGER, "entries on a page", .min = 1, .max = MAX_PAGE, .fallback = "50"},
    {"after", ARG_NAME, "the last entry of the page before", .min = 1, .max = HANDLE_MAX_LENGTH},
    {0},
};

static const FieldSpec SIDE_FIELDS[] = {
    {"player", ALWAYS, OR_NULL(&STRING), "null for a guest, and for a player since deleted"},
    {"name", ALWAYS, OR_NULL(&STRING), "the player's, or whatever a guest or a file gave"},
    {"ai", ALWAYS, &BOOLEAN, "the server played this side"},
    {"rating", SOMETIMES, &INTEGER, "before the game, if it was rated"},
    {"rating_change", SOMETIMES, &INTEGER, "what the game did to it"},
    {0},
};

static const ValueSpec SIDE_SPEC = {"EntrySide", "Who played one colour.", .fields = SIDE_FIELDS};

static const FieldSpec SIDES_FIELDS[] = {
    {"black", ALWAYS, &SIDE_SPEC, "who ended as black"},
    {"white", ALWAYS, &SIDE_SPEC, "who ended as white"},
    {0},
};

// What an entry and its summary share.
static const FieldSpec HEADING_FIELDS[] = {
    {"entry", ALWAYS, &STRING, "its name, which is enough to read it"},
    {"game", ALWAYS, OR_NULL(&STRING), "null if it was imported"},
    {"move_count", ALWAYS, &INTEGER, "how many moves it has"},
    {"result", ALWAYS, OR_NULL(CHOICE_OF(RESULT_NAMES)), "null if it has none"},
    {"rated", ALWAYS, &BOOLEAN, "it changed ratings"},
    {"started_at", ALWAYS, OR_NULL(&INTEGER), "null where it is not known"},
    {"ended_at", ALWAYS, &INTEGER, "when it ended, or was imported"},
    {"opening", SOMETIMES, CHOICE_OF(OPENING_RULE_NAMES + 1), "its opening rule"},
    {"tournament", SOMETIMES, &STRING, "the tournament that it was played in"},
    {"imported", SOMETIMES, &BOOLEAN, "it came from a file"},
    {"players", ALWAYS, OBJECT_OF(SIDES_FIELDS), "by colour"},
    {0},
};

static const FieldSpec SUMMARY_FIELDS[] = {
    {"rule", ALWAYS, CHOICE_OF(RULE_NAMES), "what wins, and what is forbidden"},
    {"width", ALWAYS, &INTEGER, "columns"},
    {"height", ALWAYS, &INTEGER, "rows"},
    {"winner", ALWAYS, OR_NULL(&COLOR_SPEC), "null for a draw, or no result"},
    {"reason", ALWAYS, OR_NULL(&REASON_SPEC), "why it ended; null if a file did not say"},
    {0},
};

static const ValueSpec SUMMARY_SPEC = {"EntrySummary", "A finished game without its stones.",
                                       .bases = {OBJECT_OF(HEADING_FIELDS)},
                                       .fields = SUMMARY_FIELDS};

static const FieldSpec ENTRY_FIELDS[] = {
    {"times_ms", ALWAYS, ARRAY_OF(OR_NULL(&INTEGER)), "what each move took; null where unknown"},
    {"choices", SOMETIMES, &CHOICES_SPEC, "the steps of its opening"},
    {"clock", SOMETIMES, &CLOCK_SPEC, "the clocks at the end"},
    {"settings", SOMETIMES, &SETTINGS_SPEC, "the AI's, if it was not simply a level"},
    {"info", SOMETIMES, MAP_OF(&STRING), "what an imported file said of it, such as its date"},
    {0},
};

static const ValueSpec ENTRY_SPEC = {"Entry", "A finished game.",
                                     .bases = {&STATE_SPEC, OBJECT_OF(HEADING_FIELDS)},
                                     .fields = ENTRY_FIELDS};

static const FieldSpec LIST_REPLY[] = {
    {"entries", ALWAYS, ARRAY_OF(&SUMMARY_SPEC), "latest first"},
    {"more", ALWAYS, &BOOLEAN, "there is another page"},
    {0},
};

static const FieldSpec CONTINUATION_FIELDS[] = {
    {"move", ALWAYS, &POINT_SPEC, "on your board; it stands for its mirror images too"},
    {"games", ALWAYS, &INTEGER, "in how many it was played"},
    {"black", ALWAYS, &INTEGER, "how many of them black won"},
    {"white", ALWAYS, &INTEGER, "how many white won"},
    {"draws", ALWAYS, &INTEGER, "how many were drawn"},
    {0},
};

static const FieldSpec EXPLORE_REPLY[] = {
    {"games", ALWAYS, &INTEGER, "how many reached the position"},
    {"moves", ALWAYS, ARRAY_OF(OBJECT_OF(CONTINUATION_FIELDS)), "commonest first"},
    {"more", ALWAYS, &BOOLEAN, "older games pass the filters too, and were not counted"},
    {0},
};

static const FieldSpec EXPORT_REPLY[] = {
    {"text", ALWAYS, &STRING, "an SGF collection, latest first"},
    {"count", ALWAYS, &INTEGER, "how many games it has"},
    {"more", ALWAYS, &BOOLEAN, "there is another page"},
    {"after", ALWAYS, OR_NULL(&STRING), "its last entry"},
    {0},
};

static const FieldSpec IMPORT_REPLY[] = {
    {"imported", ALWAYS, &INTEGER, "how many games were added"},
    {"known", ALWAYS, &INTEGER, "how many the archive had already"},
    {0},
};

static bool check_import(const Args *args, Error *error)
{
    if (args_has(args, "text") == args_has(args, "base64"))
        return refuse(error, ERROR_BAD_ARGUMENT, "text",
                      "archive.import takes either text or base64");
    return source_check(args, error);
}

const Op ARCHIVE_OPS[] = {
    {
        .name = "archive.get",
        .summary = "Read a finished game.",
        .args = {{GET_ARGS, STATE_ARGS}},
        .reply = {.bases = {&ENTRY_SPEC}},
        .errors = {CLUB_ERRORS},
        .repeatable = true,
        .phrases = {{"entry", .positional = {"entry"}}},
        .describe = describe_entry,
    },
    {
        .name = "archive.list",
        .summary = "List finished games, latest first.",
        .args = {{FILTER_ARGS, POSITION_ARGS, PAGE_ARGS}},
        .reply = {.fields = LIST_REPLY},
        .errors = {CLUB_ERRORS, POSITION_ERRORS},
        .repeatable = true,
        .phrases = {{"archive", .positional = {"player", "opponent"}}},
        .examples = {{"archive Ann, explore h8 i9", "look through finished games"}},
        .describe = describe_entry_list,
    },
    {
        .name = "archive.explore",
        .summary = "See what has been played from a position, and how it turned out.",
        .args = {{FILTER_ARGS, POSITION_ARGS}},
        .reply = {.fields = EXPLORE_REPLY},
        .errors = {CLUB_ERRORS, POSITION_ERRORS},
        .repeatable = true,
        .phrases = {{.words = "explore"}},
        .describe = describe_exploration,
    },
    {
        .name = "archive.export",
        .summary = "Write a page of finished games as SGF, with dates and move times.",
        .args = {{FILTER_ARGS, POSITION_ARGS, PAGE_ARGS}},
        .reply = {.fields = EXPORT_REPLY},
        .errors = {CLUB_ERRORS, POSITION_ERRORS},
        .repeatable = true,
        .phrases = {{"export archive", .positional = {"player", "opponent"}}},
        .describe = describe_export,
    },
    {
        .name = "archive.import",
        .summary = "For the admin: add the games of a record file to the archive.",
        .args = {{SOURCE_ARGS}},
        .reply = {.fields = IMPORT_REPLY},
        .errors = {ERROR_STORAGE},
        .mutates = true,
        .repeatable = true,
        .phrases = {{"import", .positional = {"text"}}},
        .check = check_import,
        .describe = describe_import,
    },
    {0},
};
