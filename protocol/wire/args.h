// An op's arguments as data: each one's type, range and default. Checking, `help` and plain words
// all read these specs. Checked arguments are only read afterwards, so any thread may read them.
#pragma once

#include <jansson.h>
#include <stdint.h>

#include "protocol/text/error.h"
#include "protocol/text/text.h"

typedef enum {
    ARG_INTEGER, // from `min` to `max`
    ARG_BOOLEAN,
    ARG_STRING,   // of `min` to `max` bytes, taken as it is
    ARG_NAME,     // of `min` to `max` characters once trimmed, all printable
    ARG_CHOICE,   // one of `choices`
    ARG_POINT,    // a string; protocol/gomoku/points.h reads it
    ARG_POINTS,   // a string or an array of strings; likewise
    ARG_SQUARES,  // an array of [row, column], each from 0 to INT32_MAX
    ARG_INTEGERS, // an array of them, each from `min` to `max`
    ARG_COLUMNS,  // an array of nulls and integers from 0 to INT32_MAX
    ARG_OBJECT,   // with `members`
    ARG_JSON,     // an object that the op checks for itself
} ArgType;

// A group of specs is an array that ends with {0}.
typedef struct ArgSpec {
    const char *name;
    ArgType type;
    const char *summary;
    bool required;
    int64_t min;
    int64_t max;
    const char *advice;         // added to the refusal of an integer past `max`
    const char *const *choices; // ends with NULL
    const char *fallback;       // the default, as it would be typed: "15", "true", "black"
    const struct ArgSpec *members;
} ArgSpec;

enum { ARG_MAX_GROUPS = 6 };

// An op's own group and those that it shares with other ops; unused places are NULL.
typedef struct {
    const ArgSpec *groups[ARG_MAX_GROUPS];
} ArgSpecs;

typedef struct {
    const ArgSpecs *specs;
    json_t *values; // an object
} Args;

// The specs of all groups in turn; NULL past the last.
const ArgSpec *arg_spec_at(const ArgSpecs *specs, size_t index);
const ArgSpec *arg_spec_named(const ArgSpecs *specs, Text name);
json_t *arg_spec_to_json(const ArgSpec *spec);

// Checks every value against its spec and tidies it in place: null is dropped, 3.0 becomes 3 and
// " Renju" becomes "renju". `owner` names the op in messages.
bool args_check(Args *args, const char *owner, Error *error);

// Whether the request gave it.
bool args_has(const Args *args, const char *name);

// What the request gave, else the spec's default, else 0, false, -1 or NULL.
int64_t args_integer(const Args *args, const char *name);
bool args_boolean(const Args *args, const char *name);
int args_choice(const Args *args, const char *name); // its place among the choices
const char *args_string(const Args *args, const char *name);

// What the request gave, or NULL.
const json_t *args_value(const Args *args, const char *name);
