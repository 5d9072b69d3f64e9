"""`qstone`, the terminal client."""

import argparse
import io
import os
import sys
from collections.abc import Sequence

from .._version import __version__
from ..errors import QueenstoneError
from . import admin, archive, bot, challenges, games, players, queens, rate, study, tournaments
from .common import Commands, add_connection_options
from .words import printable

FAILED, INTERRUPTED, READER_GONE = 1, 130, 141

EXAMPLES = """\
examples:
  qstone play --level 3 --rule renju
  qstone analyze h8 i9 h9 --lines 3
  qstone review game.sgf
  qstone signup Ann && qstone challenge level-3 --rated
  qstone bot Robo agent.py:choose --join-all
  qstone queens 16
  qstone queens solve 30 --svg board.svg

`qstone COMMAND --help` describes a command. Start a server first, with `queenstone serve`."""


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="qstone",
        description="Play gomoku and solve N-queens on a Queenstone server.",
        epilog=EXAMPLES,
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"qstone {__version__}")
    add_connection_options(parser)
    commands = Commands(parser)
    for module in (
        games,
        study,
        rate,
        players,
        challenges,
        tournaments,
        archive,
        bot,
        admin,
        queens,
    ):
        module.register(commands)
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdin, sys.stdout):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    parser = build_parser()
    args = parser.parse_args(queens.spell_out(list(sys.argv[1:] if argv is None else argv)))
    try:
        status: int | None = args.run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return INTERRUPTED
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return READER_GONE
    except (QueenstoneError, OSError, ValueError) as error:
        reason = str(error)
        if isinstance(error, OSError) and error.filename:
            reason = f"{error.filename}: {error.strerror}"
        print(f"qstone: {printable(reason)}", file=sys.stderr)
        return FAILED
    return status or 0
