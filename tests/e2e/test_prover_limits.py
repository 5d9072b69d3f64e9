"""An undecided position.solve says what ran out."""

import pytest


@pytest.mark.parametrize(
    ("name", "limits"), [("nodes", {"nodes": 500}), ("time", {"time_ms": 5, "nodes": 10**9})]
)
def test_the_limit_that_came_first_is_named(wire, name, limits):
    reply = wire.ok("position.solve", moves="h8", **limits)
    assert (reply["result"], reply["limit"]) == ("unknown", name)


def test_it_is_named_in_plain_words_too(wire):
    assert "The nodes ran out" in wire.type("solve nodes 200 h8")


def test_a_decided_position_names_none(wire):
    assert "limit" not in wire.ok("position.solve", moves="h8", method="vcf")
