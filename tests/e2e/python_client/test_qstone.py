import json
import os
import pty
import signal
import subprocess
from xml.etree import ElementTree

import pytest

from harness import ROOT
from queenstone.cli import build_parser

from .paths import QSTONE


def test_a_game_is_played_from_a_pipe(qstone):
    typed = "\ufeffH8\r\nh8\nhelo\n\nhint\nundo\nresign\n"
    out = qstone("play --level 1", stdin=typed).out
    expected = ["The AI plays", "h8", "is not a point", "Try ", "White wins: black resigned."]
    assert [text for text in expected if text not in out] == []


def test_the_printed_command_resumes_the_game(qstone):
    out = qstone("play --level 1 --size 9x7 --moves a1 b1 a2 b2 a3 b3 a4 c7").out
    command = out.split("To come back: qstone ")[1].splitlines()[0]
    assert "You win with five in a row." in qstone(command, stdin="a5\n").out


def test_the_classic_opponent_shows_the_stones_score(qstone):
    assert "Your stone scores 4." in qstone("play --classic", stdin="h8\n").out


def test_a_finished_game_is_watched(qstone, blocking):
    game = blocking.new_game(level=1)
    game.resign()
    assert "White wins" in qstone(f"watch {game.id}").out


def test_public_games_are_listed_with_their_players(qstone, blocking):
    game = blocking.new_game(opponent="human", public=True, name="Zoë <b>", rule="caro")
    assert f'{game.id}  waiting  caro 15x15  "Zoë <b>"' in qstone("games").out


def test_a_name_cannot_steer_the_terminal(qstone):
    assert "a?[2J?b.sgf" in qstone("analyze a\x1b[2J\u202eb.sgf", status=1).err


def test_queens_are_counted_listed_and_solved(qstone):
    assert qstone("queens 8").out.startswith("n=8: 92 solutions, 12 up to symmetry")
    assert json.loads(qstone("queens --json 6").out)["count"] == 4
    assert json.loads(qstone("queens count 8 --fixed 0,0 --blocked 1,4 --json").out)["count"] == 3
    assert qstone("queens list 6 --after 1,3,5,0,2,4 --limit 1").out == "2 5 1 4 0 3\n"
    assert len(qstone("queens list 10 --all").out.splitlines()) == 724
    assert "Solution 2\n* * Q *\n" in qstone("queens list 4 --boards").out
    assert qstone("queens solve 4 --method backtrack").out.endswith("* * Q *\n1 3 0 2\n")
    assert qstone("queens solve 3").out.startswith("No solution exists")
    assert "row 0: " in qstone("queens solve 8 --heuristic classic --trace").out


def test_a_min_conflicts_trace_tells_each_move(qstone):
    command = "queens solve 8 --method min-conflicts --seed 1 --trace"
    steps = json.loads(qstone(f"{command} --json").out)["steps"]
    lines = qstone(command).out.splitlines()
    assert "dealt at random" in lines[0]
    for step, line in zip(steps, lines[: len(steps)], strict=True):
        verb = "stays in" if step["placement"][step["row"]] == step["column"] else "goes to"
        assert f" {step['conflicts']} conflict" in line
        assert line.endswith(f"row {step['row']} {verb} column {step['column']}")


def test_a_best_first_trace_says_why_a_child_is_dropped(qstone):
    out = qstone("queens solve 8 --heuristic improved --trace").out
    assert "row 1: 5 (f=28); 6 would leave row 6 no safe square" in out


def test_a_huge_solution_is_printed_whole(qstone):
    assert sorted(map(int, qstone("queens solve 2e5").out.split())) == list(range(200_000))


def test_a_board_is_drawn_as_svg(qstone, tmp_path):
    qstone("queens solve 8 --fixed 0,3 --blocked 1,1 --svg board.svg")
    crowns = ElementTree.parse(tmp_path / "board.svg").findall("{*}path[@transform]")
    red = [crown.get("transform") for crown in crowns if crown.get("fill") == "#d62f2f"]
    assert (len(crowns), red) == (8, ["translate(3 0)"])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
@pytest.mark.parametrize(
    "text", ["1 3 0 2", "[1, 3, 0, 2]\n", "1\r\n3\r\n0\r\n2\r\n", "*Q**\n***Q\nQ***\n**Q*\n"]
)
def test_a_solution_is_read_however_it_was_saved(qstone, tmp_path, text, encoding):
    (tmp_path / "saved.txt").write_bytes(text.encode(encoding))
    assert qstone("queens check saved.txt").out == "A solution.\n"


def test_check_reads_what_solve_prints(qstone, tmp_path):
    for option in ("", "--json"):
        (tmp_path / "saved.txt").write_text(qstone(f"queens solve 9 {option}").out)
        assert qstone("queens check saved.txt").out == "A solution.\n"


def test_check_says_how_to_allow_a_board_that_is_too_large(qstone):
    columns = " ".join(map(str, range(200_000)))
    assert "--max-line-bytes" in qstone("queens check -", stdin=columns, status=1).err


def test_a_server_behind_a_tls_proxy_is_reached_only_if_trusted(qstone, tls_relay):
    port, certificate = tls_relay
    assert "CERTIFICATE" in qstone(f"queens 8 --port {port} --tls", status=1).err
    assert "92" in qstone(f"queens 8 --port {port} --ca-file {certificate}").out


def test_check_names_attacks_and_fails(qstone):
    assert qstone("queens check 0 - 2", status=1).out == "0,0 attacks 2,2\n"


def test_a_count_can_be_estimated_and_a_detached_one_says_how_long_it_will_take(qstone):
    estimated = qstone("queens 20 --estimate --time 50ms").out
    assert "estimated and not counted" in estimated
    assert "Counting would take about" in estimated
    detached = qstone("queens 22 --detach")
    assert "It should take about" in detached.err
    qstone(f"job {detached.out} --cancel")


def test_a_detached_count_is_fetched_or_cancelled_by_name(qstone):
    assert "352 solutions" in qstone(f"job {qstone('queens 9 --detach').out}").out
    endless = qstone("queens 22 --detach").out
    qstone(f"job {endless} --cancel")
    assert "cancelled" in qstone(f"job {endless}", status=1).err


def test_a_terminal_gets_a_progress_bar_and_ctrl_c_ends_the_count(port):
    near, far = pty.openpty()
    # A shell that ran the tests in the background has told them to ignore Ctrl-C.
    command = ["env", "--default-signal=INT", *QSTONE, "queens", "22"]
    with subprocess.Popen(command, stderr=far) as process:
        os.close(far)
        shown = b""
        while b"%" not in shown:
            shown += os.read(near, 4096)
        process.send_signal(signal.SIGINT)
    os.close(near)
    assert (process.returncode, b"Counting n=22" in shown) == (130, True)


@pytest.mark.parametrize(
    ("command", "status", "cause"),
    [
        ("play --level 11", 1, "level"),
        ("play --clock soon", 2, "such as 5+3"),
        ("play --port 70000", 1, "65535"),
        ("queens 99", 1, "28"),
        ("queens -3", 2, "not a whole number"),
        ("queens count 8 --fixed 3", 2, "a row and a column"),
        ("queens check 1 two 3", 1, "row 1"),
        ("queens solve 1e6 --svg board.svg", 1, "100,000"),
        ("analyze missing.sgf", 1, "missing.sgf: No such file"),
        ("convert h8 -o game.png", 1, "--to"),
        ("watch nothing", 1, "game"),
    ],
)
def test_bad_input_gets_its_cause(qstone, command, status, cause):
    assert cause in qstone(command, status=status).err


def test_a_key_file_saved_by_notepad_is_read(qstone, keyed_server, tmp_path):
    port, key = keyed_server
    (tmp_path / "key.txt").write_text(f"{key}\r\n", "utf-8-sig")
    assert "92" in qstone(f"--port {port} queens 8 --key-file key.txt").out


def test_the_man_page_has_every_command_and_option():
    def names(parser):
        for action in parser._actions:
            yield from action.option_strings[-1:]
            if isinstance(action.choices, dict):
                yield from action.choices
                for command in action.choices.values():
                    yield from names(command)

    page = (ROOT / "docs/man/qstone.1").read_text().replace("\\-", "-")
    assert {name for name in names(build_parser()) if name not in page} == set()
