"""`qstone tournament`."""

import re
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, get_args

from ..blocking import Client
from ..club import Tournament, TournamentFormat, TournamentStatus, TournamentSummary
from ..gomoku import Result
from . import challenges, games, identity, words
from .common import (
    Args,
    Commands,
    Parser,
    add_terms_options,
    connect,
    print_json,
    terms_options,
    whole_number,
    write_file,
)

_PAGE = 200


def register(commands: Commands) -> None:
    actions = Commands(commands.add("tournament", None, "hold, enter or follow a tournament"))

    parser = actions.add("new", new, "announce one, and print its id")
    parser.add_argument("name")
    parser.add_argument("--format", type=str.lower, choices=get_args(TournamentFormat))
    parser.add_argument(
        "--rounds", type=int, help="of a Swiss (enough for one winner, and two more)"
    )
    parser.add_argument("--games", type=int, help="to a pairing: 1, or 2 with the colours swapped")
    parser.add_argument("--levels", nargs="+", type=int, metavar="LEVEL", help="that take part")
    parser.add_argument("--manual", action="store_true", help="each round waits for `start`")
    add_terms_options(parser)
    challenges.add_grace_option(parser)
    identity.add_options(parser, admin=True)

    parser = actions.add("list", list_tournaments, "list them, latest first", json=True)
    parser.add_argument("--status", type=str.lower, choices=get_args(TournamentStatus))
    parser.add_argument("--limit", type=whole_number, help="how many (50, up to 200)")

    def add(name: str, run: Callable[[Args], None], summary: str, *, json: bool = False) -> Parser:
        parser = actions.add(name, run, summary, json=json)
        parser.add_argument("tournament", help="its id, or its name")
        return parser

    identity.add_options(add("join", join, "enter one"))
    parser = add("play", play, "enter one, wait for your next game, and play it")
    identity.add_options(parser)
    games.add_display(parser)

    parser = add("leave", leave, "withdraw")
    parser.add_argument("player", nargs="?", help="for the organiser: whom")
    identity.add_options(parser, admin=True)

    parser = add("show", show, "print the standings and the latest round", json=True)
    parser.add_argument("--follow", action="store_true", help="again at each change, to the end")

    identity.add_options(add("start", start, "start it, or its next round"), admin=True)
    identity.add_options(add("cancel", cancel, "start no more of its games"), admin=True)

    parser = add("adjudicate", adjudicate, "decide a game, or correct its points")
    parser.add_argument("game")
    parser.add_argument("result", type=str.lower, choices=get_args(Result))
    identity.add_options(parser, admin=True)

    parser = add("export", export, "write its cross-table as CSV, or its games as SGF")
    parser.add_argument("-o", "--output", metavar="FILE", help="default: standard output")
    parser.add_argument("--to", type=str.lower, choices=("csv", "sgf"), help="default: by its name")
    parser.add_argument("--table", type=str.lower, choices=("standings", "games"), help="for CSV")


def find(client: Client, given: str) -> str:
    """The id of the latest tournament of this name, unless it is an id."""
    if re.fullmatch(r"t[0-9a-f]{16}", given := given.strip()):
        return given
    after = None
    while True:
        page = client.list_tournaments(limit=_PAGE, after=after)
        for each in page.tournaments:
            if each.name.casefold() == given.casefold():
                return each.tournament
        if not page.more:
            raise ValueError(f'there is no tournament "{given}"; `qstone tournament list` has them')
        after = page.tournaments[-1].tournament


def _stage(summary: TournamentSummary) -> str:
    return (
        f"round {summary.round} of {summary.rounds}"
        if summary.status == "playing"
        else summary.status
    )


def _headline(summary: TournamentSummary) -> str:
    entrants = words.plural(summary.entrants, "entrant")
    facts = f"{summary.format}, {words.terms(summary)}; {entrants}; {_stage(summary)}"
    return f"{words.printable(summary.name)}: {facts}"


def new(args: Args) -> None:
    with identity.as_whoever(args) as client:
        made = client.new_tournament(
            args.name,
            format=args.format,
            rounds=args.rounds,
            games=args.games,
            levels=args.levels,
            manual=args.manual,
            grace_ms=args.grace,
            **terms_options(args),
        )
    print(_headline(made), file=sys.stderr)
    print(made.tournament)


def list_tournaments(args: Args) -> None:
    with connect(args) as client:
        found = client.list_tournaments(status=args.status, limit=args.limit).tournaments
    if args.json:
        for each in found:
            print_json(each)
    elif found:
        rows = [
            (t.tournament, t.name, t.format, t.entrants, _stage(t), words.terms(t)) for t in found
        ]
        print(words.table([("id", "name", "format", "entrants", "", ""), *rows], "<<<><<"))
    else:
        print("There are none. `qstone tournament new NAME` announces one.", file=sys.stderr)


def join(args: Args) -> None:
    with identity.as_player(args) as client:
        print(_headline(client.join_tournament(find(client, args.tournament))))


def play(args: Args) -> None:
    with identity.as_player(args) as client:
        name = find(client, args.tournament)
        tournament = client.watch_tournament(name)
        if tournament.status != "over":
            print(_headline(client.join_tournament(name)), flush=True)
        while not (game := _game_in_play(tournament, client.player)):
            if tournament.status == "over":
                print(_standings(tournament))
                return
            tournament = _next_change(client)
        games.show(client, client.resume_game(game), args, identity.need_secret(args))


def _game_in_play(tournament: Tournament, player: str | None) -> str | None:
    own = (each for each in tournament.pairings if player in (each.black, each.white))
    return next((each.game for each in own if each.started and not each.reason), None)


def _next_change(client: Client) -> Tournament:
    return next(news for news in client.events() if isinstance(news, Tournament))


def leave(args: Args) -> None:
    with identity.as_whoever(args) as client:
        print(_headline(client.leave_tournament(find(client, args.tournament), args.player)))


def start(args: Args) -> None:
    with identity.as_whoever(args) as client:
        tournament = client.get_tournament(find(client, args.tournament))
        print(_headline(client.start_tournament(tournament.tournament, tournament.round + 1)))


def cancel(args: Args) -> None:
    with identity.as_whoever(args) as client:
        print(_headline(client.cancel_tournament(find(client, args.tournament))))


def adjudicate(args: Args) -> None:
    with identity.as_whoever(args) as client:
        print(_standings(client.adjudicate(find(client, args.tournament), args.game, args.result)))


def show(args: Args) -> None:
    with connect(args) as client:
        tournament = client.watch_tournament(find(client, args.tournament))
        while True:
            if args.json:
                print_json(tournament)
            else:
                print(f"{_headline(tournament)}\n\n{_standings(tournament)}\n{_round(tournament)}")
            if not args.follow or tournament.status == "over":
                return
            sys.stdout.flush()
            tournament = _next_change(client)


def _standings(tournament: Tournament) -> str:
    rows = [
        (
            each.rank,
            each.player or "(deleted)",
            *(f"{score:g}" for score in (each.points, each.buchholz, each.sonneborn_berger)),
            f"+{each.wins} ={each.draws} -{each.losses}",
            "withdrawn" if each.withdrawn else "",
        )
        for each in tournament.standings
    ]
    return words.table([("#", "player", "points", "Buchholz", "S-B", "", ""), *rows], "><>>><<")


def _round(tournament: Tournament) -> str:
    rows = [
        (
            each.board,
            each.black or "(deleted)",
            "bye" if each.reason == "bye" else words.score(each.result),
            each.white or ("" if each.reason == "bye" else "(deleted)"),
            each.game or "",
        )
        for each in tournament.pairings
        if each.round == tournament.round
    ]
    return f"\nRound {tournament.round}\n{words.table(rows, '><<<<')}\n" if rows else ""


def export(args: Args) -> None:
    to: Any = args.to or Path(args.output or "").suffix.lower().lstrip(".") or "csv"
    if to not in ("csv", "sgf"):
        raise ValueError(f"cannot tell a format from .{to}; give --to csv|sgf")
    with connect(args) as client:
        text = client.export_tournament(find(client, args.tournament), to, args.table)
    write_file(args.output, [text])
