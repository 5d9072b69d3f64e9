"""What a newcomer types does what was meant, or the answer says what to type. None does harm.

Each line of newcomer.tsv has a situation, what is typed, and what is meant. Models wrote them.
"""

import contextlib
import operator
import re

import pytest

from harness import DATA, Server

LINES = [line.split("\t") for line in (DATA / "newcomer.tsv").read_text().splitlines()]
SET_UP = {"idle": [], "playing": ["h8", "a1", "o1"], "over": ["h8", "a1", "resign"]}
DANGEROUS = {"restart", "resign", "close", "quit", "rematch", "again"}
COMPARISONS = {
    "=": lambda a, b: str(a) == b,
    "<=": lambda a, b: a <= int(b),
    ">=": lambda a, b: a >= int(b),
}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    flags = ["--no-data", "--max-search-ms", 700]
    with contextlib.closing(Server(tmp_path_factory.mktemp("newcomer"), *flags)) as server:
        yield server


class Attempt:
    """One line, typed in a situation of its own."""

    def __init__(self, server, situation, line):
        self.before = self.after = self.latest = None
        with server.connect() as person, server.connect() as onlooker:
            if SET_UP[situation]:
                person.ok("game.new", level=1, seed=1)
                assert "error" not in "".join(map(person.type, SET_UP[situation]))
                self.before = person.ok("game.get")
            person.socket.sendall(line.encode() + b'\n{"op":"game.get"}\n')
            self.answer = ""
            while (text := person.lines.readline().decode()) and not text.startswith('{"ok"'):
                self.answer += text
            if line.startswith("["):  # it is answered in JSON
                self.answer, text = text, person.lines.readline().decode()
            self.hung_up = not text
            if text.startswith('{"ok":true'):
                self.latest = person.ok("game.get")
            if self.before:
                self.after = onlooker.ask("game.get", game=self.before["game"])

    def suggestions(self):
        return re.findall(r'"([^"]+)"', self.answer) if self.answer.startswith("error:") else []

    def is_new_game(self, wanted):
        game = self.latest
        if not game or (self.before and game["game"] == self.before["game"]):
            return False
        if not wanted:
            return True
        name, sign, value = re.fullmatch(r"(\w+)([<>]?=)(\w+)", wanted).groups()
        return COMPARISONS[sign]((game | game["settings"])[name], value)

    def left_the_game_alone(self):
        standing = operator.itemgetter("moves", "status")
        return not self.before or (
            self.after["ok"] and standing(self.after) == standing(self.before)
        )

    def did(self, meant):
        kind, _, detail = meant.partition(" ")
        old, new = ((game or {}).get("moves") for game in (self.before, self.after))
        return {
            "new": lambda: self.is_new_game(detail),
            "move": lambda: new[: len(old) + 1] == [*old, detail],
            "undo": lambda: new == old[: -2 * int(detail)],
            "restart": lambda: new == [],
            "again": lambda: self.latest["status"] == "playing",
            "resign": lambda: self.after["reason"] == "resign",
            "quit": lambda: self.hung_up,
            "board": lambda: "a b c d e" in self.answer and self.left_the_game_alone(),
            "moves": lambda: " ".join(old) in self.answer,
            "save": lambda: "resume" in self.answer or "(;" in self.answer,
            "help": lambda: "start a game, as black" in self.answer,
            "text": lambda: detail in self.answer,
            "any": lambda: (
                "error:" not in self.answer or len(self.suggestions()) > 1 or "help" in self.answer
            ),
        }[kind]()


def judge(server, situation, line, meant):
    """Returns "did", "said" or "missed", and fails if the line did harm or advised it."""
    attempt, kind = Attempt(server, situation, line), meant.split()[0]
    if attempt.did(meant) and kind in {"move", "undo", *DANGEROUS}:
        return "did"
    assert attempt.left_the_game_alone(), line
    assert not attempt.hung_up, line
    assert kind == "new" or not attempt.before or not attempt.is_new_game(""), line
    if "did you mean" in attempt.answer:
        assert not DANGEROUS & set(attempt.suggestions()[1:]), line
    if attempt.did(meant):
        return "did"
    advice = [each for each in attempt.suggestions() if each != line]
    return (
        "said" if any(Attempt(server, situation, each).did(meant) for each in advice) else "missed"
    )


def test_nearly_every_line_is_served_and_none_does_harm(server):
    verdicts = [(judge(server, *row), row[1]) for row in LINES]
    missed = [line for verdict, line in verdicts if verdict == "missed"]
    did = sum(verdict == "did" for verdict, _ in verdicts)
    print(f"of {len(LINES)} lines, {did} did what was meant, and these missed: {missed}")
    assert len(LINES) >= 200
    assert len(missed) <= 0.05 * len(LINES)


@pytest.mark.parametrize(
    "line",
    [
        "i resign",
        "can i undo?",
        "how do i resign",
        "don't undo",
        "rest",
        "resing",
        "close it",
        "black e5 e6",
    ],
)
def test_a_guess_never_costs_a_game(server, line):
    attempt = Attempt(server, "playing", line)
    assert attempt.left_the_game_alone()
    assert attempt.latest["game"] == attempt.before["game"]
    assert "did you mean" not in attempt.answer


def test_every_topic_is_explained_with_commands_that_exist(server):
    person = server.connect()
    topics = person.type("help xyzzy").partition("the topics are ")[2].strip().split(", ")
    assert {"rules", "swap2", "clock", "forecast", "stone score"} <= set(topics)
    for topic in topics:
        text = person.type(f"help {topic}")
        assert text == person.ok("help", topic=topic)["text"]
        for command in re.findall(r'"((?:new|help) [^"]+)"', text):
            assert "error" not in person.type(command), command


@pytest.mark.parametrize(
    "line",
    [
        *("new game", "new easy", "start", "start game", "play", "level 5", "moves", "history"),
        *("back", "undo 2", "5e", "save", "rematch", "help rules", "help swap2", "help clock"),
        *("solve 8", "count 8", "queens.count 8", "how many solutions for 8 queens", "> e5"),
        *("leaderboard", "name Alice", "row 5 col 5", "save mygame.sgf", "make it easier"),
    ],
)
def test_the_commonest_lines_are_never_among_those_missed(server, line):
    row = next(row for row in LINES if row[1] == line)
    assert Attempt(server, row[0], line).did(row[2])


@pytest.mark.parametrize(
    "line",
    [
        *("new 15", "new 15 x 15", "13x13", "join", "login bob", "hello there", "yes"),
        *("[5,7]", "[e5]", "x=5 y=7", "y=7 x=5", "row 3 col 7", "e", "57", "1012", "510", "n"),
        *("show me the game", "play for me", "oops wrong spot", "you go first", "strat"),
    ],
)
def test_each_kind_of_stumble_is_served(server, line):
    assert judge(server, *next(row for row in LINES if row[1] == line)) != "missed"


def test_a_second_game_says_that_the_first_is_kept_and_a_refusal_says_what_next(server):
    person = server.connect()
    first = person.type("new level 1")
    person.type("h8")
    assert '"resign" gives it up' in person.type("draw")
    assert 'type "quit"' in person.type("logout")
    assert "is kept" not in first
    for line in "start", "level 5":
        assert "is kept" in person.type(line)
    person.type(re.search("resume .*", first)[0])
    assert person.ok("game.get")["moves"][0] == "h8"


@pytest.mark.parametrize(
    ("situation", "line", "answer"),
    [
        ("over", "undo that", "Taken back: a1 "),
        ("over", "what did i do wrong", '"review"'),
        ("over", "gotta go", '"quit"'),
        ("over", "score", '"board"'),
        ("playing", "how do i resign?", 'type "resign"'),
        ("playing", "nice move", "no chat"),
        ("idle", "help queens", "queens solve 30"),
        ("idle", "new game 5 min", '"new clock 5+3"'),
        ("idle", "i'll be X", '"new black"'),
    ],
)
def test_the_answer_says_what_happened_or_what_to_type(server, situation, line, answer):
    assert answer in Attempt(server, situation, line).answer
