// A record as a request gives it, and what reading it will cost. Any thread.
#pragma once

#include "protocol/records/record.h"
#include "protocol/wire/op.h"

// `text`, `base64`, `encoding`, `format`, `rule` and `size`. An op may add an object `tree`.
extern const ArgSpec SOURCE_ARGS[];

// For an op's `check`, once it knows that one source is given.
bool source_check(const Args *args, Error *error);

// Enough to read it, and to answer with all its states and trees or to write it again.
Cost source_cost(const Args *args);

// `reading` brings its callback and `keeps_tree`. False with `work->error` set.
bool source_read(Work *work, Reading *reading);
