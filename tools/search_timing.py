"""Times searches through a running, otherwise idle server.

PYTHONPATH=clients/python/src python3 tools/search_timing.py [--port PORT]
"""

import argparse
import json
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from queenstone import Client

DATA = Path(__file__).resolve().parents[1] / "tests" / "data" / "gomoku"
LIMITS_MS = (5, 30, 100, 300)
POSITIONS = 16
CANCEL_AFTER_S = 0.12
HINT_MS = 990  # so that the answer is in within a second

Fields = dict[str, Any]

SEARCHES: dict[str, tuple[str, Fields]] = {
    "analysis": ("position.analyze", {}),
    "analysis, 2 threads": ("position.analyze", {"threads": 2}),
    "classic, depth 6": ("position.analyze", {"engine": "classic", "depth": 6}),
    "prover": ("position.solve", {"method": "full"}),
}


def rows(name: str) -> list[Fields]:
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def ms_since(start: float) -> float:
    return (time.perf_counter() - start) * 1000


def positions() -> Iterator[Fields]:
    rules = ("freestyle", "standard", "renju", "caro")
    for number, opening in enumerate(rows("openings.jsonl")[:POSITIONS]):
        yield {"moves": opening["moves"], "rule": rules[number % 4], "size": 15 + number % 3 * 5}


def overruns(client: Client, op: str, fields: Fields) -> Iterator[float]:
    for number, position in enumerate(positions()):
        limit = LIMITS_MS[number // 4]
        start = time.perf_counter()
        client.request(op, time_ms=limit, **position, **fields)
        yield ms_since(start) - limit


def cancel_delays(client: Client, op: str, fields: Fields) -> Iterator[float]:
    for position in positions():
        job = client.request(op, time_ms=60_000, detach=True, **position, **fields)["job"]
        time.sleep(CANCEL_AFTER_S)
        start = time.perf_counter()
        if client.request("job.cancel", job=job)["status"] == "cancelled":
            yield ms_since(start)


def summary(delays: list[float]) -> str:
    return f"median {statistics.median(delays):5.1f} ms, worst {max(delays):5.1f} ms"


def time_stops(client: Client) -> None:
    for name, (op, fields) in SEARCHES.items():
        print(f"{name:20} past time_ms:   {summary(list(overruns(client, op, fields)))}")
        print(f"{name:20} after a cancel: {summary(list(cancel_delays(client, op, fields)))}")


def time_hints(client: Client, max_plies: int) -> None:
    cases = [
        case
        for case in rows("tactics.jsonl")
        if case["rule"] == "freestyle" and case["win_in_plies"] <= max_plies
    ]
    proof_ms = []
    for case in cases:
        color = "white" if len(case["moves"]) % 2 else "black"
        game = client.request("game.new", size=case["size"], moves=case["moves"], color=color)
        start = time.perf_counter()
        if client.request("game.hint", game=game["game"], time_ms=HINT_MS).get("win_in", 0) > 0:
            proof_ms.append(ms_since(start))
        client.request("game.close", game=game["game"])
    print(
        f"game.hint proves {len(proof_ms)} of {len(cases)} freestyle wins of up to {max_plies} "
        f"plies: {summary(proof_ms)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=5588)
    parser.add_argument("--plies", type=int, default=11, help="the longest win to ask a hint for")
    arguments = parser.parse_args()
    with Client("127.0.0.1", arguments.port) as client:
        time_stops(client)
        time_hints(client, arguments.plies)


if __name__ == "__main__":
    main()
