// A stream of JSON requests: however it is cut into reads, it gives the lines that splitting the
// whole would, in bounded memory, and each line gets a well-formed answer.

#include <string.h>

#include "protocol/command.h"
#include "protocol/wire/framing.h"
#include "tests/fuzz/fuzz.h"

enum { LINE_LIMIT = 1000 };

static LineStatus next_expected(Text *rest, Text *line)
{
    while (rest->length > 0) {
        Text whole = fuzz_next_line(rest);
        bool ends_with_return = whole.length > 0 && whole.bytes[whole.length - 1] == '\r';
        if (whole.length - ends_with_return > LINE_LIMIT)
            return LINE_TOO_LARGE;
        *line = text_trim(whole);
        if (line->length > 0)
            return LINE_READY;
    }
    return LINE_NONE;
}

static void take_lines(LineReader *reader, Text *unmatched)
{
    Text line;
    Text expected;
    for (LineStatus status; (status = line_reader_next(reader, &line)) != LINE_NONE;) {
        REQUIRE(status == next_expected(unmatched, &expected));
        if (status != LINE_READY)
            continue;
        REQUIRE(line.length == expected.length && !memcmp(line.bytes, expected.bytes, line.length));
        if (style_of(line) == STYLE_JSON)
            fuzz_request(expected);
    }
    REQUIRE(reader->bytes.length <= LINE_LIMIT + 1);
}

// Over HTTP, a body is refused or is a request for its path's op and no other.
static void take_as_body(Text body)
{
    const Op *op = op_at(body.length % 32);
    Command command;
    command_parse_body(&command, op, body);
    REQUIRE(!command.id && (command.op ? command.op == op : command.error.code != ERROR_NONE));
    command_free(&command);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    LineReader reader = {.limit = LINE_LIMIT};
    Text unmatched = fuzz_text(data, size);
    take_as_body(unmatched);
    for (size_t at = 0, length; at < size; at += length) {
        length = 1 + (data[at] + size) % 97;
        length = length < size - at ? length : size - at;
        line_reader_add(&reader, (const char *)data + at, length);
        take_lines(&reader, &unmatched);
    }
    reader.ended = true;
    take_lines(&reader, &unmatched);
    REQUIRE(next_expected(&unmatched, &(Text){0}) == LINE_NONE);
    line_reader_free(&reader);
    return 0;
}
