// Finds ops by the words that people type for them. Any thread.
#pragma once

#include "protocol/wire/op.h"

typedef struct {
    const Op *op; // NULL if nothing matched
    const Phrase *phrase;
} PhraseMatch;

// Every op's phrases in turn; no match past the last.
PhraseMatch phrase_at(size_t index);

// The longest phrase that `line` begins with, which is taken off it.
PhraseMatch phrase_take(Text *line);

// The op of the phrase that is all of `words`, or NULL.
const Op *phrase_op(Text words);
