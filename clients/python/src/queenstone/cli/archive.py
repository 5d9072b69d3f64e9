"""`qstone archive` and `qstone explore`."""

import argparse
import itertools
import sys
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from ..blocking import Client
from ..club import EntrySummary, Side
from ..errors import ForbiddenMove, GameOver, Occupied, TooLarge
from ..trees import MAX_RECORD_BYTES
from . import identity, tournaments, words
from .common import (
    Args,
    Commands,
    Parser,
    add_board_options,
    board_options,
    connect,
    print_json,
    read_file,
    whole_number,
    write_file,
)

_PAGE = 500
_BAD_RECORD = (ValueError, ForbiddenMove, GameOver, Occupied, TooLarge)


def register(commands: Commands) -> None:
    actions = Commands(
        commands.add("archive", None, "look through, export or import finished games")
    )

    parser = actions.add("list", list_entries, "list finished games, latest first", json=True)
    _add_filters(parser)
    parser.add_argument("--limit", type=whole_number, default=50, help="how many (50)")

    actions.add("show", show, "show a finished game", json=True).add_argument("entry")

    parser = actions.add("export", export, "write finished games as SGF, with dates and move times")
    _add_filters(parser)
    parser.add_argument("--entry", help="only this one")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")

    parser = actions.add("import", import_files, "for the admin: add the games of record files")
    parser.add_argument("files", nargs="+", metavar="FILE")
    add_board_options(parser)
    identity.add_admin_option(parser)

    _add_filters(commands.add("explore", explore, "see what was played from a position", json=True))


def _add_filters(parser: Parser) -> None:
    parser.add_argument("moves", nargs="*", help="only games that reached this position")
    parser.add_argument("--player", metavar="NAME")
    parser.add_argument("--opponent", metavar="NAME")
    parser.add_argument("--tournament")
    parser.add_argument("--game")
    parser.add_argument("--since", type=_date, metavar="DATE", help="such as 2025-03-01")
    add_board_options(parser)
    identity.add_options(parser, admin=True)


def _date(text: str) -> int:
    try:
        return max(0, round(datetime.fromisoformat(text.strip()).timestamp() * 1000))
    except ValueError:
        raise argparse.ArgumentTypeError(f"{text!r} is not a date such as 2025-03-01") from None


def _filters(client: Client, args: Args) -> dict[str, Any]:
    return {
        "moves": " ".join(args.moves) or None,
        "tournament": args.tournament and tournaments.find(client, args.tournament),
        **{name: vars(args)[name] for name in ("player", "opponent", "game", "since")},
        **board_options(args),
    }


def _side(side: Side) -> str:
    change = "" if side.rating_change is None else f" {side.rating_change:+}"
    rating = "" if side.rating is None else f" ({side.rating}{change})"
    return words.seat_name(side, "AI" if side.ai else "anonymous") + rating


def entry_table(entries: Iterable[EntrySummary]) -> str:
    rows = [
        (
            each.entry,
            words.date(each.ended_at),
            _side(each.players.black),
            words.score(each.result),
            _side(each.players.white),
            each.rule,
            each.move_count,
            each.reason or "",
        )
        for each in entries
    ]
    heading = ("entry", "ended", "black", "", "white", "rule", "moves", "")
    return words.table([heading, *rows], "<<<<<<><")


def list_entries(args: Args) -> None:
    with identity.as_whoever(args) as client:
        every = client.iter_entries(limit=min(args.limit, _PAGE), **_filters(client, args))
        entries = itertools.islice(every, args.limit)
        if args.json:
            for entry in entries:
                print_json(entry)
        elif found := list(entries):
            print(entry_table(found))
        else:
            print("No finished game that you may see matches.", file=sys.stderr)


def show(args: Args) -> None:
    with connect(args) as client:
        entry = client.get_entry(args.entry)
    if args.json:
        print_json(entry)
    else:
        print(f"{entry}\n\n{' '.join(entry.moves)}\n\n{entry_table([entry])}")


def export(args: Args) -> None:
    counts: list[int] = []

    def pages(client: Client) -> Iterator[str]:
        filters, after = _filters(client, args), None
        while True:
            page = client.export_entries(limit=_PAGE, after=after, **filters)
            counts.append(page.count)
            yield page.text
            if not page.more:
                return
            after = page.after

    with identity.as_whoever(args) as client:
        if args.entry:
            write_file(args.output, [client.write_record(entry=args.entry)])
        else:
            write_file(args.output, pages(client))
            print(f"{words.plural(sum(counts), 'game')} written.", file=sys.stderr)


def import_files(args: Args) -> int:
    """A file that is refused adds nothing, and does not hold up the others."""
    refused = 0
    with identity.as_admin(args) as client:
        for path in args.files:
            try:
                done = client.import_record(
                    read_file(path, MAX_RECORD_BYTES), **board_options(args)
                )
            except (*_BAD_RECORD, FileNotFoundError, IsADirectoryError, PermissionError) as error:
                refused += 1
                reason = error.strerror if isinstance(error, OSError) else error
                print(words.printable(f"qstone: {path}: {reason}"), file=sys.stderr)
            else:
                known = f", {done.known:,} there already" if done.known else ""
                added = words.plural(done.imported, "game")
                print(words.printable(f"{path}: {added} added{known}"), flush=True)
    return 1 if refused else 0


def explore(args: Args) -> None:
    with identity.as_whoever(args) as client:
        found = client.explore(**_filters(client, args))
    if args.json:
        print_json(found)
        return
    print(f"{'The latest ' * found.more}{words.plural(found.games, 'game')} reached this position.")
    rows = [
        (
            each.move,
            f"{each.games:,}",
            *(f"{count / each.games:.0%}" for count in (each.black, each.draws, each.white)),
        )
        for each in found.moves
    ]
    if rows:
        print(words.table([("move", "games", "black", "drawn", "white"), *rows], "<>>>>"))
