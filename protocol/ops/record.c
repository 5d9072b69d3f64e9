#include <stdio.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/position.h"
#include "protocol/ops/game_specs.h"
#include "protocol/ops/position.h"
#include "protocol/records/base64.h"
#include "protocol/records/record.h"
#include "protocol/text/fields.h"
#include "protocol/words/records.h"

enum {
    QUICK_BYTES = 4096,
    REPLY_BYTES_PER_BYTE = 48, // two letters of a file can become a JSON string
    REPLY_BYTES_PER_GAME = 4096,
    SHORTEST_GAME_BYTES = 3,
};

// In the order of RecordFormat and Outcome.
static const char *const READ_FORMATS[] = {"sgf", "psq", "moves", NULL};
static const char *const WRITE_FORMATS[] = {"sgf", "psq", "moves", "svg", NULL};
static const char *const OUTCOME_NAMES[] = {"black", "white", "draw", NULL};

static const ArgSpec READ_ARGS[] = {
    {"text", ARG_STRING, "the record", .min = 0, .max = RECORD_MAX_BYTES},
    {"base64", ARG_STRING, "a file's bytes, in any encoding", .min = 0, .max = RECORD_MAX_BYTES},
    {"format", ARG_CHOICE, "in place of what the content shows", .choices = READ_FORMATS},
    {"rule", ARG_CHOICE, "in place of what the record says", .choices = RULE_NAMES},
    {"size", ARG_INTEGER, "in place of what the record says", .min = BOARD_MIN_SIDE,
     .max = BOARD_MAX_SIDE},
    {0},
};

typedef struct {
    json_t *games;
    bool diagram;
} Collection;

static const char *source_field(const Args *args)
{
    return args_has(args, "base64") ? "base64" : "text";
}

static Text source_of(const Args *args)
{
    const json_t *source = args_value(args, source_field(args));
    return (Text){json_string_value(source), json_string_length(source)};
}

static bool check_read(const Args *args, Error *error)
{
    return args_has(args, "text") != args_has(args, "base64") ||
           refuse(error, ERROR_BAD_ARGUMENT, "text", "record.read takes either text or base64");
}

static Cost cost_of_read(const Args *args)
{
    size_t length = source_of(args).length;
    size_t games = length / SHORTEST_GAME_BYTES;
    if (length <= QUICK_BYTES)
        return (Cost){.quick = true};
    games = games < RECORD_MAX_GAMES ? games : RECORD_MAX_GAMES;
    return (Cost){.bytes = length * REPLY_BYTES_PER_BYTE + games * REPLY_BYTES_PER_GAME};
}

static void collect_game(void *context, const Record *record)
{
    Collection *collection = context;
    json_t *game = state_to_json(&record->position, collection->diagram);
    json_t *players = json_object();
    for (Color color = BLACK; color <= WHITE; color++) {
        const char *name = record->names[color];
        field_set(players, color_name(color), json_pack("{s:s?}", "name", *name ? name : NULL));
    }
    field_set(game, "players", players);
    field_set_string(game, "result",
                     record->result == OUTCOME_UNSTATED ? NULL : OUTCOME_NAMES[record->result]);
    field_set_boolean(game, "rule_guessed", record->rule_guessed);
    json_t *notes = json_array();
    for (int i = 0; i < record->note_count; i++)
        json_array_append_new(notes, json_string(record->notes[i]));
    field_set(game, "notes", notes);
    json_array_append_new(collection->games, game);
}

static bool read_source(const Args *args, Reading *reading)
{
    if (args_has(args, "text"))
        return records_read(reading, source_of(args));
    Buffer bytes = {0};
    size_t fault = 0;
    bool read = base64_decode(source_of(args), &bytes, &fault)
                    ? records_read(reading, (Text){buffer_text(&bytes), bytes.length})
                    : refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                             "character %zu is not base64; plain text goes in text", fault + 1);
    buffer_free(&bytes);
    return read;
}

static json_t *run_read(Work *work)
{
    const Args *args = work->args;
    Collection collection = {json_array(), args_boolean(args, "diagram")};
    Reading reading = {.format = (RecordFormat)args_choice(args, "format"),
                       .has_rule = args_has(args, "rule"),
                       .rule = args_has(args, "rule") ? (Rule)args_choice(args, "rule")
                                                      : RULE_FREESTYLE,
                       .size = (int)args_integer(args, "size"),
                       .on_game = collect_game,
                       .context = &collection};
    if (read_source(args, &reading))
        return json_pack("{s:s, s:o}", "format", READ_FORMATS[reading.format], "games",
                         collection.games);
    json_decref(collection.games);
    refuse(&work->error, reading.error.code, source_field(args), "%s", reading.error.message);
    return NULL;
}

static const ArgSpec WRITE_ARGS[] = {
    {"format", ARG_CHOICE, "svg is a diagram with numbered stones", .choices = WRITE_FORMATS,
     .fallback = "sgf"},
    {"black_name", ARG_NAME, "who played black", .min = 0, .max = RECORD_NAME_CHARACTERS},
    {"white_name", ARG_NAME, "who played white", .min = 0, .max = RECORD_NAME_CHARACTERS},
    {"result", ARG_CHOICE, "how it ended, where the board does not show it",
     .choices = OUTCOME_NAMES},
    {0},
};

static json_t *run_write(Work *work)
{
    static const char *const NAME_FIELDS[] = {"black_name", "white_name"};
    const Args *args = work->args;
    Record record = {.result = (Outcome)args_choice(args, "result")};
    if (!position_from_args(args, &record.position, &work->error))
        return NULL;
    for (Color color = BLACK; color <= WHITE; color++)
        if (args_has(args, NAME_FIELDS[color]))
            record_set_name(&record, color, text_of(args_string(args, NAME_FIELDS[color])));

    RecordFormat format = (RecordFormat)args_choice(args, "format");
    Buffer text = {0};
    if (!record_write(&record, format, &text, &work->error))
        return NULL;
    return json_pack("{s:s, s:o}", "format", WRITE_FORMATS[format], "text",
                     buffer_into_json(&text));
}

static const FieldSpec PLAYER_FIELDS[] = {
    {"name", ALWAYS, OR_NULL(&STRING), "as the record gives it"},
    {0},
};

static const FieldSpec PLAYERS_FIELDS[] = {
    {"black", ALWAYS, OBJECT_OF(PLAYER_FIELDS), "who played black"},
    {"white", ALWAYS, OBJECT_OF(PLAYER_FIELDS), "who played white"},
    {0},
};

static const FieldSpec GAME_FIELDS[] = {
    {"players", ALWAYS, OBJECT_OF(PLAYERS_FIELDS), "who played"},
    {"result", ALWAYS, OR_NULL(CHOICE_OF(OUTCOME_NAMES)), "as the record gives it"},
    {"rule_guessed", ALWAYS, &BOOLEAN, "the record does not name its rule"},
    {"notes", ALWAYS, ARRAY_OF(&STRING), "what was skipped or assumed"},
    {0},
};

static const ValueSpec RECORDED_GAME_SPEC = {"RecordedGame", "A game that was read from a record.",
                                             .bases = {&STATE_SPEC}, .fields = GAME_FIELDS};

static const FieldSpec READ_REPLY[] = {
    {"format", ALWAYS, CHOICE_OF(READ_FORMATS), "what the record was read as"},
    {"games", ALWAYS, ARRAY_OF(&RECORDED_GAME_SPEC), "each main line"},
    {0},
};

static const FieldSpec WRITE_REPLY[] = {
    {"format", ALWAYS, CHOICE_OF(WRITE_FORMATS), "as asked"},
    {"text", ALWAYS, &STRING, "the record"},
    {0},
};

const Op RECORD_OPS[] = {
    {
        .name = "record.read",
        .summary = "Read the games in an SGF file, a PSQ file or pasted moves.",
        .args = {{READ_ARGS, STATE_ARGS}},
        .reply = {.fields = READ_REPLY},
        .errors = {POSITION_ERRORS},
        .repeatable = true,
        .phrases = {{"read", .positional = {"text"}}},
        .examples = {{"read \"1. h8 i9 2. j8\"", "read pasted moves, or SGF on one line"}},
        .check = check_read,
        .cost = cost_of_read,
        .run = run_read,
        .describe = describe_records,
    },
    {
        .name = "record.write",
        .summary = "Write a game or a position as SGF, PSQ, a list of moves or an SVG diagram.",
        .args = {{POSITION_ARGS, GAME_POSITION_ARGS, WRITE_ARGS}},
        .reply = {.fields = WRITE_REPLY},
        .errors = {POSITION_ERRORS, GAME_ERRORS},
        .repeatable = true,
        .game_position = GAME_POSITION_BY_DEFAULT,
        .phrases = {{.words = "write"}, {.words = "export"}},
        .examples = {{"write sgf", "print your game; or psq, moves, svg"}},
        .run = run_write,
        .describe = describe_written_record,
    },
    {0},
};
