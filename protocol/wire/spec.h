// What replies and events hold, as data. The published schema is generated from these specs, and
// the tests hold every message to them. Constants; any thread.
#pragma once

#include <stddef.h>

typedef enum {
    VALUE_OBJECT, // the fields of its `bases`, and its own `fields`
    VALUE_INTEGER,
    VALUE_REAL,
    VALUE_BOOLEAN,
    VALUE_STRING, // one of `choices`, if there are any
    VALUE_ARRAY,  // of `item`
    VALUE_MAP,    // an object whose names are data, each with an `item`
    VALUE_EITHER, // one of `options`
    VALUE_NULL,
} ValueKind;

typedef struct ValueSpec ValueSpec;

// A group of fields is an array that ends with {0}.
typedef struct {
    const char *name;
    enum { ALWAYS, SOMETIMES } presence;
    const ValueSpec *value;
    const char *summary;
} FieldSpec;

enum { VALUE_MAX_BASES = 3, VALUE_MAX_OPTIONS = 4 };

struct ValueSpec {
    const char *name; // such as "GameState", for a spec that is shared or contains itself; or NULL
    const char *summary;
    ValueKind kind;
    const ValueSpec *bases[VALUE_MAX_BASES]; // no two of them, or `fields`, have the same field
    const FieldSpec *fields;
    const char *const *choices; // ends with NULL
    const ValueSpec *item;
    const ValueSpec *options[VALUE_MAX_OPTIONS];
};

extern const ValueSpec INTEGER;
extern const ValueSpec REAL;
extern const ValueSpec BOOLEAN;
extern const ValueSpec STRING;
extern const ValueSpec NULL_VALUE;

// Unnamed specs, for use in tables at file scope.
#define OBJECT_OF(fields_) (&(const ValueSpec){.fields = (fields_)})
#define ARRAY_OF(item_) (&(const ValueSpec){.kind = VALUE_ARRAY, .item = (item_)})
#define MAP_OF(item_) (&(const ValueSpec){.kind = VALUE_MAP, .item = (item_)})
#define CHOICE_OF(names) (&(const ValueSpec){.kind = VALUE_STRING, .choices = (names)})
#define ONE_OF(...) CHOICE_OF(((const char *const[]){__VA_ARGS__, NULL}))
#define EITHER(...) (&(const ValueSpec){.kind = VALUE_EITHER, .options = {__VA_ARGS__}})
#define OR_NULL(value) EITHER(value, &NULL_VALUE)

// The `error` of a refusal.
extern const ValueSpec ERROR_SPEC;
