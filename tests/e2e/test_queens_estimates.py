"""What a count says of itself before it is over, and the memory that it keeps to."""

import re
from pathlib import Path

import pytest

from harness import cases, wait_until

TOTALS = {row["n"]: row["count"] for row in cases("queens/counts.jsonl")}


def assert_near(estimate, total):
    """Allows a 95% interval three times its width, which a right one needs once in a billion."""
    assert estimate["low"] <= estimate["count"] <= estimate["high"]
    assert abs(estimate["count"] - total) <= 1.6 * (estimate["high"] - estimate["low"])


def test_an_estimate_is_marked_as_no_count(wire):
    reply = wire.ok("queens.count", n=18, estimate=True, time_ms=300)
    assert reply["exact"] is False
    assert "count" not in reply
    assert reply["cpu_ms"] > 0
    assert_near(reply["estimate"], TOTALS[18])
    assert "n=9, estimated and not counted: about" in wire.type("queens 9 estimate")


def test_a_sample_with_no_solution_claims_no_interval(wire):
    reply = wire.ok("queens.count", n=20, fixed=[[0, 0], [1, 1]], estimate=True)
    assert reply["estimate"] == {"count": 0}


def test_only_an_estimate_takes_a_time(wire):
    assert "goes with estimate" in wire.refusal("queens.count", n=8, time_ms=5)["message"]


@pytest.mark.threaded
def test_an_estimate_can_be_cancelled(wire):
    wire.send("queens.count", id=1, n=24, estimate=True, time_ms=600_000)
    wire.event("progress", id=1)
    wire.send("job.cancel", id=2)
    replies = {reply["id"]: reply for reply in (wire.reply(), wire.reply())}
    assert replies[1]["error"]["code"] == "cancelled"


@pytest.mark.threaded
def test_a_detached_count_says_how_long_it_will_take_and_what_it_expects(wire):
    said = wire.type("queens 22 detach")
    job = re.search(r"Job (\w+): running, \d+% done, about \d+ \w+ left", said)[1]
    assert_near(wait_until_bounded(wire, job), TOTALS[22])
    assert wire.ok("job.cancel", job=job)["status"] == "cancelled"


def wait_until_bounded(wire, job):
    wait_until(lambda: "low" in wire.ok("job.get", job=job)["estimate"])
    return wire.ok("job.get", job=job)["estimate"]


@pytest.mark.heavy
def test_a_count_keeps_within_a_small_allowance(start_server):
    def peak_megabytes():
        status = Path(f"/proc/{server.process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) / 1024

    server = start_server("--max-job-memory-mb", 20, "--threads", 2)
    wire = server.connect()
    idle = peak_megabytes()
    job = wire.ok("queens.count", n=22, detach=True)["job"]
    wait_until(lambda: wire.ok("job.get", job=job)["done"] > 0.003)
    assert peak_megabytes() - idle < 20
