"""`qstone rate`."""

import contextlib
import dataclasses
import json

from .. import rating
from ..brain import Brain
from ..levels import LEVEL_ELO
from . import agents, words
from .common import Args, Commands, add_board_options, connect, whole_number
from .progress import ProgressBar


def register(commands: Commands) -> None:
    parser = commands.add("rate", rate, "measure your agent's Elo against the levels", json=True)
    agents.add_arguments(parser)
    parser.add_argument("--games", type=whole_number, default=200, help="how many (200)")
    parser.add_argument("--seed", type=int, help="repeats the openings and the levels' play")
    add_board_options(parser)
    parser.set_defaults(rule="freestyle", size=(15, 15))


def rate(args: Args) -> None:
    width, height = args.size
    if width != height:
        raise ValueError("rating games are played on a square board")
    so_far: list[rating.Rating] = []
    with contextlib.ExitStack() as stack:
        agent = agents.function(args.agent) or stack.enter_context(
            Brain(agents.command(args.agent), args.time)
        )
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
