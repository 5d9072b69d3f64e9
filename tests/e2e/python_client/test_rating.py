import json
import random
import re
import sys

import pytest

from harness import BUILD, ROOT
from queenstone import brain
from queenstone.levels import LEVEL_ELO
from queenstone.rating import Outcome, estimate, rate


def test_the_levels_are_rated_as_the_manual_says():
    documented, columns = {}, None
    for line in (ROOT / "docs/strength.md").read_text().splitlines():
        cells = [cell.strip().lower() for cell in line.split("|")]
        if "level" in cells and "elo" in cells:
            columns = cells.index("level"), cells.index("elo")
        elif len(cells) == 1:
            columns = None
        elif columns and cells[columns[0]].isdigit():
            elo = re.search(r"-?\d+", cells[columns[1]].replace(",", ""))
            documented[int(cells[columns[0]])] = int(elo[0])
    assert documented == LEVEL_ELO


def test_three_wins_in_four_are_191_elo():
    rating = estimate([Outcome(5, 1)] * 750 + [Outcome(5, 0)] * 250)
    assert rating.elo == pytest.approx(LEVEL_ELO[5] + 191, abs=3)
    assert rating.high - rating.low == pytest.approx(2 * 1.96 * 12.7, abs=4)


def test_the_interval_holds_the_truth_about_95_times_in_100():
    dice, truth = random.Random(1), LEVEL_ELO[4] + 60

    def game(level):
        return Outcome(level, dice.random() < 1 / (1 + 10 ** ((LEVEL_ELO[level] - truth) / 400)))

    ratings = [estimate([game(level) for level in (4, 5) * 30]) for _ in range(100)]
    assert 89 <= sum(rating.low <= truth <= rating.high for rating in ratings) < 100


@pytest.mark.heavy
def test_an_agent_that_only_plays_illegal_moves_gets_just_an_upper_bound(blocking):
    rating = rate(blocking, lambda state: state.moves[0], games=5, seed=1)
    assert (rating.low, len(rating.games), rating.games[-1].level) == (None, 5, 1)
    assert all(game.forfeit for game in rating.games)
    assert str(rating).startswith("Elo below")


@pytest.mark.heavy
def test_a_function_in_a_file_is_rated(qstone):
    out = qstone(f"rate {ROOT}/clients/python/examples/own_agent.py:choose --games 2 --seed 1").out
    assert out.endswith("2 games)\n")
    assert "illegal" not in out


@pytest.mark.heavy
def test_our_own_brain_is_rated_near_its_level(qstone):
    out = qstone(
        f"rate '{BUILD}/pbrain-queenstone --level 2 --seed 1' --games 8 --seed 1 --json"
    ).out
    rating = json.loads(out)
    assert not any(game["forfeit"] for game in rating["games"])
    assert rating["low"] < LEVEL_ELO[3] and rating["high"] > LEVEL_ELO[1]


@pytest.mark.parametrize(
    ("program", "cause"),
    [
        ("pass", "ended without answering START 15"),
        ("print('ERROR too big'); input()", "refused START 15"),
        ("print('OK\\nMESSAGE hm\\n99,0'); input()", "off the board"),
        ("import sys; print('OK'); sys.stdin.read()", "did not answer BEGIN"),
    ],
)
def test_a_faulty_brain_is_named_with_its_fault(blocking, monkeypatch, program, cause):
    monkeypatch.setattr(brain, "GRACE_SECONDS", 0.1)
    with (
        brain.Brain([sys.executable, "-uSc", program], time_ms=1) as agent,
        pytest.raises(brain.BrainError, match=cause),
    ):
        agent(blocking.position())


def test_a_brain_that_suggests_is_told_to_play(blocking):
    program = (
        "import sys\n"
        "for word, *rest in map(str.split, sys.stdin):\n"
        "    print({'START': 'OK', 'BEGIN': 'SUGGEST 2,3', 'PLAY': ''.join(rest)}.get(word, ''))"
    )
    with brain.Brain([sys.executable, "-uSc", program], time_ms=1) as agent:
        assert agent(blocking.position()) == "c4"


@pytest.mark.parametrize(
    ("agent", "cause"),
    [("./nothing", "cannot run"), ("nothing:f", "cannot import"), ("json:f", "no function f")],
)
def test_an_agent_that_is_not_there_is_explained(qstone, agent, cause):
    assert cause in qstone(f"rate {agent}", status=1).err


@pytest.mark.heavy
def test_an_agents_own_error_is_shown_with_its_line(qstone, tmp_path):
    (tmp_path / "faulty.py").write_text("def choose(state):\n    return int('h8')\n")
    assert 'faulty.py", line 2' in qstone("rate faulty.py:choose", status=1).err
