#include "protocol/typed/values.h"

#include <ctype.h>
#include <string.h>

#include "protocol/gomoku/points.h"

enum { MS_PER_SECOND = 1000, MS_PER_MINUTE = 60000, MAX_DIGITS = 18, MAX_TIME_DIGITS = 9 };

static bool take_char(Text *text, const char *any_of)
{
    if (text->length == 0 || text->bytes[0] == '\0' || !strchr(any_of, text->bytes[0]))
        return false;
    text->bytes++;
    text->length--;
    return true;
}

static bool starts_with_digit(Text text)
{
    return text.length > 0 && isdigit((unsigned char)text.bytes[0]);
}

// Returns how many digits it took.
static int take_digits(Text *text, int most, int64_t *number)
{
    int digits = 0;
    for (; starts_with_digit(*text) && digits < most; digits++) {
        *number = 10 * *number + (text->bytes[0] - '0');
        take_char(text, "0123456789");
    }
    return digits;
}

static bool take_number(Text *text, int64_t *number)
{
    *number = 0;
    return take_digits(text, MAX_DIGITS, number) > 0 && !starts_with_digit(*text);
}

// "-3", "1000000", "1,000,000" or "1_000_000".
static json_t *read_integer(Text word)
{
    bool negative = take_char(&word, "-");
    int64_t number = 0;
    int digits = take_digits(&word, MAX_DIGITS, &number);
    while (digits > 0 && digits + 3 <= MAX_DIGITS && take_char(&word, ",_")) {
        if (take_digits(&word, 3, &number) != 3)
            return NULL;
        digits += 3;
    }
    return digits > 0 && word.length == 0 ? json_integer(negative ? -number : number) : NULL;
}

// "2" or "1.5" of the unit, in milliseconds.
static bool take_time(Text *text, int64_t unit_ms, int64_t *ms)
{
    int64_t whole = 0;
    if (take_digits(text, MAX_TIME_DIGITS, &whole) == 0)
        return false;
    *ms = whole * unit_ms;
    if (take_char(text, ".")) {
        int64_t fraction = 0;
        int64_t scale = 1;
        for (int digits = take_digits(text, 3, &fraction); digits > 0; digits--)
            scale *= 10;
        *ms += fraction * unit_ms / scale;
    }
    return true;
}

bool words_read_duration(Text word, int64_t *ms)
{
    Text unit = word;
    if (take_time(&unit, 1, ms) && text_is(unit, "ms"))
        return true;
    return take_time(&word, MS_PER_SECOND, ms) && text_is(word, "s");
}

bool words_read_dimensions(Text word, int64_t *width, int64_t *height)
{
    return take_number(&word, width) && take_char(&word, "xX*") && take_number(&word, height) &&
           word.length == 0;
}

// Minutes, and seconds a move, as chess players write it: "5+3".
static json_t *read_clock(Text word)
{
    int64_t initial_ms;
    int64_t increment_ms = 0;
    if (!take_time(&word, MS_PER_MINUTE, &initial_ms) ||
        (take_char(&word, "+") && !take_time(&word, MS_PER_SECOND, &increment_ms)) || word.length)
        return NULL;
    return json_pack("{s:I, s:I}", "initial_ms", (json_int_t)initial_ms, "increment_ms",
                     (json_int_t)increment_ms);
}

static json_t *read_boolean(Text word)
{
    static const char *const yes[] = {"true", "yes", "on", NULL};
    static const char *const no[] = {"false", "no", "off", NULL};
    if (text_find(word, yes) >= 0)
        return json_true();
    return text_find(word, no) >= 0 ? json_false() : NULL;
}

// One word, or several between double quotes.
static json_t *take_string(Text *rest)
{
    Text quoted = text_trim(*rest);
    const char *end = take_char(&quoted, "\"") ? memchr(quoted.bytes, '"', quoted.length) : NULL;
    if (end) {
        size_t length = (size_t)(end - quoted.bytes);
        *rest = (Text){end + 1, quoted.length - length - 1};
        return json_stringn(quoted.bytes, length);
    }
    Text word = text_next_word(rest);
    return word.length ? json_stringn(word.bytes, word.length) : NULL;
}

static json_t *take_points(Text *rest)
{
    json_t *points = json_array();
    for (Text after = *rest, word; points_look_alike(word = text_next_word(&after)); *rest = after)
        json_array_append_new(points, json_stringn(word.bytes, word.length));
    return points;
}

// Numbers among any spaces, commas and brackets. With `gaps`, a dash or "null" is an empty row.
static json_t *take_numbers(Text *rest, bool gaps)
{
    json_t *numbers = json_array();
    for (;;) {
        while (take_char(rest, " \t,;()[]"))
            continue;
        int64_t number;
        Text after = *rest;
        if (take_number(&after, &number)) {
            json_array_append_new(numbers, json_integer(number));
        } else if (gaps && after.length >= 4 && text_is((Text){after.bytes, 4}, "null")) {
            after = (Text){after.bytes + 4, after.length - 4};
            json_array_append_new(numbers, json_null());
        } else if (gaps && take_char(&after, "-_.") && !starts_with_digit(after)) {
            json_array_append_new(numbers, json_null());
        } else {
            return numbers;
        }
        *rest = after;
    }
}

// An odd number out makes a square of one number, for the check to refuse.
static json_t *take_squares(Text *rest)
{
    json_t *numbers = take_numbers(rest, false);
    json_t *squares = json_array();
    for (size_t i = 0; i < json_array_size(numbers); i += 2)
        json_array_append_new(squares, json_pack("[O, O*]", json_array_get(numbers, i),
                                                 json_array_get(numbers, i + 1)));
    json_decref(numbers);
    return squares;
}

static json_t *take(Text *rest, ArgType type)
{
    switch (type) {
    case ARG_INTEGER:
        return read_integer(text_next_word(rest));
    case ARG_BOOLEAN:
        return read_boolean(text_next_word(rest));
    case ARG_OBJECT:
        return read_clock(text_next_word(rest));
    case ARG_POINTS:
        return take_points(rest);
    case ARG_SQUARES:
        return take_squares(rest);
    case ARG_INTEGERS:
        return take_numbers(rest, false);
    case ARG_COLUMNS:
        return take_numbers(rest, true);
    default:
        return take_string(rest);
    }
}

json_t *words_take_value(Text *rest, const ArgSpec *spec)
{
    Text after = *rest;
    json_t *value = take(&after, spec->type);
    if (!value || (json_is_array(value) && json_array_size(value) == 0)) {
        json_decref(value);
        return NULL;
    }
    *rest = after;
    return value;
}

const char *words_value_hint(const ArgSpec *spec)
{
    switch (spec->type) {
    case ARG_INTEGER:
        return "a whole number";
    case ARG_OBJECT:
        return "minutes and seconds a move, like 5+3";
    case ARG_POINTS:
        return "points, like h8 i9";
    case ARG_SQUARES:
        return "squares as row,column from 0, like 0,0 2,1";
    case ARG_INTEGERS:
        return "whole numbers, like 3 5";
    case ARG_COLUMNS:
        return "a column for each row, like 1 3 0 2";
    default:
        return "a value";
    }
}
