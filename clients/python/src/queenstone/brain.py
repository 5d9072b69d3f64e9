"""A Gomocup brain, run as a child process, as an agent for `rate` or a `Bot`."""

import contextlib
import queue
import re
import subprocess
import threading
from collections.abc import Sequence
from typing import Any, Self

from ._endpoint import Deadline
from .errors import QueenstoneError
from .gomoku import GameState, State, other
from .points import PASS, point_name, point_xy

START_SECONDS = 30.0  # time to load weights
GRACE_SECONDS = 5.0  # on top of the time for a move, before the brain is taken to be stuck
END_SECONDS = 1.0
MOVES_AHEAD = 20  # a move may take this share of the clock, and most of the increment

_RULE_BITS = {"freestyle": 0, "standard": 1, "renju": 4, "caro": 9, "caro-overline": 8}
_MOVE = re.compile(r"(-?\d+)\s*,\s*(-?\d+)")
_SUGGESTION = re.compile(rf"SUGGEST\s+{_MOVE.pattern}", re.IGNORECASE)
_ANSWER = re.compile(
    rf"OK|SWAP|(ERROR|UNKNOWN)\b.*|(SUGGEST\s+)?{_MOVE.pattern}(\s+{_MOVE.pattern})*",
    re.IGNORECASE,
)
_NO_CLOCK = 2**31 - 1


class BrainError(QueenstoneError):
    """The brain did not start, ended, refused a command or did not answer."""


class Brain:
    """Call it with a state to get its move. As a context manager, it is ended at the end."""

    def __init__(self, command: Sequence[str], time_ms: int = 1000) -> None:
        self._name = command[0]
        self._time_ms = time_ms
        self._board: tuple[object, ...] | None = None  # the size and rule that it was started on
        self._known: tuple[object, ...] | None = None  # the position that it has seen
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
        if state.last_move not in (None, PASS) and self._known == _story(state, state.moves[:-1]):
            commands = [f"TURN {_coordinates(state.moves[-1])}"]
        else:
            self._begin(state)
            commands = _board_commands(state)
        answer = self._think(state, commands)
        if suggestion := _SUGGESTION.fullmatch(answer):
            answer = self._ask([f"PLAY {suggestion[1]},{suggestion[2]}"], GRACE_SECONDS)
        move = _MOVE.fullmatch(answer)
        if not move:
            raise BrainError(f"{self._name} answered {answer!r} where a move was due")
        x, y = int(move[1]), int(move[2])
        if (x, y) != (-1, -1) and not (0 <= x < state.width and 0 <= y < state.height):
            raise BrainError(f"{self._name} played {answer}, which is off the board")
        point = PASS if x < 0 else point_name(x, y)
        self._known = _story(state, [*state.moves, point])
        return point

    def swap2(self, state: GameState) -> dict[str, Any] | None:
        """Its step in a swap2 opening, as the fields of `choose`. None if it has no swap2."""
        assert state.step
        self._begin(state)
        self._known = None
        answer = self._think(state, ["SWAP2BOARD", *map(_coordinates, state.moves), "DONE"])
        points = [(int(x), int(y)) for x, y in _MOVE.findall(answer)]
        to_move = state.color_of_move(len(state.moves))
        if answer.upper() == "SWAP" and state.step.color:
            return {"color": other(to_move)}
        if not _MOVE.match(answer):
            self._skip_refusals()
        elif len(points) == len(state.step.moves):
            return {"moves": [point_name(*point) for point in points]}
        elif len(points) == 1 and state.step.color:
            return {"color": to_move}
        return None

    def _skip_refusals(self) -> None:
        """A brain that lacks a command of several lines may refuse each of them."""
        deadline = Deadline(END_SECONDS)
        with contextlib.suppress(queue.Empty):
            while deadline.left():
                if self._lines.get(timeout=deadline.left()) is None:
                    self._lines.put(None)
                    return

    def _think(self, state: State, commands: list[str]) -> str:
        turn_ms, left_ms = self._time_ms, _NO_CLOCK
        if isinstance(state, GameState) and state.clock:
            left_ms = state.clock.black_ms if state.turn == "black" else state.clock.white_ms
            share = left_ms // MOVES_AHEAD + state.clock.increment_ms * 3 // 4
            turn_ms = min(turn_ms, share, left_ms // 2)
        if isinstance(state, GameState) and state.grace_ms is not None:
            turn_ms = min(turn_ms, state.grace_ms // 2)
        self._tell([f"INFO timeout_turn {turn_ms}", f"INFO time_left {left_ms}"])
        return self._ask(commands, turn_ms / 1000 + GRACE_SECONDS)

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
        self._tell([f"INFO rule {_RULE_BITS[state.rule]}", "INFO timeout_match 0"])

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


def _story(state: State, moves: list[str]) -> tuple[object, ...]:
    """One brain may be asked about several games in turn, whose moves alone could be the same."""
    return (state.rule, state.width, state.height, state.black, state.white, state.first, moves)


def _coordinates(point: str) -> str:
    return "{},{}".format(*point_xy(point))


def _board_commands(state: State) -> list[str]:
    stones = [
        f"{_coordinates(point)},{1 if color == state.turn else 2}"
        for point, color in state.stones().items()
    ]
    return ["BOARD", *stones, "DONE"] if stones else ["BEGIN"]
