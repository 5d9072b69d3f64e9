// Game files. Each input goes to the guess between formats, to one reader by name, and to base64
// and gzip. A game that is read can be written, and reads back the same.

#include <string.h>

#include "protocol/gomoku/position.h"
#include "protocol/records/record.h"
#include "protocol/text/packing.h"
#include "tests/fuzz/fuzz.h"

typedef struct {
    RecordFormat format;
    const GameRecord *original;
} Copy;

static void check_same_game(void *context, const GameRecord *again)
{
    const Copy *copy = context;
    json_t *states[] = {position_to_json(&copy->original->position),
                        position_to_json(&again->position)};
    REQUIRE(json_equal(states[0], states[1]));
    json_decref(states[0]);
    json_decref(states[1]);
    for (Color color = BLACK; color <= WHITE && copy->format == FORMAT_SGF; color++)
        REQUIRE(strcmp(copy->original->names[color], again->names[color]) == 0);
}

// The main line alone, as record.write has it.
static void check_writing(const GameRecord *record, RecordFormat format)
{
    GameRecord line = *record;
    line.tree = NULL;
    line.rule_guessed = false;
    Writing writing = {.format = format};
    if (!record_write(&writing, &line)) {
        fuzz_check_error(&writing.error);
    } else if (format != FORMAT_SVG) {
        Reading reading = {FORMAT_ANY, .on_game = check_same_game,
                           .context = &(Copy){format, &line}};
        REQUIRE(records_read(&reading, (Text){writing.bytes.bytes, writing.bytes.length}));
        REQUIRE(reading.game_count == 1);
    }
    buffer_free(&writing.bytes);
}

static void check_game(void *context, const GameRecord *record)
{
    GameRecord copy = *record;
    REQUIRE(text_make_printable(copy.names[BLACK]) && text_make_printable(copy.names[WHITE]));
    for (int note = 0; note < copy.notes.count; note++)
        REQUIRE(text_make_printable(copy.notes.each[note]));
    RecordFormat *format = context;
    if (*format != FORMAT_ANY)
        check_writing(record, *format);
    *format = FORMAT_ANY; // one game of a file is enough
}

static void check_reading(Text bytes, RecordFormat format)
{
    static const RecordFormat WRITTEN[] = {FORMAT_SGF, FORMAT_PSQ, FORMAT_MOVES, FORMAT_SVG};
    RecordFormat written = WRITTEN[bytes.length / 4 % 4];
    Reading reading = {.format = format, .on_game = check_game, .context = &written};
    if (bytes.length % 4 == 3) {
        reading.has_rule = true;
        reading.rule = RULE_RENJU;
        reading.size = BOARD_MIN_SIDE + (int)(bytes.length % (BOARD_MAX_SIDE - BOARD_MIN_SIDE + 1));
    }
    if (records_read(&reading, bytes))
        REQUIRE(reading.game_count > 0);
    else
        fuzz_check_error(&reading.error);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_reading(fuzz_text(data, size), FORMAT_ANY);
    check_reading(fuzz_text(data, size), (RecordFormat)(size % (FORMAT_TREE + 1)));

    enum { MOST_UNPACKED = 1 << 20 };
    Buffer bytes;
    Error error;
    if (unpack(fuzz_text(data, size), MOST_UNPACKED, &bytes, &error))
        REQUIRE(bytes.length <= size || bytes.length <= MOST_UNPACKED);
    else
        fuzz_check_error(&error);
    buffer_free(&bytes);
    return 0;
}
