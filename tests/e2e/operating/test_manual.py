"""The recipes in docs/operating.md work as printed, but for their ports and paths."""

import contextlib
import re
import shlex
import shutil
import socket
import subprocess

import pytest

from harness import QUEENSTONE, ROOT, Wire, wait_until

from .probing import seat

BLOCKS = re.findall(r"```\w*\n(.*?)```", (ROOT / "docs/operating.md").read_text(), re.DOTALL)


def block(mark):
    [found] = [text for text in BLOCKS if mark in text]
    return found


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def is_listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextlib.contextmanager
def stunnel(folder, name, connect):
    """Runs one of the manual's configurations between two loopback ports; gives its own."""
    port = free_port()
    text = re.sub(r"(?m)^accept = .*", f"accept = 127.0.0.1:{port}", block(f"; {name}"))
    (folder / name).write_text(re.sub(r"(?m)^connect = .*", f"connect = 127.0.0.1:{connect}", text))
    with subprocess.Popen(["stunnel", name], cwd=folder) as process:
        try:
            wait_until(lambda: process.poll() is not None or is_listening(port))
            yield port
        finally:
            process.terminate()


def test_a_backup_made_in_mid_play_restores(start_server, server, wire, tmp_path):
    game = wire.ok("game.new", level=1)
    moves = wire.ok("game.move", move="h8")["moves"]
    for number in range(200):
        wire.send("game.new", id=number)
    command = block("queenstone backup").replace("queenstone backup", f"{QUEENSTONE} backup")
    command = command.replace("~/.local/state/queenstone", str(server.data))
    subprocess.run(command, shell=True, check=True, cwd=tmp_path)
    assert all(wire.reply()["ok"] for _ in range(200))

    (tmp_path / "backup.db").rename(tmp_path / "queenstone.db")
    restored = start_server("--data", tmp_path).connect()
    assert restored.ok("game.resume", **seat(game))["moves"] == moves


def test_a_game_is_played_through_stunnel(server, tmp_path):
    subprocess.run(block("openssl req"), shell=True, check=True, cwd=tmp_path)
    with (
        stunnel(tmp_path, "server.conf", connect=server.port) as secure,
        stunnel(tmp_path, "client.conf", connect=secure) as plain,
        Wire(plain) as wire,
    ):
        wire.ok("game.new", level=1)
        wire.send("game.move", move="h8")
        wire.socket.shutdown(socket.SHUT_WR)
        assert "ai" in wire.reply()
        assert wire.lines.read().strip() == b""


def test_the_units_command_serves_with_its_key(start_server, tmp_path):
    (tmp_path / "key").write_text("a key from a credential\n")
    command = re.search(r"ExecStart=\S+ serve (.*)", block("[Service]"))[1]
    flags = shlex.split(re.sub(r"\$\{\w+_DIRECTORY\}", str(tmp_path), command))
    wire = start_server(*flags).connect()
    assert wire.refusal("ping")["code"] == "not_allowed"
    wire.ok("hello", key="a key from a credential")
    assert (tmp_path / "queenstone.db").exists()


@pytest.mark.heavy
@pytest.mark.skipif(not shutil.which("systemd-analyze"), reason="systemd is not installed")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    unit = tmp_path / "queenstone.service"
    unit.write_text(block("[Service]").replace("/usr/bin/queenstone", str(QUEENSTONE)))
    verdict = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert verdict.returncode == 0, verdict.stderr
    assert unit.name not in verdict.stderr
