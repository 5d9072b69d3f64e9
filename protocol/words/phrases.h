// The words that people type for ops. Parsing and `help` both read this table. Any thread.
#pragma once

#include "protocol/wire/op.h"

enum { PHRASE_MAX_POSITIONAL = 3 };

typedef struct {
    const char *words;
    const Op *op;
    const char *positional[PHRASE_MAX_POSITIONAL]; // arguments that need not be named, in order
    const char *implies;                           // more words, as if typed after these
    const char *example;                           // with `meaning`, a line of `help`
    const char *meaning;
} Phrase;

// NULL past the last.
const Phrase *phrase_at(size_t index);

// The longest phrase that `line` begins with, which is taken off it; or NULL.
const Phrase *phrase_take(Text *line);

// The op of the phrase that is all of `words`, or NULL.
const Op *phrase_op(Text words);
