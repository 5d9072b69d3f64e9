"""The library's annotations say what the server's schema says."""

import collections.abc
import dataclasses
import inspect
import re
import types
import typing

import pytest

import queenstone
from harness import contract
from queenstone._flow import operation
from queenstone._model import Model

PLAIN = {"integer": {int, float}, "number": {float}, "boolean": {bool}, "string": {str}}
NOT_SENT = {"timeout", "on_progress"}

# What the library supplies or shows in another way, such as a state's drawing.
NOT_KEYWORDS = {
    "game",
    "token",
    "diagram",
    "after",
    "text",
    "base64",
    "key",
    "rev",
    "accept",
    "tree",
}
NOT_ATTRIBUTES = {"id", "ok", "event", "board", "token", "invite", "tree"}

# A release gave these to the options for reading a record, so they stay, though it refuses them.
KEPT_FOR_READING = {"width", "height"}

# Fields of an op that belong to another of its methods.
UNUSED = {
    "accept_challenge": {"reason"},
    "count_queens": {"estimate", "time_ms"},
    "estimate_queens": {"estimate"},
}


def methods():
    """Each method that makes a request, with the first op that it names."""
    for kind in (queenstone.Client, queenstone.Game):
        for name in dir(kind):
            if isinstance(inspect.getattr_static(kind, name), operation):
                function = getattr(kind, name).__wrapped__
                named = [*re.findall(r'"([a-z.]+)"', inspect.getsource(function)), f"game.{name}"]
                if op := next((each for each in named if each in contract().ops), None):
                    yield pytest.param(function, contract().ops[op], id=f"{kind.__name__}.{name}")


def options_of(hint):
    hint = getattr(hint, "__value__", hint)
    if typing.get_origin(hint) in (types.UnionType, typing.Union):
        return [each for option in typing.get_args(hint) for each in options_of(option)]
    return [hint]


def faults_of_value(hint, schema, path):
    """Every form that the schema allows must fit some option of the hint."""
    options = options_of(hint)
    words = [typing.get_args(each) for each in options if typing.get_origin(each) is typing.Literal]
    if len(words) > 1:
        options = [typing.Literal[sum(words, ())]]
    forms = [form for form in contract().forms(schema) if form.get("type") != "null"]
    choices = [word for form in forms for word in form.get("enum", [])]
    if choices and all("enum" in form for form in forms):
        forms = [{"type": "string", "enum": choices}]
    models = [each for each in options if inspect.isclass(each) and issubclass(each, Model)]
    if models:
        return faults_of_model(models[0], forms, path)
    fits = [[faults_of_form(option, form, path) for option in options] for form in forms]
    return [fault for tried in fits if all(tried) for fault in tried[0]]


def faults_of_form(hint, form, path):
    origin, arguments = typing.get_origin(hint), typing.get_args(hint)
    if hint is typing.Any:
        return []
    if origin is typing.Literal:
        fits = set(arguments) == set(form.get("enum", []))
    elif form["type"] == "array" and inspect.isclass(origin):
        is_list = issubclass(origin, collections.abc.Iterable) and origin is not dict
        return (
            faults_of_value(arguments[0], form["items"], path) if is_list else [f"{path}: {hint}"]
        )
    elif form["type"] == "object":
        fits = origin in (dict, collections.abc.Mapping) or typing.is_typeddict(hint)
    else:
        fits = hint in PLAIN.get(form["type"], ())
    return [] if fits else [f"{path} is {hint}, not {form.get('enum', form['type'])}"]


def faults_of_model(model, forms, path):
    if path.count(f"({model.__name__})"):
        return []  # it holds itself
    path = f"{path}({model.__name__})"
    hints = {name.rstrip("_"): hint for name, hint in typing.get_type_hints(model).items()}
    sent = {name for form in forms for name in form.get("properties", {})}
    faults = [f"{path}.{name} is missing" for name in sent - hints.keys() - NOT_ATTRIBUTES]
    for field in dataclasses.fields(model):
        name = field.name.rstrip("_")  # as in from_
        having = [form for form in forms if name in form.get("properties", {})]
        either = {"anyOf": [form["properties"][name] for form in having]}
        if having:
            faults += faults_of_value(hints[name], either, f"{path}.{name}")
        if field.default is field.default_factory is dataclasses.MISSING and (
            any(name not in form.get("required", []) for form in forms)
            or any(form.get("type") == "null" for form in contract().forms(either))
        ):
            faults.append(f"{path}.{name} needs a default")
    return faults


@pytest.mark.parametrize(("function", "op"), methods())
def test_a_methods_keywords_are_its_ops_fields(function, op):
    hints = typing.get_type_hints(function)
    keywords = typing.get_type_hints(typing.get_args(hints["options"])[0])
    fields = contract().resolve(op["request"])["properties"]
    kept = KEPT_FOR_READING if "base64" in fields else set()
    unused = UNUSED.get(function.__name__, set())
    assert keywords.keys() - fields.keys() - NOT_SENT - kept == set()
    assert fields.keys() - keywords.keys() - hints.keys() - NOT_KEYWORDS - unused == set()
    shared = keywords.keys() & fields.keys()
    assert [fault for k in shared for fault in faults_of_value(keywords[k], fields[k], k)] == []


@pytest.mark.parametrize(("function", "op"), methods())
def test_a_methods_result_has_its_ops_reply(function, op):
    result = typing.get_args(typing.get_type_hints(function)["return"])[-1]
    reply = contract().forms(op["reply"])[1 if result is queenstone.QueensForecast else 0]
    if typing.get_origin(result) is list:
        (listed,) = (each for each in reply["properties"].values() if each.get("type") == "array")
        assert faults_of_value(result, listed, "") == []
    elif inspect.isclass(result) and issubclass(result, Model):
        assert faults_of_value(result, reply, "") == []


def test_progress_has_the_events_fields():
    event = contract().ops["job.wait"]["events"]["progress"]
    faults = faults_of_value(queenstone.Progress, event, "")
    assert [fault for fault in faults if ".steps" not in fault] == []  # only a result has a trace


def test_every_error_code_has_a_class():
    codes = contract().schemas["Error"]["properties"]["code"]["enum"]
    assert set(codes) == set(queenstone.ServerError._by_code)


def test_a_model_that_drifts_is_caught():
    @dataclasses.dataclass(frozen=True, kw_only=True)
    class Drifted(Model):
        code: typing.Literal["busy"]
        field: int

    faults = " ".join(faults_of_value(Drifted, {"$ref": "Error"}, ""))
    for fault in (
        "message is missing",
        "code is",
        "field is <class 'int'>",
        "field needs a default",
    ):
        assert fault in faults
