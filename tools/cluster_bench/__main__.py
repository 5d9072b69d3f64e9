"""python3 -m tools.cluster_bench --help"""

import argparse
import json
import resource
import time
from pathlib import Path
from statistics import median

from .processes import Site

DATA = Path(__file__).resolve().parents[2] / "tests/data"
ROLES = ("server", "broker", "workers")


def rows(name: str) -> list[dict[str, object]]:
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def count_once(build: Path, n: int, threads: int, workers: int) -> tuple[float, int]:
    """The CPU seconds of every process from its start to its exit, and the workers' shards."""
    total = next(row["count"] for row in rows("queens/counts.jsonl") if row["n"] == n)
    before = children_cpu_seconds()
    with Site(build, threads, workers) as site:
        if site.ask("queens.count", n=n)["count"] != total:
            raise SystemExit(f"The count is not {total}.")
        shards = site.cluster().get("shards", 0)
    if workers and not shards:
        raise SystemExit("The worker counted nothing, so there is nothing to compare.")
    return children_cpu_seconds() - before, shards


def overhead(build: Path, n: int, runs: int) -> None:
    alone, shared = [], []
    for run in range(1, runs + 1):
        alone.append(count_once(build, n, threads=2, workers=0)[0])
        seconds, shards = count_once(build, n, threads=1, workers=1)
        shared.append(seconds)
        print(f"run {run}: {alone[-1]:.2f} s alone, {seconds:.2f} s shared ({shards} shards away)")
    cost = median(shared) / median(alone) - 1
    print(f"medians: {median(alone):.2f} s alone, {median(shared):.2f} s shared, {cost:+.1%}")


def micros_each(spent: dict[str, float], count: float) -> str:
    return ", ".join(f"{role} {spent[role] / count * 1e6:.0f} us" for role in ROLES)


def sample(build: Path, n: int, workers: int, seconds: float) -> None:
    with Site(build, 1, workers) as site:
        before = site.spent()
        time.sleep(seconds / 4)
        print(f"idle, each second: {micros_each(site.spent_since(before), seconds / 4)}")

        job = site.ask("queens.count", n=n, detach=True)["job"]
        while not all(worker["batches"] for worker in site.cluster()["workers"]):
            time.sleep(0.1)
        start, done = site.spent(), site.ask("job.get", job=job)["done"]
        batches = site.cluster()["batches"]
        print(f"until every worker had answered: {start['computing']:.1f} CPU s")
        time.sleep(seconds)
        spent = site.spent_since(start)
        done = site.ask("job.get", job=job)["done"] - done
        batches = site.cluster()["batches"] - batches
    print(f"then {done:.3%} in {spent['computing']:.1f} CPU s", end="")
    print(f": {spent['computing'] / done:.0f} CPU s for all of n={n}")
    print(f"{batches} batches from workers, each: {micros_each(spent, batches)}")


def moves(build: Path, level: int, count: int) -> None:
    openings = rows("gomoku/openings.jsonl")
    with Site(build, 1, 0) as alone, Site(build, 1, 1) as shared:
        sites = {"alone": alone, "shared": shared}
        before = {name: site.spent() for name, site in sites.items()}
        waits: dict[str, list[float]] = {name: [] for name in sites}
        for index in range(count):
            played = openings[index % len(openings)]["moves"]
            assert isinstance(played, list)
            color = "black" if len(played) % 2 else "white"  # so that the AI is to move
            for name, site in sites.items():
                started = time.perf_counter()
                site.ask("game.new", moves=played, color=color, level=level, seed=index)
                waits[name].append(time.perf_counter() - started)
        for name, site in sites.items():
            spent = site.spent_since(before[name])
            searching = spent["computing"] / count * 1e3
            print(f"{name}, each move: searching {searching:.1f} ms, {micros_each(spent, count)}")
        longer = median(b - a for a, b in zip(waits["alone"], waits["shared"], strict=True))
        print(f"{shared.cluster()['searches']} of {count} moves came from the worker", end="")
        print(f"; the median wait was {longer * 1e3:+.1f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="cluster_bench", description="Measures a cluster that it starts on loopback."
    )
    parser.add_argument("--build", type=Path, default=Path("build"), help="the build folder")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    command = commands.add_parser("overhead", help="a count shared with a worker, and not shared")
    command.add_argument("n", type=int, metavar="N")
    command.add_argument("--runs", type=int, default=5)
    command.set_defaults(run=lambda a: overhead(a.build, a.n, a.runs))

    command = commands.add_parser("sample", help="the start of a count too long to finish")
    command.add_argument("n", type=int, metavar="N")
    command.add_argument("--workers", type=int, default=1)
    command.add_argument("--seconds", type=float, default=20)
    command.set_defaults(run=lambda a: sample(a.build, a.n, a.workers, a.seconds))

    command = commands.add_parser("moves", help="AI moves from a worker, and from the server")
    command.add_argument("level", type=int, metavar="LEVEL")
    command.add_argument("--count", type=int, default=97)
    command.set_defaults(run=lambda a: moves(a.build, a.level, a.count))

    arguments = parser.parse_args()
    arguments.run(arguments)


if __name__ == "__main__":
    main()
