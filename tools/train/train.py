#!/usr/bin/python3
"""Learns the main engine's weights from self-play games, and writes them into the source tree."""

import argparse
import subprocess
import tempfile
from pathlib import Path

import torch
from learning import BATCH_SIZE, learn, report
from network import NetworkModel
from patterns import PatternModel
from samples import Samples

ROOT = Path(__file__).resolve().parents[2]
OUTPUTS = {
    "patterns": ROOT / "engine/gomoku/pattern_weights.c",
    "network": ROOT / "engine/gomoku/network_weights.bin",
}


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=OUTPUTS)
    parser.add_argument("games", type=Path, nargs="+", help="files of games from selfplay")
    parser.add_argument("--epochs", type=float, default=8, help="passes over the games (8)")
    parser.add_argument("--threads", type=int, default=1, help="for PyTorch (1)")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--output", type=Path, help="in place of the engine's own weights")
    arguments = parser.parse_args()
    for path in [*arguments.games, arguments.build / "samples"]:
        if not path.is_file():
            parser.error(f"{path}: no such file")
    return arguments


def main() -> None:
    arguments = parse_arguments()
    torch.set_num_threads(arguments.threads)
    torch.set_flush_denormal(True)
    with tempfile.TemporaryDirectory() as folder:
        samples = Samples(arguments.build / "samples", arguments.games, Path(folder))
    if len(samples.training) < BATCH_SIZE or len(samples.held_out) == 0:
        raise SystemExit("Too few games to learn from: play some thousands with selfplay.")
    print(f"{len(samples.rows)} positions", flush=True)

    model: PatternModel | NetworkModel
    if arguments.model == "patterns":
        model = PatternModel(samples)
    else:
        model = NetworkModel(samples, arguments.build / "libtrain_kernels.so")
    report(samples, model, "at first")
    learn(samples, model, max(round(arguments.epochs * len(samples.training) / BATCH_SIZE), 1))

    output = arguments.output or OUTPUTS[arguments.model]
    model.save(output)
    if arguments.model == "patterns":
        subprocess.run(["clang-format", "-i", output], check=True)
    print(f"wrote {output}")


if __name__ == "__main__":
    main()
