"""The `queenstone` program itself."""

import os
import re
import signal
import subprocess

import pytest

from harness import PATIENCE, QUEENSTONE


def run(*arguments):
    return subprocess.run(
        [QUEENSTONE, *map(str, arguments)], capture_output=True, text=True, timeout=PATIENCE
    )


def test_the_version_is_the_one_that_hello_gives(wire):
    assert run("--version").stdout == f"queenstone {wire.ok('hello')['version']}\n"


def test_help_names_the_commands_and_their_options():
    assert "serve" in run("--help").stdout
    serve = run("serve", "--help")
    assert serve.returncode == 0
    assert {"--port", "--threads", "--no-data", "--no-http"} <= set(serve.stdout.split())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["srve"], "no command"),
        (["serve", "--prot", "0"], "--port"),
        (["serve", "--por", "0"], "no option --por; the nearest is --port"),
        (["serve", "port", "0"], "no option port; the nearest is --port"),
        (["serve", "--"], "no option --"),
        (["serve", "--no-data=yes"], "--no-data takes no value"),
        (["serve", "--data", "--open"], "--data needs a value"),
        (["serve", "--data="], "--data needs a value"),
        (["worker", "--port", "0"], "no option --port"),
        (["serve", "--port"], "needs a value"),
        (["serve", "--port", "65536"], "0 to 65535"),
        (["serve", "--port=0", "--threads=two"], "--threads"),
        (["serve", "--port=0", "--no-data", "--data", "x"], "either"),
    ],
)
def test_a_wrong_command_line_is_explained(arguments, cause):
    result = run(*arguments)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


@pytest.mark.parametrize(
    "typed", ["--max-jobs 7", "--max-jobs=7", "-max-jobs 7", "--MAX_Jobs=7", "---max_jobs 7"]
)
def test_an_option_is_read_in_every_spelling(start_server, typed):
    assert start_server(*typed.split()).connect().ok("hello")["limits"]["jobs"] == 7


def test_a_value_that_looks_like_an_option_is_kept_as_typed(start_server, tmp_path):
    start_server("--data", "-Port", cwd=tmp_path)
    assert (tmp_path / "-Port").is_dir()


def test_a_taken_port_is_explained(server):
    result = run("serve", "--no-data", "--no-http", "--port", server.port)
    assert result.returncode == 1
    assert "--port" in result.stderr


@pytest.mark.threaded
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_a_busy_server_cleanly(server, wire, signal_number):
    game = wire.ok("game.new", moves="h8 i9", time_ms=600_000, clock={"initial_ms": 10**8})["game"]
    wire.send("game.move", id=1, game=game, move="j8")
    wire.send("queens.count", id=2, n=26)
    wire.event("progress")
    server.stop(signal_number)


def test_data_goes_to_the_state_folder_by_default(tmp_path):
    with subprocess.Popen(
        [QUEENSTONE, "serve", "--port", "0", "--no-http"],
        env={**os.environ, "XDG_STATE_HOME": str(tmp_path)},
        stdout=subprocess.PIPE,
    ) as process:
        listening = process.stdout.readline()
        process.terminate()
    assert re.fullmatch(rb"listening on 127\.0\.0\.1:\d+\n", listening)
    assert list((tmp_path / "queenstone").iterdir())


@pytest.mark.heavy
def test_bench_prints_the_same_signature_every_time():
    first, second = (re.search(r"(\d+) nodes \d+ nps", run("bench").stdout)[1] for _ in range(2))
    assert first == second
