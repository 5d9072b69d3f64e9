#!/usr/bin/env python3
"""Sends each op its most costly inputs, first one and then eight at once, to a server that this
starts for each. Fails if memory passes the bound in docs/fairness.md."""

import argparse
import base64
import gzip
import json
import re
from concurrent.futures import ThreadPoolExecutor

from served import Request, Served, add_build_option

AT_ONCE = 8
MEBIBYTE = 1 << 20
EVEN = "b2 d4 h13 k11"

# Two stones of a colour side by side, shifted row by row, never make five.
STONES = {
    color: [
        f"{chr(ord('a') + x)}{y + 1}" for x in range(26) for y in range(25) if (x // 2 + y) % 2 == k
    ]
    for k, color in enumerate(["black", "white"])
}
FULL_BOARD = {**STONES, "size": 26}
LONG_GAME = [
    stone for pair in zip(STONES["black"], STONES["white"], strict=False) for stone in pair
]


def packed(text: str) -> str:
    return base64.b64encode(gzip.compress(text.encode())).decode()


WIDE_TREE = "(;SZ[26]" + "(;B[aa]C[x])(;B[bb])" * 249_000 + ")"
CROWDED = {"size": 26, "rule": "renju", "moves": LONG_GAME[::7][:60]}
SEARCH = {"moves": EVEN, "time_ms": 1500}

CASES: dict[str, Request] = {
    "help": {"op": "help"},
    "position.get": {"op": "position.get", **FULL_BOARD, "rule": "renju", "diagram": True},
    "position.analyze": {"op": "position.analyze", **SEARCH, "lines": 16, "threads": 64},
    "position.analyze, traced": {
        "op": "position.analyze",
        **SEARCH,
        "engine": "classic",
        "depth": 6,
        "trace": True,
    },
    "position.solve": {"op": "position.solve", "moves": "h8 h9 j10 i9 g9 i7", "time_ms": 1500},
    "game.new": {"op": "game.new", **SEARCH, "size": 26, "color": "white", "diagram": True},
    "record.read, blocks": {"op": "record.read", "text": "(;SZ[26]AB[aa:zz])" * 5000},
    "record.read, games": {
        "op": "record.read",
        "text": "(;)" * 5000,
        "size": 26,
        "rule": "renju",
        "diagram": True,
    },
    "record.read, a tree": {"op": "record.read", "base64": packed(WIDE_TREE), "tree": True},
    "record.read, packed": {
        "op": "record.read",
        "base64": packed("(;C[" + "x" * 16_000_000 + "])"),
    },
    "record.convert": {"op": "record.convert", "base64": packed(WIDE_TREE), "to": "sgf"},
    "record.write": {"op": "record.write", "size": 26, "moves": LONG_GAME, "format": "svg"},
    "record.review": {"op": "record.review", "size": 26, "moves": LONG_GAME, "time_ms": 2},
    "queens.count": {"op": "queens.count", "n": 28, "detach": True},
    "queens.list": {"op": "queens.list", "n": 16, "limit": 10_000, "diagram": True},
    "queens.solve": {"op": "queens.solve", "n": 10_000_000, "seed": 1},
    "queens.solve, traced": {
        "op": "queens.solve",
        "n": 32,
        "method": "best-first",
        "trace": True,
        "time_ms": 1500,
    },
    "queens.check": {"op": "queens.check", "solution": [0] * 500_000},
    # The most that the quick lane takes.
    "quick: analyze": {"op": "position.analyze", **CROWDED, "nodes": 20_000, "lines": 16},
    "quick: classic": {"op": "position.analyze", **CROWDED, "engine": "classic", "pruning": False},
    "quick: solve": {"op": "position.solve", **CROWDED, "nodes": 5000},
    "quick: record.read": {
        "op": "record.read",
        "text": "(;)" * 16,
        "size": 26,
        "rule": "renju",
        "diagram": True,
    },
    "quick: queens.count": {"op": "queens.count", "n": 13},
}


def outcome(reply: bytes) -> str:
    code = re.search(rb'"code":"(\w+)"', reply[:60])
    return code[1].decode() if code else "ok"


def ask(server: Served, request: Request) -> str:
    with server.connect() as client:
        return outcome(client.ask(request))


def bound(server: Served) -> int:
    with server.connect() as client:
        limits = json.loads(client.ask({"op": "hello"}))["limits"]
    megabytes = 32 + limits["buffer_mb"] + limits["job_memory_mb"] + AT_ONCE * limits["hash_mb"]
    return int(megabytes) * MEBIBYTE


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add_build_option(parser)
    parser.add_argument("only", nargs="?", default="", help="the cases whose names begin so")
    options = parser.parse_args()
    print(f"{'':26} {'CPU ms':>7} {'MB':>5} {'MB, 8':>6}  overdrafts  replies")
    within = True
    for name, request in CASES.items():
        if not name.startswith(options.only):
            continue
        with Served(options.build) as server, ThreadPoolExecutor(AT_ONCE) as pool:
            before = server.cpu_seconds()
            outcomes = [ask(server, request)]
            ms, alone = (server.cpu_seconds() - before) * 1e3, server.peak_memory()
            outcomes += pool.map(ask, [server] * AT_ONCE, [request] * AT_ONCE)
            with server.connect() as client:
                overdrafts = json.loads(client.ask({"op": "stats"}))["memory"]["job_overdrafts"]
            peak = server.peak_memory()
            within &= peak <= bound(server)
        told = ", ".join(f"{outcomes.count(each)} {each}" for each in sorted(set(outcomes)))
        print(f"{name:26} {ms:7.0f} {alone / 1e6:5.0f} {peak / 1e6:6.0f}  {overdrafts:10}  {told}")
    return not within


if __name__ == "__main__":
    raise SystemExit(main())
