#include "protocol/text/text.h"

#include <ctype.h>
#include <string.h>
#include <utf8proc.h>

#include "protocol/text/memory.h"

enum { LONGEST_NAME = 40 };

// What word processors, phones and Notepad put where a space or nothing was meant.
static const char *const WIDE_SPACES[] = {"\xC2\xA0", "\xE3\x80\x80", "\xE2\x80\x8B",
                                          "\xEF\xBB\xBF"};

Text text_of(const char *string)
{
    return (Text){string, strlen(string)};
}

// The length of the white space character at one end of `text`, or 0.
static size_t space_length(Text text, bool at_end)
{
    if (text.length == 0)
        return 0;
    unsigned char edge = (unsigned char)text.bytes[at_end ? text.length - 1 : 0];
    if (edge < 0x80)
        return isspace(edge) ? 1 : 0;
    for (size_t i = 0; i < COUNT_OF(WIDE_SPACES); i++) {
        size_t length = strlen(WIDE_SPACES[i]);
        if (length <= text.length &&
            memcmp(text.bytes + (at_end ? text.length - length : 0), WIDE_SPACES[i], length) == 0)
            return length;
    }
    return 0;
}

static Text skip(Text text, size_t length)
{
    return (Text){text.bytes + length, text.length - length};
}

static Text skip_spaces(Text text)
{
    for (size_t length; (length = space_length(text, false)) > 0;)
        text = skip(text, length);
    return text;
}

Text text_trim(Text text)
{
    text = skip_spaces(text);
    for (size_t length; (length = space_length(text, true)) > 0;)
        text.length -= length;
    return text;
}

Text text_next_word(Text *rest)
{
    Text start = skip_spaces(*rest);
    *rest = start;
    while (rest->length > 0 && space_length(*rest, false) == 0)
        *rest = skip(*rest, 1);
    return (Text){start.bytes, start.length - rest->length};
}

static int fold(char c)
{
    return c == '-' ? '_' : tolower((unsigned char)c);
}

bool text_equal(Text a, Text b)
{
    if (a.length != b.length)
        return false;
    for (size_t i = 0; i < a.length; i++)
        if (fold(a.bytes[i]) != fold(b.bytes[i]))
            return false;
    return true;
}

bool text_is(Text text, const char *name)
{
    return text_equal(text, text_of(name));
}

int text_find(Text text, const char *const *names)
{
    for (int i = 0; names[i]; i++)
        if (text_is(text, names[i]))
            return i;
    return -1;
}

static bool is_printable(utf8proc_int32_t code)
{
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return utf8proc_category(code) != UTF8PROC_CATEGORY_CC && !reorders;
}

int32_t text_next_character(Text *rest)
{
    utf8proc_int32_t code;
    utf8proc_ssize_t length = utf8proc_iterate((const utf8proc_uint8_t *)rest->bytes,
                                               (utf8proc_ssize_t)rest->length, &code);
    *rest = skip(*rest, length < 0 ? 1 : (size_t)length);
    return code;
}

bool text_is_utf8(Text text)
{
    while (text.length > 0)
        if (text_next_character(&text) < 0)
            return false;
    return true;
}

size_t text_count_characters(Text text)
{
    size_t count = 0;
    for (; text.length > 0; count++)
        text_next_character(&text);
    return count;
}

bool text_make_printable(char *string)
{
    bool untouched = true;
    for (Text rest = text_of(string); rest.length > 0;) {
        char *start = string + (rest.bytes - string);
        int32_t code = text_next_character(&rest);
        if (code < 0 || !is_printable(code)) {
            memset(start, '?', (size_t)(rest.bytes - start));
            untouched = false;
        }
    }
    return untouched;
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

// Edits from one to the other, where swapping two neighbours is one edit.
static size_t edit_distance(Text a, Text b)
{
    size_t table[LONGEST_NAME + 1][LONGEST_NAME + 1];
    a.length = least(a.length, LONGEST_NAME);
    b.length = least(b.length, LONGEST_NAME);
    for (size_t i = 0; i <= a.length; i++) {
        for (size_t j = 0; j <= b.length; j++) {
            if (i == 0 || j == 0) {
                table[i][j] = i + j;
                continue;
            }
            size_t best = table[i - 1][j - 1] + (fold(a.bytes[i - 1]) != fold(b.bytes[j - 1]));
            best = least(best, least(table[i - 1][j], table[i][j - 1]) + 1);
            if (i > 1 && j > 1 && fold(a.bytes[i - 1]) == fold(b.bytes[j - 2]) &&
                fold(a.bytes[i - 2]) == fold(b.bytes[j - 1]))
                best = least(best, table[i - 2][j - 2] + 1);
            table[i][j] = best;
        }
    }
    return table[a.length][b.length];
}

void nearest_offer(Nearest *nearest, const char *name)
{
    size_t distance = edit_distance(nearest->typed, text_of(name));
    if (!nearest->name || distance < nearest->distance) {
        nearest->name = name;
        nearest->distance = distance;
    }
}

bool nearest_is_close(const Nearest *nearest)
{
    enum { SHORTEST = 3, LETTERS_TO_A_SECOND_SLIP = 7 };
    size_t length = nearest->typed.length;
    return nearest->name && length >= SHORTEST &&
           nearest->distance <= (length < LETTERS_TO_A_SECOND_SLIP ? 1 : 2);
}
