// What `help` explains besides the commands. Constants; any thread.
#pragma once

#include "protocol/text/buffer.h"
#include "protocol/text/text.h"

typedef struct {
    const char *const *names; // its own first; ends with NULL
    const char *text;         // whole lines
} Topic;

// NULL past the last.
const Topic *topic_at(size_t index);

// By any of its names, or NULL.
const Topic *topic_find(Text name);

// The terms that one reader has had explained, and whether it has had a seat; 0 at first.
typedef unsigned Explained;

// Adds a line for each term that this reader meets for the first time in `text`, from `start` on,
// and for each seat after its first.
void topics_explain_new_terms(Buffer *text, size_t start, Explained *explained);
