#include "protocol/wire/framing.h"

#include <string.h>

static void forget_taken_lines(LineReader *reader)
{
    buffer_drop(&reader->bytes, reader->start);
    reader->start = 0;
}

void line_reader_add(LineReader *reader, const char *bytes, size_t length)
{
    if (reader->dropping) {
        const char *newline = memchr(bytes, '\n', length);
        if (!newline)
            return;
        length -= (size_t)(newline - bytes);
        bytes = newline;
        reader->dropping = false;
    }
    forget_taken_lines(reader);
    buffer_add(&reader->bytes, bytes, length);
}

static bool is_too_large(const LineReader *reader, Text line)
{
    bool ends_with_return = line.length > 0 && line.bytes[line.length - 1] == '\r';
    return line.length - ends_with_return > reader->limit;
}

LineStatus line_reader_next(LineReader *reader, Text *line)
{
    while (reader->start < reader->bytes.length) {
        Text rest = {reader->bytes.bytes + reader->start, reader->bytes.length - reader->start};
        const char *newline =
            memchr(rest.bytes + reader->scanned, '\n', rest.length - reader->scanned);
        if (!newline && !reader->ended) {
            reader->scanned = rest.length;
            if (!is_too_large(reader, rest))
                break;
            line_reader_drop_line(reader);
            return LINE_TOO_LARGE;
        }

        Text whole = {rest.bytes, newline ? (size_t)(newline - rest.bytes) : rest.length};
        reader->start += whole.length + (newline != NULL);
        reader->scanned = 0;
        if (is_too_large(reader, whole))
            return LINE_TOO_LARGE;
        *line = text_trim(whole);
        if (line->length > 0)
            return LINE_READY;
    }
    forget_taken_lines(reader);
    return LINE_NONE;
}

bool line_reader_is_mid_line(const LineReader *reader)
{
    return reader->scanned > 0 && reader->start + reader->scanned == reader->bytes.length;
}

void line_reader_drop_line(LineReader *reader)
{
    line_reader_free(reader);
    reader->dropping = true;
}

void line_reader_free(LineReader *reader)
{
    buffer_free(&reader->bytes);
    reader->start = 0;
    reader->scanned = 0;
}
