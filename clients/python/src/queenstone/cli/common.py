"""What the commands share: declaring them, their options, connecting, and reading files."""

import argparse
import codecs
import contextlib
import itertools
import json
import re
import shlex
import ssl
import sys
from array import array
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any, get_args

from .._model import Model
from ..blocking import Client
from ..gomoku import Opening, Rule
from ..options import ClockOptions

Args = argparse.Namespace
Parser = argparse.ArgumentParser

_CONNECTION_OPTIONS = ("host", "port", "key_file", "ca_file", "as", "secret_file")
_MILLISECONDS = {"ms": 1, "": 1000, "s": 1000, "m": 60_000, "h": 3_600_000}
_MAX_KEY_BYTES = 4096
_MAX_CA_BYTES = 4 << 20


class Commands:
    """The subcommands of a parser. With none given, it prints its help."""

    def __init__(self, parser: Parser) -> None:
        parser.set_defaults(run=lambda _: parser.print_help())
        self._parsers = parser.add_subparsers(title="commands", metavar="COMMAND")

    def add(
        self,
        name: str,
        run: Callable[[Args], int | None] | None,
        summary: str,
        *,
        json: bool = False,
    ) -> Parser:
        description = f"{summary[0].upper()}{summary[1:]}."
        parser = self._parsers.add_parser(name, help=summary, description=description)
        parser.set_defaults(run=run)
        add_connection_options(parser)
        if json:
            parser.add_argument("--json", action="store_true", help="print the result as JSON")
        return parser


def add_connection_options(parser: Parser) -> None:
    # With no defaults, a command's parser leaves alone what was given ahead of its name.
    group = parser.add_argument_group("server", argument_default=argparse.SUPPRESS)
    group.add_argument("--host", help="default: $QUEENSTONE_HOST or 127.0.0.1")
    group.add_argument("--port", type=int, help="default: $QUEENSTONE_PORT or 5588")
    group.add_argument("--key-file", metavar="FILE", help="default: the key in $QUEENSTONE_KEY")
    group.add_argument("--tls", action="store_true", help="the server is behind a TLS proxy")
    group.add_argument("--ca-file", metavar="FILE", help="use TLS, and trust this certificate")
    group.add_argument(
        "--reconnect",
        type=duration,
        metavar="TIME",
        help="how long to try to restore a broken connection (10s)",
    )


def add_board_options(parser: Parser) -> None:
    parser.add_argument("--rule", type=str.lower, choices=get_args(Rule))
    parser.add_argument("--size", type=board_size, help="15, or width by height as in 21x18")


def add_terms_options(parser: Parser) -> None:
    add_board_options(parser)
    parser.add_argument("--moves", nargs="+", help="start after these moves")
    parser.add_argument("--clock", type=clock, help="minutes each + seconds a move, such as 5+3")
    opening = parser.add_mutually_exclusive_group()
    opening.add_argument(
        "--opening",
        type=str.lower,
        choices=get_args(Opening),
        metavar="RULE",
        help="one that is fair to both: %(choices)s",
    )
    opening.add_argument(
        "--swap2", dest="opening", action="store_const", const="swap2", help="--opening swap2"
    )
    parser.add_argument("--rated", action="store_true", help="the result changes ratings")
    parser.add_argument("--no-hints", action="store_true", help="no hints, though it is not rated")


def terms_options(args: Args) -> dict[str, Any]:
    return {
        "moves": " ".join(args.moves) if args.moves else None,
        "clock": args.clock,
        "opening": args.opening,
        "rated": args.rated or None,
        "hints": False if args.no_hints else None,
        **board_options(args),
    }


def board_options(args: Args) -> dict[str, Any]:
    width, height = args.size or (None, None)
    size = {"size": width} if width == height else {"width": width, "height": height}
    return {"rule": args.rule, **size}


def connection(args: Args) -> dict[str, Any]:
    settings = {name: getattr(args, name, None) for name in ("host", "port")}
    if "key_file" in args:
        settings["key"] = read_key(args.key_file)
    if "ca_file" in args:
        certificates = decode(read_file(args.ca_file, _MAX_CA_BYTES)).encode("ascii", "ignore")
        if b"CERTIFICATE-----" not in certificates:
            raise ValueError(f"{args.ca_file} holds no certificate in PEM form")
        settings["ssl"] = ssl.create_default_context(cadata=certificates.decode())
    elif "tls" in args:
        settings["ssl"] = ssl.create_default_context()
    if "reconnect" in args:
        settings["reconnect"] = args.reconnect / 1000
    return settings


def connect(args: Args) -> Client:
    return Client(**connection(args))


def command_line(args: Args, *words: str) -> str:
    """A qstone command that reaches the same server."""
    given = [name for name in _CONNECTION_OPTIONS if name in args]
    options = [part for name in given for part in (f"--{name.replace('_', '-')}", vars(args)[name])]
    return shlex.join(["qstone", *words, *map(str, options), *(["--tls"] if "tls" in args else [])])


def print_json(result: Model) -> None:
    fields = {name: value for name, value in result.raw.items() if name not in ("id", "ok")}
    print(json.dumps(fields, default=array.tolist))


def read_file(path: str, limit: int) -> bytes:
    """`-` is standard input, which stays open."""
    if path == "-":
        data = sys.stdin.buffer.read(limit + 1)
    else:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    if len(data) > limit:
        raise ValueError(f"{path} is over the limit of {limit:,} bytes")
    return data


def read_key(path: str) -> str:
    return decode(read_file(path, _MAX_KEY_BYTES)).strip()


def write_file(path: str | None, pieces: Iterable[str]) -> None:
    """No path, or `-`, is standard output. A failure to get the first piece leaves the file be."""
    pieces = iter(pieces)
    first = next(pieces, "")
    piped = path is None or path == "-"
    with contextlib.nullcontext(sys.stdout.buffer) if piped else Path(str(path)).open("wb") as file:
        file.writelines(piece.encode() for piece in itertools.chain([first], pieces))


def decode(data: bytes) -> str:
    """Text as editors and shells save it: UTF-8 or UTF-16, with or without a byte-order mark."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if b"\0" in data[:2]:
        return data.decode("utf-16-le" if data[0] else "utf-16-be", "replace")
    return data.decode("utf-8-sig", "replace")


# Types of argument


def whole_number(text: str) -> int:
    """Takes 1000000, 1,000,000, 1_000_000 and 1e6."""
    match = re.fullmatch(r"(\d+|\d{1,3}(?:[,_]\d{3})+)(?:e(\d\d?))?", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number")
    return int(re.sub("[,_]", "", match[1]) + "0" * int(match[2] or 0))


def duration(text: str) -> int:
    """Milliseconds, from 500ms, 2s, 1.5m or 1h. A bare number is seconds."""
    match = re.fullmatch(r"(\d{1,9}(?:\.\d+)?|\.\d+)\s*(ms|s|m|h|)", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a time such as 500ms, 2s or 1m")
    return round(float(match[1]) * _MILLISECONDS[match[2]])


def clock(text: str) -> ClockOptions:
    match = re.fullmatch(r"(\d{1,6}(?:\.\d+)?)(?:\s*\+\s*(\d{1,6}(?:\.\d+)?))?", text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not minutes + seconds, such as 5+3")
    minutes, seconds = float(match[1]), float(match[2] or 0)
    return {"initial_ms": round(minutes * 60_000), "increment_ms": round(seconds * 1000)}


def board_size(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)(?:\s*[x×]\s*(\d+))?", text.strip().lower())
    if not match:
        raise argparse.ArgumentTypeError(f"{text!r} is not a size such as 15 or 21x18")
    return int(match[1]), int(match[2] or match[1])
