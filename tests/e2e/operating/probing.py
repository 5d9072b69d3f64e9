"""Looking at a server from outside: its database, its memory and its refusals to start."""

import contextlib
import json
import re
import sqlite3
import subprocess
from pathlib import Path

from harness import PATIENCE, QUEENSTONE, cases

MEBIBYTE = 1 << 20
COUNTS = {row["n"]: row["count"] for row in cases("queens/counts.jsonl")}

# Neither ends by itself while a test runs.
LONG_COUNT = {"n": 26}
LONG_SEARCH = {"moves": "b2 d4 h13 k11", "time_ms": 600_000}


def database(server):
    """For `with`. Each statement commits by itself."""
    path = server.data / "queenstone.db"
    return contextlib.closing(sqlite3.connect(path, timeout=PATIENCE, isolation_level=None))


def query(server, sql, *values):
    with database(server) as db:
        return db.execute(sql, values).fetchall()


def stored(server, name):
    """The record of a game, with its later moves, or of a job; or None."""
    source = {"g": "later_moves FROM games", "j": "'' FROM jobs"}[name[0]]
    for text, later in query(server, f"SELECT record, {source} WHERE name = ?", name):
        record = json.loads(text)
        for move, *_ in json.loads(f"[{later[1:]}]"):
            record["position"]["moves"].append(move)
            record["rev"] += 1
        return record
    return None


def refusal_to_start(*flags):
    command = [QUEENSTONE, "serve", "--port", "0", "--no-http", *flags]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    assert (ended.returncode, ended.stdout) == (1, ""), ended.stderr
    return ended.stderr


def peak_memory(server):
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024


def buffer_bytes(wire):
    return wire.ok("stats")["memory"]["buffer_bytes"]


def store_queue(wire):
    return wire.ok("stats")["queues"]["store"]["queued"]


def tasks(wire):
    """How many the workers have, queued or running."""
    return sum(lane["queued"] + lane["running"] for lane in wire.ok("stats")["queues"].values())


def seat(state):
    return {"game": state["game"], "token": state["token"]}


def two_players(server, **settings):
    """Black's wire, white's wire, and black's first state."""
    black, white = server.connect(), server.connect()
    game = black.ok("game.new", opponent="human", **settings)
    white.ok("game.join", game=game["game"], invite=game["invite"])
    return black, white, game
