"""Whatever comes through the broker is input: a bad message costs nothing."""

import pytest
from cluster_rig import Site, queue_info

from harness import wait_until

RENJU = {"rule": "renju", "black": "f8 g8 h6 h7", "white": "a1 a3 a5 a7", "nodes": 21000}
LINE = {"move": "c3", "score": 5, "pv": ["c3", "d4"]}


def result(*lines, **changes):
    return {**LINE, "depth": 2, "nodes": 9, "lines": list(lines) or [LINE], **changes}


@pytest.fixture
def lone_site(rig, broker):
    return Site(rig, broker.url, 0)


def answer_search(site, worker, answer, op, **fields):
    """The reply to a request whose task got this answer in time."""

    def answered():
        worker.join(site.watch)
        before = site.watch.now()
        site.wire.send(op, **fields)
        if task := worker.poll("search"):
            worker.report(task, "done", answer=answer)
        reply = site.wire.reply()
        after = site.watch.now()
        return any(after[field] > before[field] for field in ("rejected", "searches")) and reply

    return wait_until(answered)


def test_a_bad_analysis_is_done_again_here(lone_site, stand_in_worker, wire):
    worker = stand_in_worker()
    expected = wire.ok("position.analyze", lines=2, **RENJU)["lines"]
    for answer in [
        None,
        "h8",
        result(depth=-1),
        result(nodes=1.5),
        result(lines=[]),
        result(LINE, LINE),
        result(LINE, {**LINE, "pv": ["d3"]}, {**LINE, "pv": ["e3"]}),
        result({**LINE, "score": 2**40}),
        result({**LINE, "win_in": "soon"}),
        *(
            result({**LINE, "pv": pv})
            for pv in [[], ["a1"], ["z26"], ["h8"], ["pass"], ["c3", "c3"], [7], ["c3"] * 200]
        ),
    ]:
        reply = answer_search(lone_site, worker, answer, "position.analyze", lines=2, **RENJU)
        assert reply["lines"] == expected, answer
    assert lone_site.watch["searches"] == 0


def test_an_illegal_ai_move_is_never_played(lone_site, stand_in_worker, wire):
    game = {"color": "white", "seed": 1, **RENJU}
    reply = answer_search(lone_site, stand_in_worker(), result(pv=["h8"]), "game.new", **game)
    assert reply["moves"] == wire.ok("game.new", **game)["moves"] != ["h8"]
    assert "double three" in lone_site.server.log()


def test_only_known_fields_of_a_good_answer_reach_the_client(lone_site, stand_in_worker):
    answer = result(ok=False, status="failed", move="\x1b[2J", extra=1)
    reply = answer_search(lone_site, stand_in_worker(), answer, "position.analyze", **RENJU)
    assert (reply["ok"], reply["status"], reply["move"], reply["nodes"]) == (True, "done", "c3", 9)
    assert "extra" not in reply


def test_bad_tallies_and_refusals_leave_a_count_exact(lone_site, stand_in_worker):
    site, worker = lone_site, stand_in_worker(threads=4)
    faults = [
        {"tally": [1, 0, 0]},
        {"tally": [-1, 0, 0, 0]},
        {"tally": [2**62, 0, 0, 0]},
        {"tally": ["1", 0, 0, 0]},
        {"first": 2**40},
        {"shards": 0},
        None,
    ]
    while faults:
        worker.join(site.watch)
        job = site.start_count()
        while faults and (task := worker.poll("shards") or site.watch.jobs()):
            if not isinstance(task, dict):
                continue
            before = site.watch.now()
            if faults[-1]:
                answer = {"first": task["first"], "shards": task["shards"], "tally": [1, 0, 0, 0]}
                worker.report(task, "done", answer={**answer, **faults[-1]})
            else:
                worker.report(task, "refused", reason="no\nreason")
            assert worker.order(task) == "drop"
            if any(site.watch[field] > before[field] for field in ("rejected", "refused")):
                faults.pop()
        site.finish(job)
    assert (site.watch["shards"], site.watch["rejected"], site.watch["refused"]) == (0, 6, 1)
    assert "refused a task: no?reason" in site.server.log()


@pytest.mark.heavy
def test_an_answer_counts_once_however_often_it_comes(rig, broker, lone_site):
    """A real worker's answers are each repeated by a bystander."""
    site, echo = lone_site, rig.client(broker)
    reports = echo.subscribe("queenstone.inbox.*.report")
    site.watch.wait_for(rig.worker(broker.url))
    job = site.count_until(lambda: site.watch["shards"] > 0)
    while b'"done"' not in (report := echo.next(reports)).body:
        pass
    for _ in range(3):
        echo.publish(report.subject, report.body)
    site.finish(job)
    wait_until(lambda: site.watch["stale"] >= 3)


def test_noise_is_counted_and_ignored(lone_site, stand_in_worker):
    worker = stand_in_worker()
    noise = [b"", b"[]", b"\xff\x00", b"{" * 100_000, {"worker": "a b.>"}]
    for body in noise:
        worker.client.publish("queenstone.heartbeats", body)
    worker.beat(threads=10**6)
    worker.beat(threads=-1)
    wait_until(lambda: lone_site.watch["rejected"] == len(noise) + 2)
    assert lone_site.watch["workers"] == []
    assert worker.join(lone_site.watch, host="a\x1b[2J" + "é" * 500)["host"].startswith("a?[2Jé")


def test_a_worker_of_another_version_is_listed_but_given_nothing(
    broker, lone_site, stand_in_worker, search_stream
):
    assert stand_in_worker().join(lone_site.watch, engine_version=999)["engine_version"] == 999
    lone_site.wire.ok("position.analyze", **RENJU)
    assert queue_info(broker, search_stream)["state"]["last_seq"] == 0
    assert "cannot search for this server" in lone_site.server.log()


def test_a_worker_refuses_what_it_cannot_run(
    rig, broker, stand_in_server, huge_batch, engine_version
):
    search = {
        "engine_version": engine_version,
        "position": {"moves": ["h8"]},
        "settings": {"nodes": 100},
        "lines": 0,
        "time_left_us": 0,
        "increment_us": 0,
        "time_limit_us": 10**6,
        "hash_bytes": 2**20,
        "pulse_ms": 50,
    }
    # Each pauses after a refusal, so there are several.
    for _ in range(3):
        rig.worker(broker.url, "--max-job-memory-mb", 100)
    stand_in_server.queue("shards", b"not JSON")
    stand_in_server.queue("search", {"server": "a b"})
    for kind, task, words in [
        ("shards", {**huge_batch, "format": 2}, "format is 2"),
        ("search", {**search, "engine_version": 0}, "engine_version is 0"),
        ("shards", {**huge_batch, "kind": "sudoku"}, '"sudoku" is unknown'),
        ("search", {**search, "hash_bytes": 2**40}, "--max-hash-mb"),
        ("shards", {**huge_batch, "scheme": "join-0/1"}, "not as join-0/1"),
        ("search", {**search, "position": {"moves": "h8 h8"}}, "already has"),
        ("shards", {**huge_batch, "first": 2**62}, "no such shards"),
        ("search", {**search, "time_limit_us": 0}, "time_limit_us must"),
        ("shards", {**huge_batch, "board": {"n": 99}}, "n must"),
        ("shards", {**huge_batch, "board": {"n": 28}}, "--max-job-memory-mb"),
    ]:
        report = stand_in_server.report(stand_in_server.send(kind, task), "begun", "refused")
        assert words in report.get("reason", ""), report
    assert stand_in_server.report(stand_in_server.send("search", search), "done")["answer"]["move"]
    wait_until(lambda: queue_info(broker)["state"]["messages"] == 0)
