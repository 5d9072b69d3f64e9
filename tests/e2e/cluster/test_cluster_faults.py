"""A count stays exact through each fault, which strikes while workers are counting it.
pytest's -rP shows what the workers did in each."""

import shutil

import pytest
from cluster_rig import ENDLESS, N, Site, leader_of_queue

from harness import wait_until


def show(fault, cluster):
    fields = ("shards", "batches", "redelivered", "stale", "taken_back")
    print(f"n={N} exact after {fault}:", {field: cluster[field] for field in fields})


def count_until_at_work(site, worker):
    """Until the worker has counted shards of this count, and holds more."""
    before = site.watch.worker(worker).get("shards", 0)

    def at_work():
        row = site.watch.worker(worker)
        return row and row["shards"] >= before + 20 and row["running"] > 0

    return site.count_until(at_work)


def freeze_until_redelivered(site, worker, then):
    """The freeze may fall between two batches, and then it is tried again."""
    for _ in range(10):
        job = count_until_at_work(site, worker)
        before = site.watch["redelivered"]
        worker.freeze()
        worker = then(worker)
        wait_until(lambda b=before: site.watch["redelivered"] > b or site.watch.jobs() == 0)
        worker.thaw()
        site.finish(job)
        if site.watch["redelivered"] > before:
            return
    raise AssertionError(f"nothing was redelivered: {site.watch.now()}")


@pytest.mark.threaded
def test_a_killed_workers_shards_go_to_another(rig, broker):
    site = Site(rig, broker.url, 2)

    def replace(worker):
        worker.kill()
        return rig.worker(broker.url)

    freeze_until_redelivered(site, site.workers[0], replace)
    assert site.watch["shards"] > 0
    show("a killed worker", site.watch.now())
    wait_until(lambda: not site.watch.worker(site.workers[0]))


def test_a_worker_frozen_past_its_lease_adds_nothing_twice(rig, broker):
    site = Site(rig, broker.url, 2)
    frozen = site.workers[0]
    freeze_until_redelivered(site, frozen, lambda worker: worker)
    assert site.watch["shards"] > 0
    show("a frozen worker", site.watch.now())

    site.workers[1].stop()
    site.watch.wait_for(frozen)
    site.show_sharing()


def test_the_server_goes_on_alone_and_uses_the_broker_when_it_returns(site, broker):
    job = count_until_at_work(site, site.workers[0])
    broker.kill()
    wait_until(lambda: not site.watch["connected"])
    broker.start()
    site.finish(job)
    show("a killed broker", site.watch.now())
    site.show_sharing()


def test_a_broker_may_come_back_empty(site, broker):
    broker.kill()
    wait_until(lambda: not site.watch["connected"])
    assert site.wire.ok("position.analyze", moves="h8", nodes=21000)["move"]
    shutil.rmtree(broker.store)
    broker.start()
    site.show_sharing()


def test_a_restarted_server_finishes_its_count_with_the_workers(site):
    def kill_in_mid_count():
        job = count_until_at_work(site, site.workers[0])
        before = site.watch.now()
        site.server.restart()
        site.reconnect()
        site.finish(job)
        return site.watch["shards"] > 0 and before

    show("a killed server, before", wait_until(kill_in_mid_count))
    show("a killed server, since", site.watch.now())


@pytest.mark.heavy
def test_a_nats_cluster_loses_the_node_that_leads_the_queue(rig):
    nodes = rig.brokers(3)
    site = Site(rig, ",".join(node.url for node in nodes), 2)
    name = wait_until(lambda: leader_of_queue(nodes[0]))
    leader = next(node for node in nodes if node.name == name)

    job = count_until_at_work(site, site.workers[0])
    leader.kill()
    site.finish(job)
    show("a killed NATS node", site.watch.now())

    survivor = next(node for node in nodes if node is not leader)
    wait_until(lambda: leader_of_queue(survivor) not in (None, leader.name))
    site.watch.wait_for(*site.workers)
    site.show_sharing()


@pytest.mark.heavy
def test_the_only_worker_dies(site):
    job = count_until_at_work(site, site.workers[0])
    site.workers[0].kill()
    site.finish(job)
    wait_until(lambda: site.watch["workers"] == [])


def test_late_news_of_an_old_pull_starts_no_new_one(rig, broker):
    """Or each stall would leave a worker asking for one more task than it can take."""
    client = rig.client(broker)
    pulls = client.subscribe("$JS.API.CONSUMER.MSG.NEXT.queenstone-shards-f1.workers")
    beats = client.subscribe("queenstone.heartbeats")
    rig.worker(broker.url)
    old = client.next(pulls)
    client.next(pulls)
    for _ in range(50):
        client.publish_status(old.reply, 408)
    client.waiting[beats].clear()
    for _ in range(2):
        client.next(beats)
    assert len(client.waiting[pulls]) < 25


def test_a_frozen_broker_holds_up_neither_work_nor_a_stop(site, broker):
    job = site.start_count(ENDLESS)
    wait_until(lambda: site.watch["running"])
    broker.freeze()
    assert site.wire.ok("position.analyze", moves="h8", nodes=21000)["move"]
    assert site.wire.ok("job.cancel", job=job)["status"] == "cancelled"
    site.server.stop()
    site.workers[0].stop()
