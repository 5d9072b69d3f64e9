"""What is shared and what is not, who may come and go, and what `stats` says of it."""

import socket

import pytest
from cluster_rig import ENDLESS, Site, Watch, assert_exact, queue_info

from harness import wait_until


def test_a_server_with_no_broker_has_no_cluster(wire):
    assert "cluster" not in wire.ok("stats")


def test_both_may_start_before_the_broker(rig):
    port = rig.port()
    worker = rig.worker(f"127.0.0.1:{port}")
    server = rig.server(f"nats://127.0.0.1:{port}")
    watch = Watch(server)
    assert_exact(server.connect().ok("queens.count", n=14))
    assert not watch["connected"]
    wait_until(lambda: "cannot connect" in server.log())

    rig.broker(port=port)
    watch.wait_for(worker)


def test_stats_show_each_worker_and_its_throughput(site):
    site.show_sharing()
    site.ask_until_shared("position.analyze", moves="h8 i9", nodes=25000)
    cluster = site.watch.now()
    [row] = cluster["workers"]
    hello = site.wire.ok("hello")
    assert (row["host"], row["threads"], row["running"]) == (socket.gethostname(), 1, 0)
    assert (row["version"], row["engine_version"]) == (hello["version"], hello["engine_version"])
    assert row["shards"] >= row["batches"] > 0
    assert row["nodes"] >= 20000 * row["searches"] > 0
    assert row["nodes_per_s"] > 0
    assert (cluster["queued"], cluster["running"], cluster["rejected"]) == (0, 0, 0)

    site.workers[0].stop()
    wait_until(lambda: "has left" in site.server.log())
    assert site.watch["workers"] == []


def test_cheap_work_and_what_cannot_travel_stay_here(site, broker, search_stream):
    wire = site.wire
    assert_exact(wire.ok("queens.count", n=12))
    wire.ok("game.new", level=3, moves="h8")
    wire.ok("game.hint", time_ms=40)
    wire.ok("position.analyze", moves="h8", nodes=25000, threads=2)
    assert wire.ok("position.analyze", moves="h8", engine="classic", depth=3, trace=True)["steps"]
    assert wire.refusal("position.analyze", moves="h8 h8")["code"] == "occupied"
    over = "a1 a2 b1 b2 c1 c2 d1 d2 e1"
    assert wire.refusal("position.analyze", moves=over)["code"] == "game_over"
    assert queue_info(broker)["state"]["last_seq"] == 0
    assert queue_info(broker, search_stream)["state"]["last_seq"] == 0


@pytest.mark.heavy
def test_a_board_with_fixed_and_blocked_squares_travels_whole(site, wire):
    board = {"n": 17, "fixed": [[8, 3]], "blocked": [[0, 0], [5, 9], [16, 2]]}
    expected = wire.ok("queens.count", **board)["count"]

    def shared():
        assert site.wire.ok("queens.count", **board)["count"] == expected
        return site.watch["shards"] > 0

    wait_until(shared)


def test_only_a_window_is_queued(site, broker, stand_in_worker):
    site.workers[0].stop()
    wait_until(lambda: site.watch["workers"] == [])
    idler = stand_in_worker(threads=3)
    idler.join(site.watch)
    job = site.start_count(ENDLESS)
    wait_until(lambda: idler.beat() or site.watch["queued"] == 6)
    done = site.wire.ok("job.get", job=job)["done"]
    wait_until(lambda: idler.beat() or site.wire.ok("job.get", job=job)["done"] > done)
    cluster = site.watch.now()
    assert cluster["queued"] <= 6
    assert queue_info(broker)["state"]["messages"] <= 6 + site.watch["taken_back"]

    site.wire.ok("job.cancel", job=job)
    assert site.watch["queued"] == 0
    idler.beat(threads=0)
    site.workers[0].start()
    wait_until(lambda: queue_info(broker)["state"]["messages"] == 0)
    assert site.watch["shards"] == 0


def test_a_cancel_is_sent_to_the_worker(rig, broker, stand_in_worker):
    site = Site(rig, broker.url, 0)
    worker = stand_in_worker()
    worker.join(site.watch)
    job = site.start_count(ENDLESS)
    task = worker.take("shards")
    worker.report(task, "begun")
    wait_until(lambda: worker.beat() or site.watch["running"] == 1)
    assert site.wire.ok("job.cancel", job=job)["status"] == "cancelled"
    assert worker.order(task) == "drop"


def test_a_worker_that_is_stopped_hands_its_shards_on(rig, broker, stand_in_server, huge_batch):
    first = rig.worker(broker.url)
    task = stand_in_server.send("shards", huge_batch)
    assert stand_in_server.report(task, "begun")["worker"] == first.name
    second = rig.worker(broker.url)
    first.stop()
    assert stand_in_server.report(task, "begun")["worker"] == second.name


def test_a_worker_keeps_its_lease_and_drops_a_task_when_told(
    rig, broker, stand_in_server, huge_batch
):
    def deliveries():
        consumer = queue_info(broker, api="CONSUMER", stream="queenstone-shards-f1.workers")
        return consumer["delivered"]["consumer_seq"]

    before = deliveries()
    rig.worker(broker.url, "--threads", 2)
    task = stand_in_server.send("shards", huge_batch)
    while (report := stand_in_server.report(task, "working"))["us"] < 4_000_000:
        pass
    assert deliveries() == before + 1
    stand_in_server.order(report, "drop")
    wait_until(lambda: queue_info(broker)["state"]["messages"] == 0)


def test_a_worker_drops_the_task_of_a_server_that_is_gone(rig, broker, stand_in_server, huge_batch):
    rig.worker(broker.url)
    stand_in_server.send("shards", {**huge_batch, "server": "s0123456789abcdef"})
    wanted = stand_in_server.send("shards", huge_batch)
    stand_in_server.report(wanted, "begun")  # on its only thread


@pytest.mark.heavy
def test_two_servers_share_a_broker_and_a_worker(rig, broker, site):
    other = Site(rig, broker.url, 0)
    other.watch.wait_for(*site.workers)

    def both_shared():
        jobs = site.start_count(), other.start_count()
        site.finish(jobs[0])
        other.finish(jobs[1])
        return site.watch["shards"] > 0 and other.watch["shards"] > 0

    wait_until(both_shared)
    assert site.watch["rejected"] == other.watch["rejected"] == 0


def test_a_deleted_queue_is_made_again(rig, broker, site, search_stream):
    assert (
        b'"success":true'
        in rig.client(broker).request(f"$JS.API.STREAM.DELETE.{search_stream}").body
    )
    site.show_searching()
