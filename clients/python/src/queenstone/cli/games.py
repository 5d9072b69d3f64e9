"""`qstone play`, `join`, `resume`, `watch` and `games`."""

import asyncio
import importlib.util
import os
import sys
from collections.abc import Callable

from ..aio import AsyncClient, AsyncGame
from ..blocking import Client, Game
from . import identity, plain, words
from .common import (
    Args,
    Commands,
    Parser,
    add_terms_options,
    command_line,
    connect,
    connection,
    duration,
    print_json,
    terms_options,
)
from .layout import fits


def register(commands: Commands) -> None:
    parser = commands.add("play", play, "play gomoku against the AI or a friend")
    parser.add_argument("--level", type=int, help="1 to 10 (5)")
    parser.add_argument("--classic", action="store_true", help="the textbook minimax opponent")
    parser.add_argument("--depth", type=int, help="the most plies that the AI looks ahead")
    parser.add_argument("--time", type=duration, help="the longest that it thinks, such as 5s")
    parser.add_argument("--color", type=str.lower, choices=("black", "white", "random"))
    add_terms_options(parser)
    parser.add_argument("--human", action="store_true", help="invite a person")
    parser.add_argument("--public", action="store_true", help="let anyone find the game and join")
    parser.add_argument("--name", help="yours, as others see it")
    parser.add_argument("--seed", type=int, help="repeats the AI's play")
    add_seat_options(parser)

    parser = commands.add("join", join, "take the free seat of a game")
    parser.add_argument("game")
    parser.add_argument("invite", nargs="?", help="not needed for a public game")
    parser.add_argument("--name", help="yours, as others see it")
    add_seat_options(parser)

    parser = commands.add("resume", resume, "go back to a game that you left")
    parser.add_argument("game")
    parser.add_argument("token", nargs="?", help="not needed for a game of your player's")
    add_seat_options(parser)

    parser = commands.add("watch", watch, "follow a game as it is played")
    parser.add_argument("game")
    add_display(parser)

    commands.add("games", list_games, "list the public games", json=True)


def add_seat_options(parser: Parser) -> None:
    add_display(parser)
    identity.add_options(parser).add_argument("--guest", action="store_true", help="do not sign in")


def add_display(parser: Parser) -> None:
    parser.add_argument(
        "--plain", action="store_true", help="type moves, with no full-screen board"
    )


def play(args: Args) -> None:
    def open_game(client: Client) -> Game:
        return client.new_game(
            engine="classic" if args.classic else None,
            level=args.level,
            depth=args.depth,
            time_ms=args.time,
            seed=args.seed,
            color=args.color,
            opponent="human" if args.human or args.public else None,
            public=args.public or None,
            name=args.name,
            **terms_options(args),
        )

    _sit_at(open_game, args)


def join(args: Args) -> None:
    _sit_at(lambda client: client.join_game(args.game, args.invite, name=args.name), args)


def resume(args: Args) -> None:
    _sit_at(lambda client: client.resume_game(args.game, args.token), args)


def watch(args: Args) -> None:
    with connect(args) as client:
        show(client, client.watch_game(args.game), args)


def list_games(args: Args) -> None:
    with connect(args) as client:
        games = client.list_games()
    for game in games:
        seated = [player for player in (game.players.black, game.players.white) if player]
        names = " v ".join(words.seat_name(player, "anonymous") for player in seated)
        if args.json:
            print_json(game)
        else:
            print(f"{game.game}  {game.status:7}  {game.rule} {game.width}x{game.height}  {names}")
    if not games:
        print("There are no public games. `qstone play --public` opens one.", file=sys.stderr)


def _sit_at(open_game: Callable[[Client], Game], args: Args) -> None:
    with connect(args) as client:
        secret = None if args.guest else identity.sign_in_if_known(client, args)
        show(client, open_game(client), args, secret)


def show(client: Client, game: Game, args: Args, secret: str | None = None) -> None:
    """Plays or watches until the user leaves. `secret` is that of the player signed in."""
    for_guests = Args(**{k: v for k, v in vars(args).items() if k not in ("as", "secret_file")})
    invitation = game.invite and command_line(for_guests, "join", game.id, game.invite)
    if invitation:
        print(f"Your opponent joins with: {invitation}", flush=True)
    if game.seated:
        # Said first, so that it is there however this program ends.
        seat = filter(None, (game.id, game.token))
        print(f"To come back: {command_line(args, 'resume', *seat)}", flush=True)
    if args.plain or not _has_room(game):
        plain.play(game) if game.seated else plain.watch(game)
        return

    from . import fullscreen  # not every Python has curses

    async def take_place(own: AsyncClient) -> AsyncGame:
        if secret:
            await own.login(secret)
        client.close()  # only now, so that the player is never seen to go
        name = game.id
        return await (own.resume_game(name, game.token) if game.seated else own.watch_game(name))

    state = asyncio.run(fullscreen.run(connection(args), take_place, invitation))
    print(f"{state}\n{words.ending(state) if state.over else words.situation(state)}")


def _has_room(game: Game) -> bool:
    if not (sys.stdin.isatty() and sys.stdout.isatty() and importlib.util.find_spec("_curses")):
        return False
    from . import terminal

    columns, rows = os.get_terminal_size()
    return terminal.can_draw() and fits(game.state, columns, rows)
