// Small helpers for text that people typed. Nothing here allocates; any thread.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// A stretch of someone else's bytes, with no NUL after it.
typedef struct {
    const char *bytes;
    size_t length;
} Text;

// For printf's "%.*s": as much of a user's text as a message should quote.
#define TEXT_QUOTE(text) (int)((text).length < 40 ? (text).length : 40), (text).bytes

Text text_of(const char *string);

// Without the white space around it, no-break spaces and byte-order marks included.
Text text_trim(Text text);

// Takes the next run of characters that are not white space off `rest`; empty at the end.
Text text_next_word(Text *rest);

// Takes the next character off `rest` and returns its code point; or takes one byte and returns -1,
// where that is not UTF-8.
int32_t text_next_character(Text *rest);

bool text_is_utf8(Text text);
size_t text_count_characters(Text text);

// Compares as names are compared: letter case is ignored, and '-' is the same as '_'.
bool text_equal(Text a, Text b);
bool text_is(Text text, const char *name);

// The place of `text` among `names`, which end with NULL, or -1.
int text_find(Text text, const char *const *names);

// Replaces with '?' whatever a terminal or a log could take for more than text: control
// characters, direction overrides and bytes that are not UTF-8. True if there were none.
bool text_make_printable(char *string);

// Finds the name nearest to a misspelt one: start with {.typed = ...} and offer each candidate.
typedef struct {
    Text typed;
    const char *name;
    size_t distance;
} Nearest;

void nearest_offer(Nearest *nearest, const char *name);

// Whether the name found is near enough to be what was meant.
bool nearest_is_close(const Nearest *nearest);
