// args_check: one function a type, each refusing with the field's name and what it wants.
#include "protocol/wire/args.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "protocol/text/buffer.h"
#include "protocol/text/fields.h"

// Above this, a real no longer tells one integer from the next.
static const double EXACT_REAL_LIMIT = 9007199254740992.0;

static const char *kind_of(const json_t *value)
{
    switch (json_typeof(value)) {
    case JSON_OBJECT:
        return "an object";
    case JSON_ARRAY:
        return "an array";
    case JSON_STRING:
        return "a string";
    case JSON_INTEGER:
        return "a number";
    case JSON_REAL:
        return "a fraction or a number this large";
    default:
        return "true, false or null";
    }
}

static bool refuse_type(const ArgSpec *spec, const char *wanted, const json_t *value, Error *error)
{
    return refuse(error, ERROR_BAD_ARGUMENT, spec->name, "%s must be %s, not %s", spec->name,
                  wanted, kind_of(value));
}

// Many languages write whole numbers as 3.0.
static bool is_whole_real(const json_t *value)
{
    double real = json_real_value(value);
    return json_is_real(value) && real == floor(real) && fabs(real) <= EXACT_REAL_LIMIT;
}

static bool check_integer(const ArgSpec *spec, json_t *object, json_t *value, Error *error)
{
    if (!json_is_integer(value) && !is_whole_real(value))
        return refuse_type(spec, "a whole number", value, error);
    int64_t number = json_integer_value(value);
    if (json_is_real(value)) {
        number = (int64_t)json_real_value(value);
        field_set_integer(object, spec->name, number);
    }
    if (number >= spec->min && number <= spec->max)
        return true;
    bool advise = number > spec->max && spec->advice;
    return refuse(error, ERROR_BAD_ARGUMENT, spec->name,
                  "%s must be from %" PRId64 " to %" PRId64 ", not %" PRId64 "%s%s", spec->name,
                  spec->min, spec->max, number, advise ? "; " : "", advise ? spec->advice : "");
}

static bool check_length(const ArgSpec *spec, size_t length, Error *error)
{
    if (length >= (size_t)spec->min && length <= (size_t)spec->max)
        return true;
    return refuse(error, ERROR_BAD_ARGUMENT, spec->name,
                  "%s must have %" PRId64 " to %" PRId64 " characters, not %zu", spec->name,
                  spec->min, spec->max, length);
}

static Text trimmed(const json_t *string)
{
    return text_trim((Text){json_string_value(string), json_string_length(string)});
}

static bool check_name(const ArgSpec *spec, json_t *value, Error *error)
{
    Text text = trimmed(value);
    if (!check_length(spec, text_count_characters(text), error))
        return false;

    Buffer name = {0};
    buffer_add(&name, text.bytes, text.length);
    bool printable = name.length == 0 || text_make_printable(name.bytes);
    json_string_set(value, buffer_text(&name));
    buffer_free(&name);
    return printable || refuse(error, ERROR_BAD_ARGUMENT, spec->name,
                               "%s must not hold control characters", spec->name);
}

static bool check_choice(const ArgSpec *spec, json_t *value, Error *error)
{
    Text typed = trimmed(value);
    int place = text_find(typed, spec->choices);
    if (place >= 0)
        return json_string_set(value, spec->choices[place]) == 0;

    Buffer choices = {0};
    for (const char *const *choice = spec->choices; *choice; choice++)
        buffer_printf(&choices, "%s%s", choices.length ? ", " : "", *choice);
    refuse(error, ERROR_BAD_ARGUMENT, spec->name, "%s must be one of %s, not \"%.*s\"", spec->name,
           buffer_text(&choices), TEXT_QUOTE(typed));
    buffer_free(&choices);
    return false;
}

static bool check_string(const ArgSpec *spec, json_t *value, Error *error)
{
    if (!json_is_string(value))
        return refuse_type(spec, spec->type == ARG_POINT ? "a point such as \"h8\"" : "a string",
                           value, error);
    switch (spec->type) {
    case ARG_STRING:
        return check_length(spec, json_string_length(value), error);
    case ARG_NAME:
        return check_name(spec, value, error);
    case ARG_CHOICE:
        return check_choice(spec, value, error);
    default:
        return true;
    }
}

// Each of these says whether the array's item is of its kind, once tidied.
static bool is_coordinate(json_t *array, size_t index)
{
    json_t *item = json_array_get(array, index);
    if (is_whole_real(item)) {
        item = json_integer((json_int_t)json_real_value(item));
        json_array_set_new(array, index, item);
    }
    json_int_t number = json_integer_value(item);
    return json_is_integer(item) && number >= 0 && number <= INT32_MAX;
}

static bool is_column(json_t *array, size_t index)
{
    return json_is_null(json_array_get(array, index)) || is_coordinate(array, index);
}

static bool is_square(json_t *array, size_t index)
{
    json_t *item = json_array_get(array, index);
    return json_array_size(item) == 2 && is_coordinate(item, 0) && is_coordinate(item, 1);
}

static bool is_point(json_t *array, size_t index)
{
    return json_is_string(json_array_get(array, index));
}

static bool check_array(const ArgSpec *spec, json_t *value, bool (*is_item)(json_t *, size_t),
                        const char *wanted, Error *error)
{
    if (!json_is_array(value))
        return refuse_type(spec, "an array", value, error);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (!is_item(value, i))
            return refuse(error, ERROR_BAD_ARGUMENT, spec->name, "%s[%zu] must be %s", spec->name,
                          i, wanted);
    return true;
}

static bool check_integers(const ArgSpec *spec, json_t *value, Error *error)
{
    if (!json_is_array(value))
        return refuse_type(spec, "an array", value, error);
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_int_t number =
            is_coordinate(value, i) ? json_integer_value(json_array_get(value, i)) : -1;
        if (number < spec->min || number > spec->max)
            return refuse(error, ERROR_BAD_ARGUMENT, spec->name,
                          "%s[%zu] must be a whole number from %" PRId64 " to %" PRId64, spec->name,
                          i, spec->min, spec->max);
    }
    return true;
}

static bool check_object(const ArgSpec *spec, json_t *value, Error *error)
{
    if (!json_is_object(value))
        return refuse_type(spec, "an object", value, error);
    Args members = {&(ArgSpecs){{spec->members}}, value};
    return args_check(&members, spec->name, error) ||
           refuse(error, error->code, spec->name, "%s", error->message);
}

static bool check_value(const ArgSpec *spec, json_t *object, json_t *value, Error *error)
{
    switch (spec->type) {
    case ARG_INTEGER:
        return check_integer(spec, object, value, error);
    case ARG_BOOLEAN:
        return json_is_boolean(value) || refuse_type(spec, "true or false", value, error);
    case ARG_POINTS:
        return json_is_string(value) ||
               check_array(spec, value, is_point, "a point such as \"h8\"", error);
    case ARG_SQUARES:
        return check_array(spec, value, is_square, "[row, column], both from 0", error);
    case ARG_INTEGERS:
        return check_integers(spec, value, error);
    case ARG_COLUMNS:
        return check_array(spec, value, is_column, "a column from 0, or null", error);
    case ARG_OBJECT:
        return check_object(spec, value, error);
    case ARG_JSON:
        return json_is_object(value) || refuse_type(spec, "an object", value, error);
    default:
        return check_string(spec, value, error);
    }
}

static bool refuse_unknown(const Args *args, const char *owner, const char *name, Error *error)
{
    Nearest nearest = {.typed = text_of(name)};
    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(args->specs, i)); i++)
        nearest_offer(&nearest, spec->name);
    if (!nearest.name)
        return refuse(error, ERROR_BAD_ARGUMENT, name, "%s takes no fields, but got \"%.*s\"",
                      owner, TEXT_QUOTE(nearest.typed));
    return refuse(error, ERROR_BAD_ARGUMENT, name,
                  "%s has no field \"%.*s\"; the nearest is \"%s\"", owner,
                  TEXT_QUOTE(nearest.typed), nearest.name);
}

bool args_check(Args *args, const char *owner, Error *error)
{
    const char *name;
    json_t *value;
    void *next;
    json_object_foreach_safe (args->values, next, name, value) {
        const ArgSpec *spec = arg_spec_named(args->specs, text_of(name));
        if (!spec || strcmp(spec->name, name) != 0)
            return refuse_unknown(args, owner, name, error);
        if (json_is_null(value))
            json_object_del(args->values, spec->name);
        else if (!check_value(spec, args->values, value, error))
            return false;
    }

    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(args->specs, i)); i++)
        if (spec->required && !args_has(args, spec->name))
            return refuse(error, ERROR_BAD_ARGUMENT, spec->name, "%s needs %s: %s", owner,
                          spec->name, spec->summary);
    return true;
}
