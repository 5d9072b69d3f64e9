// The commands as the manual gives them: an op's phrase, then its arguments in any order.
// Any thread.
#pragma once

#include "protocol/wire/op.h"

// The request, with its `op` and not yet checked; or NULL. The line is UTF-8, and not empty.
json_t *grammar_parse(Text line, Error *error);
