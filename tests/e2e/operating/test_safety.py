"""Loopback by default, the key, and where secrets and users' text end up."""

import hashlib
import re
import subprocess
from pathlib import Path

import pytest

from harness import QUEENSTONE, Wire, wait_until

from .probing import query, refusal_to_start, seat, stored

KEY = "correct horse battery staple"
LOG_LINE = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ (info|warning|error) [ -~]+")


@pytest.fixture
def key_file(tmp_path):
    path = tmp_path / "key"
    path.write_text(KEY + "\n")
    return path


def listening_address(server):
    """As the kernel has it: in hex, with the last byte first."""
    with Path("/proc/net/tcp").open() as table:
        rows = (line.split() for line in table)
        return next(r[1][:8] for r in rows if r[3] == "0A" and r[1][9:] == f"{server.port:04X}")


def test_it_listens_on_loopback_alone(server):
    assert listening_address(server) == "0100007F"


@pytest.mark.parametrize("host", ["0.0.0.0", "::"])
def test_another_address_needs_a_key_or_open(host, tmp_path):
    message = refusal_to_start("--host", host, "--data", tmp_path / "data")
    assert "--key-file" in message
    assert "--open" in message
    assert not (tmp_path / "data").exists()


def test_a_key_or_open_allows_another_address(start_server, key_file):
    for flags in ["--key-file", key_file], ["--open"]:
        server = start_server("--host", "0.0.0.0", *flags)
        assert listening_address(server) == "00000000"
        server.stop()


def test_nothing_works_before_the_key(start_server, key_file):
    server = start_server("--key-file", key_file)
    trusted, stranger = server.connect(), server.connect()
    trusted.ok("hello", key=KEY)
    game = trusted.ok("game.new")
    for op in trusted.ok("help")["ops"]:
        if op["op"] != "quit" and not any(arg.get("required") for arg in op["args"]):
            assert stranger.refusal(op["op"])["code"] in ("not_allowed", "bad_argument")
    assert stranger.refusal("game.resume", **seat(game))["code"] == "not_allowed"
    assert stranger.refusal("queens.count", n=8)["code"] == "not_allowed"
    for wrong in "", KEY[:-1], KEY + "s", KEY.upper():
        assert stranger.refusal("hello", key=wrong)["code"] == "not_allowed"
        assert stranger.refusal("ping")["code"] == "not_allowed"
    stranger.ok("hello", key=KEY)
    stranger.ok("ping")


def test_a_stranger_may_not_send_long_lines(start_server, key_file):
    server = start_server("--key-file", key_file)
    stranger = server.connect()
    stranger.socket.sendall(b"{" + b" " * 20_000)
    assert stranger.reply()["error"]["code"] == "too_large"


def test_a_long_line_may_follow_the_key_at_once(start_server, key_file):
    wire = start_server("--key-file", key_file).connect()
    hello = f'{{"op":"hello","key":"{KEY}"}}\n'.encode()
    wire.socket.sendall(hello + b'{"op":"ping"' + b" " * 100_000 + b"}\n")
    assert wire.reply()["ok"]
    assert wire.reply() == {"ok": True}


@pytest.mark.parametrize("saved", ["{}", "{}\r\n", "\ufeff{}\r\n\r\n", "  {} \n"])
def test_a_key_file_is_read_however_it_was_saved(start_server, key_file, saved):
    key_file.write_bytes(saved.format(KEY).encode())
    start_server("--key-file", key_file).connect().ok("hello", key=KEY)


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_a_key_file_from_powershell_is_read(start_server, key_file, encoding):
    key_file.write_bytes(f"\ufeff{KEY}\r\n".encode(encoding))
    start_server("--key-file", key_file).connect().ok("hello", key=KEY)


@pytest.mark.parametrize(
    "content",
    [None, b"", b"\n", b"one\ntwo\n", b"\xff\x00", b"k" * 5000, b"one" + b"\n" * 5000 + b"two"],
    ids=["absent", "empty", "blank", "two lines", "binary", "long", "two lines far apart"],
)
def test_a_bad_key_file_never_means_no_key(tmp_path, content):
    if content is not None:
        (tmp_path / "key").write_bytes(content)
    assert "key file" in refusal_to_start("--no-data", "--key-file", tmp_path / "key")


def test_no_secret_reaches_the_disk_or_the_log(start_server, key_file):
    server = start_server("--key-file", key_file)
    wire = server.connect()
    wrong, own, retry = "open sesame", "a token of the guest's own", "a secret retry key"
    wire.refusal("hello", key=wrong)
    wire.ok("hello", key=KEY)
    game = wire.ok("game.new", opponent="human")
    wire.ok("game.join", game=game["game"], invite=game["invite"], token=own)
    wire.refusal("game.move", move="z99", **seat(game))
    job = wire.ok("queens.count", n=8, detach=True, retry_key=retry)["job"]
    analysis = wire.ok("position.analyze", game=game["game"], nodes=10, detach=True)["job"]
    wire.ok("job.wait", job=analysis)
    server.kill()

    disk = b"".join(path.read_bytes() for path in server.data.iterdir())
    for secret in KEY, wrong, own, retry, game["token"], game["invite"]:
        assert secret.encode() not in disk
        assert secret not in server.log()
    assert game["game"] not in server.log()
    assert job not in server.log()

    digest = stored(server, game["game"])["host"]["token_sha256"]
    assert digest == hashlib.sha256(game["token"].encode()).hexdigest()
    server.start()
    wire = server.connect()
    wire.ok("hello", key=KEY)
    assert wire.refusal("game.resume", game=game["game"], token=digest)["code"] == "not_allowed"


@pytest.mark.parametrize("name", ["'); DROP TABLE games; --", '%s%n"\\', "<b>Zoë 碁</b>"])
def test_a_name_stays_text(server, wire, name):
    game = wire.ok("game.new", name=name)
    assert wire.refusal("game.get", game=name)["code"] == "not_found"
    server.restart()
    wire = server.connect()
    assert wire.ok("game.resume", **seat(game))["players"]["black"]["name"] == name
    assert query(server, "SELECT count(*) FROM games") == [(1,)]


@pytest.mark.parametrize("text", ["\x1b[2J", "a\nb", "a\rb", "\x9b31m", "\u202eevil"])
def test_nothing_that_steers_a_terminal_is_kept_or_echoed(wire, text):
    for request in {"name": text}, {"rule": text}, {"moves": text}, {text: 1}:
        error = wire.refusal("game.new", **request)
        assert error["message"].isprintable()
        assert error.get("field", "").isprintable()


def test_the_log_is_one_line_an_event_and_cannot_be_flooded(start_server):
    server = start_server("--max-connections", 1)
    server.connect().ok("ping")
    for _ in range(300):
        with Wire(server.port) as refused:
            refused.reply()
    wait_until(lambda: server.connect().reply() and "log lines were dropped" in server.log())
    server.stop()
    lines = server.log().splitlines()
    assert all(LOG_LINE.fullmatch(line) for line in lines)
    assert "stopping on SIGTERM" in lines[-1]


def test_a_log_that_has_lost_its_reader_stops_nothing():
    command = [QUEENSTONE, "serve", "--port", "0", "--no-http", "--no-data"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stderr.close()
        with Wire(int(process.stdout.readline().rsplit(b":", 1)[1])) as wire:
            answer = wire.ask("ping")
        process.terminate()
    assert (answer, process.returncode) == ({"ok": True}, 0)
