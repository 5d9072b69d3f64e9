"""Swap2 and Soosyrv-8 under Yixin-Board's transcripts."""

import re

import pytest
from yixin_board import YixinBoard, named, points, wire


@pytest.fixture
def gui():
    with YixinBoard(rule=2, nodes=4000) as running:
        yield running


def stones(said, *words):
    """The points of these replies, which must be all that was said."""
    assert len(said) == len(words)
    matches = [re.fullmatch(rf"MESSAGE {w} (\d+ \d+)", s) for w, s in zip(words, said, strict=True)]
    return [named(match[1]) for match in matches]


def test_it_opens_swap2_whatever_was_on_the_board(gui):
    gui.tell("INFO rule 1", *gui.position("H8 H9"))
    said = gui.tell("yxswap2step1")
    assert len(set(stones(said, "SWAP2 MOVE1", "SWAP2 MOVE2", "SWAP2 MOVE3"))) == 3


@pytest.mark.parametrize(
    ("moves", "step", "answer"),
    [
        ("H8 A1 I8", 2, "SWAP1 YES"),
        ("A1 H8 O15", 2, "SWAP1 NO"),
        ("H8 A1 I8 O1 I9", 3, "SWAP2 YES"),
        ("A1 H8 O15 I9 O1", 3, "SWAP2 NO"),
    ],
)
def test_in_swap2_it_takes_the_better_colour(gui, moves, step, answer):
    said = gui.tell("INFO rule 1", *gui.position(moves), f"yxswap2step{step}")
    assert said == ["OK", f"MESSAGE SWAP2 {answer}"]


def test_having_taken_black_it_goes_on_from_a_bare_turn(gui):
    said = gui.tell("INFO rule 1", *gui.position("G8 A1 H8 O1 I8"), "yxswap2step3")
    assert said[-1] == "MESSAGE SWAP2 SWAP2 YES"
    assert gui.think(f"turn {wire('A15')}") in {"F8", "J8"}


def test_it_plays_both_sides_of_soosyrv(gui):
    three = stones(gui.tell("yxsoosorvstep1"), "SOOSORV MOVE1", "SOOSORV MOVE2", "SOOSORV MOVE3")
    assert three[0] == "H8"
    board = " ".join(three)
    assert re.fullmatch("MESSAGE SOOSORV SWAP1 [YN]", *gui.tell("yxsoosorvstep2", *points(board)))

    (fourth,) = gui.tell("yxsoosorvstep3", *points(board))
    point, count = re.fullmatch(r"MESSAGE SOOSORV MOVE4 (\d+ \d+) ([1-8])", fourth).groups()
    board += f" {named(point)}"
    said = gui.tell(f"yxsoosorvstep4 {count}", *points(board))
    assert re.fullmatch("MESSAGE SOOSORV SWAP2 [YN]", *said)

    first, *offers, last = gui.tell(f"yxsoosorvstep5 {count}", *points(board))
    assert (first, last) == ("MESSAGE SOOSORV MOVE5 REFRESH", "MESSAGE SOOSORV MOVE5 DONE")
    fifths = stones(offers, *["SOOSORV MOVE5"] * int(count))
    said = gui.tell("yxsoosorvstep6", *points(" ".join([board, *fifths])))
    assert stones(said, "SOOSORV MOVE5C")[0] in fifths


def test_it_swaps_for_the_better_side_of_soosyrv(gui):
    assert gui.tell("yxsoosorvstep2", *points("H8 H9 I9")) == ["MESSAGE SOOSORV SWAP1 Y"]
    assert gui.tell("yxsoosorvstep4 1", *points("H8 H9 I9 A1")) == ["MESSAGE SOOSORV SWAP2 N"]


def test_its_eight_fifths_hold_no_mirror_pair(gui):
    offers = gui.tell("yxsoosorvstep5 8", *points("H8 H9 H10 H7"))[1:-1]
    fifths = stones(offers, *["SOOSORV MOVE5"] * 8)
    assert len({(abs(ord(name[0]) - ord("H")), name[1:]) for name in fifths}) == 8


def test_it_picks_the_worst_fifth_even_among_mirror_images(gui):
    said = gui.tell("yxsoosorvstep6", *points("H8 H9 H10 H7 G9 I9 A1"))
    assert stones(said, "SOOSORV MOVE5C") == ["A1"]


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (["yxsoosorvstep2", *points("H8 H9")], "number of stones"),
        (["yxsoosorvstep6", *points("H8 H9 H10 H7")], "number of stones"),
        (["yxsoosorvstep3", *points("H8 H9 A1")], "break the opening's rule"),
        (["yxsoosorvstep2", "7,7", "-1,-1", "7,8", "done"], "no passes"),
        (["start 20", "yxsoosorvstep1"], "odd sides"),
        (["yxswap2step2"], "number of stones"),
    ],
)
def test_a_step_that_makes_no_sense_is_explained(gui, lines, cause):
    assert re.fullmatch(f"ERROR .*{cause}.*", gui.tell(*lines)[-1])
