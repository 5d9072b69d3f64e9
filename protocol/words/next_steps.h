// What a person can type next when a command has been refused. A refusal's own message is written
// for programs too, and so names no plain words. Constants; any thread.
#pragma once

#include "protocol/text/error.h"

// A sentence, or NULL. `op` is the op's name.
const char *next_step_after(const char *op, ErrorCode code);
