#!/usr/bin/env python3
"""The processor time of a stored level-1 move, against another build's, in alternating rounds."""

import argparse
import re
import subprocess
from pathlib import Path

from served import Served, add_build_option


def cost_of_a_move(build: Path, generator: list[str]) -> float:
    """In microseconds, with its share of starting and ending games."""
    with Served(build) as server:
        before = server.cpu_seconds()
        report = subprocess.check_output([*generator, "--port", str(server.port)], text=True)
        moves = int(re.findall(r"^game.move +(\d+)", report, re.MULTILINE)[0])
        return (server.cpu_seconds() - before) / moves * 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("baseline", type=Path, help="the other build's folder")
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--connections", type=int, default=1000)
    parser.add_argument("--every", type=int, default=300, help="ms between one player's moves")
    parser.add_argument("--seconds", type=int, default=8)
    options = parser.parse_args()
    generator = [str(options.build / "queenstone-load"), "games"]
    for flag in "connections", "every", "seconds":
        generator += [f"--{flag}", str(getattr(options, flag))]
    for _ in range(options.rounds):
        ours, theirs = (
            cost_of_a_move(each, generator) for each in (options.build, options.baseline)
        )
        print(f"{ours:.0f} µs against {theirs:.0f}: {ours / theirs:.2f}", flush=True)


if __name__ == "__main__":
    main()
