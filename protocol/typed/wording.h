// A newcomer's line, boiled down to words that can be looked up in sayings.h. Any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

enum { WORDING_LONGEST_LINE = 120 }; // past this it is not a newcomer's few words

// Lower case, with one space between words, and none of the signs that go around them.
void wording_tidy(Text line, Buffer *out);

// A tidy line with its synonyms replaced, and its sizes written as "15x15".
void wording_simplify(Text line, Buffer *out);

// Takes the longest of the alternatives, which have '|' between them, off the start of `line`.
bool wording_take_any(Text *line, const char *alternatives);

// With a space before them, if one is needed.
void wording_add(Buffer *out, Text words);

// The value of a word of up to four digits, or -1.
int wording_number(Text word);
