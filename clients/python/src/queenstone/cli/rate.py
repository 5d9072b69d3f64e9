"""`qstone rate`."""

import contextlib
import dataclasses
import importlib
import json
import os
import re
import runpy
import shlex
import sys
import traceback
from pathlib import Path

from .. import rating
from .._game_ops import Move
from ..brain import Brain
from ..gomoku import GameState
from ..levels import LEVEL_ELO
from . import words
from .common import Args, Commands, add_board_options, connect, duration, whole_number
from .progress import ProgressBar


def register(commands: Commands) -> None:
    parser = commands.add("rate", rate, "measure your agent's Elo against the levels", json=True)
    parser.add_argument(
        "agent",
        help="a Python function, as agent.py:choose or package.module:choose; "
        "or the command of a Gomocup brain, in quotes if it has arguments",
    )
    parser.add_argument("--games", type=whole_number, default=200, help="how many (200)")
    parser.add_argument("--time", type=duration, default=1000, help="a brain's time a move (1s)")
    parser.add_argument("--seed", type=int, help="repeats the openings and the levels' play")
    add_board_options(parser)
    parser.set_defaults(rule="freestyle", size=(15, 15))


def rate(args: Args) -> None:
    width, height = args.size
    if width != height:
        raise ValueError("rating games are played on a square board")
    so_far: list[rating.Rating] = []
    with contextlib.ExitStack() as stack:
        agent = _function(args.agent) or stack.enter_context(Brain(_command(args.agent), args.time))
        client = stack.enter_context(connect(args))
        bar = stack.enter_context(ProgressBar("Rating"))

        def note(latest: rating.Rating) -> None:
            so_far[:] = [latest]
            bar.show(len(latest.games) / args.games, f"Elo about {latest.elo}")

        try:
            rating.rate(
                client, agent, args.games, rule=args.rule, size=width, seed=args.seed, on_game=note
            )
        except KeyboardInterrupt:
            if not so_far:
                raise
    if args.json:
        print(json.dumps(dataclasses.asdict(so_far[0])))
    else:
        _report(so_far[0])


def _function(name: str) -> rating.Agent | None:
    match = re.fullmatch(r"(.+\.py|[\w.]+):(\w+)", name)
    if not match:
        return None
    source, function = match.groups()
    if source.endswith(".py"):
        sys.path.insert(0, str(Path(source).resolve().parent))
        names = runpy.run_path(source, run_name=Path(source).stem)
    else:
        sys.path.insert(0, os.getcwd())
        try:
            names = vars(importlib.import_module(source))
        except ImportError as error:
            raise ValueError(f"cannot import {source}: {error}") from None
    agent: rating.Agent | None = names.get(function)
    if not callable(agent):
        raise ValueError(f"{source} has no function {function}")

    def choose(state: GameState) -> Move:
        try:
            return agent(state)
        except Exception:
            traceback.print_exc()  # its author needs the line, which our own errors leave out
            raise ValueError(f"{name} failed after the moves {' '.join(state.moves)}") from None

    return choose


def _command(text: str) -> list[str]:
    if text.endswith(".py") and os.path.isfile(text) and not os.access(text, os.X_OK):
        raise ValueError(f"name the function too, as in {text}:choose")
    command = [os.path.abspath(text)] if os.path.isfile(text) else shlex.split(text)
    if not command:
        raise ValueError("name an agent")
    return command


def _report(result: rating.Rating) -> None:
    print("level   Elo   won  drawn  lost")
    for level in sorted({game.level for game in result.games}):
        scores = [game.score for game in result.games if game.level == level]
        won, drawn, lost = map(scores.count, (1, 0.5, 0))
        print(f"{level:5} {LEVEL_ELO[level]:5} {won:5} {drawn:6} {lost:5}")
    if forfeits := [game.forfeit for game in result.games if game.forfeit]:
        lost_so = words.plural(len(forfeits), "game")
        print(f"{lost_so} lost by an illegal move, first {words.printable(forfeits[0])}")
    print(result)
