"""Searches of a small archive and a large one, and moves while the large one is searched."""

import multiprocessing
import random
import secrets
import statistics
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from .serving import Json, Wire, percentile, serve

SIZES = (100_000, 1_000_000)
SAMPLES = 200
TABLES = 20
SECONDS = 20
MONTH_MS = 30 * 24 * 60 * 60 * 1000

Query = tuple[str, Json]


def draw_queries(wire: Wire) -> dict[str, list[Query]]:
    """The positions are those of games in the archive; player 1 is the busiest."""
    rng = random.Random(1)
    entries = wire.ask("archive.list", rule="freestyle", limit=SAMPLES)["entries"]
    games = [wire.ask("archive.get", entry=entry["entry"])["moves"] for entry in entries]
    players = [f"player {rng.randint(1, 20)}" for _ in games]
    filters: dict[str, list[Json]] = {
        "no filter": [{} for _ in games],
        "a busy player": [{"player": player} for player in players],
        "after 3 moves": [{"moves": moves[:3]} for moves in games],
        "after 8 moves": [{"moves": moves[:8]} for moves in games],
        "after 14 moves": [{"moves": moves[:14]} for moves in games],
        "a busy player, after 2 moves": [
            {"player": player, "moves": moves[:2]}
            for player, moves in zip(players, games, strict=True)
        ],
        "the two busiest players": [{"player": "player 1", "opponent": "player 2"} for _ in games],
        "a busy player, in the last month": [
            {"player": player, "since": entries[0]["ended_at"] - MONTH_MS} for player in players
        ],
    }
    return {
        f"`{op}`, {what}": [(op, fields) for fields in each]
        for op in ("archive.list", "archive.explore")
        for what, each in filters.items()
    }


def time_queries(wires: list[Wire], queries: dict[str, list[Query]]) -> None:
    """Each query goes to both servers in turn, so that both meet the same machine."""
    sizes = " | ".join(f"{size:,} games" for size in SIZES)
    print(f"| Query | {sizes} | Ratio | Slowest | Rows in a reply |")
    for what, each in queries.items():
        times: list[list[float]] = [[] for _ in wires]
        rows: list[list[int]] = [[] for _ in wires]
        for op, fields in each:
            for wire, kept, counts in zip(wires, times, rows, strict=True):
                reply = wire.ask(op, **fields)
                kept.append(wire.last_ms)
                counts.append(len(reply["entries" if op == "archive.list" else "moves"]))
        small, large = map(statistics.median, times)
        figures = f"{small:.2f} | {large:.2f} | {large / small:.1f} | {max(times[1]):.1f}"
        print(f"| {what} | {figures} | {', '.join(f'{statistics.median(n):g}' for n in rows)} |")


def search_without_pause(port: int, queries: list[Query]) -> None:
    wire = Wire(port)
    while True:
        op, fields = random.choice(queries)
        wire.ask(op, **fields)


def play_rated_games(port: int) -> list[float]:
    """Random moves against level 1, so that games end, and are archived, all the time."""
    wire, times = Wire(port), []
    wire.ask("player.new", name=secrets.token_hex(8))
    points = {f"{column}{row}" for column in "defghijkl" for row in range(4, 13)}
    ends_at = time.monotonic() + SECONDS
    while time.monotonic() < ends_at:
        state = wire.ask("game.new", level=1, rated=True)
        while state["status"] == "playing" and (free := points - set(state["moves"])):
            time.sleep(random.uniform(0, 0.1))
            state = wire.ask("game.move", move=random.choice(sorted(free)))
            times.append(wire.last_ms)
        wire.ask("game.close")
    return times


def time_moves(port: int, queries: list[Query]) -> None:
    searchers = [
        multiprocessing.Process(target=search_without_pause, args=(port, queries)) for _ in range(2)
    ]
    try:
        for searcher in searchers:
            searcher.start()
        with ThreadPoolExecutor(TABLES) as tables:
            times = [ms for each in tables.map(play_rated_games, [port] * TABLES) for ms in each]
        assert all(searcher.is_alive() for searcher in searchers)
    finally:
        for searcher in searchers:
            searcher.terminate()
    print(
        f"{len(times)} moves meanwhile: median {statistics.median(times):.1f} ms, "
        f"p99 {percentile(times, 0.99):.1f} ms, slowest {max(times):.1f} ms"
    )


def measure(build: Path, folder: Path) -> None:
    folders = [folder / str(size) for size in SIZES]
    for size, data in zip(SIZES, folders, strict=True):
        file = data / "queenstone.db"
        if not file.exists():
            data.mkdir(parents=True, exist_ok=True)
            subprocess.run([build / "archive-fill", file, str(size)], check=True)
        print(f"{size:,} games: {file.stat().st_size / size:.0f} bytes each")
    began = time.monotonic()
    with serve(build, folders[1]) as large:
        print(f"The larger started in {time.monotonic() - began:.2f} s")
        with serve(build, folders[0]) as small:
            queries = draw_queries(Wire(small))
            time_queries([Wire(small), Wire(large)], queries)
        time_moves(large, [query for each in queries.values() for query in each])
