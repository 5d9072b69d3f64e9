"""pbrain-queenstone, driven through its pipes as a tournament manager drives it."""

import re
import subprocess
from pathlib import Path

import pytest

from harness import BUILD, PATIENCE

BRAIN = BUILD / "pbrain-queenstone"
QUICK = "INFO max_node 2000"
ENDLESS = "INFO timeout_turn 1000000"


class Brain:
    def __init__(self, *flags):
        self.process = subprocess.Popen(
            [BRAIN, *flags], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        self.messages = []

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            try:
                self.send("END")
                assert self.process.wait(PATIENCE) == 0
            finally:
                self.process.kill()

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\r\n" for line in lines))
        self.process.stdin.flush()

    def ask(self, *lines):
        self.send(*lines)
        while (answer := self.process.stdout.readline().strip()).startswith("MESSAGE"):
            self.messages.append(answer)
        return answer

    def last(self, figure):
        return int(re.search(rf"\b{figure} (\d+)", self.messages[-1])[1])


@pytest.fixture
def brain():
    with Brain("--seed", "1") as running:
        assert running.ask("START 15") == "OK"
        yield running


def board(own, other, command="BOARD"):
    """All of one side's stones and then the other's, which is not the order of play."""
    stones = [f"{point},1" for point in own.split()] + [f"{point},2" for point in other.split()]
    return [command, *stones, "DONE"]


def piped(script, *flags):
    done = subprocess.run(
        [BRAIN, "--quiet", *flags], input=script, capture_output=True, timeout=PATIENCE, check=True
    )
    return done.stdout.decode().splitlines()


def test_every_way_to_start_a_game(brain):
    assert 'name="Queenstone"' in brain.ask("ABOUT")
    assert brain.ask(QUICK, "BEGIN") == "7,7"
    assert brain.ask("RESTART") == "OK"
    assert brain.ask("BEGIN") == "7,7"
    assert brain.ask("START 20") == "OK"
    assert brain.ask("BEGIN") == "10,10"
    assert brain.ask("RECTSTART 21,7") == "OK"
    assert brain.ask("BEGIN") == "10,3"


def test_mistakes_are_refused_and_the_game_goes_on(brain):
    assert brain.ask("DANCE").startswith("UNKNOWN")
    answer = brain.ask(QUICK, "TURN 7,7")
    for line in ("START 4", "TURN 7,7", f"TURN {answer}", "TURN 15,0", "TURN x", "TAKEBACK 0,0"):
        assert brain.ask(line).startswith("ERROR"), line
    assert brain.ask(f"TAKEBACK {answer}") == brain.ask("TAKEBACK 7,7") == "OK"
    assert brain.ask("INFO folder C:\\games", "TURN 7,7") == answer


def test_scripts_as_managers_and_editors_write_them():
    lines = ["INFO max_node 2000", "START 15", *board("0,0 0,2 0,4 2,7", "3,7 4,7 5,7 6,7"), "END"]
    script = "\n".join(lines)
    for variant in (
        script,
        script.lower() + "\n",
        script.replace("\n", "\r\n\r\n"),
        script.replace("\n", " \r").replace(",", ", "),
        "\ufeff" + script.removesuffix("\nEND"),
        "INFO folder " + "x" * 100_000 + "\n" + script,
    ):
        assert piped(variant.encode()) == ["OK", "7,7"]


def test_the_rule_mask_decides_what_wins(brain):
    six = board("2,7 3,7 4,7 6,7 7,7", "0,0 1,0 2,0 3,0 14,14")
    assert brain.ask(QUICK, "INFO rule 0", *six) == "5,7"
    for mask in (1, 4, 9):
        assert brain.ask(f"INFO rule {mask}", *six) != "5,7"
    closed = board("3,7 4,7 5,7 6,7 14,14 14,12", "2,7 8,7 0,0 1,0 2,0 3,0")
    assert brain.ask("INFO rule 1", *closed) == "7,7"
    assert brain.ask("INFO rule 9", *closed) == "4,0"


def test_renju_fouls_are_listed_and_never_played(brain):
    moves = ["5,7", "0,0", "6,7", "8,6", "7,8", "9,5", "7,9", "10,4", "12,2", "11,3"]
    stones = [f"{point},{1 + index % 2}" for index, point in enumerate(moves)]
    assert brain.ask("INFO rule 4", "YXBOARD", *stones, "DONE", "YXSHOWFORBID") == "FORBID 0707."
    assert re.fullmatch(r"(?!7,7$)\d+,\d+", brain.ask(QUICK, "BOARD", *stones, "DONE"))


def test_swap2_from_either_seat(brain):
    assert len(set(brain.ask(QUICK, "SWAP2BOARD", "DONE").split())) == 3
    assert brain.ask("SWAP2BOARD", "7,7", "0,0", "8,7", "DONE") == "SWAP"
    assert re.fullmatch(r"\d+,\d+", brain.ask("TURN 14,14"))
    stones = ["0,0", "7,7", "14,14", "8,8", "0,14"]
    assert re.fullmatch(r"\d+,\d+", brain.ask("SWAP2BOARD", *stones, "DONE"))


@pytest.mark.threaded
def test_each_limit_ends_the_search():
    position = board("7,7 9,9", "8,7 6,9")
    for limits, figure, most in [
        ([ENDLESS, "INFO max_node 3000"], "nodes", 3100),
        (["INFO max_depth 3"], "depth", 3),
        (["INFO timeout_turn 0"], "nodes", 1100),
    ]:
        with Brain() as brain:
            assert brain.ask(*limits, "START 15") == "OK"
            brain.ask(*position)
            assert brain.last(figure) <= most, limits


@pytest.mark.threaded
def test_either_clock_ends_a_search_that_nothing_else_would():
    for limits in [
        ["INFO timeout_turn 30", "INFO thread_num 2"],
        [ENDLESS, "INFO timeout_match 900000000", "INFO time_left 200"],
    ]:
        script = "\n".join([*limits, "START 15", "TURN 7,7"])
        assert re.fullmatch(r"\d+,\d+", piped(script.encode())[-1])


@pytest.mark.threaded
def test_yxstop_and_end_interrupt_a_search(brain):
    assert re.fullmatch(r"\d+,\d+", brain.ask(ENDLESS, *board("7,7", "8,8"), "YXSTOP"))
    brain.ask("INFO max_node 5000", *board("7,7", "8,8"))
    assert brain.last("nodes") > 2000, "the stop is used up"
    brain.send("INFO max_node 0", *board("7,7", "8,8"))


@pytest.mark.heavy
def test_it_stays_inside_the_memory_limit():
    def peak_bytes(limit):
        with Brain() as brain:
            brain.ask(f"INFO max_memory {limit}", ENDLESS, "START 20")
            brain.send("INFO max_node 0", *board("7,7 9,9", "8,7 6,9"))
            with pytest.raises(subprocess.TimeoutExpired):
                brain.process.wait(0.7)
            brain.ask("YXSTOP")
            status = Path(f"/proc/{brain.process.pid}/status").read_text()
            return 1024 * int(re.search(r"VmHWM:\s*(\d+)", status)[1])

    for limit in (32 << 20, 70 << 20):
        assert peak_bytes(limit) < limit


def test_a_level_and_a_seed_repeat_their_moves():
    script = b"START 15\nTURN 7,7\nTURN 0,0\nTURN 0,14\n"
    games = {seed: piped(script, "--level", "4", "--seed", seed) for seed in "1234"}
    assert games["1"] == piped(script, "--level", "4", "--seed", "1")
    assert len({tuple(game) for game in games.values()}) > 1


def test_the_network_can_be_turned_off():
    def score(*flags):
        with Brain("--seed", "1", *flags) as brain:
            brain.ask(QUICK, "START 15")
            brain.ask(*board("7,7 9,9", "8,7 6,9"))
            return re.search(r"score (-?\d+)", brain.messages[-1])[1]

    assert score() == score() != score("--patterns")


def test_bad_flags_are_refused():
    for flags in (["--level", "11"], ["--classic", "--depth", "7"], ["--fast"], ["extra"]):
        done = subprocess.run([BRAIN, *flags], capture_output=True, input=b"", check=False)
        assert (done.returncode, done.stdout) == (2, b"")
        assert done.stderr
