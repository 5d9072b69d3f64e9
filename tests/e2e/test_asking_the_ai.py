"""Offers to the AI, which answers at once, and taking back several turns."""

import pytest

# On a 5x5 board these spoil every row, column and diagonal for both colours.
BLACK, WHITE = "a1 b3 c5 d2 e4", "a2 b4 c1 d3 e5"

# Only row 1 of this 6x5 board is open to anyone: black could fill it, with six.
SIX = {
    "width": 6,
    "height": 5,
    "black": "a1 f1 c2 d2 a3 b3 e3 f3 c4 d4 a5 b5 e5 f5",
    "white": "a2 b2 e2 f2 c3 d3 a4 b4 e4 f4 c5 d5",
}


def test_the_ai_accepts_a_draw_once_neither_side_can_make_five(wire):
    wire.ok("game.new", level=1, size=5, black=BLACK, white=WHITE)
    state = wire.ok("game.offer", kind="draw")
    assert (state["status"], state["winner"], state["reason"]) == ("over", None, "agreed")


@pytest.mark.parametrize("stones", [{}, {"size": 5, "black": BLACK[3:], "white": WHITE}, SIX])
def test_the_ai_declines_a_draw_while_a_five_is_possible(wire, stones):
    before = wire.ok("game.new", level=1, **stones)["rev"]
    assert "can still make five" in wire.refusal("game.offer", kind="draw")["message"]
    assert wire.ok("game.get")["rev"] == before


def test_a_row_that_could_only_be_six_is_no_five_where_six_does_not_win(wire):
    wire.ok("game.new", level=1, rule="standard", **SIX)
    assert wire.ok("game.offer", kind="draw")["reason"] == "agreed"


def test_the_ai_grants_a_takeback_and_after_the_end_a_rematch(wire):
    wire.ok("game.new", level=1)
    wire.ok("game.move", move="h8")
    assert "end" in wire.refusal("game.offer", kind="rematch")["message"]
    assert wire.ok("game.offer", kind="undo")["moves"] == []
    wire.ok("game.resign")
    state = wire.ok("game.offer", kind="rematch")
    assert (state["you"], state["turn"], state["moves"]) == (
        "white",
        "white",
        [state["ai"]["move"]],
    )
    assert "offer" not in state


def test_undo_takes_back_so_many_turns_and_stops_at_the_start(wire):
    wire.ok("game.new", level=1, moves="h8 i9")
    for move in ("a1", "o1", "a15", "o15"):
        moves = wire.ok("game.move", move=move)["moves"]
    assert wire.ok("game.undo", turns=2)["moves"] == moves[:-4]
    assert wire.ok("game.undo", turns=99)["moves"] == ["h8", "i9"]
    assert wire.refusal("game.undo", turns=2)["code"] == "not_allowed"


def test_each_score_is_explained_the_first_time_that_a_connection_meets_it(server):
    for first_forecast in ("new white 1", "analyze h8 depth 1"):
        person = server.connect()
        assert "A forecast is" in person.type(first_forecast)
        person.type("new 1")
        answer = person.type("h8")
        assert ("A stone score is" in answer, "A forecast is" in answer) == (True, False)
        assert " is " not in person.type("a1")
