// What `help` explains besides the commands. Constants; any thread.
#pragma once

#include "protocol/text/text.h"

typedef struct {
    const char *const *names; // its own first; ends with NULL
    const char *text;         // whole lines
} Topic;

// NULL past the last.
const Topic *topic_at(size_t index);

// By any of its names, or NULL.
const Topic *topic_find(Text name);
