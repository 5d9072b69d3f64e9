// Reads the JSON that comes through the broker, none of which is trusted to be well formed.
// Each reader says what is wrong in `error`. Any thread.
#pragma once

#include "protocol/text/error.h"
#include "protocol/text/text.h"
#include "server/cluster/terms.h"

// A new object, or NULL.
json_t *message_parse(Text body, Error *error);

bool message_integer(const json_t *object, const char *field, int64_t min, int64_t max,
                     int64_t *value, Error *error);

bool message_name(const json_t *object, const char *field, char kind, Name *name, Error *error);

// Gives its place among `choices`, which end with NULL.
bool message_choice(const json_t *object, const char *field, const char *const *choices, int *place,
                    Error *error);

// Copies as much as fits, made printable. Anything but a string reads as empty.
void message_label(const json_t *object, const char *field, char *label, size_t size);
