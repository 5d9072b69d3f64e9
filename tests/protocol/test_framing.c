#include <string.h>

#include "engine/common/random.h"
#include "protocol/wire/framing.h"
#include "tests/unit.h"

enum { LIMIT = 16 };

// Adds each line that is ready to `seen`, closed by '|'; one too large shows as "!|".
static void take_lines(LineReader *reader, Buffer *seen)
{
    Text line;
    for (LineStatus status; (status = line_reader_next(reader, &line)) != LINE_NONE;) {
        if (status == LINE_TOO_LARGE)
            line = text_of("!");
        buffer_add(seen, line.bytes, line.length);
        buffer_add_char(seen, '|');
    }
}

// However the stream is cut into reads.
static void assert_lines(const char *stream, const char *expected)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        Random random = {seed};
        LineReader reader = {.limit = LIMIT};
        Buffer seen = {0};
        for (const char *at = stream; *at;) {
            size_t length = 1 + random_below(&random, (uint32_t)strnlen(at, 1 + seed));
            line_reader_add(&reader, at, length);
            at += length;
            take_lines(&reader, &seen);
            assert_true(reader.bytes.length <= LIMIT + 1);
        }
        reader.ended = true;
        take_lines(&reader, &seen);
        assert_string_equal(buffer_text(&seen), expected);
        buffer_free(&seen);
        line_reader_free(&reader);
    }
}

static void lines_are_trimmed_and_blank_ones_skipped(void **state)
{
    (void)state;
    assert_lines("\xef\xbb\xbfone\r\n\r\n \t\n  two words \nlast", "one|two words|last|");
}

static void the_limit_does_not_count_the_line_end(void **state)
{
    (void)state;
    assert_lines("0123456789abcdef\r\n0123456789abcdefg\nnext\n", "0123456789abcdef|!|next|");
}

static void a_long_line_is_refused_once_and_dropped_whole(void **state)
{
    (void)state;
    assert_lines("a\n0123456789abcdef0123456789abcdef0123456789abcdef\nb\n", "a|!|b|");
    assert_lines("0123456789abcdef0123456789abcdef", "!|");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_are_trimmed_and_blank_ones_skipped),
        cmocka_unit_test(the_limit_does_not_count_the_line_end),
        cmocka_unit_test(a_long_line_is_refused_once_and_dropped_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
