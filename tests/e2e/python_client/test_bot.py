"""`qstone bot` and the example in Node, as processes against a real server."""

import contextlib
import random
import shutil
import sys
from typing import get_args

import pytest

from harness import BUILD, PATIENCE, ROOT, wait_until
from queenstone import Challenge, Opening, Tournament
from queenstone.openings import take_step

from .clubhouse import ADMIN_KEY, NEAREST, Child, next_of

pytestmark = pytest.mark.heavy

BRAIN = f"{BUILD / 'pbrain-queenstone'} --level 1 --patterns"
OPENINGS = get_args(Opening)

# It knows no swap2, and ends at its first move unless it has done so before.
FRAIL_BRAIN = """
import pathlib, sys
for line in sys.stdin:
    word = line.split()[0]
    if word in ("START", "RESTART"):
        print("OK", flush=True)
    elif word == "SWAP2BOARD":
        print("UNKNOWN", flush=True)
    elif word == "BOARD":
        stones = list(iter(sys.stdin.readline, "DONE\\n"))
        if not pathlib.Path("ended").exists():
            sys.exit(pathlib.Path("ended").touch())
        print("14,14", flush=True)
    elif word == "DONE":
        print("UNKNOWN", flush=True)
"""


@pytest.fixture
def server(club_server):
    return club_server


@pytest.fixture
def ann(blocking):
    blocking.sign_up("Ann")
    return blocking


@pytest.fixture
def start(environment, tmp_path):
    (tmp_path / "agent.py").write_text(NEAREST)
    with contextlib.ExitStack() as stack:

        def start(*arguments, program=Child.bot):
            child = program(*arguments, env=environment, cwd=tmp_path)
            stack.callback(child.close)
            child.expect("is online")
            return child

        yield start


def game_with(client, name, **terms):
    client.challenge(name, **terms)
    return next_of(client, "game")


def play_opening(game, dice):
    """Takes any of the ways that each step offers, up to the bot's first ordinary move."""
    while (state := game.wait_turn(PATIENCE)).step:
        step = state.step
        if step.color and dice.random() < (0.5 if step.moves or step.fifths else 1):
            game.choose(dice.choice(step.color))
        elif step.fifths:
            game.choose(
                fifths=[f"{column}1" for column in "abcdefg"[: step.fifths]]
                + ["b2", "c2", "d2", "e2", "f2"][: max(0, step.fifths - 7)]
            )
        else:
            bare = type(state).from_json(state.raw | {"step": state.raw["step"] | {"color": None}})
            fields = take_step(bare, lambda state: dice.choice(state.legal_moves()))
            game.choose(**fields | ({"count": step.count.max} if step.count else {}))
    assert not state.over
    game.move(dice.choice(state.legal_moves()))
    assert not game.wait_turn(PATIENCE).over
    game.close()


@pytest.mark.parametrize(
    "agent", ["agent.py:choose", BRAIN, "node"], ids=["function", "brain", "node"]
)
def test_a_bot_plays_every_opening_from_both_sides(start, ann, agent):
    if agent != "node":
        start("Robo", agent, "--time", "50ms")
    elif shutil.which("node"):
        start(["node", ROOT / "clients/node/bot.mjs", "Robo"], program=Child)
    else:
        pytest.skip("Node.js is not installed")
    dice = random.Random(1)
    for opening in OPENINGS:
        for color in ("black", "white") * 2:
            play_opening(game_with(ann, "Robo", opening=opening, color=color), dice)


def test_symmetric_fifths_are_never_offered(blocking):
    game = blocking.new_game(opponent="human", opening="yamaguchi")
    other = blocking.join_game(game.id, game.invite)
    game.choose(moves="h8 h9 h7", count=12)
    other.choose("white")
    other.move("h10")
    assert len(game.choose(**take_step(game.state, lambda _: "g8")).fifths) == 12


def test_bots_finish_a_tournament_through_kills(start, ann, server):
    terms = {"size": 7, "clock": {"initial_ms": 600_000}, "opening": "swap2", "rated": True}
    name = ann.new_tournament(
        "Night", format="round-robin", games=2, levels=[1], **terms
    ).tournament
    bots = [
        start("Py", "agent.py:choose", "--join", "night", "--until-over"),
        start("Brain", BRAIN, "--time", "50ms", "--join-all", "--until-over"),
    ]
    if shutil.which("node"):
        start(["node", ROOT / "clients/node/bot.mjs", "Node", name], program=Child)
    entrants = 3 + bool(shutil.which("node"))
    wait_until(lambda: ann.get_tournament(name).entrants == entrants)
    ann.watch_tournament(name)
    ann.start_tournament(name)
    for round in (1, 2, 3):
        wait_until(lambda round=round: ann.get_tournament(name).round >= round)
        server.restart()
    played = [each for each in next_of(ann, Tournament, status="over").pairings if each.game]
    assert len(played) == entrants * (entrants - 1)
    assert {each.reason for each in played} <= {"five", "full"}
    assert [bot.process.wait(PATIENCE) for bot in bots] == [0, 0]


def test_a_bot_declines_what_it_cannot_play_and_takes_a_rematch(start, ann):
    start("Robo", "agent.py:choose", "--games", 1, "--rules", "caro", "--sizes", 15)
    for terms, reason in [({}, "only caro"), ({"rule": "caro", "size": 9}, "only on 15x15")]:
        ann.challenge("Robo", **terms)
        assert reason in next_of(ann, Challenge, status="declined").reason
    game = game_with(ann, "Robo", rule="caro", color="black")
    ann.challenge("Robo", rule="caro")
    assert next_of(ann, Challenge, status="declined").reason == "I am busy"
    game.offer("draw")
    assert game.wait_change(PATIENCE).offer is None
    game.resign()
    game.offer("rematch")
    while game.state.over:
        game.wait_change(PATIENCE)
    assert len(game.wait_turn(PATIENCE).moves) == 1


def test_a_restarted_bot_goes_on_with_its_game_until_it_is_barred(start, ann):
    first = start("Robo", "agent.py:choose")
    game = game_with(ann, "Robo", color="black")
    first.process.kill()
    first.process.wait()
    game.move("h8")
    second = start("ROBO", "agent.py:choose")
    assert len(game.wait_turn(PATIENCE).moves) == 2
    ann.admin_login(ADMIN_KEY)
    ann.bar_player("Robo")
    second.expect("Robo has been signed out: barred")
    assert second.process.wait(PATIENCE) == 1


def test_an_agents_fault_loses_only_that_game(start, ann, tmp_path):
    (tmp_path / "bad.py").write_text("choose = lambda state: 'h8' if state.moves else 1 / 0")
    bot = start("Robo", "bad.py:choose")
    assert game_with(ann, "Robo", color="white").wait_turn(PATIENCE).reason == "resign"
    bot.expect("ZeroDivisionError")
    game = game_with(ann, "Robo", color="black")
    game.move("h8")
    assert game.wait_turn(PATIENCE).reason == "resign"
    bot.expect("move was refused")


def test_a_brain_that_ends_is_started_again(start, ann, tmp_path):
    (tmp_path / "frail").write_text(FRAIL_BRAIN)
    bot = start("Robo", f"{sys.executable} frail")
    game = game_with(ann, "Robo", color="white", opening="swap2")
    assert len(game.wait_turn(PATIENCE).moves) == 3
    game.choose("black")
    assert game.wait_turn(PATIENCE).last_move == "o15"
    bot.expect("starting it again")
