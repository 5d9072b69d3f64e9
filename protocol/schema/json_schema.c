#include "protocol/schema/json_schema.h"

#include "protocol/text/fields.h"

json_t *schema_reference(const char *name)
{
    return json_pack("{s:s+}", "$ref", "#/components/schemas/", name);
}

json_t *schema_name(json_t *named, const char *name, json_t *schema)
{
    field_set(named, name, schema);
    return schema_reference(name);
}

static json_t *of_type(const char *type)
{
    return json_pack("{s:s}", "type", type);
}

static json_t *of_integer(void)
{
    return json_pack("{s:s, s:s}", "type", "integer", "format", "int64");
}

static json_t *of_array(json_t *item)
{
    return json_pack("{s:s, s:o}", "type", "array", "items", item);
}

static json_t *of_string(const char *const *choices)
{
    json_t *values = choices ? json_array() : NULL;
    for (; choices && *choices; choices++)
        json_array_append_new(values, json_string(*choices));
    return json_pack("{s:s, s:o*}", "type", "string", "enum", values);
}

static json_t *empty_object(void)
{
    return json_pack("{s:s, s:{}}", "type", "object", "properties");
}

static void add_property(json_t *object, const char *name, json_t *schema, const char *summary,
                         bool required)
{
    field_set_string(schema, "description", summary);
    field_set(json_object_get(object, "properties"), name, schema);
    if (required && !field_has(object, "required"))
        field_set(object, "required", json_array());
    if (required)
        json_array_append_new(json_object_get(object, "required"), json_string(name));
}

// Named bases go into `parts`, unless that is NULL; the fields of others are copied.
static void add_fields(json_t *named, const ValueSpec *spec, json_t *object, json_t *parts)
{
    for (size_t i = 0; i < VALUE_MAX_BASES && spec->bases[i]; i++) {
        if (parts && spec->bases[i]->name)
            json_array_append_new(parts, schema_of_value(named, spec->bases[i]));
        else
            add_fields(named, spec->bases[i], object, parts);
    }
    for (const FieldSpec *field = spec->fields; field && field->name; field++)
        add_property(object, field->name, schema_of_value(named, field->value), field->summary,
                     field->presence == ALWAYS);
}

json_t *schema_of_optional_fields(json_t *named, const ValueSpec *spec)
{
    json_t *object = empty_object();
    add_fields(named, spec, object, NULL);
    json_object_del(object, "required");
    return object;
}

static json_t *of_object(json_t *named, const ValueSpec *spec)
{
    json_t *object = empty_object();
    json_t *parts = json_array();
    add_fields(named, spec, object, parts);
    if (json_array_size(parts) == 0) {
        json_decref(parts);
        return object;
    }
    if (json_object_size(json_object_get(object, "properties")) > 0)
        json_array_append(parts, object);
    json_decref(object);
    return json_pack("{s:o}", "allOf", parts);
}

static json_t *of_either(json_t *named, const ValueSpec *spec)
{
    json_t *options = json_array();
    for (size_t i = 0; i < VALUE_MAX_OPTIONS && spec->options[i]; i++)
        json_array_append_new(options, schema_of_value(named, spec->options[i]));
    return json_pack("{s:o}", "anyOf", options);
}

static json_t *spelled_out(json_t *named, const ValueSpec *spec)
{
    switch (spec->kind) {
    case VALUE_OBJECT:
        return of_object(named, spec);
    case VALUE_INTEGER:
        return of_integer();
    case VALUE_REAL:
        return of_type("number");
    case VALUE_BOOLEAN:
        return of_type("boolean");
    case VALUE_STRING:
        return of_string(spec->choices);
    case VALUE_ARRAY:
        return of_array(schema_of_value(named, spec->item));
    case VALUE_MAP:
        return json_pack("{s:s, s:o}", "type", "object", "additionalProperties",
                         schema_of_value(named, spec->item));
    case VALUE_EITHER:
        return of_either(named, spec);
    default:
        return of_type("null");
    }
}

json_t *schema_of_value(json_t *named, const ValueSpec *spec)
{
    if (!spec->name)
        return spelled_out(named, spec);
    if (json_object_get(named, spec->name))
        return schema_reference(spec->name);
    field_set(named, spec->name, json_null()); // so that a spec may contain itself
    json_t *schema = spelled_out(named, spec);
    if (spec->summary)
        field_set_string(schema, "description", spec->summary);
    return schema_name(named, spec->name, schema);
}

static json_t *with_range(json_t *schema, const char *least, const char *most, int64_t min,
                          int64_t max)
{
    field_set_integer(schema, least, min);
    if (max < INT64_MAX)
        field_set_integer(schema, most, max);
    return schema;
}

static json_t *of_coordinate(void)
{
    return with_range(of_integer(), "minimum", "maximum", 0, INT32_MAX);
}

static json_t *of_argument(const ArgSpec *spec)
{
    switch (spec->type) {
    case ARG_INTEGER:
        return with_range(of_integer(), "minimum", "maximum", spec->min, spec->max);
    case ARG_BOOLEAN:
        return of_type("boolean");
    case ARG_STRING:
    case ARG_NAME:
        return with_range(of_type("string"), "minLength", "maxLength", spec->min, spec->max);
    case ARG_CHOICE:
    case ARG_POINT:
        return of_string(spec->choices);
    case ARG_POINTS:
        return json_pack("{s:[o, o]}", "anyOf", of_array(of_type("string")), of_type("string"));
    case ARG_SQUARES:
        return of_array(with_range(of_array(of_coordinate()), "minItems", "maxItems", 2, 2));
    case ARG_INTEGERS:
        return of_array(with_range(of_integer(), "minimum", "maximum", spec->min, spec->max));
    case ARG_COLUMNS:
        return of_array(json_pack("{s:[o, o]}", "anyOf", of_coordinate(), of_type("null")));
    case ARG_OBJECT:
        return schema_of_args(&(ArgSpecs){{spec->members}});
    case ARG_JSON:
        return of_type("object");
    }
    return NULL;
}

json_t *schema_of_args(const ArgSpecs *specs)
{
    json_t *object = empty_object();
    const ArgSpec *spec;
    for (size_t i = 0; (spec = arg_spec_at(specs, i)); i++) {
        // Not `default`: generated clients would send it, and giving `size` is not like leaving
        // it out.
        Buffer summary = {0};
        buffer_add_text(&summary, spec->summary);
        if (spec->fallback)
            buffer_printf(&summary, " (default %s)", spec->fallback);
        add_property(object, spec->name, of_argument(spec), summary.bytes, spec->required);
        buffer_free(&summary);
    }
    field_set_boolean(object, "additionalProperties", false);
    return object;
}
