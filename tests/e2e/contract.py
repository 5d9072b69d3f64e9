"""Holds replies and events to the server's own description of them, `queenstone schema`.

It is stricter than a JSON Schema validator, since a field that is not described fails too, and
much faster, since each schema is turned into a function once.
"""

import functools
import json
import subprocess

TYPES = {
    "integer": {int},
    "number": {int, float},
    "boolean": {bool},
    "string": {str},
    "null": {type(None)},
    "array": {list},
    "object": {dict},
}


class BreachError(AssertionError):
    pass


class Contract:
    def __init__(self, document):
        self.document = document
        self.ops = document["x-ops"]
        self.schemas = document["components"]["schemas"]
        self._checkers = {}

    def resolve(self, schema):
        """The schema with its reference followed, and the objects of an allOf made one."""
        while "$ref" in schema:
            schema = self.schemas[schema["$ref"].rpartition("/")[2]]
        if "allOf" not in schema:
            return schema
        parts = [self.resolve(part) for part in schema["allOf"]]
        return {
            "type": "object",
            "properties": {k: v for part in parts for k, v in part["properties"].items()},
            "required": [name for part in parts for name in part.get("required", [])],
        }

    def forms(self, schema):
        """Each of the things that a schema may be."""
        schema = self.resolve(schema)
        options = schema.get("anyOf")
        return [form for each in options for form in self.forms(each)] if options else [schema]

    def check_reply(self, reply, op=None):
        """Without `op`, it must be a reply that some op could give."""
        ops = [self.ops[op]] if op in self.ops else self.ops.values()
        if reply["ok"]:
            self._check_any([each["reply"] for each in ops], reply, f"the reply to {op}")
            return
        self._check_any([{"$ref": "Refusal"}], reply, f"the refusal of {op}")
        if not any(reply["error"]["code"] in each["errors"] for each in ops):
            raise BreachError(f"{op} does not declare the error {reply['error']}")

    def check_event(self, event, asked=None):
        """One of the ops `asked`, or without them any op, must lead to it."""
        name = event["event"]
        ops = self.ops.values() if asked is None else [self.ops[op] for op in asked]
        schema = next((op["events"][name] for op in ops if name in op["events"]), None)
        if not schema:
            raise BreachError(f"none of {asked or 'the ops'} declares the event {name}")
        self._check_any([schema], event, f"the event {name}")

    def _check_any(self, schemas, value, what):
        if fault := _first_fit([self._checker(schema) for schema in schemas], value):
            raise BreachError(f"{what} breaks its description: {fault} in {str(value)[:500]}")

    def _checker(self, schema):
        """A function that returns what is wrong with a value, or nothing."""
        if "$ref" not in schema:
            return self._compile(self.resolve(schema))
        name = schema["$ref"]
        if name not in self._checkers:
            # Looked up late, for a schema that holds itself.
            self._checkers[name] = lambda value: self._checkers[name](value)  # noqa: PLW0108
            self._checkers[name] = self._compile(self.resolve(schema))
        return self._checkers[name]

    def _compile(self, schema):
        if "anyOf" in schema:
            return functools.partial(_first_fit, [self._checker(s) for s in schema["anyOf"]])
        types = TYPES[schema["type"]]
        allowed = [schema["const"]] if "const" in schema else schema.get("enum")
        contents = self._compile_contents(schema)

        def check(value):
            if type(value) not in types:
                return f": {value!r:.40} is no {schema['type']}"
            if allowed and value not in allowed:
                return f": {value!r:.40} is none of {allowed}"
            return contents and contents(value)

        return check

    def _compile_contents(self, schema):
        if "properties" in schema:
            fields = {name: self._checker(each) for name, each in schema["properties"].items()}
            return functools.partial(_check_fields, fields, set(schema.get("required", [])))
        if "additionalProperties" in schema:
            member = self._checker(schema["additionalProperties"])
            return lambda value: next(filter(None, map(member, value.values())), None)
        if "items" in schema:
            item = self._checker(schema["items"])
            plain = {int} if schema["items"].get("type") == "integer" else None  # may be millions
            return lambda value: (
                set(map(type, value)) != plain and next(filter(None, map(item, value)), None)
            )
        return None


def _check_fields(fields, required, value):
    if missing := required - value.keys():
        return f": {sorted(missing)} missing"
    for name, member in value.items():
        if name not in fields:
            return f".{name}: not described"
        if fault := fields[name](member):
            return f".{name}{fault}"
    return None


def _first_fit(checkers, value):
    faults = []
    for check in checkers:
        if not (fault := check(value)):
            return None
        faults.append(fault)
    return " or ".join(dict.fromkeys(faults))


@functools.cache
def contract_of(program):
    return Contract(json.loads(subprocess.check_output([program, "schema"])))
