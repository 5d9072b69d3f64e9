"""Plain words, typed into a real netcat."""

import json
import os
import re
import select
import subprocess

import pytest

from harness import PATIENCE


class Netcat:
    def __init__(self, port):
        self.process = subprocess.Popen(
            ["nc", "127.0.0.1", str(port)], stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0
        )
        self.unread = ""

    def type(self, line):
        self.process.stdin.write(line.encode() + b"\n")
        return self

    def sees(self, pattern):
        """Reads up to the pattern's first match, and returns that."""
        while not (match := re.search(pattern, self.unread)):
            assert select.select([self.process.stdout], [], [], PATIENCE)[0], self.unread
            received = os.read(self.process.stdout.fileno(), 65536)
            assert received, self.unread
            self.unread += received.decode()
        self.unread = self.unread[match.end() :]
        return match


@pytest.fixture
def netcat(server):
    started = []

    def netcat():
        started.append(Netcat(server.port))
        return started[-1]

    yield netcat
    for each in started:
        each.process.kill()
        each.process.communicate()


def pipe(server, script):
    command = ["nc", "-N", "127.0.0.1", str(server.port)]
    return subprocess.run(command, input=script, capture_output=True, timeout=PATIENCE).stdout


def test_a_piped_script_is_answered_to_its_end(server):
    script = b'{"op":"game.new","level":2}\n{"op":"game.move","move":"h8"}\n{"op":"game.undo"}'
    replies = [json.loads(line) for line in pipe(server, script).splitlines()]
    assert [len(reply["moves"]) for reply in replies] == [0, 2, 0]


def test_a_script_saved_by_notepad_is_understood(server):
    text = pipe(server, "\ufeffNEW Classic\r\n\r\n H8 \r\nQueens 8\r\n".encode()).decode()
    assert "You played h8 (stone score 4)" in text
    assert "92 solutions" in text


def test_a_game_is_resumed_with_the_line_that_new_prints(netcat):
    first = netcat().type("new white level 3 renju")
    first.sees(r"renju 15x15, the AI at level 3 \(black, X\) against you")
    resume = first.sees(r"(resume \w+ \w+)\n")[1]
    first.type("quit").sees("Goodbye")
    second = netcat().type(resume)
    second.sees(r" 8 (\. ){6}\.\(X\)\.")
    second.type("i9").sees(r"You played i9 \(stone score 4\)\.\nThe AI played \w+ \(forecast -?\d+")
    second.type("hint depth 3").sees(r"Hint: [a-o]\d+")
    second.type("undo").sees(r"\(X\)")
    second.type("games").sees("playing, 1 move\n")
    second.type("resign").sees("black wins by resignation. You lose")
    second.type("restart").sees("The AI played h8")


def test_cancel_stops_a_count(netcat):
    person = netcat().type("queens 26")
    person.sees(r"% done")
    person.type("cancel").sees("cancelled\nCancelled 1 job")


def test_a_clocked_swap2_game_with_a_watcher_goes_on_across_a_restart(server, netcat):
    ann, bo, watcher = netcat(), netcat(), netcat()
    ann.type("new human swap2 clock 10+5 name Ann")
    ann_resumes = ann.sees(r"(resume \w+ \w+)\n")[1]
    join, game = ann.sees(r"(join (\w+) \w+)\n").groups()
    bo_resumes = bo.type(f"{join} Bo").sees(r"(resume \w+ \w+)\n")[1]
    watcher.type(f"watch {game}").sees(r"Ann \(black, X\) against Bo")
    ann.sees("Swap2: place")
    ann.type("choose h8 a1 i8")
    bo.sees('"choose black"')
    bo.type("choose black")
    ann.sees("Your move, as white")
    ann.type("a3")
    watcher.sees(r"Last move: a3")

    server.restart()
    ann, bo, watcher = netcat(), netcat(), netcat()
    watcher.type(f"watch {game}").sees(r"Bo \(black, X\) against Ann")
    ann.type(ann_resumes).sees(r"Clocks: black \d+:\d\d, white \d+:\d\d")
    watcher.sees("white is back")
    bo.type(bo_resumes).sees("Your move, as black")
    for number, move in enumerate(["j8", "a5", "k8", "a7", "l8"]):
        mover, waiter = (ann, bo) if number % 2 else (bo, ann)
        mover.type(move)
        waiter.sees(f"Last move: {move}")
    ann.sees("You lose")
    bo.sees("You win")
    watcher.sees("black wins with h8 i8 j8 k8 l8")
    ann.type("rematch")
    bo.sees("asks for a rematch")
    bo.type("accept").sees("Swap2: place")


def test_events_follow_the_style_of_the_last_line(server, wire):
    game = wire.ok("game.new", level=1)["game"]
    watcher = server.connect()
    watcher.type(f"watch {game}")
    wire.ok("game.move", move="h8")
    assert "Last move: h8" in watcher.type("")
    watcher.ok("ping")
    wire.ok("game.undo")
    assert watcher.event("state")["moves"] == []


def test_every_example_in_help_is_understood(wire):
    examples = [line[:26].strip() for line in wire.type("help").splitlines()[:-1]]
    assert len(examples) > 20
    for example in examples:
        for command in example.split(", "):
            if command != "quit":
                assert "help" not in wire.type(command).partition("error:")[2], command
