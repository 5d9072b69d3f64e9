#include "protocol/text/text.h"

#include <ctype.h>
#include <stdint.h>
#include <string.h>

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

static bool is_printable(uint32_t code)
{
    bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
    bool reorders = (code >= 0x2028 && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return !control && !reorders && !surrogate && code <= 0x10FFFF;
}

// The length of the printable UTF-8 character at `bytes`, or 0.
static size_t printable_length(const unsigned char *bytes)
{
    static const uint32_t least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    if (bytes[0] < 0x80)
        return is_printable(bytes[0]) ? 1 : 0;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;
    size_t length = 2 + (bytes[0] >= 0xE0) + (bytes[0] >= 0xF0);
    uint32_t code = bytes[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3F);
    }
    return code >= least_code[length] && is_printable(code) ? length : 0;
}

bool text_make_printable(char *string)
{
    bool untouched = true;
    while (*string) {
        size_t length = printable_length((const unsigned char *)string);
        if (length == 0) {
            *string++ = '?';
            untouched = false;
        }
        string += length;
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
    return nearest->name && nearest->distance <= (strlen(nearest->name) + 1) / 2;
}
