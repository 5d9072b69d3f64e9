// Game files. Each input goes to the SGF, PSQ, pasted-moves and base64 readers, and to the guess
// between formats. A game that is read can be written, and reads back the same.

#include <string.h>

#include "protocol/gomoku/position.h"
#include "protocol/records/base64.h"
#include "protocol/records/record.h"
#include "tests/fuzz/fuzz.h"

static void keep_game(void *context, const Record *record)
{
    *(Record *)context = *record;
}

static void check_same_game(const Record *record, const Record *again, RecordFormat format)
{
    json_t *states[] = {position_to_json(&record->position), position_to_json(&again->position)};
    REQUIRE(json_equal(states[0], states[1]));
    json_decref(states[0]);
    json_decref(states[1]);
    for (Color color = BLACK; color <= WHITE && format == FORMAT_SGF; color++)
        REQUIRE(strcmp(record->names[color], again->names[color]) == 0);
}

static void check_writing(const Record *record, RecordFormat format)
{
    Buffer text = {0};
    Error error;
    if (!record_write(record, format, &text, &error)) {
        fuzz_check_error(&error);
    } else if (format != FORMAT_SVG) {
        Record again;
        Reading reading = {.format = FORMAT_ANY, .on_game = keep_game, .context = &again};
        REQUIRE(records_read(&reading, (Text){text.bytes, text.length}) && reading.game_count == 1);
        check_same_game(record, &again, format);
    }
    buffer_free(&text);
}

static void check_reading(Text bytes, RecordFormat format)
{
    Record last;
    Reading reading = {.format = format, .on_game = keep_game, .context = &last};
    if (bytes.length % 4 == 3) {
        reading.has_rule = true;
        reading.rule = RULE_RENJU;
        reading.size = BOARD_MIN_SIDE + (int)(bytes.length % (BOARD_MAX_SIDE - BOARD_MIN_SIDE + 1));
    }
    if (!records_read(&reading, bytes)) {
        fuzz_check_error(&reading.error);
        return;
    }
    REQUIRE(reading.game_count > 0);
    REQUIRE(text_make_printable(last.names[BLACK]) && text_make_printable(last.names[WHITE]));
    for (int note = 0; note < last.note_count; note++)
        REQUIRE(text_make_printable(last.notes[note]));
    if (format == FORMAT_ANY)
        check_writing(&last, (RecordFormat)(bytes.length / 4 % (FORMAT_SVG + 1)));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    for (RecordFormat format = FORMAT_ANY; format <= FORMAT_MOVES; format++)
        check_reading(fuzz_text(data, size), format);

    Buffer decoded = {0};
    size_t fault;
    if (base64_decode(fuzz_text(data, size), &decoded, &fault))
        REQUIRE(decoded.length <= size);
    else
        REQUIRE(fault <= size);
    buffer_free(&decoded);
    return 0;
}
