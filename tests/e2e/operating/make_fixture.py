"""Writes tests/data/store/version-N.db with the built server, and what it must answer ever after.

Run it once for each new schema version: cd tests/e2e && python3 -m operating.make_fixture
"""

import json
import tempfile
from pathlib import Path

from club.rig import finish_game, secret_of, sign_up
from harness import DATA, Server, wait_until

from .probing import COUNTS, LONG_COUNT, query, seat, stored

# Not the times, which run on, nor who is connected.
GAME_FIELDS = "rule width height black white first moves turn status winner reason line rev you"
GAME_FIELDS += " opponent settings public phase offer"
JOB_FIELDS = "op status count unique solutions result solution move pv error"
CLOCK = {"initial_ms": 3_600_000, "increment_ms": 2000}
SET_UP = {"width": 9, "height": 7, "black": "a1 b2", "white": "c3", "first": "white"}
FOUR = "h8 a1 i8 a3 j8 a5 k8 a7"

JOIN = ("guest", "game.join", {"name": "Bo <b>'\"; --"})
MOVE = ("host", "game.move", {"move": "h8"})
OPEN = ("host", "game.choose", {"moves": "h8 i9 j8"})
HUMAN = {"opponent": "human", "name": "Zoë"}

GAMES = {
    "freestyle": ({"level": 1}, [MOVE]),
    "standard, as white": ({"rule": "standard", "color": "white", "nodes": 100, "depth": 2}, []),
    "renju, won": ({"rule": "renju", "moves": FOUR}, [("host", "game.move", {"move": "l8"})]),
    "caro, set up": ({"rule": "caro", "color": "white", "moves": "d4 pass", **SET_UP}, []),
    "classic, resigned": ({"engine": "classic"}, [MOVE, ("host", "game.resign", {})]),
    "clocked, against the AI": ({"level": 2, "clock": CLOCK}, [MOVE]),
    "lost on time": ({"clock": {"initial_ms": 1}}, []),
    "waiting": (HUMAN, []),
    "public": ({**HUMAN, "public": True}, []),
    "an offer": (
        {**HUMAN, "clock": CLOCK},
        [JOIN, MOVE, ("guest", "game.offer", {"kind": "draw"})],
    ),
    "drawn": (
        HUMAN,
        [
            JOIN,
            ("host", "game.offer", {"kind": "draw"}),
            ("guest", "game.answer", {"accept": True}),
        ],
    ),
    "left by the guest": (HUMAN, [JOIN, MOVE, ("guest", "game.close", {})]),
    "swap2, to choose": ({**HUMAN, "opening": "swap2"}, [JOIN, OPEN]),
    "swap2, swapped": (
        {**HUMAN, "opening": "swap2"},
        [JOIN, OPEN, ("guest", "game.choose", {"color": "black"})],
    ),
}

JOBS = {
    "a count": ("queens.count", {"n": 8, "fixed": [[0, 0]]}),
    "a list": ("queens.list", {"n": 6}),
    "a solution": ("queens.solve", {"n": 20, "seed": 1}),
    "a solution in parts": ("queens.solve", {"n": 100_001}),
    "an analysis": ("position.analyze", {"moves": "h8 i9", "nodes": 500}),
    "a failure": ("position.analyze", {"moves": f"{FOUR} l8"}),
}


def case(what, request, reply, fields=""):
    kept = {name: reply[name] for name in fields.split() or reply if name in reply}
    return {"what": what, "request": request, "reply": {"ok": True, **kept}}


def game_cases(server, what, settings, steps):
    wires = {"host": server.connect(), "guest": server.connect()}
    game = wires["host"].ok("game.new", **settings)
    for who, op, fields in steps:
        joining = {"game": game["game"], "invite": game["invite"]} if op == "game.join" else {}
        wires[who].ok(op, **fields, **joining)
    if what == "lost on time":
        wait_until(lambda: wires["host"].ok("game.get")["reason"] == "time")
    request = {"op": "game.resume", **seat(game)}
    state = wires["host"].ok(**request)
    resumed = case(what, request, state, GAME_FIELDS)
    resumed["reply"]["players"] = {
        color: player and {"name": player["name"]} for color, player in state["players"].items()
    }
    if "clock" in settings:
        resumed["reply"]["clock"] = settings["clock"]
    yield resumed
    if what == "waiting":
        join = {"op": "game.join", "game": game["game"], "invite": game["invite"]}
        yield case("its invite", join, {"status": "playing"})


def owed_move_case(server):
    wire = server.connect()
    game = wire.ok("game.new", time_ms=300)
    wire.send("game.move", move="c3")
    wait_until(lambda: stored(server, game["game"])["rev"] == 2)
    server.restart()
    return case("an owed move", {"op": "game.resume", **seat(game)}, {"turn": "black", "rev": 3})


def club_cases(server):
    """They sign the connection in, so they come after those of the games."""
    ann, bo = sign_up(server, "Zoë"), sign_up(server, "Bo")
    entry = finish_game(ann, bo, rated=True, clock=CLOCK)["entry"]
    made = ann.ok("tournament.new", name="Friday", rounds=2, manual=True)
    tournament = {"tournament": made["tournament"]}
    for wire in ann, bo:
        wire.ok("tournament.join", **tournament)
    ann.ok("tournament.start", **tournament)
    ann.event("game_start")
    ann.ok("game.resign")
    for what, request, fields in [
        ("a secret", {"op": "player.login", "secret": secret_of("Zoë")}, "player tournaments"),
        ("a rating", {"op": "player.history", "player": "ZOË"}, ""),
        ("an entry", {"op": "archive.get", "entry": entry}, ""),
        ("a search", {"op": "archive.list", "player": "Bo", "moves": "h8 o15"}, ""),
        ("the explorer", {"op": "archive.explore", "player": "Bo", "moves": "h8"}, ""),
        ("a tournament", {"op": "tournament.get", **tournament}, ""),
    ]:
        yield case(what, request, ann.ok(**request), fields)
    yield case("its next round", {"op": "tournament.start", **tournament}, {"round": 2})


def job_cases(server):
    wire = server.connect()
    for what, (op, fields) in JOBS.items():
        request = {"op": "job.wait", "job": wire.ok(op, detach=True, **fields)["job"]}
        yield case(what, request, wire.ok(**request), JOB_FIELDS)

    retry = {"op": "queens.count", "detach": True, "retry_key": "a retry key, kept", **LONG_COUNT}
    job = wire.ok(**retry)["job"]
    wire.ok("job.cancel", job=job)
    yield case("a cancelled count, retried", retry, {"job": job, "status": "cancelled"})

    job = wire.ok("queens.count", n=16, detach=True)["job"]
    while wire.ok("job.get", job=job)["done"] < 0.5:
        pass
    yield case("a count under way", {"op": "job.wait", "job": job}, {"count": COUNTS[16]})


def main(folder):
    server = Server(folder, "--threads", 1)
    rows = [row for what, plan in GAMES.items() for row in game_cases(server, what, *plan)]
    rows += [*club_cases(server), owed_move_case(server), *job_cases(server)]
    server.close()
    assert "checkpoint" in stored(server, rows[-1]["request"]["job"]), "too slow: run it again"
    owed = """SELECT 1 FROM games WHERE later_moves LIKE ',["c3",%' AND length(later_moves) < 20"""
    assert query(server, owed), "run it again"

    [(version,)] = query(server, "PRAGMA user_version")
    path = DATA / "store" / f"version-{version}.db"
    query(server, "VACUUM INTO ?", str(path))
    path.with_suffix(".jsonl").write_text("".join(json.dumps(row) + "\n" for row in rows))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
