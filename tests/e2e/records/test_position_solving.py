"""position.solve, as clients reach it."""

import pytest

FOUR_THREE = {"black": "e8 f8 g8 h9 h10", "white": "d8"}


@pytest.mark.parametrize("method", ["vcf", "vct", "full"])
def test_a_win_comes_with_a_line_that_ends_in_five(wire, method):
    reply = wire.ok("position.solve", method=method, nodes=100_000, **FOUR_THREE)
    assert (reply["result"], reply["color"], reply["status"]) == ("win", "black", "done")
    assert (reply["move"], reply["win_in"]) == ("h8", 5)
    assert wire.ok("position.get", moves=reply["pv"], **FOUR_THREE)["winner"] == "black"


def test_none_is_said_only_when_the_method_is_exhausted(wire):
    two_threes = {"black": "f8 g8 h9 h10", "white": "a1 a3 a5", "nodes": 100_000}
    assert wire.ok("position.solve", method="vcf", **two_threes)["result"] == "none"
    assert wire.ok("position.solve", method="vct", **two_threes)["result"] == "win"
    for limit in ({"nodes": 500}, {"time_ms": 5}):
        reply = wire.ok("position.solve", moves="h8", **limit)
        assert reply["result"] == "unknown"
        assert "move" not in reply


def test_a_finished_game_is_refused(wire):
    assert wire.refusal("position.solve", black="a1 a2 a3 a4 a5")["code"] == "game_over"


@pytest.mark.threaded
def test_a_proof_can_be_cancelled(wire):
    wire.send("position.solve", id=1, moves="h8", time_ms=80_000)
    wire.send("job.cancel", id=2, job=wire.event("progress")["job"])
    replies = {reply["id"]: reply for reply in (wire.reply(), wire.reply())}
    assert replies[1]["error"]["code"] == "cancelled"


def test_solving_in_plain_words(wire):
    wire.type("new level 1 h8 a1 i8 a3 j8 a5")
    assert "A forced win by fours for black: " in wire.type("solve vcf")
    assert "There is no forced win by threats for white." in wire.type("solve vct h8")
