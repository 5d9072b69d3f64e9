#!/usr/bin/env python3
"""What many abandoned public games with running clocks cost a server that this starts."""

import argparse
import json
import math
import sqlite3
import statistics
import time
from contextlib import closing

from served import Served, add_build_option

BATCH = 500


def abandon(server: Served, count: int, clock_ms: int, rate: float = math.inf) -> None:
    request = {"id": 1, "op": "game.new", "public": True, "clock": {"initial_ms": clock_ms}}
    started = time.monotonic()
    for made in range(0, count, BATCH):
        time.sleep(max(0, started + made / rate - time.monotonic()))
        with server.connect() as client:
            replies = client.ask_many(request, min(BATCH, count - made))
            if not all(b'"ok":true' in reply for reply in replies):
                raise SystemExit("The server refused a game.")
    print(f"{count} games abandoned in {time.monotonic() - started:.1f} s")


def measure_costs(server: Served, seconds: int) -> None:
    written = server.bytes_written()
    time.sleep(seconds)
    print(f"written: {(server.bytes_written() - written) / seconds / 1e6:.3f} MB/s")
    print(f"memory: {server.memory() / 1e6:.0f} MB, {server.peak_memory() / 1e6:.0f} MB at most")

    print(f"start-up after kill -9: {server.restart():.2f} s")
    with server.connect() as client:
        for where in "on the disk", "in memory":
            before = server.loop_seconds()
            for _ in range(200):
                page = json.loads(client.ask({"op": "game.list"}))["games"]
            on_loop = (server.loop_seconds() - before) / 200
            print(f"game.list of {len(page)} games {where}: {on_loop * 1e3:.2f} ms of the loop")
            for game in page:
                client.ask({"op": "game.watch", "game": game["game"]})


def measure_flags(server: Served, count: int, clock_ms: int) -> None:
    with closing(sqlite3.connect(server.database)) as database:
        time.sleep(clock_ms / 1000)
        for _ in range(600):
            if not database.execute("SELECT 1 FROM clocks LIMIT 1").fetchall():
                break
            time.sleep(0.1)
        late = [
            took - clock_ms
            for (took,) in database.execute(
                "SELECT (record ->> 'acted_at') - (record ->> 'started_at') FROM games"
                " WHERE record ->> 'verdict' = 'time'"
            )
        ]
    print(f"flags: {len(late)} of {count} fell", end=", ")
    print(f"late by {min(late)} to {max(late)} ms, {statistics.median(late):.0f} in the median")
    print(f"memory: {server.peak_memory() / 1e6:.0f} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seconds", type=int, default=10, help="for which to watch the disk")
    parser.add_argument(
        "--rate", type=float, default=math.inf, help="flags a second; by default, all it can take"
    )
    options = parser.parse_args()
    with Served(options.build) as server:
        abandon(server, options.games, 3_600_000)
        measure_costs(server, options.seconds)
    with Served(options.build) as server:
        clock_ms = options.seconds * 1000
        abandon(server, options.games, clock_ms, options.rate)
        measure_flags(server, options.games, clock_ms)


if __name__ == "__main__":
    main()
