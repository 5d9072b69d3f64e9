"""A Gomocup brain, run as a child process, as an agent that `rate` can play with."""

import contextlib
import queue
import re
import subprocess
import threading
from collections.abc import Sequence
from typing import Self

from ._endpoint import Deadline
from .errors import QueenstoneError
from .gomoku import State
from .points import PASS, point_name, point_xy

START_SECONDS = 30.0  # time to load weights
GRACE_SECONDS = 5.0  # on top of the time for a move, before the brain is taken to be stuck
END_SECONDS = 1.0

_RULE_BITS = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9, "caro-overline": 8}
_MOVE = re.compile(r"(-?\d+)\s*,\s*(-?\d+)")
_SUGGESTION = re.compile(rf"SUGGEST\s+{_MOVE.pattern}", re.IGNORECASE)
_ANSWER = re.compile(rf"OK|(ERROR|UNKNOWN)\b.*|(SUGGEST\s+)?{_MOVE.pattern}", re.IGNORECASE)


class BrainError(QueenstoneError):
    """The brain did not start, ended, refused a command or did not answer."""


class Brain:
    """Call it with a state to get its move. As a context manager, it is ended at the end."""

    def __init__(self, command: Sequence[str], time_ms: int = 1000) -> None:
        self._name = command[0]
        self._time_ms = time_ms
        self._board: tuple[object, ...] | None = None  # the size and rule that it was started on
        self._known: list[str] | None = None  # the moves that it has seen
        self._lines: queue.SimpleQueue[str | None] = queue.SimpleQueue()
        try:
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, errors="replace"
            )
        except OSError as error:
            raise BrainError(f"cannot run {self._name}: {error.strerror}") from None
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError, ValueError), self._process.stdin as commands:
            commands.write("END\n")
        try:
            self._process.wait(END_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def __call__(self, state: State) -> str:
        if state.moves[:-1] == self._known and state.moves[-1] != PASS:
            commands = [f"TURN {_coordinates(state.moves[-1])}"]
        else:
            self._begin(state)
            commands = _board_commands(state)
        answer = self._ask(commands, self._time_ms / 1000 + GRACE_SECONDS)
        if suggestion := _SUGGESTION.fullmatch(answer):
            answer = self._ask([f"PLAY {suggestion[1]},{suggestion[2]}"], GRACE_SECONDS)
        move = _MOVE.fullmatch(answer)
        if not move:
            raise BrainError(f"{self._name} answered {answer!r} where a move was due")
        x, y = int(move[1]), int(move[2])
        if (x, y) != (-1, -1) and not (0 <= x < state.width and 0 <= y < state.height):
            raise BrainError(f"{self._name} played {answer}, which is off the board")
        point = PASS if x < 0 else point_name(x, y)
        self._known = [*state.moves, point]
        return point

    def _begin(self, state: State) -> None:
        board = (state.width, state.height, state.rule)
        if board == self._board and self._ask(["RESTART"], START_SECONDS).upper() == "OK":
            return
        square = state.width == state.height
        start = f"START {state.width}" if square else f"RECTSTART {state.width},{state.height}"
        answer = self._ask([start], START_SECONDS)
        if answer.upper() != "OK":
            raise BrainError(f"{self._name} refused {start}: {answer!r}")
        self._board = board
        self._tell([f"INFO rule {_RULE_BITS[state.rule]}", f"INFO timeout_turn {self._time_ms}"])
        self._tell(["INFO timeout_match 0", f"INFO time_left {2**31 - 1}"])

    def _tell(self, commands: list[str]) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError):  # if it has ended, reading will say so
            self._process.stdin.write("".join(f"{command}\n" for command in commands))
            self._process.stdin.flush()

    def _ask(self, commands: list[str], seconds: float) -> str:
        self._tell(commands)
        deadline = Deadline(seconds)
        try:
            while (line := self._lines.get(timeout=deadline.left())) is not None:
                if _ANSWER.fullmatch(line):
                    return line
                if deadline.left() == 0:
                    raise queue.Empty
        except queue.Empty:
            raise BrainError(
                f"{self._name} did not answer {commands[0]} in {seconds:g} s"
            ) from None
        self._lines.put(None)
        raise BrainError(f"{self._name} ended without answering {commands[0]}")

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as output:
            for line in output:
                self._lines.put(line.strip())
        self._lines.put(None)


def _coordinates(point: str) -> str:
    return "{},{}".format(*point_xy(point))


def _board_commands(state: State) -> list[str]:
    stones = [
        f"{_coordinates(point)},{1 if color == state.turn else 2}"
        for point, color in state.stones().items()
    ]
    return ["BOARD", *stones, "DONE"] if stones else ["BEGIN"]
