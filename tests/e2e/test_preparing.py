"""Analysis for preparing: chosen moves, no mirror pairs, and even moves."""

import pytest

MIRRORED = "h8 h9 h10 h7"
DOUBLE_THREE = "g8 a1 h8 a4 i9 o1 i10 o4"


def moves_of(wire, **fields):
    return [line["move"] for line in wire.ok("position.analyze", **fields)["lines"]]


def folded(move):
    return abs(ord(move[0]) - ord("h")), move[1:]


def test_only_ranks_the_moves_named(wire):
    moves = moves_of(wire, moves="h8 i9 j8", only="A1, i8 o15 a1", lines=16, depth=4)
    assert moves[0] == "i8" and sorted(moves) == ["a1", "i8", "o15"]


def test_a_five_that_is_excluded_is_not_claimed(wire):
    four = {"moves": "f8 e8 g8 a1 h8 a4 i8 o1", "depth": 4}
    assert wire.ok("position.analyze", exclude=[], **four)["win_in"] == 1
    result = wire.ok("position.analyze", exclude=["j8", "h8"], **four)
    assert result["move"] != "j8" and result.get("win_in") != 1


def test_distinct_lines_have_no_mirror_images(wire):
    search = {"moves": MIRRORED, "lines": 10, "depth": 5}
    assert len(set(map(folded, moves_of(wire, **search)))) < 10
    moves = moves_of(wire, distinct=True, **search)
    assert len(set(map(folded, moves))) == 10
    others = moves_of(wire, distinct=True, exclude=moves[:3], **search)
    assert not set(map(folded, others)) & set(map(folded, moves[:3]))


def test_balance_gives_the_most_even_lines_first(wire):
    search = {"moves": "h8 i9", "lines": 4, "nodes": 20_000, "seed": 1}
    lines = wire.ok("position.analyze", balance=True, **search)["lines"]
    distances = [abs(line["score"]) for line in lines]
    assert len(lines) == 4 and distances == sorted(distances)
    assert distances[-1] < wire.ok("position.analyze", **search)["score"] / 2


def test_plain_words_tell_the_position_from_the_moves_named(wire):
    said = wire.type("analyze h8 i9 only j8 f8 a1 exclude a1 distinct balance lines 5 depth 2")
    assert {line.split()[1].rstrip(",:") for line in said.splitlines() if line[1:2] == "."} == {
        "j8",
        "f8",
    }


@pytest.mark.parametrize(
    ("fields", "code", "field", "cause"),
    [
        ({"only": "h8"}, "occupied", "only", "h8"),
        ({"only": "i8", "rule": "renju"}, "forbidden_move", "only", "i8"),
        ({"only": []}, "bad_argument", "only", "at least one"),
        ({"only": "pass"}, "bad_argument", "only", "not a pass"),
        ({"exclude": "z20"}, "bad_argument", "exclude", "off the board"),
        ({"only": "b2", "exclude": "b2"}, "bad_argument", "exclude", "leaves no move"),
        ({"balance": True, "engine": "classic"}, "bad_argument", "balance", "main engine"),
    ],
)
def test_a_choice_that_cannot_be_analysed_is_explained(wire, fields, code, field, cause):
    error = wire.refusal("position.analyze", moves=DOUBLE_THREE, **fields)
    assert (error["code"], error["field"]) == (code, field)
    assert cause in error["message"]


def test_a_hint_keeps_to_the_moves_named(wire):
    wire.ok("game.new", moves="h8 i9", level=1)
    assert wire.ok("game.hint", only="a1 a2", exclude="a2", depth=2)["move"] == "a1"
