"""The full-screen board, in a real terminal."""

import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path

import pytest

from .paths import QSTONE

pytestmark = pytest.mark.heavy

MODES = "#{alternate_on} #{cursor_flag} #{mouse_any_flag} #{keypad_cursor_flag}"
USUAL_MODES, BOARD_MODES = "0 1 0 0", "1 0 1 1"


class Window:
    """qstone in a tmux of its own, followed by its exit status and a check of the line settings."""

    def __init__(self, command, environment, size):
        self._environment = environment | {"LC_ALL": "C.UTF-8"}
        self._name = f"qstone-test-{os.getpid()}-{id(self)}"
        script = (
            f"trap : INT; before=$(stty -g); {shlex.join(QSTONE)} {command}; status=$?; "
            '[ "$before" = "$(stty -g)" ] && tty=same || tty=changed; '
            'echo "status $status, tty $tty"; read -r'
        )
        self.tmux("new-session", "-d", "-x", size[0], "-y", size[1], "bash", "-c", script)

    def tmux(self, *arguments):
        command = ["tmux", "-u", "-f", os.devnull, "-L", self._name, *map(str, arguments)]
        return subprocess.check_output(command, env=self._environment, encoding="utf-8")

    def press(self, *keys):
        self.tmux("send-keys", *keys)

    def click(self, point):
        lines = self.screen().splitlines()
        column = lines[0].index(point[0]) + 1
        row = 1 + next(i for i, line in enumerate(lines) if line[:3].strip() == point[1:])
        if self.tmux("display", "-p", "#{mouse_sgr_flag}").strip() == "1":
            self.press("-l", f"\x1b[<0;{column};{row}M\x1b[<0;{column};{row}m")
        else:
            codes = [
                c for button in (0, 3) for c in (27, 91, 77, 32 + button, 32 + column, 32 + row)
            ]
            self.press("-H", *(f"{code:x}" for code in codes))

    def screen(self):
        return self.tmux("capture-pane", "-p", "-J")

    def sees(self, pattern):
        deadline = time.monotonic() + 60
        while not (match := re.search(pattern, screen := self.screen())):
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{screen}"
            time.sleep(0.05)
        return match

    def modes(self):
        return self.tmux("display", "-p", MODES).strip()

    def assert_restored(self, status):
        assert self.sees(r"status \d+, tty \w+")[0] == f"status {status}, tty same"
        assert self.modes() == USUAL_MODES
        assert "Traceback" not in self.screen()
        assert "To come back: qstone resume" in self.screen()


@pytest.fixture
def window(environment):
    opened = []

    def open_window(command, size=(80, 24), **variables):
        opened.append(Window(command, environment | variables, size))
        return opened[-1]

    yield open_window
    for each in opened:
        each.tmux("kill-server")


@pytest.mark.parametrize("size", [(80, 24), (110, 40)])
def test_stones_are_played_by_keys_by_mouse_and_by_name_and_quit_restores(window, size):
    board = window("play --level 1", size)
    board.sees("Your move")
    assert board.modes() == BOARD_MODES
    board.press("Up", "Right", "Right", "Enter")
    board.sees(r"1\. j9 +[a-o]\d")
    board.click("a15")
    board.sees(r"3\. a15 +[a-o]\d")
    board.press(":", "O", "1", "Enter")
    board.sees(r"5\. o1 +[a-o]\d")
    board.press("q")
    board.assert_restored(0)


def test_ctrl_c_restores_the_terminal_while_the_ai_thinks(window):
    board = window("play --level 10 --moves h8 j10 f11 k6")
    board.sees("Your move")
    board.press("Down", "Enter", "C-c")
    board.assert_restored(130)


def test_sigterm_restores_the_terminal(window):
    board = window("play")
    board.sees("Your move")
    shell = board.tmux("display", "-p", "#{pane_pid}").strip()
    os.kill(int(Path(f"/proc/{shell}/task/{shell}/children").read_text()), signal.SIGTERM)
    board.assert_restored(0)


def test_a_break_is_mended_and_a_lost_connection_restores_the_terminal(window, relay):
    board = window(f"play --level 1 --port {relay.port} --reconnect 1s")
    board.sees("Your move")
    relay.cut()
    board.press("Enter")
    board.sees(r"1\. h8 +[a-o]\d")
    relay.close()
    board.assert_restored(1)
    board.sees("qstone: lost the connection")


def test_forbidden_points_hints_undo_and_resigning(window):
    board = window("play --level 1 --rule renju --moves f8 a1 g8 a3 h9 a5 h10 a7", NO_COLOR="1")
    board.sees(r" 8 .*X X\[!\]")
    board.press("Enter")
    board.sees("forbid")
    board.press("h")
    hint = board.sees(r"Hint: (\w+)")[1]
    board.press("Enter")
    board.sees(rf"9\. {hint} +[a-o]\d")
    board.press("u")
    board.sees(r"7\. h10 +a7 *\n(?!.*9\. [a-o])")
    board.press("r", "y")
    board.sees("White wins: black resigned")


def test_a_clocked_swap2_game_with_a_person(window, blocking):
    board = window("play --human --swap2 --clock 5+3")
    guest = blocking.join_game(*board.sees(r"qstone join (\w+) (\w+)").groups(), name="guest")
    board.sees(r'(?s)You +4:5\d.*"guest" +5:00.*place three stones')
    board.press("Enter", "Up", "Enter", "Right", "Enter")
    assert guest.wait_turn(60).moves == ["h8", "h9", "i9"]
    guest.choose("black")
    board.sees("Your move, as white")
    guest.offer("draw")
    board.sees('"guest" offers a draw')
    board.press("y")
    assert list(guest.updates(60))[-1].reason == "agreed"


def test_a_watcher_follows_the_game_through_a_resize(window, blocking):
    game = blocking.new_game(level=1)
    board = window(f"watch {game.id}")
    board.sees("to move")
    board.tmux("resize-window", "-x", 40, "-y", 10)
    board.sees("Enlarge the window")
    game.move("h8")
    board.tmux("resize-window", "-x", 110, "-y", 40)
    board.sees(r"(?s)a   b   c.*1\. h8")


def test_a_window_too_small_for_the_board_gets_typed_lines(window):
    board = window("play --size 26", (80, 24))
    board.sees("Your move, as black.\n>")
    assert board.modes() == USUAL_MODES
