"""A game that nobody attends costs a row on the disk, and its clock still runs true."""

import json
import time

import pytest

from harness import wait_until

from .probing import LONG_SEARCH, MEBIBYTE, database, query, seat, stored, two_players

HOUR = {"initial_ms": 3_600_000}


def abandon(server, count, **settings):
    with server.connect() as wire:
        for number in range(count):
            wire.send("game.new", id=number, public=True, **settings)
        return sorted(wire.reply()["game"] for _ in range(count))


def games_in_memory(wire):
    return wire.ok("stats")["games"]


def served_time(server):
    return query(server, "SELECT micros FROM served_time")[0][0]


def let_pass(server, seconds):
    """Until the store has heard that so much more time has been served."""
    start = served_time(server)
    wait_until(lambda: served_time(server) > start)
    start = served_time(server)
    wait_until(lambda: served_time(server) >= start + seconds * 1e6)


def listed(wire, limit):
    names, page = [], {"more": True}
    while page["more"]:
        page = wire.ok("game.list", limit=limit, after=names[-1] if names else None)
        names += [game["game"] for game in page["games"]]
    return names


def test_an_idle_clock_is_neither_in_memory_nor_written_again(start_server):
    server = start_server("--idle-seconds", 0)
    wire = server.connect()
    [game, *_] = abandon(server, 20, clock=HOUR)
    wait_until(lambda: games_in_memory(wire) == 0)
    rows = "SELECT * FROM games JOIN clocks USING (name)"
    before = query(server, rows)
    let_pass(server, 1.5)
    assert query(server, rows) == before
    clock = wire.ok("game.get", game=game)["clock"]
    assert clock["running"] == "black"
    assert clock["black_ms"] < HOUR["initial_ms"] - 1500


def test_abandoned_clocks_leave_room_for_new_games_even_after_a_restart(start_server):
    server = start_server("--max-games", 5)
    games = []
    for _ in range(4):
        games += abandon(server, 5, clock=HOUR)
        with server.connect() as wire:
            wait_until(lambda wire=wire: wire.ok("stats")["connections"] == 1)
    server.restart()
    wire = server.connect()
    assert games_in_memory(wire) == 0
    assert listed(wire, 7) == sorted(games)
    assert games_in_memory(wire) == 0
    wire.ok("game.new")


def test_abandoned_clocks_leave_room_with_no_disk_too(start_server):
    server = start_server("--no-data", "--max-games", 5, "--idle-seconds", 0)
    abandon(server, 5, clock=HOUR)
    wire = server.connect()
    wait_until(lambda: wire.ok("stats")["connections"] == 1)
    wire.ok("game.new")


@pytest.mark.threaded
def test_flags_fall_on_the_disk_with_nobody_there(start_server):
    server = start_server("--idle-seconds", 0)
    later = abandon(server, 3, clock=HOUR)
    abandon(server, 600, clock={"initial_ms": 2500})
    server.restart()
    fallen = "SELECT count(*) FROM games WHERE json_extract(record, '$.verdict') = 'time'"
    wait_until(lambda: query(server, fallen) == [(600,)])
    wire = server.connect()
    assert listed(wire, 100) == later
    wait_until(lambda: games_in_memory(wire) == 0)


def test_the_list_merges_memory_and_the_disk(start_server):
    server = start_server("--idle-seconds", 0)
    wire = server.connect()
    running = abandon(server, 10, clock=HOUR)
    abandon(server, 3, opponent="human")  # with no clock, these drop off the list
    wait_until(lambda: games_in_memory(wire) == 0)
    own = [wire.ok("game.new", public=number % 2 == 0)["game"] for number in range(6)]
    for game in running[::3]:
        wire.ok("game.watch", game=game)
    for limit in 1, 4, 16:
        assert listed(wire, limit) == sorted(running + own)


def test_a_crash_does_not_refund_the_time_spent_on_a_hint(server, wire):
    game = wire.ok("game.new", moves=LONG_SEARCH["moves"], clock=HOUR)
    wire.send("game.hint", time_ms=600_000)
    let_pass(server, 1)
    server.restart()
    clock = server.connect().ok("game.resume", **seat(game))["clock"]
    assert clock["black_ms"] < HOUR["initial_ms"] - 1000


def test_a_crash_does_not_refund_the_ais_thinking(server, wire):
    game = wire.ok("game.new", clock={"initial_ms": 10**8}, **LONG_SEARCH)["game"]
    wire.send("game.move", move="h8")
    [(thought,)] = wait_until(lambda: query(server, "SELECT thought FROM clocks WHERE thought"))
    server.restart()
    clock = server.connect().ok("game.get", game=game)["clock"]
    assert clock["white_ms"] <= 10**8 - thought // 1000


def test_downtime_is_not_charged_to_a_clock_on_the_disk(start_server):
    server = start_server("--idle-seconds", 0)
    started = time.monotonic()
    [game] = abandon(server, 1, clock=HOUR)
    let_pass(server, 0)
    server.kill()
    time.sleep(1.5)
    server.start()
    clock = server.connect().ok("game.get", game=game)["clock"]
    assert 0 < HOUR["initial_ms"] - clock["black_ms"] <= (time.monotonic() - started - 1.5) * 1000


def test_a_clock_stored_by_version_1_goes_on_where_it_stood(server):
    *_, game = two_players(server, clock=HOUR, moves="h8")
    server.stop()
    record = stored(server, game["game"])
    record["guest"]["time_left_us"] = 300_000
    (server.data / "queenstone.db").unlink()
    with database(server) as db:
        for table in "games", "jobs":
            db.execute(f"CREATE TABLE {table} (name TEXT PRIMARY KEY, live, saved_at, record)")
        db.execute("INSERT INTO games VALUES (?, 1, 0, ?)", (game["game"], json.dumps(record)))
        db.execute("PRAGMA application_id = 0x5153544E")
        db.execute("PRAGMA user_version = 1")
    server.start()
    assert server.connect().ok("game.list")["games"] == []
    wait_until(lambda: stored(server, game["game"]).get("loser") == "guest")


def test_keep_days_spares_a_game_that_is_being_served_or_whose_clock_runs(start_server):
    server = start_server("--keep-days", 1)
    wire = server.connect()
    served, unwanted = wire.ok("game.new"), wire.ok("game.new")
    [running] = abandon(server, 1, clock={"initial_ms": 10**8})
    server.stop()
    # Enough old games come first for a client to be back before the pass reaches its own.
    query(server, "UPDATE games SET saved_at = 0, rowid = rowid + 1000")
    query(
        server,
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 300)"
        " INSERT INTO games (rowid, name, live, saved_at, record)"
        " SELECT i, printf('g%016d', i), 0, 0, record FROM games, n WHERE name = ?",
        unwanted["game"],
    )
    with database(server) as db:
        db.execute("BEGIN IMMEDIATE")
        server.start()
        wire = server.connect()
        wire.ok("game.resume", **seat(served))
    wait_until(lambda: "deleted 301 old records" in server.log())
    assert {name for (name,) in query(server, "SELECT name FROM games")} == {
        served["game"],
        running,
    }


def test_the_log_shrinks_after_an_outside_reader_has_gone(server, wire):
    log = server.data / "queenstone.db-wal"
    with database(server) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT count(*) FROM games").fetchall()
        query(server, "CREATE TABLE filler AS SELECT zeroblob(?)", 20 * MEBIBYTE)
        wire.ok("game.new")
        assert log.stat().st_size > 20 * MEBIBYTE
    wait_until(lambda: wire.ok("game.restart") and log.stat().st_size <= 8 * MEBIBYTE)
