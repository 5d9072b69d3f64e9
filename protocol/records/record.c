#include "protocol/records/record.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "protocol/records/encoding.h"
#include "protocol/records/formats.h"

static RecordFormat recognise(const char *text)
{
    if (psq_recognise(text))
        return FORMAT_PSQ;
    return !moves_begin_with_tag(text) && sgf_find_tree(text) ? FORMAT_SGF : FORMAT_MOVES;
}

// Text copied from a chat or a forum often comes between lines of three backquotes.
static void blank_out_fences(char *text)
{
    for (char *line = text; line != NULL && *line != '\0'; line += *line == '\n') {
        size_t length = strcspn(line, "\n");
        if (strncmp(line, "```", 3) == 0 &&
            3 + strspn(line + 3, "abcdefghijklmnopqrstuvwxyz") == length)
            memset(line, ' ', length);
        line += length;
    }
}

static bool read_text(Reading *reading, const Buffer *decoded)
{
    const char *text = buffer_text(decoded);
    if (strlen(text) != decoded->length)
        return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL,
                      "this is a binary file, not SGF, PSQ or a list of moves: export it as SGF");
    if (text_trim(text_of(text)).length == 0)
        return refuse(&reading->error, ERROR_BAD_ARGUMENT, NULL, "the record is empty");
    if (reading->format == FORMAT_ANY)
        reading->format = recognise(text);
    if (reading->format == FORMAT_SGF)
        return sgf_read(reading, text);
    return reading->format == FORMAT_PSQ ? psq_read(reading, text) : moves_read(reading, text);
}

bool records_read(Reading *reading, Text bytes)
{
    if (bytes.length > RECORD_MAX_BYTES)
        return refuse(&reading->error, ERROR_TOO_LARGE, NULL, "a record may have %d bytes at most",
                      RECORD_MAX_BYTES);
    Buffer decoded = encoding_decode(bytes);
    blank_out_fences(decoded.bytes);
    bool read = read_text(reading, &decoded);
    buffer_free(&decoded);
    return read;
}

bool record_write(const Record *record, RecordFormat format, Buffer *text, Error *error)
{
    if (format == FORMAT_PSQ)
        return psq_write(record, text, error);
    if (format == FORMAT_MOVES)
        moves_write(record, text);
    else if (format == FORMAT_SVG)
        svg_write(record, text);
    else
        sgf_write(record, text);
    return true;
}

void record_set_name(Record *record, Color color, Text name)
{
    // Before the cut, since one unprintable character can become several question marks.
    char printable[RECORD_NAME_SIZE];
    name = text_trim(name);
    snprintf(printable, sizeof printable, "%.*s", (int)name.length, name.bytes);
    text_make_printable(printable);
    name = text_of(printable);
    size_t length = 0;
    for (int characters = 0; length < name.length; length++) {
        characters += !encoding_continues_character(name.bytes[length]);
        if (characters > RECORD_NAME_CHARACTERS)
            break;
    }
    name = text_trim((Text){name.bytes, length});
    snprintf(record->names[color], RECORD_NAME_SIZE, "%.*s", (int)name.length, name.bytes);
}

void record_add_note(Record *record, const char *format, ...)
{
    if (record->note_count == RECORD_MAX_NOTES)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(record->notes[record->note_count++], RECORD_NOTE_SIZE, format, arguments);
    va_end(arguments);
}

Outcome record_outcome(const Record *record)
{
    const Position *position = &record->position;
    if (position->ending == ENDING_NONE)
        return record->result;
    return position->winner == NO_COLOR ? OUTCOME_DRAW : (Outcome)position->winner;
}
