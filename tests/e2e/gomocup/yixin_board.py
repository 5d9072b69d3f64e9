"""Talks to pbrain-queenstone as Yixin-Board does. Points are the GUI's names, such as "H8"."""

import re
import subprocess

from harness import BUILD, PATIENCE

MOVE = re.compile(r"-?\d+,-?\d+( \d+,\d+)?")
SETTINGS = [
    *("INFO timeout_match 100000000", "INFO time_left 100000000", "INFO timeout_turn 2000000"),
    *("INFO max_depth 225", "INFO time_increment 0", "INFO caution_factor 1", "INFO thread_num 1"),
    *("INFO hash_size 16384", "INFO pondering 0", "INFO vcthread 0"),
]


def wire(name):
    return f"{15 - int(name[1:])},{ord(name[0]) - ord('A')}"


def named(point):
    row, column = map(int, re.split("[, ]", point))
    return f"{chr(ord('A') + column)}{15 - row}"


def points(moves):
    return [*map(wire, moves.split()), "done"]


class YixinBoard:
    def __init__(self, *, old=False, rule=0, nodes=3000):
        self.process = subprocess.Popen(
            [BUILD / "pbrain-queenstone", "--seed", "1", "--force-utf8"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.start = "start 15 15" if old else "start 15"
        self.send(f"info show_detail {1 if old else 3}", "yxshowinfo", self.start.upper())
        self.greeting = self.tell(*SETTINGS, f"INFO max_node {nodes}", f"INFO rule {rule}")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            try:
                self.send("end")
                assert self.process.wait(PATIENCE) == 0
            finally:
                self.process.kill()

    def send(self, *lines):
        self.process.stdin.write("".join(f"{line}\n" for line in lines))
        self.process.stdin.flush()

    def read_until(self, pattern):
        lines = []
        for line in self.process.stdout:
            lines.append(line.rstrip("\n"))
            if re.fullmatch(pattern, lines[-1]):
                return lines
        raise AssertionError(f"the brain ended after {lines}")

    def tell(self, *lines):
        """All that the brain says in answer, which may be nothing."""
        self.send(*lines, "about")
        return self.read_until("name=.*")[:-1]

    def position(self, moves, command="yxboard"):
        names = moves.split()
        stones = [f"{wire(name)},{1 + (len(names) - i) % 2}" for i, name in enumerate(names)]
        return [self.start, command, *stones, "done"]

    def think(self, *lines):
        """The move or moves of a search, which must end with exactly one such line."""
        self.said = self.tell(*lines)
        assert [line for line in self.said if MOVE.fullmatch(line)] == self.said[-1:]
        return " ".join(map(named, self.said[-1].split()))

    def marks(self, kind):
        prefix = f"MESSAGE REALTIME {kind} "
        return [named(line.removeprefix(prefix)) for line in self.said if line.startswith(prefix)]

    def win_rates(self):
        """Each block of INFO lines of the last search, as a dict."""
        blocks = [{}]
        for line in self.said:
            if line == "INFO PV DONE":
                blocks.append({})
            elif line.startswith("INFO "):
                _, key, value = line.split(" ", 2)
                blocks[-1][key] = value
        return blocks[:-1]
