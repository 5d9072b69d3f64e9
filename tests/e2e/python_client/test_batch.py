"""`qstone analyze` over files of many positions or games."""

import json
import subprocess

import pytest

from harness import PATIENCE, wait_until

POSITIONS = """\
# openings
h8 i9

{"id": "near", "moves": "h8 h9 i8 i9 j8 a1", "note": "not a field"}
{"rule": "renju", "size": 9}
["h8", "h9"]
"""


def rows(text):
    return [json.loads(line) for line in text.splitlines()]


def timeless(text):
    return [row | {"analysis": row["analysis"] | {"ms": 0}} for row in rows(text)]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-16", "\r\n")])
def test_each_line_is_analysed_as_it_would_be_alone(qstone, blocking, tmp_path, encoding, newline):
    (tmp_path / "in").write_text(POSITIONS, encoding, newline=newline)
    found = rows(qstone("analyze --each-line in --depth 3 --lines 2 --size 13").out)
    assert [(row["line"], row.get("id")) for row in found] == [
        (2, None),
        (4, "near"),
        (5, None),
        (6, None),
    ]
    assert [row["position"]["size"] for row in found] == [13, 13, 9, 13]
    assert found[1]["analysis"]["win_in"] == 3
    for row in found:
        alone = blocking.analyze(**row["position"], **row["settings"])
        assert row["analysis"]["lines"] == alone.raw["lines"]


def test_lines_are_read_in_the_encoding_that_is_named(qstone, tmp_path):
    (tmp_path / "in").write_text('{"id": "花月", "moves": "h8"}\n', "gbk")
    assert rows(qstone("analyze --each-line in --depth 1 --encoding gbk").out)[0]["id"] == "花月"
    assert "--encoding nope" in qstone("analyze --each-line in --encoding nope", status=1).err


def test_each_move_of_each_game_is_analysed(qstone, tmp_path):
    (tmp_path / "a.sgf").write_text("(;GM[4]SZ[15];B[hh];W[ig])(;GM[4]SZ[15];B[aa])")
    (tmp_path / "b.txt").write_text("1. h8 i9\n2. j8\n")
    found = rows(qstone("analyze --each-move a.sgf b.txt --depth 1").out)
    assert [(row["file"], row["game"], row["ply"], row["played"]) for row in found] == [
        ("a.sgf", 1, 0, "h8"),
        ("a.sgf", 1, 1, "i9"),
        ("a.sgf", 2, 0, "a15"),
        ("b.txt", 1, 0, "h8"),
        ("b.txt", 1, 1, "i9"),
        ("b.txt", 1, 2, "j8"),
    ]
    assert found[-1]["position"]["moves"] == ["h8", "i9"]
    both = qstone("analyze --each-line --each-move - --depth 1", stdin="h8i9\nA1\n").out
    assert [(row["line"], row["played"]) for row in rows(both)] == [(1, "h8"), (1, "i9"), (2, "a1")]


def test_a_run_goes_on_from_wherever_it_was_cut(qstone, blocking, tmp_path):
    (tmp_path / "in").write_text(POSITIONS)
    command, output = "analyze --each-line in --depth 2 -o out", tmp_path / "out"
    qstone(command)
    whole = output.read_text()
    first = whole.index("\n") + 1
    for cut in (0, 5, first - 1, first, first + 5, len(whole) - 9, len(whole)):
        output.write_text(whole[:cut])
        before = blocking.stats().latencies["position.analyze"]["count"]
        qstone(command)
        assert timeless(output.read_text()) == timeless(whole)
        asked = blocking.stats().latencies["position.analyze"]["count"] - before
        assert asked == 4 - whole[:cut].count("\n")


@pytest.mark.parametrize("other", ["--depth 1 -o out", "--depth 2 -o in"])
def test_another_runs_output_is_left_alone(qstone, tmp_path, other):
    (tmp_path / "in").write_text(POSITIONS)
    qstone("analyze --each-line in --depth 2 -o out")
    before = {path: path.read_bytes() for path in (tmp_path / "in", tmp_path / "out")}
    assert "not from these files" in qstone(f"analyze --each-line in {other}", status=1).err
    assert {path: path.read_bytes() for path in before} == before


def test_a_bad_position_gets_its_error_and_the_rest_go_on(qstone, tmp_path):
    (tmp_path / "in").write_text("h8 h8\nh8\nz99\n")
    for _ in range(2):
        assert "2 of 3" in qstone("analyze --each-line in --depth 1 -o out", status=1).err
    codes = [row.get("error", {}).get("code") for row in rows((tmp_path / "out").read_text())]
    assert codes == ["occupied", None, "bad_argument"]


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        ("--each-line -", 'h8\n{"moves":\n', "-, line 2: Expecting value"),
        ("--each-line -", '{"Moves": "h8"}', "none of a position's fields"),
        ("--each-line -", "\n", "no positions"),
        ("--each-line - --depth 999", "h8", "depth must be"),
        ("--each-line", "", "take files"),
        ("h8 -o out", "", "--each-line"),
    ],
)
def test_what_cannot_be_run_is_explained(qstone, arguments, text, cause):
    result = qstone(f"analyze {arguments}", stdin=text, status=1)
    assert cause in result.err
    assert result.out == ""


def test_every_core_is_used_and_an_interrupted_run_stops(start_server, environment, tmp_path):
    server = start_server("--threads", 3)
    wire = server.connect()
    (tmp_path / "in").write_text("h8 i9\n" * 10)
    command = ["qstone", "analyze", "--each-line", "in", "--time", "1m", "-o", "out"]
    command += ["--port", str(server.port)]
    with subprocess.Popen(command, env=environment, cwd=tmp_path, stderr=subprocess.PIPE) as run:
        wait_until(lambda: wire.ok("stats")["jobs"] == 3)
        second = subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True)
        run.send_signal(2)
        assert (run.wait(PATIENCE), run.stderr.read().strip()) == (130, b"")
    assert b"another run" in second.stderr
    wait_until(lambda: wire.ok("stats")["jobs"] == 0)
    assert (tmp_path / "out").read_text() == ""


def test_the_choice_of_first_moves_holds_for_every_position(qstone):
    result = qstone("analyze --each-line - --depth 1 --only a1", stdin="h8\na1\n", status=1)
    free, taken = rows(result.out)
    assert (free["analysis"]["move"], taken["error"]["code"]) == ("a1", "occupied")


def test_a_record_is_read_in_the_encoding_and_format_given(qstone, tmp_path):
    (tmp_path / "old.sgf").write_bytes("(;PB[Иван];B[hh])".encode("cp1251"))
    assert "--encoding names" in qstone("analyze --each-move old.sgf --depth 1").err
    assert "UTF-8" not in qstone("analyze --each-move old.sgf --depth 1 --encoding cp1251").err
    found = rows(qstone("analyze --each-move - --depth 1 --from openings", "h8i9\nj8k9\n").out)
    assert [row["game"] for row in found] == [1, 1, 2, 2]
