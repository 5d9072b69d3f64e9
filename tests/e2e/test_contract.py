"""The check that every other test's messages pass through can fail, and agrees with JSON Schema."""

import runpy

import jsonschema
import pytest

from contract import BreachError
from harness import ROOT, contract


@pytest.fixture
def reply(wire):
    return wire.ok("game.new", level=1, color="white", clock={"initial_ms": 60_000})


def is_valid(schema, value):
    return jsonschema.Draft202012Validator({**contract().document, **schema}).is_valid(value)


def test_a_real_reply_fits_its_schema(reply):
    assert is_valid(contract().ops["game.new"]["reply"], reply)


@pytest.mark.parametrize(
    ("spoil", "fault"),
    [
        (lambda reply: reply.pop("rev"), "'rev'] missing"),
        (lambda reply: reply.update(rev="1"), "rev: '1' is no integer"),
        (lambda reply: reply.update(rev=True), "rev: True is no integer"),
        (lambda reply: reply.update(game=None), "game: None is no string"),
        (lambda reply: reply.update(turn="red"), "turn: 'red' is none of"),
        (lambda reply: reply["ai"]["pv"].append(8), "ai.pv: 8 is no string"),
        (lambda reply: reply["clock"].pop("running"), "'running'] missing"),
    ],
)
def test_a_spoilt_reply_fails_both_checks(reply, spoil, fault):
    spoil(reply)
    assert not is_valid(contract().ops["game.new"]["reply"], reply)
    with pytest.raises(BreachError, match=fault):
        contract().check_reply(reply, "game.new")


def test_a_field_that_is_not_described_fails_here_but_not_in_a_client(reply):
    reply["players"]["black"]["mood"] = "calm"
    assert is_valid(contract().ops["game.new"]["reply"], reply)
    with pytest.raises(BreachError, match="players.black.mood: not described"):
        contract().check_reply(reply, "game.new")


def test_an_error_or_an_event_that_the_op_does_not_declare_fails():
    refusal = {"ok": False, "error": {"code": "occupied", "message": "taken"}}
    contract().check_reply(refusal, "game.move")
    with pytest.raises(BreachError, match="does not declare"):
        contract().check_reply(refusal, "ping")

    event = {"event": "progress", "job": "j1"}
    contract().check_event(event, {"queens.count"})
    with pytest.raises(BreachError, match="declares the event"):
        contract().check_event(event, {"ping"})
    with pytest.raises(BreachError, match="declares the event"):
        contract().check_event({"event": "rumour"})


def test_the_wire_holds_each_reply_to_the_op_that_it_answers(wire, monkeypatch):
    monkeypatch.setitem(contract().ops["hello"], "reply", contract().ops["ping"]["reply"])
    wire.send("ping", id=1)
    wire.send("hello")
    assert wire.reply()["id"] == 1
    with pytest.raises(BreachError, match="reply to hello"):
        wire.reply()


def test_every_schema_is_well_formed():
    for schema in contract().schemas.values():
        jsonschema.Draft202012Validator.check_schema(schema)


def test_no_object_has_a_field_twice():
    for name, schema in contract().schemas.items():
        parts = [contract().resolve(part)["properties"] for part in schema.get("allOf", [])]
        fields = [field for part in parts for field in part]
        assert len(fields) == len(set(fields)), name


def test_the_pages_types_are_those_of_the_schema():
    tool = runpy.run_path(ROOT / "tools" / "typescript.py")
    is_fresh = tool["OUTPUT"].read_text() == tool["declarations"](contract().document)
    assert is_fresh, "run python3 tools/typescript.py"
