"""The Windows brain under Wine. QUEENSTONE_WINDOWS_BRAIN names what scripts/package built."""

import json
import os
import shlex
import subprocess

import pytest

from harness import BUILD, DATA

PROGRAM = os.environ.get("QUEENSTONE_WINDOWS_BRAIN", "")
LINUX = shlex.quote(str(BUILD / "pbrain-queenstone"))
WINDOWS = f"wine {shlex.quote(PROGRAM)}"
NO_FAULTS = "lost by crash 0, illegal move 0, time 0"

pytestmark = [
    pytest.mark.heavy,
    pytest.mark.skipif(not PROGRAM, reason="QUEENSTONE_WINDOWS_BRAIN is not set"),
]


def play(results, brain, *flags):
    """The moves of four games between two copies of a brain."""
    command = [BUILD / "queenstone-match", "--openings", DATA / "gomoku" / "openings.jsonl"]
    command += ["--games", "4", "--results", results, *flags]
    command += [f"{brain} --seed 1", f"{brain} --seed 2"]
    report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert report.count(NO_FAULTS) == 2
    return [json.loads(line)["moves"] for line in results.read_text().splitlines()[1:]]


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-overline"])
def test_it_plays_the_moves_of_the_linux_brain(tmp_path, rule):
    flags = ["--rule", rule, "--nodes", "10000"]
    on_windows = play(tmp_path / "windows", WINDOWS, *flags)
    assert len(on_windows) == 4
    assert on_windows == play(tmp_path / "linux", LINUX, *flags)


def test_it_keeps_to_a_clock(tmp_path):
    play(tmp_path / "results", WINDOWS, "--time", "30", "--tolerance", "2000")


def test_its_threads_analyse_for_yixin_board_until_stopped():
    script = "info show_detail 3\nSTART 15\nINFO thread_num 4\nINFO timeout_turn 1000000\n"
    script += "yxboard\n7,7,2\ndone\nyxnbest 3\n"
    with subprocess.Popen(
        ["wine", PROGRAM, "--force-utf8"], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as brain:
        print(script, file=brain.stdin, flush=True)
        assert "INFO DEPTH 10\n" in brain.stdout
        print("yxstop\nend", file=brain.stdin, flush=True)
        assert brain.stdout.readlines()[-1][0].isdigit()
    assert brain.returncode == 0
