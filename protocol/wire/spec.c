#include "protocol/wire/spec.h"

#include "protocol/text/error.h"

const ValueSpec INTEGER = {.kind = VALUE_INTEGER};
const ValueSpec REAL = {.kind = VALUE_REAL};
const ValueSpec BOOLEAN = {.kind = VALUE_BOOLEAN};
const ValueSpec STRING = {.kind = VALUE_STRING};
const ValueSpec NULL_VALUE = {.kind = VALUE_NULL};

static const FieldSpec ERROR_FIELDS[] = {
    {"code", ALWAYS, CHOICE_OF(ERROR_NAMES + 1), "the cause, for programs"},
    {"field", SOMETIMES, &STRING, "the field at fault, if it is one field"},
    {"message", ALWAYS, &STRING, "the cause, for people"},
    {0},
};

const ValueSpec ERROR_SPEC = {"Error", "Why a request was refused.", .fields = ERROR_FIELDS};
