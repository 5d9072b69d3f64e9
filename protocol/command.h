// One line from a client, understood: an op with checked arguments, or the reason for refusing it.
// The holder frees it. Any thread, one at a time.
#pragma once

#include "protocol/ops/table.h"

enum { COMMAND_MAX_ID_BYTES = 256 };

typedef enum { STYLE_JSON, STYLE_WORDS } Style;

typedef struct {
    Style style;
    json_t *id;   // a string or an integer; NULL without one
    const Op *op; // NULL when the line is refused
    Args args;
    Error error;
} Command;

// Whether a person typed the line, which has been trimmed and is not empty.
Style style_of(Text line);

// Whether a browser sent it.
bool looks_like_http(Text line);

void command_parse(Command *command, Text line);

// For a request that comes by itself, with its op named apart, as over HTTP. `body` is a JSON
// object or blank. Any `id` is dropped, since nothing else is answered.
void command_parse_body(Command *command, const Op *op, Text body);

// Checks a request that is already JSON, and takes the reference.
void command_from_json(Command *command, json_t *request);

void command_free(Command *command);
