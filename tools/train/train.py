#!/usr/bin/python3
"""Learns the main engine's weights from self-play games, and writes them into the source tree."""

import argparse
import functools
import secrets
import subprocess
from pathlib import Path

import torch
from games import Games
from learning import learn, report
from network import NetworkModel
from patterns import PatternModel
from samples import Samples

ROOT = Path(__file__).resolve().parents[2]
MATCH_OPENINGS = ROOT / "tests/data/gomoku/openings.jsonl"
FEWEST_GAMES = 100
OUTPUTS = {
    "patterns": ROOT / "engine/gomoku/board/pattern_weights.c",
    "network": ROOT / "engine/gomoku/eval/network_weights.bin",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=OUTPUTS)
    parser.add_argument("games", type=Path, nargs="+", help="files of games from selfplay")
    parser.add_argument("--play", type=int, default=0, help="first add this many to the last file")
    parser.add_argument("--nodes", type=int, default=2000, help="for each move played (2000)")
    parser.add_argument("--epochs", type=float, default=4, help="passes over the games (4)")
    parser.add_argument("--threads", type=int, default=1, help="for PyTorch (1)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--output", type=Path, help="in place of the engine's own weights")
    parser.add_argument("--fresh", action="store_true", help="forget the engine's own network")
    arguments = parser.parse_args()
    if not arguments.epochs > 0:
        parser.error("--epochs must be above 0")
    existing = arguments.games[:-1] if arguments.play else arguments.games
    for path in [*existing, arguments.build / "samples", arguments.build / "selfplay"]:
        if not path.is_file():
            parser.error(f"{path}: no such file")
    return arguments


def play(program: Path, games: int, nodes: int, path: Path) -> None:
    """Adds games to a file. Each run has a new seed, so one that was stopped can be run again."""
    command = [str(program.resolve()), str(games), str(nodes), str(secrets.randbits(63))]
    with path.open("ab") as file:
        subprocess.run(command, stdout=file, check=True)


def main() -> None:
    arguments = parse_arguments()
    if arguments.play:
        play(arguments.build / "selfplay", arguments.play, arguments.nodes, arguments.games[-1])
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    games = Games(arguments.games, MATCH_OPENINGS)
    read = functools.partial(Samples, arguments.build / "samples", arguments.model)
    first = read(next(games.pieces(games.training, 0)))
    if len(games.training) < FEWEST_GAMES or not games.held_out or len(first.rows) == 0:
        raise SystemExit("Too few games to learn from: play some thousands with selfplay.")
    print(f"{len(games.training)} games, and {len(games.held_out)} held out", flush=True)

    model: PatternModel | NetworkModel
    if arguments.model == "patterns":
        model = PatternModel(first)
    else:
        start = None if arguments.fresh else OUTPUTS["network"]
        model = NetworkModel(first, arguments.build / "libtrain_kernels.so", start)
    del first
    report(games, read, model, "at first")
    learn(games, read, model, arguments.epochs)

    output = arguments.output or OUTPUTS[arguments.model]
    model.save(output)
    if arguments.model == "patterns":
        subprocess.run(["clang-format", "-i", output], check=True)
    print(f"wrote {output}")


if __name__ == "__main__":
    main()
