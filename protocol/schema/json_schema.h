// Turns the specs of arguments and replies into JSON Schema (2020-12). The caller owns what is
// returned. Any thread.
#pragma once

#include "protocol/wire/op.h"

// In all of these, `named` is an object that collects the schemas that have names.

// Keeps `schema` under `name`, and returns a reference to it.
json_t *schema_name(json_t *named, const char *name, json_t *schema);
json_t *schema_reference(const char *name);

// Later releases add fields, so an object's schema allows more than it lists.
json_t *schema_of_value(json_t *named, const ValueSpec *spec);

// A request's does not, since the server refuses what it does not know.
json_t *schema_of_args(const ArgSpecs *specs);

// An object with the fields of `spec`, none of them required.
json_t *schema_of_optional_fields(json_t *named, const ValueSpec *spec);
