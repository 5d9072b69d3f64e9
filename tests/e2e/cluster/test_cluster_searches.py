"""A client cannot tell that a worker searched, or that one failed to."""

import os
import random

import pytest
from cluster_rig import Site

from harness import wait_until

LONG = {"nodes": 21000, "seed": 7}  # just past what counts as quick
OPENING = "h8 i9 j7"


def timeless(reply):
    """Without what differs between any two runs."""
    return {
        field: timeless(value) if isinstance(value, dict) else value
        for field, value in reply.items()
        if field not in ("ms", "job", "game", "token", "entry")
    }


def test_an_analysis_is_the_same_from_a_worker(site, wire):
    for request in [
        {"moves": OPENING, "lines": 3, **LONG},
        {"moves": "h8 i9 pass g7", "rule": "renju", "level": 8, "seed": 3},
        {"width": 7, "height": 9, "rule": "caro", "black": "c3 d4", "first": "white", **LONG},
        {"moves": "h8 a1 i8 a3 j8 a5", "lines": 2, **LONG},
        {"moves": OPENING, "only": "a1 g7 i8 i7", "exclude": "i7", "lines": 4, **LONG},
        {"moves": "h8", "distinct": True, "balance": True, "lines": 3, **LONG},
        {"moves": "h8", "engine": "classic", "depth": 3},
    ]:
        expected = wire.ok("position.analyze", **request)
        assert timeless(site.ask_until_shared("position.analyze", **request)) == timeless(expected)
    assert site.watch["rejected"] == 0


def test_a_hint_is_the_same_from_a_worker(site, wire):
    for each in (wire, site.wire):
        each.ok("game.new", moves="h8 i9", level=1)
    expected = wire.ok("game.hint", **LONG)
    assert timeless(site.ask_until_shared("game.hint", **LONG)) == timeless(expected)

    before = site.watch["searches"]
    wait_until(lambda: "Hint: " in site.wire.type("hint") and site.watch["searches"] > before)


def test_a_task_carries_no_secret(rig, broker, site):
    client = rig.client(broker)
    tasks = client.subscribe("queenstone.tasks.*")
    game = site.wire.ok("game.new", moves="h8 i9", level=1, name="Somebody")
    site.ask_until_shared("game.hint", game=game["game"], token=game["token"], **LONG)
    task = client.next(tasks).body.decode()
    assert '"h8","i9"' in task
    assert not any(secret in task for secret in (game["game"], game["token"], "Somebody"))


def begin_on_worker(site, op, **fields):
    """Sends a request that will not end by itself, until a worker is the one running it."""
    for _ in range(20):
        wire = site.server.connect()
        if op == "game.move":
            fields["game"] = wire.ok("game.new", time_ms=600_000)["game"]
        wire.send(op, id=1, **fields)

        def place():
            stats = site.wire.ok("stats")
            here = stats["queues"]["long"]["running"]
            return "worker" if stats["cluster"]["running"] else here and "here"

        if wait_until(place) == "worker":
            return wire
        wire.close()
        wait_until(lambda: not place())
    raise AssertionError("no worker ever took it")


def progress_from(wire, depth):
    while (event := wire.event("progress")).get("depth", 0) < depth:
        pass
    return event


def cancel(site, wire, progress):
    assert site.wire.ok("job.cancel", job=progress["job"])["status"] == "cancelled"
    return wire.reply()


@pytest.mark.threaded
def test_an_analysis_reports_progress_and_is_cancelled_with_its_best_so_far(site):
    def answered_by_worker():
        wire = begin_on_worker(site, "position.analyze", moves=OPENING, lines=2, time_ms=600_000)
        progress = progress_from(wire, 3)
        reply = cancel(site, wire, progress)
        assert (reply["ok"], reply["status"]) == (True, "cancelled")
        assert reply["depth"] >= progress["depth"]
        assert len(reply["lines"]) == len(progress["lines"]) == 2
        return site.watch["searches"] > 0

    wait_until(answered_by_worker)


def test_the_best_so_far_outlives_its_worker(site):
    wire = begin_on_worker(site, "position.analyze", moves=OPENING, time_ms=600_000)
    progress = progress_from(wire, 6)
    site.workers[0].freeze()
    reply = cancel(site, wire, progress)
    assert reply["depth"] >= progress["depth"]
    assert reply["lines"][0]["move"] == reply["move"]


def test_an_analysis_goes_on_here_when_its_worker_dies(site):
    wire = begin_on_worker(site, "position.analyze", moves=OPENING, time_ms=600_000)
    depths = [progress_from(wire, 6)["depth"]]
    site.workers[0].kill()
    wait_until(lambda: site.wire.ok("stats")["queues"]["long"]["running"])
    progress = wire.event("progress")
    depths += [progress["depth"], cancel(site, wire, progress)["depth"]]
    assert depths == sorted(depths)


def test_resigning_interrupts_a_worker(site):
    wire = begin_on_worker(site, "game.move", move="h8")
    wire.send("game.resign")
    replies = [wire.reply(), wire.reply()]
    assert [reply["moves"] for reply in replies] == [["h8"], ["h8"]]
    assert replies[1]["reason"] == "resign"
    site.show_searching()  # its only thread is free


def test_a_server_stops_cleanly_with_a_search_out(site):
    begin_on_worker(site, "position.analyze", moves=OPENING, time_ms=600_000)
    site.server.stop()


@pytest.mark.parametrize(
    "settings", [LONG, {"time_ms": 300}, {"level": 8, "clock": {"initial_ms": 60_000}}]
)
@pytest.mark.parametrize("begins", [False, True])
def test_a_late_move_is_searched_here(rig, broker, stand_in_worker, settings, begins):
    site = Site(rig, broker.url, 0)
    worker = stand_in_worker()

    def taken_back():
        worker.join(site.watch)
        site.wire.ok("game.new", black="h8 i8 j8", white="g8 a1", first="black", **settings)
        site.wire.send("game.move", move="k8")
        if begins and (task := worker.poll("search")):
            worker.report(task, "begun")
        reply = site.wire.reply()
        assert (reply["moves"], reply["ai"]["move"]) == (["k8", "l8"], "l8")
        return site.watch["taken_back"] > 0

    wait_until(taken_back)
    assert site.watch["searches"] == 0


def test_a_worker_that_only_talks_is_told_to_stop_and_then_passed_over(
    rig, broker, stand_in_worker
):
    site = Site(rig, broker.url, 0)
    worker = stand_in_worker()

    def told_to_stop():
        worker.join(site.watch)
        site.wire.send("position.analyze", moves=OPENING, time_ms=700)
        task = worker.poll("search")
        if task:
            worker.report(task, "begun")
            wait_until(lambda: worker.report(task, "working") or site.watch.jobs() == 0)
        assert site.wire.reply()["move"]
        return task and worker.order(task) == "stop"

    wait_until(told_to_stop)


class Table:
    """One seeded game, played alike on two servers, and begun afresh when it ends."""

    def __init__(self, shared, alone, seed):
        self.wires = shared.connect(), alone.connect()
        self.random = random.Random(seed)
        self.state = {"status": "over"}

    def send(self):
        if self.state["status"] == "over":
            settings = {"level": 8, "seed": self.random.getrandbits(32)}
            self.state, _ = (wire.ok("game.new", **settings) for wire in self.wires)
        points = [f"{column}{row}" for column in "efghijk" for row in range(5, 12)]
        self.move = self.random.choice([p for p in points if p not in self.state["moves"]])
        self.wires[0].send("game.move", move=self.move)

    def check(self):
        before, self.state = self.state, self.wires[0].reply()
        assert timeless(self.state) == timeless(self.wires[1].ok("game.move", move=self.move))
        answer = [self.state["ai"]["move"]] if "ai" in self.state else []
        assert self.state["moves"] == [*before["moves"], self.move, *answer]
        assert self.state["rev"] == before["rev"] + 1 + len(answer)
        return len(answer)


def test_games_go_on_while_workers_are_killed(rig, broker, server):
    """Each reply must equal that of a server with no cluster. QUEENSTONE_KILLS makes it longer."""
    wanted = int(os.environ.get("QUEENSTONE_KILLS", "3"))
    site = Site(rig, broker.url, 2)
    tables = [Table(site.server, server, seed) for seed in range(4)]
    ai_moves = kills = 0
    while kills < wanted or site.watch["searches"] == 0:
        assert ai_moves < 400 * wanted, site.watch.now()
        site.watch.wait_for(*site.workers)
        taken_back = site.watch["taken_back"]
        for table in tables:
            table.send()
        busy = [worker for worker in site.workers if site.watch.worker(worker).get("running")]
        for worker in busy[:1]:
            worker.kill()
            site.workers.remove(worker)
            site.workers.append(rig.worker(broker.url))
        ai_moves += sum(table.check() for table in tables)
        kills += bool(busy) and site.watch["taken_back"] > taken_back

    cluster = site.watch.now()
    assert cluster["rejected"] == 0
    print(f"{kills} workers killed in mid-search; {ai_moves} AI moves, none lost or doubled;")
    print(f"{cluster['searches']} by workers, {cluster['taken_back']} taken back")
