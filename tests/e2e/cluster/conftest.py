from pathlib import Path

import pytest
from cluster_rig import ENDLESS, Rig, Site, queue_info
from stand_ins import StandInServer, StandInWorker

from harness import Server, wait_until


@pytest.fixture
def rig(tmp_path, monkeypatch):
    monkeypatch.setenv("LSAN_OPTIONS", f"suppressions={Path(__file__).with_name('leaks.supp')}")
    rig = Rig(tmp_path)
    with rig.stack:
        yield rig


@pytest.fixture
def broker(rig):
    return rig.broker()


@pytest.fixture
def site(rig, broker):
    """A server and one worker, each with one thread."""
    return Site(rig, broker.url, 1)


@pytest.fixture(scope="session")
def engine_version(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("version"), "--no-data")
    try:
        return server.connect().ok("hello")["engine_version"]
    finally:
        server.close()


@pytest.fixture
def search_stream(engine_version):
    return f"queenstone-search-f1-e{engine_version}"


@pytest.fixture
def stand_in_worker(rig, broker, engine_version):
    return lambda **options: StandInWorker(rig.client(broker), engine_version, **options)


@pytest.fixture
def huge_batch(rig, broker, stand_in_worker):
    """A real server's task, grown to hours of work. It leaves the queues made, and empty."""
    site = Site(rig, broker.url, 0)
    worker = stand_in_worker()
    worker.join(site.watch)
    site.start_count(ENDLESS)
    task = worker.take("shards")
    site.server.stop()
    worker.client.request("$JS.API.STREAM.PURGE.queenstone-shards-f1")
    wait_until(lambda: queue_info(broker)["state"]["messages"] == 0)
    return {"board": task["board"], "scheme": task["scheme"], "first": 0, "shards": 10_000}


@pytest.fixture
def stand_in_server(rig, broker, engine_version):
    return StandInServer(rig.client(broker), engine_version)
