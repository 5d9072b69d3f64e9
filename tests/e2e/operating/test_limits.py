"""Every limit is stated by `hello`, refuses with `busy` or `too_large`, and lifts again."""

import json
import resource
import subprocess

import pytest

from harness import QUEENSTONE, ROOT, wait_until

from .probing import LONG_COUNT, LONG_SEARCH, MEBIBYTE, peak_memory, tasks


def refused(wire, code, cause, op, **fields):
    error = wire.refusal(op, **fields)
    assert error["code"] == code, error
    assert cause in error["message"], error


def test_every_limit_is_a_flag_and_the_manual_has_its_default(wire):
    flags = subprocess.check_output([QUEENSTONE, "serve", "--help"], text=True)
    manual = (ROOT / "docs/operating.md").read_text() + (ROOT / "docs/club-protocol.md").read_text()
    limits = wire.ok("hello")["limits"]
    del limits["threads"], limits["connections"]  # these depend on the machine
    for name, default in limits.items():
        flag = "--max-" + name.replace("_", "-")
        assert f"{flag} N" in flags
        (row,) = [line for line in manual.splitlines() if f"| `{flag}` |" in line]
        assert f"| {default:,} " in row


def test_connections(start_server):
    server = start_server("--max-connections", 2)
    first, second = server.connect(), server.connect()
    assert first.ok("hello")["limits"]["connections"] == 2
    second.ok("ping")
    extra = server.connect()
    refused(extra, "busy", "limit of 2 connections", "ping")
    assert extra.lines.read() == b""
    second.close()
    wait_until(lambda: first.ok("stats")["connections"] == 1)
    server.connect().ok("ping")


def test_a_crowd_past_the_limit_on_open_files_is_told_busy(start_server):
    server = start_server(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (80, 80)))
    first = server.connect()
    limit = first.ok("hello")["limits"]["connections"]
    assert f"allows only {limit} connections" in server.log()
    crowd = [server.connect() for _ in range(200)]
    codes = [wire.ask("ping").get("error", {}).get("code") for wire in crowd]
    assert codes == [None] * (limit - 1) + ["busy"] * (201 - limit)
    first.ok("game.new")


def test_games_in_all(start_server):
    server = start_server("--max-games", 2)
    first, second = server.connect(), server.connect()
    first.ok("game.new")
    second.ok("game.new")
    refused(server.connect(), "busy", "limit of 2 games", "game.new")
    first.ok("game.close")
    second.ok("game.new")


def test_games_of_one_connection(start_server):
    server = start_server("--max-games-per-connection", 2)
    wire, other = server.connect(), server.connect()
    for number in range(5):
        wire.send("game.new", id=number)
    replies = [wire.reply() for _ in range(5)]
    assert [reply["error"]["code"] for reply in replies if not reply["ok"]] == ["busy"] * 3
    game = other.ok("game.new")["game"]
    refused(wire, "busy", "limit of 2 games", "game.watch", game=game)
    wire.ok("game.close")
    wire.ok("game.watch", game=game)


def test_jobs_of_one_connection_and_in_all(start_server):
    server = start_server("--max-jobs", 3, "--max-jobs-per-connection", 2, "--threads", 1)
    first, second = server.connect(), server.connect()
    count = {"op": "queens.count", "detach": True, **LONG_COUNT}
    jobs = [first.ok(**count)["job"] for _ in range(2)]
    refused(first, "busy", "this connection is at its limit of 2 jobs", **count)
    second.ok(**count)
    refused(second, "busy", "the server is at its limit of 3 jobs", **count)
    assert second.ok("queens.count", n=8)["count"] == 92
    first.ok("job.cancel", job=jobs[0])
    second.ok(**count)


def test_searches_past_the_limit_queue(start_server):
    server = start_server("--max-searches", 1)
    first, second = server.connect(), server.connect()
    running = first.ok("position.analyze", detach=True, **LONG_SEARCH)["job"]
    wait_until(lambda: first.ok("job.get", job=running)["status"] == "running")
    waiting = second.ok("position.analyze", detach=True, **LONG_SEARCH)["job"]
    assert second.ok("job.get", job=waiting)["status"] == "queued"
    first.ok("job.cancel", job=running)
    wait_until(lambda: second.ok("job.get", job=waiting)["status"] == "running")


def test_the_length_of_a_line(start_server):
    wire = start_server("--max-line-bytes", 1000).connect()
    longest = b'{"op":"ping"' + b" " * 987 + b"}"
    wire.socket.sendall(longest + b"\r\n " + longest + b"\n")
    assert wire.reply() == {"ok": True}
    assert wire.reply()["error"]["code"] == "too_large"
    wire.ok("ping")


def test_pipelined_requests(start_server):
    wire = start_server("--max-pipelined", 3).connect()
    for number in range(3):
        wire.send("position.analyze", id=number, **LONG_SEARCH)
    refused(wire, "busy", "limit of 3 unanswered requests", "ping", id=3)
    wire.send("job.cancel", id="cancel")
    assert {wire.reply()["id"] for _ in range(4)} == {0, 1, 2, "cancel"}
    wire.ok("ping", id=4)


def test_a_piped_script_is_never_too_long(start_server):
    wire = start_server("--max-pipelined", 3).connect()
    wire.socket.sendall(b'{"op":"queens.count","n":4}\n' * 500)
    assert [wire.reply()["count"] for _ in range(500)] == [2] * 500


def test_search_time(start_server):
    wire = start_server("--max-search-ms", 50).connect()
    refused(wire, "too_large", "50 at most", "position.analyze", time_ms=51)
    refused(wire, "too_large", "50 at most", "game.new", time_ms=51)
    assert "move" in wire.ok("position.analyze", moves="b2 d4", nodes=10**15)
    wire.ok("game.new", nodes=10**15)
    assert "ai" in wire.ok("game.move", move="h8")
    assert wire.ok("queens.solve", n=200, method="backtrack")["result"] == "unknown"


def test_job_memory(start_server):
    wire = start_server("--max-job-memory-mb", 4).connect()
    refused(wire, "too_large", "allows all its jobs 4 MB", "queens.solve", n=10**7, seed=1)
    wire.ok("queens.solve", n=100, seed=1)
    assert wire.ok("stats")["memory"]["job_bytes"] == 0


def test_job_memory_is_shared(start_server):
    slow = {"op": "queens.solve", "n": 100_000, "seed": 1, "detach": True}
    wire = start_server("--max-job-memory-mb", 32, "--max-searches", 1).connect()
    wire.ok("position.analyze", detach=True, **LONG_SEARCH)  # the others queue behind it
    jobs = []
    while (reply := wire.ask(**slow))["ok"]:
        jobs.append(reply["job"])
    assert reply["error"]["code"] == "busy"
    assert "other jobs are using" in reply["error"]["message"]
    wire.ok("job.cancel", job=jobs[0])
    wire.ok(**slow)


def test_a_request_that_could_never_fit_the_buffers_is_not_told_to_retry(start_server):
    wire = start_server("--max-buffer-mb", 1).connect()
    refused(wire, "too_large", "1 MB of buffers", "queens.check", solution=[0] * 50_000)
    wire.ok("ping")


@pytest.mark.heavy
def test_the_hash_table(start_server):
    server = start_server("--max-hash-mb", 1)
    wire = server.connect()
    wire.ok("position.analyze", moves="b2 d4", nodes=30_000)
    before = peak_memory(server)
    wire.send("position.analyze", **LONG_SEARCH)
    while wire.event("progress").get("nodes", 0) < 100_000:
        pass
    assert peak_memory(server) - before < 8 * MEBIBYTE


def test_the_defaults_are_above_what_one_busy_client_brings(wire):
    requests = [{"op": "game.new", "level": 1}] * 1000 + [{"op": "queens.count", "n": 5}] * 1000
    lines = (json.dumps({"id": number, **request}) for number, request in enumerate(requests))
    wire.socket.sendall("\n".join(lines).encode() + b"\n")
    assert all(wire.reply()["ok"] for _ in requests)
    assert tasks(wire) == 0
