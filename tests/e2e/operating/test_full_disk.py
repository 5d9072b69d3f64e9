"""With no room to write, changes fail with `storage`, nothing is half done, and service returns."""

import resource
import subprocess
from pathlib import Path

import pytest

from harness import QUEENSTONE, wait_until

from .probing import LONG_COUNT, seat, stored, two_players

pytestmark = pytest.mark.threaded


class SizeLimit:
    """A limit on the size of the server's files, which any user can set."""

    def __init__(self, start_server):
        self.server = start_server()

    def _set(self, size):
        limits = size, resource.RLIM_INFINITY
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE, limits)

    def fill(self, leaving=0):
        self._set((self.server.data / "queenstone.db-wal").stat().st_size + leaving)

    def empty(self):
        self._set(resource.RLIM_INFINITY)


class SmallDisk:
    """A file system that really fills up, in a namespace of its own."""

    def __init__(self, start_server, folder, holder):
        self.filler = Path(f"/proc/{holder.pid}/root{folder}/filler")
        inside = folder.parent / "inside"
        enter = f"nsenter --target {holder.pid} --user --mount --preserve-credentials"
        inside.write_text(f'#!/bin/sh\nexec {enter} {QUEENSTONE} "$@"\n')
        inside.chmod(0o700)
        self.server = start_server("--data", folder, executable=inside)

    def fill(self):
        with pytest.raises(OSError, match="No space left"):
            self.filler.write_bytes(bytes(2 << 20))

    def empty(self):
        self.filler.unlink()


@pytest.fixture
def limit(start_server):
    return SizeLimit(start_server)


@pytest.fixture
def small_disk(start_server, tmp_path):
    folder = tmp_path / "disk"
    folder.mkdir()
    script = f"mount -t tmpfs -o size=1m tmpfs {folder} && echo mounted && read -r line"
    command = ["unshare", "--map-root-user", "--mount", "sh", "-c", script]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("this user may not mount a file system in a namespace")
        yield SmallDisk(start_server, folder, holder)


@pytest.fixture(params=["limit", "small_disk"])
def disk(request):
    return request.getfixturevalue(request.param)


def test_every_change_is_refused_and_service_returns_with_the_space(disk):
    black, white, game = two_players(disk.server)
    before = black.ok("game.move", move="h8")
    disk.fill()
    for op, fields in [
        ("game.move", {"move": "i9"}),
        ("game.offer", {"kind": "draw"}),
        ("game.resign", {}),
        ("game.close", {}),
        ("game.new", {}),
        ("queens.count", {"n": 8, "detach": True}),
    ]:
        assert white.refusal(op, **fields)["code"] == "storage"
    black.events.clear()
    assert black.ok("game.get")["rev"] == before["rev"]
    assert not black.events
    assert white.ok("queens.count", n=8)["count"] == 92
    assert (white.ok("stats")["games"], white.ok("job.list")["jobs"][1:]) == (1, [])

    disk.empty()
    white.ok("game.move", move="j10")
    disk.server.restart()
    assert disk.server.connect().ok("game.resume", **seat(game))["moves"] == ["h8", "j10"]


def test_memory_and_disk_agree_after_a_refusal(disk):
    wire = disk.server.connect()
    game = wire.ok("game.new", level=1)
    disk.fill()
    assert wire.refusal("game.move", move="h8")["code"] == "storage"
    shown = wire.ok("game.get")
    disk.server.restart()
    wire = disk.server.connect()
    assert wire.ok("game.resume", **seat(game)).items() >= shown.items()


def test_a_server_that_cannot_start_for_space_says_so_and_loses_nothing(small_disk):
    server = small_disk.server
    game = server.connect().ok("game.new")
    server.stop()
    small_disk.fill()
    with pytest.raises(AssertionError, match="disk full"):
        server.start()
    server.process.communicate()
    small_disk.empty()
    server.start()
    server.connect().ok("game.resume", **seat(game))


def test_an_answer_that_could_not_be_stored_is_owed(limit):
    wire = limit.server.connect()
    wire.ok("game.new", level=7)  # a quicker answer is stored with the move itself
    log = limit.server.data / "queenstone.db-wal"
    size = log.stat().st_size
    moves = wire.ok("game.move", move="a1")["moves"]
    limit.fill(leaving=(log.stat().st_size - size) // 2)

    state = wire.ok("game.move", move="o15")
    assert (state["moves"], "ai" in state) == ([*moves, "o15"], False)
    assert wire.refusal("game.move", move="a15")["code"] == "storage"
    limit.empty()
    assert len(wire.ok("game.get")["moves"]) == 4


def test_how_a_job_ended_is_shown_only_once_it_can_be_stored(limit):
    wire = limit.server.connect()
    job = wire.ok("queens.count", detach=True, **LONG_COUNT)["job"]
    limit.fill()
    assert wire.refusal("job.cancel", job=job)["code"] == "storage"
    assert wire.ok("job.get", job=job)["status"] == "running"
    limit.empty()
    assert wire.ok("job.wait", job=job)["status"] == "cancelled"
    assert stored(limit.server, job)["status"] == "cancelled"


def test_a_fallen_flag_is_shown_only_once_it_can_be_stored(limit):
    wire = limit.server.connect()
    game = wire.ok("game.new", clock={"initial_ms": 1000})
    limit.fill()
    wait_until(lambda: wire.ok("game.get")["clock"]["black_ms"] == 0)
    shown = wire.ok("game.get")["reason"]
    assert shown == stored(limit.server, game["game"]).get("verdict")
    limit.empty()
    wait_until(lambda: wire.ok("game.get")["reason"] == "time")
    assert stored(limit.server, game["game"])["verdict"] == "time"
