#include <ctype.h>
#include <stdio.h>

#include "engine/gomoku/rules/notation.h"
#include "protocol/gomoku/points.h"
#include "protocol/gomoku/position.h"
#include "protocol/ops/game_specs.h"
#include "protocol/ops/position.h"
#include "protocol/records/hints.h"
#include "protocol/records/source.h"
#include "protocol/text/fields.h"
#include "protocol/text/packing.h"
#include "protocol/trees/json.h"
#include "protocol/trees/opening.h"
#include "protocol/words/records.h"

static const char *const WRITE_FORMAT_NAMES[] = {"sgf", "psq", "moves", "lib", "svg", NULL};
static const RecordFormat WRITE_FORMATS[] = {FORMAT_SGF, FORMAT_PSQ, FORMAT_MOVES, FORMAT_LIB,
                                             FORMAT_SVG};

static const ArgSpec READ_ARGS[] = {
    {"tree", ARG_BOOLEAN, "add each game's variations and comments", .fallback = "false"},
    {0},
};

typedef struct {
    json_t *games;
    bool diagram;
    bool tree;
} Collection;

static bool check_read(const Args *args, Error *error)
{
    return args_has(args, "text") != args_has(args, "base64")
               ? source_check(args, error)
               : refuse(error, ERROR_BAD_ARGUMENT, "text",
                        "record.read takes either text or base64");
}

static json_t *notes_to_json(const RecordNotes *notes)
{
    json_t *sentences = json_array();
    for (int i = 0; i < notes->count; i++)
        json_array_append_new(sentences, json_string(notes->each[i]));
    return sentences;
}

static void add_opening(json_t *game, const GameRecord *record)
{
    OpeningRule opening = tree_opening_rule(record->tree);
    Choice offer = tree_fifths(record->tree, &record->position);
    if (opening != OPENING_NONE)
        field_set_string(game, "opening", OPENING_RULE_NAMES[opening]);
    if (offer.point_count > 0)
        field_set(game, "fifths", points_to_json(offer.points, offer.point_count));
}

static void collect_game(void *context, const GameRecord *record)
{
    Collection *collection = context;
    const Position *position = &record->position;
    json_t *game = state_to_json(position, collection->diagram);
    json_t *players = json_object();
    for (Color color = BLACK; color <= WHITE; color++) {
        const char *name = record->names[color];
        field_set(players, color_name(color), json_pack("{s:s?}", "name", *name ? name : NULL));
    }
    field_set(game, "players", players);
    field_set_string(game, "result",
                     record->result == OUTCOME_UNSTATED ? NULL : OUTCOME_NAMES[record->result]);
    field_set_boolean(game, "rule_guessed", record->rule_guessed);
    add_opening(game, record);
    field_set(game, "info", tree_info_to_json(record->tree));
    field_set(game, "notes", notes_to_json(&record->notes));
    TreeBoard board = record_board(record);
    if (collection->tree)
        field_set(game, "tree", tree_to_json(record->tree, &board));
    json_array_append_new(collection->games, game);
}

static json_t *run_read(Work *work)
{
    const Args *args = work->args;
    Collection collection = {json_array(), args_boolean(args, "diagram"),
                             args_boolean(args, "tree")};
    Reading reading = {
        .keeps_tree = collection.tree, .on_game = collect_game, .context = &collection};
    if (source_read(work, &reading))
        return json_pack("{s:s, s:o}", "format", READ_FORMAT_NAMES[reading.format], "games",
                         collection.games);
    json_decref(collection.games);
    return NULL;
}

static const ArgSpec WRITE_ARGS[] = {
    {"format", ARG_CHOICE, "lib is RenLib's; svg is a diagram with numbered stones",
     .choices = WRITE_FORMAT_NAMES, .fallback = "sgf"},
    {"black_name", ARG_NAME, "who played black", .min = 0, .max = RECORD_NAME_CHARACTERS},
    {"white_name", ARG_NAME, "who played white", .min = 0, .max = RECORD_NAME_CHARACTERS},
    {"result", ARG_CHOICE, "how it ended, where the board does not show it",
     .choices = OUTCOME_NAMES},
    {"reason", ARG_CHOICE, "why; SGF tells of resign, time and forfeit", .choices = REASON_NAMES},
    {"opening", ARG_CHOICE, "the opening rule that it was played under",
     .choices = OPENING_RULE_NAMES + 1},
    {"fifths", ARG_POINTS, .summary = "the fifth moves that were offered"},
    {"info", ARG_JSON, .summary = "strings such as date, event and round"},
    {"move_ms", ARG_COLUMNS, .summary = "how long each move took, or null"},
    {0},
};

static bool add_move_times(const Args *args, MoveTree *tree, Error *error)
{
    const json_t *times = args_value(args, "move_ms");
    if (json_array_size(times) >= (size_t)tree->node_count)
        return refuse(error, ERROR_BAD_ARGUMENT, "move_ms",
                      "move_ms has more times than the %d moves", tree->node_count - 1);
    for (size_t i = 0; i < json_array_size(times); i++)
        if (!json_is_null(json_array_get(times, i)))
            tree_set_move_ms(tree, (NodeIndex)i + 1,
                             (int64_t)json_number_value(json_array_get(times, i)));
    return true;
}

static bool add_fifths(const Args *args, const Position *position, MoveTree *tree, Error *error)
{
    PointList fifths;
    if (!points_from_args(args, "fifths", position, &fifths, error))
        return false;
    if (fifths.count > OPENING_MAX_FIFTHS)
        return refuse(error, ERROR_BAD_ARGUMENT, "fifths", "an offer has %d fifths at most, not %d",
                      OPENING_MAX_FIFTHS, fifths.count);
    for (int i = 0; i < fifths.count; i++)
        if (fifths.points[i] == POINT_PASS)
            return refuse(error, ERROR_BAD_ARGUMENT, "fifths", "a pass cannot be offered");
    tree_add_fifths(tree, position, fifths.points, fifths.count);
    return true;
}

static bool tell_opening(const Args *args, const Position *position, MoveTree *tree,
                         Writing *writing)
{
    tree_set_opening_rule(tree, hint_rule_title(position->rule),
                          (OpeningRule)(args_choice(args, "opening") + 1));
    if (writing->format == FORMAT_SGF) // the moves tell the name, so no other format loses it
        tree_set_opening_name(tree, position);
    return add_fifths(args, position, tree, &writing->error);
}

// As in "W+R". A result in `info` then takes its place.
static void tell_reason(const Args *args, const GameRecord *record, MoveTree *tree)
{
    static const char *const OFF_THE_BOARD[] = {"resign", "time", "forfeit", NULL};
    const char *reason = args_string(args, "reason");
    if (!reason || text_find(text_of(reason), OFF_THE_BOARD) < 0 ||
        record->position.ending != ENDING_NONE ||
        (record->result != OUTCOME_BLACK && record->result != OUTCOME_WHITE))
        return;
    char result[sizeof "W+R"];
    snprintf(result, sizeof result, "%s%c", hint_outcome_text(record->result), toupper(reason[0]));
    tree_set(tree, TREE_ROOT, "RE", result);
}

// Frees the bytes.
static json_t *written_to_json(Writing *writing, const char *format)
{
    json_t *reply = json_pack("{s:s}", "format", format);
    Buffer *bytes = &writing->bytes;
    if (writing->format == FORMAT_LIB)
        field_set(reply, "base64", base64_to_json((Text){bytes->bytes, bytes->length}));
    else
        field_set(reply, "text", buffer_into_json(bytes));
    buffer_free(bytes);
    field_set(reply, "notes", notes_to_json(&writing->notes));
    return reply;
}

static json_t *run_write(Work *work)
{
    static const char *const NAME_FIELDS[] = {"black_name", "white_name"};
    const Args *args = work->args;
    MoveTree tree = {0};
    GameRecord record = {.result = (Outcome)args_choice(args, "result"), .tree = &tree};
    if (!position_from_args(args, &record.position, &work->error))
        return NULL;
    for (Color color = BLACK; color <= WHITE; color++)
        if (args_has(args, NAME_FIELDS[color]))
            record_set_name(&record, color, text_of(args_string(args, NAME_FIELDS[color])));

    tree_from_position(&tree, &record.position);
    Writing writing = {.format = WRITE_FORMATS[args_choice(args, "format")]};
    if (writing.format == FORMAT_SGF)
        tell_reason(args, &record, &tree);
    bool written = tree_info_from_json(args_value(args, "info"), &tree, &writing.error) &&
                   tell_opening(args, &record.position, &tree, &writing) &&
                   add_move_times(args, &tree, &writing.error) && record_write(&writing, &record);
    tree_free(&tree);
    if (written)
        return written_to_json(&writing, WRITE_FORMAT_NAMES[args_choice(args, "format")]);
    work->error = writing.error;
    return NULL;
}

static const ArgSpec CONVERT_ARGS[] = {
    {"tree", ARG_JSON, .summary = "as record.read gives it, in place of text or base64"},
    {"to", ARG_CHOICE, "the format to write", .choices = WRITE_FORMAT_NAMES, .fallback = "sgf"},
    {"number", ARG_INTEGER, "only this game of the file", .min = 1, .max = RECORD_MAX_GAMES},
    {0},
};

typedef struct {
    Writing writing;
    int wanted; // or 0 for as many as the format holds
    int seen;
    bool failed;
} Conversion;

static bool check_convert(const Args *args, Error *error)
{
    return args_has(args, "text") + args_has(args, "base64") + args_has(args, "tree") == 1
               ? source_check(args, error)
               : refuse(error, ERROR_BAD_ARGUMENT, "text",
                        "record.convert takes one of text, base64 and tree");
}

static void convert_game(void *context, const GameRecord *record)
{
    Conversion *conversion = context;
    Writing *writing = &conversion->writing;
    if (++conversion->seen != conversion->wanted && conversion->wanted != 0)
        return;
    for (int i = 0; i < record->notes.count; i++)
        notes_add(&writing->notes, "%s", record->notes.each[i]);
    writing->notes.lossy |= record->notes.lossy;
    conversion->failed |= !record_write(writing, record);
}

static json_t *run_convert(Work *work)
{
    const Args *args = work->args;
    int to = args_choice(args, "to");
    Conversion conversion = {
        .writing = {.format = WRITE_FORMATS[to], .encoding = args_string(args, "encoding")},
        .wanted = (int)args_integer(args, "number")};
    Writing *writing = &conversion.writing;
    if (conversion.wanted == 0 && writing->format != FORMAT_SGF)
        conversion.wanted = 1;
    Reading reading = {.keeps_tree = true, .on_game = convert_game, .context = &conversion};
    bool good = source_read(work, &reading);
    if (good && conversion.failed)
        work->error = writing->error;
    else if (good && conversion.wanted > conversion.seen)
        good = refuse(&work->error, ERROR_BAD_ARGUMENT, "number",
                      "number is %d, but the last game is number %d", conversion.wanted,
                      conversion.seen);
    if (!good || conversion.failed) {
        buffer_free(&writing->bytes);
        return NULL;
    }
    if (conversion.wanted != 0 && conversion.seen > 1)
        notes_add_loss(&writing->notes, "Only game %d of the %d is written; number picks another.",
                       conversion.wanted, conversion.seen);
    json_t *reply = written_to_json(writing, WRITE_FORMAT_NAMES[to]);
    field_set_string(reply, "from", READ_FORMAT_NAMES[reading.format]);
    field_set_boolean(reply, "lossy", writing->notes.lossy);
    return reply;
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
    {"opening", SOMETIMES, CHOICE_OF(OPENING_RULE_NAMES + 1), "the opening rule that it names"},
    {"fifths", SOMETIMES, &POINTS_SPEC, "the fifth moves that it says were offered"},
    {"info", ALWAYS, MAP_OF(&STRING), "the game's date, event, ranks and the like"},
    {"notes", ALWAYS, ARRAY_OF(&STRING), "what was skipped or assumed"},
    {"tree", SOMETIMES, &TREE_SPEC, "if it was asked for"},
    {0},
};

static const ValueSpec RECORDED_GAME_SPEC = {"RecordedGame", "A game that was read from a record.",
                                             .bases = {&STATE_SPEC}, .fields = GAME_FIELDS};

static const FieldSpec READ_REPLY[] = {
    {"format", ALWAYS, CHOICE_OF(READ_FORMAT_NAMES), "what the record was read as"},
    {"games", ALWAYS, ARRAY_OF(&RECORDED_GAME_SPEC), "each main line"},
    {0},
};

static const FieldSpec WRITTEN_FIELDS[] = {
    {"format", ALWAYS, CHOICE_OF(WRITE_FORMAT_NAMES), "as asked"},
    {"text", SOMETIMES, &STRING, "the record, in every format but lib"},
    {"base64", SOMETIMES, &STRING, "the bytes of a lib file"},
    {"notes", ALWAYS, ARRAY_OF(&STRING), "what was left out or assumed"},
    {0},
};

static const ValueSpec WRITTEN_SPEC = {"WrittenRecord", "A record, ready to be saved.",
                                       .fields = WRITTEN_FIELDS};

static const FieldSpec CONVERT_REPLY[] = {
    {"from", ALWAYS, CHOICE_OF(READ_FORMAT_NAMES), "what the source was read as"},
    {"lossy", ALWAYS, &BOOLEAN, "something of the source is not in the copy"},
    {0},
};

const Op RECORD_OPS[] = {
    {
        .name = "record.read",
        .summary = "Read the games in a file, a link or pasted moves.",
        .args = {{SOURCE_ARGS, READ_ARGS, STATE_ARGS}},
        .reply = {.fields = READ_REPLY},
        .errors = {POSITION_ERRORS},
        .repeatable = true,
        .phrases = {{"read", .positional = {"text"}}},
        .examples = {{"read \"1. h8 i9 2. j8\"", "read pasted moves, or SGF on one line"}},
        .check = check_read,
        .cost = source_cost,
        .run = run_read,
        .describe = describe_records,
    },
    {
        .name = "record.write",
        .summary =
            "Write a game or a position as SGF, PSQ, RenLib, a list of moves or an SVG diagram.",
        .args = {{POSITION_ARGS, GAME_OR_ENTRY_ARGS, WRITE_ARGS}},
        .reply = {.bases = {&WRITTEN_SPEC}},
        .errors = {POSITION_ERRORS, GAME_ERRORS},
        .repeatable = true,
        .game_position = GAME_POSITION_BY_DEFAULT,
        .phrases = {{.words = "write"}, {.words = "export"}},
        .examples = {{"write sgf", "print your game; or psq, moves, svg"}},
        .run = run_write,
        .describe = describe_written_record,
    },
    {
        .name = "record.convert",
        .summary = "Write a file or a tree in another format, with its variations and comments.",
        .args = {{SOURCE_ARGS, CONVERT_ARGS}},
        .reply = {.bases = {&WRITTEN_SPEC}, .fields = CONVERT_REPLY},
        .repeatable = true,
        .phrases = {{"convert", .positional = {"text"}}},
        .examples = {{"convert \"h8 i9\" to psq", "write a record in another format"}},
        .check = check_convert,
        .cost = source_cost,
        .run = run_convert,
        .describe = describe_written_record,
    },
    {0},
};
