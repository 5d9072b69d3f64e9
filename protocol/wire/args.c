#include "protocol/wire/args.h"

#include <stdlib.h>

#include "protocol/text/fields.h"

static const char *const TYPE_NAMES[] = {
    [ARG_INTEGER] = "integer", [ARG_BOOLEAN] = "boolean",   [ARG_STRING] = "string",
    [ARG_NAME] = "string",     [ARG_CHOICE] = "choice",     [ARG_POINT] = "point",
    [ARG_POINTS] = "points",   [ARG_SQUARES] = "squares",   [ARG_COLUMNS] = "columns",
    [ARG_OBJECT] = "object",   [ARG_INTEGERS] = "integers", [ARG_JSON] = "object",
};

const ArgSpec *arg_spec_at(const ArgSpecs *specs, size_t index)
{
    for (size_t group = 0; group < ARG_MAX_GROUPS && specs->groups[group]; group++)
        for (const ArgSpec *spec = specs->groups[group]; spec->name; spec++)
            if (index-- == 0)
                return spec;
    return NULL;
}

const ArgSpec *arg_spec_named(const ArgSpecs *specs, Text name)
{
    for (size_t group = 0; group < ARG_MAX_GROUPS && specs->groups[group]; group++)
        for (const ArgSpec *spec = specs->groups[group]; spec->name; spec++)
            if (text_is(name, spec->name))
                return spec;
    return NULL;
}

static json_t *fallback_to_json(const ArgSpec *spec)
{
    if (spec->type == ARG_INTEGER || spec->type == ARG_BOOLEAN)
        return json_loads(spec->fallback, JSON_DECODE_ANY, NULL);
    return json_string(spec->fallback);
}

json_t *arg_spec_to_json(const ArgSpec *spec)
{
    json_t *object =
        json_pack("{s:s, s:s, s:s, s:b}", "name", spec->name, "type", TYPE_NAMES[spec->type],
                  "summary", spec->summary, "required", spec->required);
    if (spec->fallback)
        field_set(object, "default", fallback_to_json(spec));
    if (spec->max) {
        field_set_integer(object, "min", spec->min);
        field_set_integer(object, "max", spec->max);
    }
    if (spec->choices) {
        json_t *choices = json_array();
        for (const char *const *choice = spec->choices; *choice; choice++)
            json_array_append_new(choices, json_string(*choice));
        field_set(object, "choices", choices);
    }
    if (spec->members) {
        json_t *members = json_array();
        for (const ArgSpec *member = spec->members; member->name; member++)
            json_array_append_new(members, arg_spec_to_json(member));
        field_set(object, "members", members);
    }
    return object;
}

const json_t *args_value(const Args *args, const char *name)
{
    return json_object_get(args->values, name);
}

bool args_has(const Args *args, const char *name)
{
    return args_value(args, name) != NULL;
}

static const char *fallback_of(const Args *args, const char *name)
{
    const ArgSpec *spec = arg_spec_named(args->specs, text_of(name));
    return spec ? spec->fallback : NULL;
}

int64_t args_integer(const Args *args, const char *name)
{
    const json_t *value = args_value(args, name);
    if (value)
        return json_integer_value(value);
    const char *fallback = fallback_of(args, name);
    return fallback ? strtoll(fallback, NULL, 10) : 0;
}

bool args_boolean(const Args *args, const char *name)
{
    const json_t *value = args_value(args, name);
    if (value)
        return json_is_true(value);
    const char *fallback = fallback_of(args, name);
    return fallback && strcmp(fallback, "true") == 0;
}

const char *args_string(const Args *args, const char *name)
{
    const json_t *value = args_value(args, name);
    return value ? json_string_value(value) : fallback_of(args, name);
}

int args_choice(const Args *args, const char *name)
{
    const char *choice = args_string(args, name);
    if (!choice)
        return -1;
    return text_find(text_of(choice), arg_spec_named(args->specs, text_of(name))->choices);
}
