"""The record that a command line names, and saving a copy of it without losing the original."""

import os
import re
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..blocking import Client
from ..errors import BadArgument
from ..gomoku import RecordedGame, State
from ..trees import MAX_RECORD_BYTES, Converted, Tree
from . import words
from .common import Args, board_options, read_file

FORMATS = ("sgf", "lib", "psq", "moves", "svg")

_STONES_BEFORE_FIFTHS = 4
_OF_A_WHOLE_GAME = ("players", "opening", "choices")
_FILE_NAME = re.compile(r"[^\s]*[/\\][^\s]*[a-z]{2}[^\s]*|.*\.[a-z]{3,}", re.IGNORECASE)
_LINK = re.compile(r"://|\.com/|#/study")

# The server's advice names its fields, which here are flags.
_ADVICE = {
    r"\b(encoding|number|size)(?= (names|may|picks|sets))": r"--\1",
    r"the format (?=moves|openings)": "--from ",
    r"tree gives it all": "qstone convert keeps them",
}


def in_flags(sentence: str) -> str:
    for field, flag in _ADVICE.items():
        sentence = re.sub(field, flag, sentence)
    return words.printable(sentence)


class Source:
    def __init__(self, args: Args) -> None:
        self._name = " ".join(args.position)
        self._number: int | None = args.number
        looks_like_one = _FILE_NAME.fullmatch(self._name) and not _LINK.search(self._name)
        is_file = self._name == "-" or os.path.exists(self._name) or looks_like_one
        self._record = read_file(self._name, MAX_RECORD_BYTES) if is_file else self._name
        self._options: Any = {"encoding": args.encoding, "format": args.format}
        self._options |= board_options(args)

    @contextmanager
    def _blamed(self) -> Iterator[None]:
        try:
            yield
        except BadArgument as error:
            where = f"{self._name}: " if isinstance(self._record, bytes) else ""
            raise ValueError(where + in_flags(str(error))) from None

    def game(self, client: Client, *, tree: bool = False) -> RecordedGame:
        with self._blamed():
            games = client.read_record(self._record, tree=tree, **self._options).games
        if self._number is None and len(games) > 1:
            _tell(f"Using the first of {len(games)} games; --number picks another.")
        number = 1 if self._number is None else self._number
        if not 1 <= number <= len(games):
            count = words.plural(len(games), "game")
            raise ValueError(f"--number is {number}, but there are {count}")
        _tell(*games[number - 1].notes)
        return games[number - 1]

    def converted(self, client: Client, to: Any) -> Converted:
        with self._blamed():
            return client.convert_record(self._record, to, number=self._number, **self._options)

    def is_one_tree(self, client: Client) -> bool:
        """Whether the tree of its first game is all that there is in it."""
        return is_faithful(client.convert_record(self._record, "sgf", number=1, **self._options))


def _tell(*notes: str) -> None:
    for note in notes:
        print(in_flags(note), file=sys.stderr)


def is_faithful(copy: Converted) -> bool:
    """Only from these formats does the reader keep, or else name, every last thing."""
    return not copy.lossy and copy.from_ in ("sgf", "lib")


def cut(client: Client, state: State, ply: int) -> RecordedGame:
    """Its first moves, with all that its record says but the result."""
    whole = state.raw
    kept = {name: value for name, value in whole.items() if name in _OF_A_WHOLE_GAME}
    kept["info"] = {name: text for name, text in whole.get("info", {}).items() if name != "result"}
    if ply >= _STONES_BEFORE_FIFTHS:
        for each in whole, *whole.get("choices", []):
            kept["fifths"] = each.get("fifths") or kept.get("fifths", [])
    return RecordedGame.from_json(client.position(state, moves=state.moves[:ply]).raw | kept)


def tree_of(client: Client, state: State) -> Tree:
    """With its players and its result."""
    [game] = client.read_record(client.write_record(state), tree=True).games
    assert game.tree is not None
    if isinstance(state, RecordedGame):
        game.tree.info |= state.info
    return game.tree


def format_for(output: str | None, given: str | None) -> Any:
    suffix = Path(output or "").suffix.lower().lstrip(".")
    to = given or {"txt": "moves", "": "sgf"}.get(suffix, suffix)
    if to not in FORMATS:
        raise ValueError(f"cannot tell a format from .{suffix}; give --to {'|'.join(FORMATS)}")
    return to


def _is_the_input(output: Path, args: Args) -> bool:
    name = " ".join(args.position)
    try:
        source = os.fstat(sys.stdin.fileno()) if name == "-" else os.stat(name)
        return os.path.samestat(source, output.stat())
    except OSError:
        return False


def save(copy: Converted, args: Args, *, is_whole: bool) -> None:
    """`is_whole` if nothing of the input was lost on the way to what `copy` was made from."""
    _tell(*copy.notes)
    if args.output in (None, "-"):
        sys.stdout.buffer.write(copy.data)
        return
    output = Path(args.output)
    if not _is_the_input(output, args):
        output.write_bytes(copy.data)
    elif is_whole and not copy.lossy:
        _replace(output.resolve(), copy.data)
    elif copy.data != output.read_bytes():
        raise ValueError(
            f"{output} is the input, and the copy may hold less: choose another --output"
        )


def _replace(path: Path, data: bytes) -> None:
    """In one step, so that a full disk leaves the original."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        fresh = Path(folder, path.name)
        fresh.write_bytes(data)
        fresh.chmod(path.stat().st_mode)
        fresh.replace(path)
