// Shorthand for reading and writing the members of JSON objects that are known to be well formed.
// Setters take over the reference to what they set. Any thread.
#pragma once

#include <jansson.h>
#include <stdbool.h>
#include <stdint.h>
#include <string.h>

static inline void field_set(json_t *object, const char *name, json_t *value)
{
    json_object_set_new_nocheck(object, name, value);
}

static inline void field_set_integer(json_t *object, const char *name, int64_t value)
{
    field_set(object, name, json_integer(value));
}

static inline void field_set_boolean(json_t *object, const char *name, bool value)
{
    field_set(object, name, json_boolean(value));
}

// NULL becomes null.
static inline void field_set_string(json_t *object, const char *name, const char *value)
{
    field_set(object, name, value ? json_string(value) : json_null());
}

// Neither absent nor null.
static inline bool field_has(const json_t *object, const char *name)
{
    const json_t *value = json_object_get(object, name);
    return value && !json_is_null(value);
}

// The readers give 0, false or "" for a member that is absent.
static inline int64_t field_integer(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

static inline bool field_boolean(const json_t *object, const char *name)
{
    return json_is_true(json_object_get(object, name));
}

static inline const char *field_string(const json_t *object, const char *name)
{
    const char *value = json_string_value(json_object_get(object, name));
    return value ? value : "";
}

static inline bool field_is(const json_t *object, const char *name, const char *value)
{
    return strcmp(field_string(object, name), value) == 0;
}
