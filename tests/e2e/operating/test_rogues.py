"""Clients that stall, flood or vanish cost bounded memory, and starve nobody."""

import contextlib
import ctypes
import json
import resource
import socket
import struct
import subprocess

import pytest

from harness import BUILD, PATIENCE, wait_until

from .probing import (
    LONG_COUNT,
    LONG_SEARCH,
    MEBIBYTE,
    buffer_bytes,
    peak_memory,
    seat,
    tasks,
    two_players,
)

SO_ATTACH_FILTER = 26


def connections(wire):
    return wire.ok("stats")["connections"]


def reset_on_close(client):
    client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))


def reset(wire):
    reset_on_close(wire.socket)
    wire.close()


def unplug(wire):
    """Drops every packet that reaches the socket, as if its machine had lost power."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 6, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(drop_all))
    wire.socket.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


def send_until_stuck(wire, line):
    wire.socket.settimeout(0.5)
    lines = line * 1000
    sent = 0
    with contextlib.suppress(TimeoutError):
        while sent < 64 * MEBIBYTE:
            sent += wire.socket.send(lines[sent % len(lines) :])
    wire.socket.settimeout(PATIENCE)
    assert sent < 64 * MEBIBYTE


@pytest.mark.heavy
def test_an_endless_line_is_refused_early_and_in_bounded_memory(server, wire):
    wire.ok("game.new")
    before = peak_memory(server)
    wire.socket.sendall(b"x" * (MEBIBYTE + 2))
    assert wire.reply()["error"]["code"] == "too_large"
    for _ in range(100):
        wire.socket.sendall(b"x" * MEBIBYTE)
    wire.socket.sendall(b"\n")
    wire.ok("game.get")
    assert peak_memory(server) - before < 8 * MEBIBYTE


@pytest.mark.threaded
@pytest.mark.parametrize("line", [b'{"op":"hello"}\n', b'{"id":1,"op":"help"}\n'])
def test_a_client_that_does_not_read_is_made_to_wait_and_loses_nothing(start_server, line):
    # Requests with an id are taken until their replies back up, so only this bounds their number.
    server = start_server("--max-pipelined", 200)
    deaf, wire = server.connect(), server.connect()
    send_until_stuck(deaf, line)
    assert buffer_bytes(wire) < 16 * MEBIBYTE
    wire.ok("game.new", level=1, color="white")
    assert {deaf.reply().get("error", {}).get("code") for _ in range(300)} <= {None, "busy"}
    reset(deaf)
    wait_until(lambda: connections(wire) == 1 and tasks(wire) == 0)
    assert buffer_bytes(wire) < MEBIBYTE


def test_a_watcher_that_never_reads_is_closed_and_the_game_goes_on(start_server):
    server = start_server("--max-output-bytes", MEBIBYTE, "--no-data")
    player = server.connect()
    game = player.ok("game.new", size=26)
    server.connect().ok("game.watch", game=game["game"], diagram=True)
    for _ in range(200):
        player.socket.sendall(b'{"op":"game.restart"}\n' * 100)
        assert all(player.reply()["ok"] for _ in range(100))
        if connections(player) == 1:
            break
    assert "it has not read" in server.log()


def test_a_long_solution_is_sent_at_the_readers_pace(start_server):
    server = start_server("--max-output-bytes", MEBIBYTE)
    slow, wire = server.connect(), server.connect()
    slow.send("queens.solve", n=1_000_000)
    wait_until(lambda: buffer_bytes(wire) > 4 * MEBIBYTE)
    assert slow.reply()["result"] == "solved"
    assert sum(len(event.get("columns", [])) for event in slow.events) == 1_000_000
    assert buffer_bytes(wire) < MEBIBYTE


def test_unread_results_share_the_budget(start_server):
    server = start_server("--max-buffer-mb", 8)
    wire = server.connect()
    for _ in range(8):
        server.connect().send("queens.solve", n=500_000)
    wait_until(lambda: "to free its buffers" in server.log() and tasks(wire) == 0)
    wait_until(lambda: buffer_bytes(wire) <= 8 * MEBIBYTE)  # each is seen to stall in its turn
    assert wire.ok("queens.solve", n=200_000)["result"] == "solved"


@pytest.mark.heavy
def test_ten_thousand_half_sent_lines_starve_nobody(start_server):
    _, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    if most < 10_200:
        pytest.skip("too few open files are allowed")
    resource.setrlimit(resource.RLIMIT_NOFILE, (most, most))
    server = start_server("--max-buffer-mb", 16)
    wire = server.connect()
    half = b'{"op":"queens.check","solution":[' + b"1," * 5000
    with contextlib.ExitStack() as stack:
        for _ in range(10_000):
            client = stack.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            reset_on_close(client)  # or its port would stay taken for a minute
            client.sendall(half)
        wait_until(lambda: connections(wire) == 10_001)
        wire.ok("game.new", level=1)
        wire.ok("game.move", move="h8")
        assert not wire.ok("queens.check", solution=[0] * 10_000)["valid"]
        assert peak_memory(server) < 64 * MEBIBYTE
    wait_until(lambda: connections(wire) == 1)


def test_short_half_sent_lines_cannot_fill_the_budget_either(start_server):
    server = start_server("--max-buffer-mb", 1)
    wire = server.connect()
    for _ in range(500):
        server.connect().socket.sendall(b'{"op":"ping"' + b" " * 3000)
    wait_until(lambda: connections(wire) == 501)
    wait_until(lambda: wire.ask("queens.check", solution=[0] * 2000)["ok"])
    assert buffer_bytes(wire) <= MEBIBYTE


def test_waiting_requests_cannot_fill_the_budget(start_server):
    server = start_server("--max-buffer-mb", 4, "--threads", 1)
    wire = server.connect()
    job = wire.ok("queens.count", detach=True, **LONG_COUNT)["job"]
    waits = json.dumps({"id": 1, "op": "job.wait", "job": job}).encode() + b"\n"
    for _ in range(8):
        greedy = server.connect()
        greedy.socket.sendall(waits * 1000)
        assert greedy.reply()["error"]["code"] == "busy"
    wire.ok("game.new", level=1)
    assert wire.ok("queens.solve", n=100_001)["result"] == "solved"


def test_a_half_sent_line_that_must_go_is_answered_and_its_connection_kept(start_server):
    server = start_server("--max-buffer-mb", 1)
    stalled = server.connect()
    stalled.socket.sendall(b'{"op":"ping"' + b" " * 900_000)
    assert stalled.reply()["error"]["code"] == "busy"
    stalled.socket.sendall(b"}\n")
    stalled.ok("ping")


@pytest.mark.threaded
def test_large_lines_are_parsed_beside_the_loop_and_keep_their_order(server, wire):
    large = json.dumps({"op": "queens.check", "solution": [None] * 50_000}).encode()
    wire.socket.sendall((large + b'\n{"op":"ping"}\n') * 3)
    assert ["valid" in wire.reply() for _ in range(6)] == [True, False] * 3
    leaver = server.connect()
    leaver.socket.sendall(large + b"\n")
    reset(leaver)
    wait_until(lambda: connections(wire) == 1 and tasks(wire) == 0)


def test_a_flood_does_not_hold_up_another_client(server, wire):
    flooder = server.connect()
    flooder.socket.sendall(b'{"id":1,"op":"queens.count","n":13}\n' * 2000)
    wait_until(lambda: tasks(wire) > 100)
    assert wire.ok("queens.count", n=8)["count"] == 92
    assert tasks(wire) > 0
    reset(flooder)
    wait_until(lambda: tasks(wire) == 0)


@pytest.mark.threaded
@pytest.mark.parametrize("leave", [reset, lambda wire: wire.close()], ids=["reset", "close"])
def test_the_work_of_a_client_that_vanishes_stops(server, wire, leave):
    leaver = server.connect()
    games = [leaver.ok("game.new", **LONG_SEARCH) for _ in range(2)]
    leaver.send("game.move", id=1, game=games[0]["game"], move="h8")
    leaver.send("game.hint", id=2, game=games[1]["game"], time_ms=600_000)
    leaver.send("position.analyze", id=3, **LONG_SEARCH)
    leaver.send("queens.count", id=4, **LONG_COUNT)
    wait_until(lambda: wire.ok("stats")["queues"]["long"]["running"] == 3)
    leave(leaver)
    wait_until(lambda: connections(wire) == 1 and tasks(wire) == 0)
    assert wire.ok("game.resign", **seat(games[0]))["moves"][-1] == "h8"


def test_dead_peers_are_noticed_and_quiet_ones_kept(start_server):
    server = start_server("--dead-peer-seconds", 2, "--threads", 1)
    quiet, idle, _ = two_players(server)
    working = server.connect()
    working.send("queens.count", **LONG_COUNT)
    working.event("progress")
    unplug(idle)
    unplug(working)
    assert not quiet.event("presence")["connected"]
    wait_until(lambda: connections(quiet) == 1 and tasks(quiet) == 0)


@pytest.mark.threaded
def test_players_are_served_among_the_load_generators_rogues(server, wire):
    command = [BUILD / "queenstone-load", "games", "--port", str(server.port), "--seconds", "1"]
    command += ["--connections", "20", "--every", "100", "--rogues", "30"]
    ended = subprocess.run(command, capture_output=True, text=True, errors="replace")
    assert ended.returncode == 0, ended.stdout + ended.stderr
    assert ["game.move", "200"] in [line.split()[:2] for line in ended.stdout.splitlines()]
    wait_until(lambda: connections(wire) == 1 and tasks(wire) == 0)
