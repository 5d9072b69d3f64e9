"""What the tests of the club's clients share."""

import subprocess

from harness import PATIENCE

from .paths import QSTONE

ADMIN_KEY = "the key of this club's admin"
FIVE = ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7", "l8"]

NEAREST = """
import math
from queenstone import point_xy

def choose(state):
    target = point_xy(state.last_move or "c3")
    return min(state.legal_moves(), key=lambda point: math.dist(point_xy(point), target))
"""


def next_of(client, kind, **wanted):
    """The next event of this class with these fields. Earlier ones are dropped."""
    while True:
        news = client.next_event(PATIENCE)
        if kind == "game" and hasattr(news, "seated"):
            return news
        if type(news) is kind and all(getattr(news, k) == v for k, v in wanted.items()):
            return news


def play_five(black, white):
    for number, move in enumerate(FIVE):
        game = white if number % 2 else black
        game.wait_turn(PATIENCE)
        state = game.move(move)
    return state


class Child:
    """A program that says what it does, a line at a time."""

    def __init__(self, command, **popen):
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, **popen
        )
        self.said = []

    @classmethod
    def bot(cls, *arguments, **popen):
        return cls([*QSTONE, "bot", *map(str, arguments)], **popen)

    def expect(self, text):
        for line in self.process.stdout:
            self.said.append(line)
            if text in line:
                return line
        raise AssertionError(f"it ended without saying {text!r}: {''.join(self.said)}")

    def close(self):
        self.process.terminate()
        self.said.append(self.process.communicate(timeout=PATIENCE)[0])
