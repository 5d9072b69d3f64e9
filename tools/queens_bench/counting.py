"""Counting empty boards: against other ways and programs, and on more threads."""

import json
import re
import shlex
import time
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

from queenstone import Client

from .processes import HOST, run, serve

TOTALS = Path(__file__).resolve().parents[2] / "tests/data/queens/counts.jsonl"


def known_total(n: int) -> int:
    for row in map(json.loads, TOTALS.read_text().splitlines()):
        if row["n"] == n:
            return int(row["count"])
    raise SystemExit(f"The total for n={n} is not known, so it could not be checked.")


def cpu_seconds(command: list[str], total: int) -> float:
    result = run(command)
    if result.status != 0 or not re.search(rf"\b{total}\b", result.output):
        raise SystemExit(f"{shlex.join(command)} did not print {total}: {result.output}")
    return result.cpu_seconds


def sample(build: Path, way: str, n: int, seconds: float, times: int = 1) -> list[dict[str, Any]]:
    """Each has `count` and `seconds` as [low, value, high], and `bytes`."""
    result = run([str(build / "queens-count"), way, str(n), str(seconds), str(times)])
    if result.status != 0:
        raise SystemExit(f"Sampling n={n} failed.")
    return [json.loads(line) for line in result.output.splitlines()]


def compare(build: Path, sizes: list[int], ways: list[str], peer: str | None, runs: int) -> None:
    """The contenders take turns, so that a change in the machine's speed touches them all."""
    ratios: dict[str, list[float]] = {}
    for n in sizes:
        commands = {way: [str(build / "queens-count"), way, str(n)] for way in ways}
        if peer:
            commands["peer"] = shlex.split(peer.replace("{n}", str(n)))
        total = known_total(n)
        rounds = [
            {name: cpu_seconds(command, total) for name, command in commands.items()}
            for _ in range(runs)
        ]
        seconds = {name: median(times[name] for times in rounds) for name in commands}
        first = seconds.pop(ways[0])
        line = f"n={n}: {ways[0]} {first:.3f} s"
        for name, theirs in seconds.items():
            ratios.setdefault(name, []).append(theirs / first)
            line += f", {name} {theirs:.3f} s ({theirs / first:.1f}x)"
        print(line, flush=True)
    for name, values in ratios.items():
        print(f"geometric mean: {name} takes {geometric_mean(values):.1f} times as long")


def forecast(build: Path, sizes: list[int], way: str, seconds: float) -> None:
    for n in sizes:
        [found] = sample(build, way, n, seconds)
        low, value, high = found["seconds"]
        megabytes = found["bytes"] / 1e6
        print(f"n={n}: {value:.3g} s ({low:.3g} to {high:.3g}), {megabytes:.0f} MB", flush=True)


def cover(build: Path, sizes: list[int], seconds: float, runs: int) -> None:
    for n in sizes:
        total = known_total(n)
        intervals = [found["count"] for found in sample(build, "ours", n, seconds, runs)]
        held = sum(low <= total <= high for low, _, high in intervals)
        width = median((high - low) / 2 / total for low, _, high in intervals)
        print(f"n={n}: {held} of {runs} intervals of ±{width:.2%} hold the total", flush=True)


def wall_seconds(client: Client, n: int, total: int) -> float:
    started = time.perf_counter()
    if client.count_queens(n).count != total:
        raise SystemExit(f"The server miscounted n={n}.")
    return time.perf_counter() - started


def scale(build: Path, n: int, threads: int, runs: int, pin: bool) -> None:
    total = known_total(n)
    with (
        serve(build, "--threads", "1") as narrow,
        serve(build, "--threads", str(threads)) as wide,
        Client(HOST, narrow.port) as one,
        Client(HOST, wide.port) as many,
    ):
        for server, client in (narrow, one), (wide, many):
            wall_seconds(client, n, total)  # starts the threads
            if pin:
                server.pin_counting_threads()
        rounds = [(wall_seconds(one, n, total), wall_seconds(many, n, total)) for _ in range(runs)]
    slow, fast = (median(times) for times in zip(*rounds, strict=True))
    print(f"n={n}: 1 thread {slow:.3f} s, {threads} threads {fast:.3f} s ({slow / fast:.2f}x)")
