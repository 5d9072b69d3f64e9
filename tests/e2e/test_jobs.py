"""Progress, cancelling and detaching, which all jobs share."""

import pytest

from harness import wait_until

ENDLESS_COUNT = {"n": 26}
ENDLESS_ANALYSIS = {"moves": "h8 i9", "time_ms": 600_000}
RETRY_KEY = "a-key-of-the-callers-own"


def at_rest(wire):
    stats = wire.ok("stats")
    return stats["jobs"] == 0 and not any(lane["running"] for lane in stats["queues"].values())


@pytest.mark.threaded
def test_a_long_count_reports_progress_until_it_is_cancelled(server, wire):
    wire.send("queens.count", id="count", **ENDLESS_COUNT)
    progress = wire.event("progress", id="count")
    assert 0 <= progress["done"] < 1
    assert server.connect().ok("job.cancel", job=progress["job"])["status"] == "cancelled"
    assert wire.reply()["error"]["code"] == "cancelled"
    wait_until(lambda: at_rest(wire))


def test_a_cancel_without_an_id_acts_at_once_and_is_answered_in_its_place(wire):
    wire.send("queens.count", **ENDLESS_COUNT)
    wire.send("ping")
    wire.send("job.cancel")
    count, ping, cancel = wire.reply(), wire.reply(), wire.reply()
    assert count["error"]["code"] == "cancelled"
    assert ping == {"ok": True}
    assert (cancel["status"], cancel["cancelled"]) == ("cancelled", 1)


def test_a_cancel_spares_detached_jobs_and_those_of_others(server, wire):
    other = server.connect()
    other.send("position.analyze", id=1, **ENDLESS_ANALYSIS)
    jobs = [
        other.event("progress")["job"],
        wire.ok("queens.count", detach=True, **ENDLESS_COUNT)["job"],
    ]
    assert wire.ok("job.cancel")["cancelled"] == 0
    assert {wire.ok("job.get", job=job)["status"] for job in jobs} <= {"queued", "running"}


@pytest.mark.threaded
@pytest.mark.parametrize("settings", [{}, {"engine": "classic", "depth": 6, "pruning": False}])
def test_a_cancelled_analysis_answers_with_its_best_so_far(wire, settings):
    wire.send("position.analyze", **ENDLESS_ANALYSIS, **settings)
    wire.event("progress")
    wire.send("job.cancel")
    result = wire.reply()
    assert (result["ok"], result["status"]) == (True, "cancelled")
    assert result["move"] == result["pv"][0]


def test_an_analysis_shows_its_best_so_far_while_it_runs(wire):
    wire.send("position.analyze", lines=2, **ENDLESS_ANALYSIS)
    while "lines" not in (progress := wire.event("progress")):
        continue
    assert len(progress["lines"]) == 2
    assert progress["depth"] > 0


@pytest.mark.threaded
def test_attached_jobs_end_with_their_connection(server, wire):
    with server.connect() as leaver:
        leaver.send("queens.count", id=1, **ENDLESS_COUNT)
        leaver.send("position.analyze", id=2, **ENDLESS_ANALYSIS)
        leaver.event("progress", id=2)
    wait_until(lambda: at_rest(wire))


@pytest.mark.threaded
@pytest.mark.parametrize("flags", [[], ["--no-data"]])
def test_a_detached_job_outlives_its_connection(start_server, flags):
    server = start_server(*flags)
    with server.connect() as wire:
        detached = wire.ok("queens.count", n=14, detach=True)
    assert "count" not in detached
    wire = server.connect()
    result = wire.ok("job.wait", job=detached["job"])
    assert (result["status"], result["done"], result["count"]) == ("done", 1, 365_596)
    assert wire.ok("job.get", job=detached["job"]) == result
    assert wire.ok("job.cancel", job=detached["job"])["status"] == "done"


def test_how_a_detached_job_ended_outlives_the_server(server, wire):
    game = wire.ok("game.new", moves="d8 d3 e8 e3 f8 f3 g8 g3")["game"]
    done = wire.ok("position.analyze", game=game, depth=2, detach=True)["job"]
    failed = wire.ok("position.analyze", moves="pass pass", detach=True)["job"]
    cancelled = wire.ok("queens.count", detach=True, **ENDLESS_COUNT)["job"]
    wire.ok("job.cancel", job=cancelled)
    before = [wire.ok("job.wait", job=job) for job in (done, failed, cancelled)]
    assert [job["status"] for job in before] == ["done", "failed", "cancelled"]
    assert (before[0]["win_in"], before[1]["error"]["code"]) == (1, "game_over")
    server.restart()
    wire = server.connect()
    assert [wire.ok("job.get", job=job) for job in (done, failed, cancelled)] == before


def test_a_retry_key_gives_the_same_job_for_the_same_arguments(server, wire):
    request = {"detach": True, "retry_key": RETRY_KEY}
    for number in range(3):
        wire.send("queens.count", id=number, n=9, **request)
    (job,) = {wire.reply()["job"] for _ in range(3)}
    server.restart()
    wire = server.connect()
    assert wire.ok("queens.count", n=9, **request)["job"] == job
    assert wire.refusal("queens.count", n=10, **request)["code"] == "conflict"
    assert wire.ok("job.wait", job=job)["count"] == 352


def test_the_list_has_the_jobs_that_a_connection_submitted_or_waited_on(server, wire):
    other = server.connect()
    waited, looked_at = (other.ok("queens.count", n=n, detach=True)["job"] for n in (5, 6))
    submitted = wire.ok("queens.count", n=7)["job"]
    wire.ok("job.wait", job=waited)
    wire.ok("job.get", job=looked_at)
    assert [job["job"] for job in wire.ok("job.list")["jobs"]] == [submitted, waited]


def test_quick_work_never_waits_behind_long_work(start_server):
    wire = start_server("--max-searches", 2).connect()
    for number in range(4):
        wire.send("position.analyze", id=number, **ENDLESS_ANALYSIS)
    wire.send("queens.count", id="count", **ENDLESS_COUNT)
    assert wire.ok("queens.count", n=8)["count"] == 92
    assert wire.ok("game.new", level=3, color="white", moves="h8 i9")["ai"]["move"]
    assert wire.ok("stats")["queues"]["long"]["queued"] > 0
