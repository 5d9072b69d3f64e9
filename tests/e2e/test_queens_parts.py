"""Solutions too long for one line arrive in parts, as fast as the client reads them."""

import pytest

from harness import wait_until
from queens_boards import assert_solves


def take_parts(wire):
    columns = []
    for event in wire.events:
        if event["event"] == "part":
            assert event["offset"] == len(columns)
            columns += event["columns"]
    wire.events.clear()
    return columns


def test_100000_rows_still_come_in_the_reply(wire):
    assert_solves(wire.ok("queens.solve", n=100_000)["solution"], 100_000)
    assert take_parts(wire) == []


@pytest.mark.threaded
def test_one_row_more_comes_in_parts_ahead_of_the_reply(wire):
    board = {"n": 100_001, "fixed": [[0, 0], [100_000, 7]], "blocked": [[5, 5], [9, 100_000]]}
    reply = wire.ok("queens.solve", id=7, seed=1, **board)
    assert reply["result"] == "solved"
    assert "solution" not in reply
    assert {(event["id"], event["job"]) for event in wire.events} == {(7, reply["job"])}
    assert_solves(take_parts(wire), **board)


def test_the_parts_of_two_solutions_can_be_told_apart(wire):
    sizes = {"small": 110_000, "large": 150_000}
    for name, n in sizes.items():
        wire.send("queens.solve", id=name, n=n, seed=3)
    assert all(wire.reply()["ok"] for _ in sizes)
    events = wire.events
    for name, n in sizes.items():
        wire.events = [event for event in events if event["id"] == name]
        assert_solves(take_parts(wire), n)


def test_a_detached_solution_comes_in_parts_to_whoever_asks(server, wire):
    job = wire.ok("queens.solve", n=120_000, seed=2, detach=True)["job"]
    other = server.connect()
    assert other.ok("job.wait", job=job)["result"] == "solved"
    columns = take_parts(other)
    assert_solves(columns, 120_000)
    assert wire.ok("job.get", job=job)["result"] == "solved"
    assert take_parts(wire) == columns


@pytest.mark.heavy
def test_a_reader_that_pauses_loses_nothing_and_holds_up_no_one(start_server):
    # The solution is 15 MB of text: far more than the sockets and the output limit together hold.
    server = start_server("--max-output-bytes", 2 << 20)
    slow, other = server.connect(), server.connect()
    slow.send("queens.solve", n=2_000_000)
    first = slow.event("part")
    for _ in range(200):
        assert other.ok("queens.count", n=8)["count"] == 92
    slow.events.append(first)
    assert slow.reply()["result"] == "solved"
    assert_solves(take_parts(slow), 2_000_000)


@pytest.mark.heavy
def test_a_reader_that_leaves_halfway_frees_its_solution(start_server):
    # Three such solutions are nearly twice the budget.
    server = start_server("--max-buffer-mb", 24)
    other = server.connect()
    for _ in range(3):
        with server.connect() as leaver:
            leaver.send("queens.solve", n=2_000_000)
            leaver.event("part")
        wait_until(lambda: other.ok("stats")["connections"] == 1)
    wait_until(lambda: other.ok("stats")["memory"]["buffer_bytes"] < 24 << 20)
