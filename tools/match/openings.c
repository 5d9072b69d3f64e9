#include "tools/match/openings.h"

#include <err.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "engine/common/random.h"
#include "engine/gomoku/rules/notation.h"
#include "engine/gomoku/study/swap2.h"
#include "protocol/gomocup/words.h"
#include "protocol/records/record.h"
#include "protocol/text/encoding.h"

enum {
    MIRROR_X = 1,
    MIRROR_Y = 2,
    TRANSPOSE = 4,
    SYMMETRIES = 8,
    DEFAULT_NODES = 500000,
    STONE_COUNTS = 3,
    MAX_REPEATS = 100,
    MAX_FILE_MB = 64,
};

static Point transformed(Point point, int side, int symmetry)
{
    int x = symmetry & MIRROR_X ? side - 1 - point_x(point) : point_x(point);
    int y = symmetry & MIRROR_Y ? side - 1 - point_y(point) : point_y(point);
    return symmetry & TRANSPOSE ? point_at(y, x) : point_at(x, y);
}

static bool play_opening(const json_t *row, const Options *options, int symmetry,
                         Position *position)
{
    int side = (int)options->size;
    position_init(position, options->rule, side, side, BLACK);
    const json_t *moves = json_object_get(row, "moves");
    for (size_t i = 0; i < json_array_size(moves); i++) {
        const json_t *name = json_array_get(moves, i);
        Point move;
        if (!point_parse(json_string_value(name), json_string_length(name), &move) ||
            move == POINT_PASS || !position_contains(position, point_x(move), point_y(move)) ||
            position_play(position, transformed(move, side, symmetry)) != MOVE_LEGAL)
            return false;
    }
    return json_is_array(moves) && position->ending == ENDING_NONE;
}

// Gomocup's "0,0, 1,-1": columns and rows from the centre, rows counting down.
static json_t *row_from_offsets(const char *text, int side)
{
    Position position;
    position_init(&position, RULE_FREESTYLE, side, side, BLACK);
    for (int64_t x, y; gomocup_take_number(&text, &x);) {
        if (!gomocup_take_number(&text, &y) || x < -side || x > side || y < -side || y > side)
            return NULL;
        int column = side / 2 + (int)x;
        int row = side - 1 - (side / 2 + (int)y);
        if (!position_contains(&position, column, row) ||
            position_play(&position, point_at(column, row)) != MOVE_LEGAL)
            return NULL;
    }
    bool whole = position.move_count > 0 && gomocup_is_blank(text + (*text == ','));
    return whole ? json_pack("{s:o}", "moves", move_names(&position)) : NULL;
}

static void keep_whole_game(void *context, const GameRecord *record)
{
    json_t **row = context;
    if (*row == NULL && !record->notes.lossy &&
        record->position.move_count == record->tree->node_count - 1)
        *row = json_pack("{s:o}", "moves", move_names(&record->position));
}

// NULL if the line is no opening.
static json_t *row_from_line(const char *text, int side)
{
    json_t *row = json_loads(text, 0, NULL);
    if (row == NULL)
        row = row_from_offsets(text, side);
    Reading reading = {FORMAT_MOVES, .size = side, .on_game = keep_whole_game, .context = &row};
    if (row == NULL)
        records_read(&reading, text_of(text));
    return row;
}

static bool read_file(const char *path, Buffer *bytes, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (file == NULL)
        return refuse(error, ERROR_NOT_FOUND, NULL, "%s: %s", path, strerror(errno));
    const size_t most = (size_t)MAX_FILE_MB << 20;
    char chunk[BUFSIZ];
    for (size_t length; bytes->length <= most && (length = fread(chunk, 1, sizeof chunk, file));)
        buffer_add(bytes, chunk, length);
    int cause = ferror(file) ? errno : 0;
    fclose(file);
    if (cause != 0)
        return refuse(error, ERROR_STORAGE, NULL, "%s: %s", path, strerror(cause));
    return bytes->length <= most ||
           refuse(error, ERROR_TOO_LARGE, NULL, "%s is over %d MB", path, MAX_FILE_MB);
}

static bool add_rows(json_t *rows, Buffer *text, const Options *options, Error *error)
{
    const char *path = options->openings_path;
    if (strlen(buffer_text(text)) != text->length)
        return refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s is not text", path);
    char *rest = text->bytes;
    for (int number = 1; rest != NULL; number++) {
        const char *line = strsep(&rest, "\n");
        if (gomocup_is_blank(line))
            continue;
        json_t *row = row_from_line(line, (int)options->size);
        json_array_append_new(rows, row);
        if (!play_opening(row, options, 0, &(Position){0}))
            return refuse(error, ERROR_BAD_ARGUMENT, NULL,
                          "%s:%d: expected legal moves as {\"moves\":[\"h8\"]}, h8 i9 or 0,0, 1,-1",
                          path, number);
    }
    return json_array_size(rows) > 0 ||
           refuse(error, ERROR_BAD_ARGUMENT, NULL, "%s has no openings", path);
}

json_t *openings_load(const Options *options, Error *error)
{
    if (options->openings_path == NULL)
        return json_pack("[{s:[]}]", "moves");
    json_t *rows = json_array();
    Buffer bytes = {0};
    bool loaded = read_file(options->openings_path, &bytes, error);
    if (loaded) {
        Text file = {buffer_text(&bytes), bytes.length};
        Buffer text = encoding_decode(file, encoding_of_mark(file), NULL);
        loaded = add_rows(rows, &text, options, error);
        buffer_free(&text);
    }
    buffer_free(&bytes);
    if (loaded)
        return rows;
    json_decref(rows);
    return NULL;
}

Position openings_pick(const json_t *openings, const Options *options, int64_t pair)
{
    int64_t count = (int64_t)json_array_size(openings);
    Position position;
    play_opening(json_array_get(openings, (size_t)(pair % count)), options,
                 (int)(pair / count % SYMMETRIES), &position);
    return position;
}

json_t *move_names(const Position *position)
{
    json_t *names = json_array();
    char name[POINT_NAME_SIZE];
    for (int i = 0; i < position->move_count; i++)
        json_array_append_new(names, json_string(point_name(position->moves[i], name)));
    return names;
}

void openings_make(const Options *options)
{
    Searcher *searcher = searcher_new();
    if (searcher == NULL)
        errx(EXIT_FAILURE, "not enough memory");
    json_t *printed = json_object();
    Random random = {(uint64_t)options->seed};
    int64_t nodes = options->sides[0].nodes > 0 ? options->sides[0].nodes : DEFAULT_NODES;
    int repeats = 0;
    for (int64_t made = 0; made < options->count;) {
        Position position;
        position_init(&position, options->rule, (int)options->size, (int)options->size, BLACK);
        int64_t stones =
            options->stones ? options->stones : SWAP2_FIRST_STONES + made % STONE_COUNTS;
        SearchLimits limits = {.nodes = (uint64_t)nodes, .seed = random_next(&random)};
        swap2_add_stones(searcher, &position, (int)stones, &limits);

        json_t *row = json_pack("{s:o}", "moves", move_names(&position));
        char *line = json_dumps(row, JSON_COMPACT);
        if (json_object_get(printed, line) == NULL) {
            puts(line);
            made++;
            repeats = 0;
        } else if (++repeats == MAX_REPEATS) {
            errx(EXIT_FAILURE, "there are no more even openings of that many stones");
        }
        json_object_set_new(printed, line, row);
        free(line);
    }
    json_decref(printed);
    searcher_free(searcher);
}
