"""What has been acknowledged or shown is on the disk, and outlives the process."""

import json
import socket
import subprocess
import sys

import pytest

from harness import PATIENCE, QUEENSTONE, ROOT, wait_until

from .probing import (
    COUNTS,
    LONG_SEARCH,
    database,
    query,
    seat,
    store_queue,
    stored,
    two_players,
)


def is_silent(wire):
    """Nothing is ahead of a ping's reply."""
    wire.events.clear()
    return wire.ask("ping", id="probe") == {"id": "probe", "ok": True} and not wire.events


@pytest.mark.threaded
def test_a_move_is_shown_to_nobody_until_it_is_on_disk(server, wire):
    black, white, game = two_players(server)
    black.event("state", status="playing")
    watcher, reader = server.connect(), server.connect()
    watcher.ok("game.watch", game=game["game"])
    with database(server) as db:
        db.execute("BEGIN IMMEDIATE")
        black.send("game.move", move="h8")
        wait_until(lambda: store_queue(wire) == 1)
        reader.send("game.get", game=game["game"])
        assert all(is_silent(client) for client in (black, white, watcher, reader))
    assert black.reply()["moves"] == reader.reply()["moves"] == ["h8"]
    assert white.event("state")["moves"] == watcher.event("state")["moves"] == ["h8"]
    assert stored(server, game["game"])["position"]["moves"] == ["h8"]


def test_a_detached_job_is_named_only_once_it_is_on_disk(server, wire):
    submitter = server.connect()
    with database(server) as db:
        db.execute("BEGIN IMMEDIATE")
        submitter.send("queens.count", n=8, detach=True)
        wait_until(lambda: store_queue(wire) == 1)
        assert is_silent(submitter)
    assert stored(server, submitter.reply()["job"])


def commits(server):
    """In SQLite's log, the frame that ends a commit gives the database's size."""
    log = (server.data / "queenstone.db-wal").read_bytes()
    frame = 24 + int.from_bytes(log[8:12], "big")
    return sum(log[at + 4 : at + 8] != bytes(4) for at in range(32, len(log), frame))


@pytest.mark.threaded
def test_changes_that_queue_up_share_one_commit(server, wire):
    player = server.connect()
    with database(server) as db:
        db.execute("BEGIN IMMEDIATE")
        for number in range(100):
            player.send("game.new", id=number)
        wait_until(lambda: store_queue(wire) == 100)
    assert all(player.reply()["ok"] for _ in range(100))
    assert 1 <= commits(server) <= 2


@pytest.mark.heavy  # LeakSanitizer cannot work in a traced process
def test_the_disk_is_synced_between_a_request_and_its_reply(start_server, tmp_path):
    trace = tmp_path / "trace"
    traced = tmp_path / "traced"
    calls = "fsync,fdatasync,read,write,sendto"
    traced.write_text(f'#!/bin/sh\nexec strace -Df -o {trace} -e {calls} {QUEENSTONE} "$@"\n')
    traced.chmod(0o700)
    if subprocess.run([traced, "--version"], capture_output=True).returncode:
        pytest.skip("processes cannot be traced here")
    wire = start_server(executable=traced).connect()
    wire.ok("game.new", id="first")
    wire.ok("game.new", id="second")
    reply = r"{\"id\":\"second"
    wait_until(lambda: reply in trace.read_text())
    assert "sync(" in trace.read_text().split(reply)[0].split("game.new")[-1]


def test_an_owed_move_is_played_after_a_kill(server, wire):
    game = wire.ok("game.new", **LONG_SEARCH)
    wire.send("game.move", move="h8")
    wait_until(lambda: "h8" in stored(server, game["game"])["position"]["moves"])
    server.kill()
    query(server, "UPDATE games SET record = json_set(record, '$.settings.time_ms', 5)")
    server.start()
    state = server.connect().ok("game.resume", **seat(game))
    assert state["moves"] == [*game["moves"], "h8", state["ai"]["move"]]


COUNT_OF_SHORT_SHARDS = {"n": 20}  # several seconds long, in 512 of them


def test_a_count_goes_on_from_its_checkpoint_after_a_kill(start_server):
    server = start_server("--threads", 1)
    job = server.connect().ok("queens.count", detach=True, **COUNT_OF_SHORT_SHARDS)["job"]
    wait_until(lambda: stored(server, job).get("checkpoint", {}).get("cursor"))
    server.kill()
    before = stored(server, job)["checkpoint"]
    server.start()
    done = server.connect().ok("job.get", job=job)["done"]
    assert done >= 0.999 * before["cursor"] / before["shards"]


def interrupt_a_count(server):
    """Stops the server in the middle of a count of 17 queens; returns its name and record."""
    while True:
        wire = server.connect()
        job = wire.ok("queens.count", n=17, detach=True)["job"]
        wait_until(lambda wire=wire, job=job: wire.ok("job.get", job=job)["done"] > 0)
        server.stop()
        record = stored(server, job)
        if "checkpoint" in record:
            return job, record
        server.start()  # it finished first


@pytest.mark.heavy
@pytest.mark.parametrize("scheme", ["the same", "another"])
def test_a_subtotal_is_kept_only_under_the_same_sharding_scheme(start_server, scheme):
    server = start_server("--threads", 1)
    job, record = interrupt_a_count(server)
    record["checkpoint"]["subtotal"] = [term + 8 for term in record["checkpoint"]["subtotal"]]
    if scheme == "another":
        record["checkpoint"]["scheme"] += "/older"
    query(server, "UPDATE jobs SET record = ? WHERE name = ?", json.dumps(record), job)
    server.start()
    count = server.connect().ok("job.wait", job=job)["count"]
    assert (count == COUNTS[17]) == (scheme == "another")
    assert ("another sharding scheme" in server.log()) == (scheme == "another")


@pytest.mark.threaded
def test_sigterm_waits_for_no_client_and_leaves_a_checkpoint(start_server):
    server = start_server("--threads", 1)
    wire = server.connect()
    server.connect().socket.sendall(b'{"op":"pi')
    server.connect().socket.sendall(b'{"op":"help"}\n' * 500)
    job = wire.ok("queens.count", detach=True, **COUNT_OF_SHORT_SHARDS)["job"]
    wait_until(lambda: wire.ok("job.get", job=job)["done"] > 1 / 500)  # over a shard
    server.connect().send("position.analyze", **LONG_SEARCH)
    wait_until(lambda: wire.ok("stats")["queues"]["long"]["running"] == 1)
    server.stop()
    assert stored(server, job)["checkpoint"]["cursor"] > 0


def test_sigterm_stops_accepting_and_does_not_wait_for_a_stuck_disk(start_server):
    server = start_server("--stop-ms", 1500)
    wire = server.connect()
    with database(server) as db:
        db.execute("BEGIN IMMEDIATE")
        server.connect().send("game.new")
        wait_until(lambda: store_queue(wire) == 1)
        server.process.terminate()
        assert wire.lines.read() == b""
        server.stop()
    assert "without waiting" in server.log()
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_random_kills_lose_nothing():
    command = [sys.executable, ROOT / "tools/crash/crash.py", QUEENSTONE, "--kills", "8"]
    command += ["--games", "4", "--queens", "14", "--longest-life-ms", "150"]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=3 * PATIENCE)
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert ended.stdout.startswith("8 kills")
