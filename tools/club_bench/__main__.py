"""The command line. docs/club-design.md has the figures."""

import argparse
import tempfile
from pathlib import Path

from . import archive, playing


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m tools.club_bench")
    parser.add_argument("--build", type=Path, default=Path("build"))
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("archive", help=archive.__doc__).add_argument(
        "folder", type=Path, help="where the archives are, or are to be made: 2.2 GB"
    )
    commands.add_parser("pairing", help="a Swiss of 500 players")
    commands.add_parser("rating", help="a bot that plays as level 4").add_argument(
        "--games", type=int, default=500
    )
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if options.command == "archive":
            archive.measure(options.build, options.folder)
        elif options.command == "pairing":
            playing.measure_pairing(options.build, Path(scratch))
        else:
            playing.measure_rating(options.build, Path(scratch), options.games)


if __name__ == "__main__":
    main()
