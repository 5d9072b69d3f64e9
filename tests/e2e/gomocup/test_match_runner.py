"""queenstone-match, with real brains and with scripts that misbehave."""

import json
import shlex
import subprocess

import pytest

from harness import BUILD, DATA, PATIENCE

BRAIN = shlex.quote(str(BUILD / "pbrain-queenstone"))
STRONG = f"{BRAIN} --level 4 --seed 1"
WEAK = f"{BRAIN} --level 1 --seed 1"
OPENINGS = DATA / "gomoku" / "openings.jsonl"


def run(*arguments, status=0):
    done = subprocess.run(
        [BUILD / "queenstone-match", *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=PATIENCE,
        check=False,
    )
    assert done.returncode == status, done.stderr
    return done.stderr if status else done.stdout


def games_in(path):
    return [json.loads(line) for line in path.read_text().splitlines()[1:]]


def script_brain(folder, on_its_turn):
    path = folder / "brain.sh"
    path.write_text(f"""
        while read -r line; do
            case $line in
                START*) echo OK;;
                ABOUT*) echo 'name="script"';;
                BEGIN* | TURN* | DONE*) {on_its_turn};;
                "INFO thread_num"*) echo "${{line##* }}" >> {shlex.quote(str(folder / "threads"))};;
                PLAY*) echo ${{line#PLAY }};;
                END*) exit;;
            esac
        done""")
    return f"sh {shlex.quote(str(path))}"


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-overline"])
def test_each_opening_is_played_with_both_colours_and_refereed(tmp_path, wire, rule):
    results = tmp_path / "results"
    flags = ["--rule", rule, "--time", 0, "--openings", OPENINGS, "--results", results]
    report = run(*flags, "--games", 2, STRONG, WEAK)
    games = games_in(results)
    opening = json.loads(OPENINGS.read_text().splitlines()[0])["moves"]
    assert [game["black"] for game in games] == ["A", "B"]
    for game in games:
        assert game["moves"][: len(opening)] == opening
        winner = wire.ok("position.get", rule=rule, moves=game["moves"])["winner"]
        assert winner == ("black" if game["winner"] == game["black"] else "white")
    assert f"A won {sum(game['winner'] == 'A' for game in games)}," in report
    assert report.count("lost by crash 0, illegal move 0, time 0") == 2


def test_a_match_goes_on_from_its_results_until_the_sequential_test_decides(tmp_path):
    results = tmp_path / "results"
    flags = ["--time", 0, "--openings", OPENINGS, "--results", results]
    run(*flags, "--games", 2, STRONG, WEAK)
    before = games_in(results)
    results.write_text(results.read_text() + '{"black":"A","win')
    report = run(*flags, "--sprt", "0,200", STRONG, WEAK)
    assert "accepts Elo +200" in report
    assert games_in(results)[:2] == before
    assert f"{len(games_in(results))} games" in report
    assert "not from a match with these settings" in run(*flags, WEAK, STRONG, status=1)


def test_damaged_results_are_refused_and_left_alone(tmp_path):
    results = tmp_path / "results"
    flags = ["--time", 0, "--games", 2, "--draw-after", 2, "--results", results, WEAK, WEAK]
    run(*flags)
    settings, first, _ = results.read_text().splitlines()
    game = json.loads(first)
    for row in {}, game | {"winner": "C"}, game | {"A": game["A"] | {"moves": 2**63 - 1}}:
        damaged = f"{settings}\n{first}\n{json.dumps(row)}\n"
        results.write_text(damaged)
        assert "results:3: not a game's result" in run(*flags, status=1)
        assert results.read_text() == damaged

    results.write_text(settings)  # interrupted just before its line end
    run(*flags)
    assert len(games_in(results)) == 2


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\r"), ("utf-16", "\r\n")])
def test_every_opening_is_read_however_the_file_was_saved(tmp_path, encoding, line_end):
    openings, results = tmp_path / "openings", tmp_path / "results"
    openings.write_bytes(f"h8 i9{line_end}a1 b2{line_end}".encode(encoding))
    flags = ["--time", 0, "--openings", openings, "--draw-after", 2, "--games", 4]
    run(*flags, "--results", results, WEAK, WEAK)
    assert [game["moves"] for game in games_in(results)[::2]] == [["h8", "i9"], ["a1", "b2"]]


@pytest.mark.parametrize(
    ("on_its_turn", "faults"),
    [
        ("exit 1", "crash 2, illegal move 0, time 0"),
        ("echo 99,99", "crash 0, illegal move 2, time 0"),
        ("echo MESSAGE again; echo 0,0", "crash 0, illegal move 2, time 0"),
        (":", "crash 0, illegal move 0, time 2"),
    ],
)
def test_a_brain_that_misbehaves_loses(tmp_path, on_its_turn, faults):
    time = "0,1" if on_its_turn == ":" else "0"
    report = run("--games", 2, "--time", time, WEAK, script_brain(tmp_path, on_its_turn))
    assert "A won 2" in report
    assert f"lost by {faults}" in report


def test_a_brain_that_suggests_is_told_to_play(tmp_path):
    results = tmp_path / "results"
    suggester = script_brain(tmp_path, "echo SUGGEST $((n = n + 1)),0")
    flags = ["--games", 2, "--time", 0, "--draw-after", 4, "--results", results]
    assert "drew 2" in run(*flags, suggester, STRONG)
    assert games_in(results)[0]["moves"][::2] == ["b1", "c1"]


@pytest.mark.threaded
@pytest.mark.parametrize("end", [("--games", 7), ("--sprt", "0,400")])
def test_games_played_at_once_give_the_results_of_games_played_in_turn(tmp_path, end):
    def played(concurrency):
        results = tmp_path / f"results{concurrency}"
        flags = ["--time", 0, "--openings", OPENINGS, "--results", results, *end]
        run(*flags, "--concurrency", concurrency, STRONG, WEAK)
        return [(game["black"], game["moves"]) for game in games_in(results)]

    in_turn = played(1)
    assert len(in_turn) % 2 == 0
    assert played(3) == in_turn


def test_each_brain_is_told_its_threads_and_the_results_remember_them(tmp_path):
    flags = ["--games", 2, "--results", tmp_path / "results"]
    brain = script_brain(tmp_path, "echo 0,0")
    run(*flags, "--threads", "3,1", brain, brain)
    assert sorted((tmp_path / "threads").read_text().split()) == ["1", "1", "3", "3"]
    settings = json.loads((tmp_path / "results").read_text().splitlines()[0])
    assert settings["A"]["threads"] == 3
    assert "threads" not in settings["B"]  # as in the files of a runner without the flag
    assert "not from a match with these settings" in run(*flags, brain, brain, status=1)


def test_concurrent_games_overlap(tmp_path):
    """No brain moves until three of them have been asked to."""
    asked = tmp_path / "asked"
    asked.mkdir()
    folder = shlex.quote(str(asked))
    wait = f"touch {folder}/$$; until [ $(ls {folder} | wc -l) -ge 3 ]; do sleep 0.02; done"
    brain = script_brain(tmp_path, f"{wait}; echo 7,7")
    flags = ["--games", 4, "--time", 0, "--draw-after", 1, "--concurrency", 3]
    assert "drew 4" in run(*flags, brain, brain)


def test_openings_in_each_notation(tmp_path):
    openings, results = tmp_path / "openings", tmp_path / "results"
    openings.write_bytes(b'\xef\xbb\xbf{"moves":["h8","i9"]}\r\n\r\nH8 I9\r\n0,0, 1,-1\r\n1. h8i9')
    flags = ["--time", 0, "--openings", openings, "--draw-after", 2, "--games", 8]
    assert "drew 8" in run(*flags, "--results", results, WEAK, WEAK)
    assert {tuple(game["moves"]) for game in games_in(results)} == {("h8", "i9")}
    for line in ("h8 h8", "0,0, 1", "0,0, 9,9", "h8 p1", "{}"):
        openings.write_text(f"h8\n{line}\n")
        assert "openings:2: expected" in run(*flags, WEAK, WEAK, status=1)


def test_it_makes_distinct_openings_for_any_rule_and_size(wire):
    flags = ["openings", "--rule", "renju", "--size", 9, "--count", 6, "--nodes", 2000]
    lines = run(*flags).splitlines()
    assert len(set(lines)) == 6
    assert lines == run(*flags).splitlines() != run(*flags, "--seed", 1).splitlines()
    for index, line in enumerate(lines):
        state = wire.ok("position.get", rule="renju", size=9, **json.loads(line))
        assert len(state["moves"]) == 3 + index % 3


def test_mistakes_on_the_command_line_are_explained():
    assert "two commands" in run(WEAK, status=2)
    assert "--size takes" in run("--size", 40, WEAK, WEAK, status=2)
    assert "the lower first" in run("--sprt", "5,0", WEAK, WEAK, status=2)
    assert "did not answer START" in run(WEAK, "false", status=1)
