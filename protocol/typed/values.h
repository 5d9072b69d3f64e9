// Reads one argument's value from typed words: 3, on, h8 i9, 0,0 2,1 or 5+3. Any thread.
#pragma once

#include "protocol/wire/args.h"

// Takes a value of the spec's type off `rest`. NULL, with `rest` as it was, if none comes next.
json_t *words_take_value(Text *rest, const ArgSpec *spec);

// How to write such a value, for a message.
const char *words_value_hint(const ArgSpec *spec);

// "21x18"
bool words_read_dimensions(Text word, int64_t *width, int64_t *height);

// "500ms" or "2s"
bool words_read_duration(Text word, int64_t *ms);
