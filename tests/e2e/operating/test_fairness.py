"""Ordinary requests from an eager client cost nobody else a turn, a game or a connection.

The order of turns is tested exactly in tests/server/test_fair_queue.c.
"""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import wait_until

from .probing import LONG_SEARCH, MEBIBYTE, buffer_bytes, tasks, two_players

EVEN = LONG_SEARCH["moves"]
HARD_PROOF = {"moves": "h8 h9 j10 i9 g9 i7", "time_ms": 600_000}


def searches(wire):
    return wire.ok("stats")["queues"]["long"]


def job_bytes(wire):
    return wire.ok("stats")["memory"]["job_bytes"]


def send_lines(wire, *requests):
    wire.socket.sendall("".join(json.dumps(request) + "\n" for request in requests).encode())


def test_the_ai_moves_while_analyses_hold_every_thread(start_server):
    server = start_server("--max-searches", 2)
    wire = server.connect()
    for _ in range(2):
        server.connect().send("position.analyze", **LONG_SEARCH)
    wait_until(lambda: searches(wire)["running"] == 2)
    for settings in {"level": 8}, {"time_ms": 300}:
        assert wire.ok("game.new", moves=EVEN, color="white", **settings)["ai"]["nodes"] > 0
    assert wire.ok("game.hint", time_ms=50)["nodes"] > 0


def test_the_ai_is_not_charged_for_waiting(start_server):
    server = start_server("--max-searches", 1)
    hog, player, wire = (server.connect() for _ in range(3))
    hog.send("game.new", color="white", **LONG_SEARCH)
    wait_until(lambda: searches(wire)["running"] == 1)
    player.send("game.new", color="white", moves=EVEN, level=10, clock={"initial_ms": 300})
    wait_until(lambda: searches(wire)["queued"] == 1)
    time.sleep(0.4)
    hog.close()
    state = player.reply()
    assert (state["status"], len(state["moves"])) == ("playing", 5)
    assert state["ai"]["nodes"] > 0
    assert 0 < state["clock"]["black_ms"] < 300


@pytest.mark.heavy
def test_onlookers_see_the_ais_clock_run_while_it_thinks(server, wire):
    clock = {"initial_ms": 3_600_000}
    game = wire.ok("game.new", moves=EVEN, time_ms=600_000, clock=clock)["game"]
    wire.send("game.move", move="h8")
    onlooker = server.connect()
    wait_until(lambda: onlooker.ok("game.get", game=game)["clock"]["white_ms"] < 3_599_990)
    assert onlooker.ok("game.get", game=game)["turn"] == "white"


def test_a_crowd_of_clocked_games_costs_the_ai_none(wire):
    game = {"op": "game.new", "moves": EVEN, "color": "white", "level": 8}
    send_lines(wire, *({"id": n, **game, "clock": {"initial_ms": 100}} for n in range(100)))
    assert all("ai" in wire.reply() for _ in range(100))


def test_a_search_that_has_waited_past_its_time_still_searches(start_server):
    server = start_server("--max-searches", 1)
    hog, wire = server.connect(), server.connect()
    blocker = hog.ok("position.analyze", detach=True, **LONG_SEARCH)["job"]
    wire.send("position.analyze", moves=EVEN, time_ms=1100)
    wait_until(lambda: searches(hog)["queued"] == 1)
    time.sleep(1.2)
    hog.ok("job.cancel", job=blocker)
    reply = wire.reply()
    assert reply["status"] == "done"
    assert reply["nodes"] > 1000


@pytest.mark.threaded
@pytest.mark.parametrize("reconnects", [False, True])
def test_a_backlog_of_detached_jobs_holds_up_nobody(start_server, reconnects):
    server = start_server("--max-searches", 1)
    hog, wire = server.connect(), server.connect()
    blocker = hog.ok("position.analyze", detach=True, **LONG_SEARCH)["job"]
    job = {"moves": EVEN, "time_ms": 1100, "detach": True}
    backlog = []
    for _ in range(10):
        backlog.append(hog.ok("position.analyze", **job)["job"])
        if reconnects:
            hog.close()
            wait_until(lambda: wire.ok("stats")["connections"] == 1)
            hog = server.connect()
    own = wire.ok("position.analyze", detach=True, **LONG_SEARCH)["job"]
    wire.ok("job.cancel", job=blocker)
    wait_until(lambda: wire.ok("job.get", job=own)["status"] == "running")
    statuses = [wire.ok("job.get", job=name)["status"] for name in backlog]
    assert statuses.count("queued") >= 7, statuses


def test_reconnecting_does_not_lift_the_limit_on_jobs(start_server):
    server = start_server("--max-jobs-per-connection", 2, "--max-searches", 1)
    wire = server.connect()
    for _ in range(2):
        with server.connect() as script:
            script.ok("position.analyze", detach=True, **LONG_SEARCH)
    wait_until(lambda: wire.ok("stats")["connections"] == 1)
    error = server.connect().refusal("position.analyze", detach=True, **LONG_SEARCH)
    assert (error["code"], "closed connections" in error["message"]) == ("busy", True)
    assert wire.ok("position.analyze", moves=EVEN, time_ms=50)["nodes"] > 0


@pytest.mark.threaded
@pytest.mark.parametrize("search", [("game.hint", {}), ("game.move", {"move": "h8"})])
def test_others_read_and_watch_a_game_while_it_searches(server, wire, search):
    player = server.connect()
    game = player.ok("game.new", **LONG_SEARCH)["game"]
    op, fields = search
    player.send(op, **(fields or {"time_ms": 600_000}))
    wait_until(lambda: searches(wire)["running"] == 1)
    assert wire.ok("game.get", game=game)["status"] == "playing"
    wire.ok("game.watch", game=game)
    assert wire.ok("record.write", game=game, format="moves")["text"]
    assert searches(wire)["running"] == 1


def test_a_resignation_interrupts_a_hint_that_has_not_begun(wire):
    game = wire.ok("game.new", moves=EVEN, level=8)["game"]
    send_lines(
        wire,
        {"id": 1, "op": "game.restart", "game": game},
        {"id": 2, "op": "game.hint", "game": game, "time_ms": 600_000},
        {"id": 3, "op": "game.resign", "game": game},
    )
    assert [wire.reply()["id"] for _ in range(3)].count(3) == 1


def test_the_end_of_a_game_between_people_interrupts_their_hints(server):
    host, guest, made = two_players(server, moves=EVEN)
    for number in range(2):
        host.send("game.hint", id=number, game=made["game"], time_ms=600_000)
    wait_until(lambda: guest.ok("stats")["jobs"] == 2)
    guest.ok("game.resign")
    assert {host.reply()["id"] for _ in range(2)} == {0, 1}


def test_a_backlog_behind_a_hint_comes_out_at_its_readers_pace(start_server):
    server = start_server("--max-output-bytes", MEBIBYTE)
    player, wire = server.connect(), server.connect()
    game = player.ok("game.new", size=26, moves=EVEN)["game"]
    get = {"op": "game.get", "game": game, "diagram": True}
    send_lines(
        player,
        {"id": "hint", "op": "game.hint", "game": game, "time_ms": 600_000},
        *({"id": number, **get} for number in range(9000)),
        {"id": "ping", "op": "ping"},
    )
    assert player.reply()["id"] == "ping"
    waiting = buffer_bytes(wire)
    player.send("game.resign", id="resign", game=game)
    wait_until(lambda: searches(wire)["running"] == 0)
    wire.ok("game.get", game=game)
    assert buffer_bytes(wire) < waiting + 2 * MEBIBYTE
    ids = [json.loads(player.lines.readline())["id"] for _ in range(9002)]
    assert [each for each in ids if each != "hint"] == [*range(9000), "resign"]


def test_a_reply_larger_than_the_limit_on_output_arrives_whole(start_server):
    wire = start_server("--max-output-bytes", MEBIBYTE).connect()
    wire.send("queens.list", n=14, limit=6000, diagram=True)
    while b'"ok"' not in (line := wire.lines.readline()):
        assert line
    assert len(line) > 1.4 * MEBIBYTE
    assert len(json.loads(line)["boards"]) == 6000
    wire.ok("ping")


@pytest.mark.threaded
def test_queued_jobs_hold_no_memory(start_server):
    server = start_server("--max-searches", 2)
    greedy, wire = server.connect(), server.connect()
    greedy.send("position.solve", id=0, **HARD_PROOF)
    one = wait_until(lambda: job_bytes(wire))
    while greedy.ask("position.solve", detach=True, **HARD_PROOF)["ok"]:
        pass
    assert job_bytes(wire) < 2 * one
    assert wire.ok("position.solve", moves="h8 a1 i8 a3 j8 a5")["result"] == "win"


@pytest.mark.threaded
def test_a_job_waits_for_memory_that_another_is_using(server, start_server):
    probe = server.connect()
    probe.send("position.solve", **HARD_PROOF)
    one = wait_until(lambda: job_bytes(server.connect()))
    probe.close()

    server = start_server("--max-searches", 2, "--max-job-memory-mb", 3 * one // 2 // MEBIBYTE)
    first, second, wire = (server.connect() for _ in range(3))
    blockers = [
        each.ok("position.analyze", detach=True, **LONG_SEARCH)["job"] for each in (first, second)
    ]
    proofs = [
        each.ok("position.solve", detach=True, **HARD_PROOF)["job"] for each in (first, second)
    ]
    for blocker in blockers:
        wire.ok("job.cancel", job=blocker)
    wait_until(lambda: wire.ok("job.get", job=proofs[0])["status"] == "running")
    assert wire.ok("job.get", job=proofs[1])["status"] == "queued"
    assert first.refusal("position.solve", **HARD_PROOF)["code"] == "busy"
    latecomer = wire.ok("position.solve", detach=True, **HARD_PROOF)["job"]
    for ended, following in zip(proofs, [proofs[1], latecomer], strict=True):
        wire.ok("job.cancel", job=ended)
        wait_until(lambda job=following: wire.ok("job.get", job=job)["status"] == "running")


def test_a_job_that_outgrows_its_estimate_takes_more_or_is_stopped(server, start_server):
    # Only a search says how large its trace is.
    traced = {"moves": EVEN, "engine": "classic", "depth": 3, "pruning": False, "trace": True}
    wire = server.connect()
    assert wire.ok("position.analyze", **traced)["steps_truncated"]
    memory = wire.ok("stats")["memory"]
    assert (memory["job_overdrafts"], memory["job_bytes"]) == (1, 0)

    wire = start_server("--max-job-memory-mb", 2).connect()
    error = wire.refusal("position.analyze", **traced)
    assert (error["code"], "2 MB" in error["message"]) == ("too_large", True)
    assert job_bytes(wire) == 0


def test_an_ended_job_is_not_kept_in_memory_for_ever(start_server):
    wire = start_server("--result-seconds", 0).connect()
    attached = wire.ok("queens.list", n=8)["job"]
    detached = wire.ok("job.wait", job=wire.ok("queens.count", n=8, detach=True)["job"])["job"]
    wait_until(lambda: wire.ok("job.list")["jobs"] == [])
    assert wire.refusal("job.get", job=attached)["code"] == "not_found"
    assert wire.ok("job.get", job=detached)["count"] == 92


@pytest.mark.heavy  # a sanitizer has an allocator of its own
def test_memory_comes_back_after_a_peak(start_server):
    server = start_server("--idle-seconds", 0)
    wire = server.connect()

    def resident():
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(re.search(r"RssAnon:\s*(\d+) kB", status)[1]) * 1024

    before = resident()
    with server.connect() as crowd:
        send_lines(crowd, *({"id": number, "op": "game.new"} for number in range(8000)))
        for _ in range(8000):
            crowd.lines.readline()
        wire.ok("game.new")  # lies above the others in the heap
        peak = resident()
    wait_until(lambda: resident() - before < (peak - before) / 4 and tasks(wire) == 0)


def test_a_retry_key_finds_its_job_after_the_game_has_moved(server, wire):
    game = wire.ok("game.new", level=1, moves=EVEN)["game"]
    request = {"game": game, "detach": True, "retry_key": "sixteen-characters", "depth": 2}
    job = wire.ok("position.analyze", **request)["job"]
    wire.ok("game.move", move="h8")
    assert wire.ok("position.analyze", **request)["job"] == job
    server.restart()
    wire = server.connect()
    assert wire.ok("position.analyze", **request)["job"] == job
    other = wire.ok("game.new", moves=EVEN)["game"]
    assert wire.refusal("position.analyze", **request | {"game": other})["code"] == "conflict"


@pytest.mark.heavy
def test_results_beyond_the_buffer_budget_reach_those_who_read_them(start_server):
    server = start_server("--max-buffer-mb", 8)

    def solve(_):
        with server.connect() as wire:
            wire.send("queens.solve", n=3_000_000)
            return next(line for line in wire.lines if line.startswith(b'{"ok"'))

    with ThreadPoolExecutor(3) as pool:
        assert all(reply.startswith(b'{"ok":true') for reply in pool.map(solve, range(3)))
