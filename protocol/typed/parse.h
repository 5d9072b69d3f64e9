// Turns a line that a person typed into the JSON request that it means. After the phrase that
// names the op, the op's own specs say what each word can be. Any thread.
#pragma once

#include "protocol/text/error.h"
#include "protocol/text/text.h"

// NULL, with `error` set, if the line is not understood. The arguments are still to be checked.
json_t *words_parse(Text line, Error *error);
