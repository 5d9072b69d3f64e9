"""`queenstone backup`, as cron would run it."""

import os
import resource
import stat
import subprocess

import pytest

from harness import PATIENCE, QUEENSTONE


@pytest.fixture
def backups(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups"


def back_up(*arguments, **popen):
    command = [QUEENSTONE, "backup", *arguments]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE, umask=0, **popen
    )


def test_each_backup_is_private_silent_and_replaces_the_last(start_server, server, wire, backups):
    copy = backups / "queenstone.db"
    game = wire.ok("game.new", level=1)["game"]
    for move in ("a1", "o15"):
        moves = wire.ok("game.move", move=move)["moves"]
        result = back_up(copy, "--data", server.data)
        assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
        assert stat.S_IMODE(copy.stat().st_mode) == 0o600
    assert list(backups.iterdir()) == [copy]
    assert start_server("--data", backups).connect().ok("game.get", game=game)["moves"] == moves


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_a_server_that_is_not_running_is_backed_up_from_the_usual_folder(
    start_server, backups, end
):
    server = start_server("--data", backups.parent / "queenstone")
    game = server.connect().ok("game.new", level=1)["game"]
    getattr(server, end)()
    state = {**os.environ, "XDG_STATE_HOME": str(backups.parent)}
    assert back_up("queenstone.db", cwd=backups, env=state).returncode == 0
    start_server("--data", backups).connect().ok("game.get", game=game)
    server.start()
    server.connect().ok("game.get", game=game)


def test_a_backup_that_fails_leaves_the_last_one(server, wire, backups):
    copy = backups / "copy.db"
    back_up(copy, "--data", server.data)
    before = copy.read_bytes()
    wire.ok("game.new")

    def nearly_no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096))

    result = back_up(copy, "--data", server.data, preexec_fn=nearly_no_room)
    assert (result.returncode, copy.read_bytes(), list(backups.iterdir())) == (1, before, [copy])
    assert "cannot copy" in result.stderr


def test_nothing_but_an_earlier_backup_is_replaced(server, wire, backups):
    (backups / "notes").write_text("mine")
    for target, cause in [
        (backups / "notes", "not an earlier backup"),
        (server.data / "queenstone.db", "a server's database"),
        (backups, "not a file"),
        (backups / "absent" / "copy.db", "No such file"),
    ]:
        result = back_up(target, "--data", server.data)
        assert result.returncode == 1
        assert cause in result.stderr
    assert (backups / "notes").read_text() == "mine"
    wire.ok("game.new")


def test_a_folder_with_no_database_is_an_error_and_stays_empty(backups):
    result = back_up(backups / "copy.db", "--data", backups)
    assert (result.returncode, list(backups.iterdir())) == (1, [])
    assert "--data" in result.stderr


@pytest.mark.parametrize("arguments", [[], ["a", "b"], ["a", "--dat4"], ["a", "--data"], [""]])
def test_a_wrong_command_line_gets_the_usage(backups, arguments):
    result = back_up(*arguments, cwd=backups)
    assert result.returncode == 2
    assert "Usage" in result.stderr
