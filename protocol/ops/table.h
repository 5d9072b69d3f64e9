// All the ops. Each file of this folder holds an array of them, which ends with {0}. Any thread.
#pragma once

#include "protocol/wire/op.h"

// In the order that `help` lists them; NULL past the last.
const Op *op_at(size_t index);

// For a name written in the source: there must be such an op.
const Op *op_named(const char *name);

// For a name that a client sent. Ignores letter case. NULL if there is none.
const Op *op_look_up(Text name);

// Whether it is safe to suggest, or to do on a guess.
bool op_is_harmless(const Op *op);

// As op_look_up, ignoring surrounding spaces too, and with a refusal in `error` if there is none.
const Op *op_find(Text name, Error *error);
