// Yixin-Board's commands for a database and for hash files, which the brain does not keep. Many
// are followed by lines of their own: points, comments or a file's name. Pure; any thread.
#pragma once

#include <stdbool.h>

typedef enum { PAYLOAD_NONE, PAYLOAD_ONE_LINE, PAYLOAD_UNTIL_DONE } Payload;

typedef struct {
    const char *word;
    Payload payload;
    const char *reply; // NULL for a command that the GUI sends unasked, after every move
} Declined;

// NULL unless `line` is such a command.
const Declined *declined_find(const char *line);

// Whether `line` belongs to a command before it, and must not be read as one: a comment may well
// begin with "End". Show it every line in turn, with `expected` at first PAYLOAD_NONE.
bool declined_swallows(Payload *expected, const char *line);
