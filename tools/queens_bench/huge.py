"""One seeded solution of a huge board: its time to the client, and its cost to everyone else."""

import itertools
import multiprocessing
import time
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

from queenstone import Client

from .processes import HOST, serve
from .solutions import solves

PING_INTERVAL = 0.002  # seconds
FIXED_QUEENS = 100


def ping_until_told(port: int, parent: Connection) -> None:
    """Runs as a process of its own. Each delay counts from when the ping was due."""
    delays = []
    with Client(HOST, port) as client:
        parent.send("ready")
        started = time.perf_counter()
        for number in itertools.count():
            due = started + number * PING_INTERVAL
            time.sleep(max(0.0, due - time.perf_counter()))
            client.request("ping")
            delays.append(time.perf_counter() - due)
            if parent.poll():
                break
    parent.send(delays)


def solve_while_pinged(client: Client, port: int, n: int, seed: int) -> tuple[float, list[float]]:
    # A line of knight's moves, stretched over the board.
    step = n // (2 * FIXED_QUEENS)
    fixed = [(i * step, 2 * i * step) for i in range(FIXED_QUEENS)]
    context = multiprocessing.get_context("spawn")
    pinger, parent = context.Pipe()
    process = context.Process(target=ping_until_told, args=(port, parent), daemon=True)
    process.start()
    pinger.recv()

    started = time.perf_counter()
    answer = client.solve_queens(n, seed=seed, fixed=fixed)
    seconds = time.perf_counter() - started

    pinger.send("stop")
    delays = pinger.recv()
    process.join()
    if not solves(answer.solution, n, fixed):
        raise SystemExit(f"The answer for n={n}, seed={seed} is no solution: {answer}")
    return seconds, delays


def measure(build: Path, sizes: list[int], runs: int) -> None:
    for n in sizes:
        with serve(build) as server, Client(HOST, server.port) as client:
            rounds = [solve_while_pinged(client, server.port, n, seed) for seed in range(runs)]
            megabytes = server.peak_megabytes()
        delays = sorted(1000 * delay for _, some in rounds for delay in some)
        print(
            f"n={n}: {median(seconds for seconds, _ in rounds):.3f} s, "
            f"server's peak {megabytes:.0f} MB, ping p99 {delays[len(delays) * 99 // 100]:.2f} ms "
            f"(slowest of {len(delays)}: {delays[-1]:.2f} ms)",
            flush=True,
        )
