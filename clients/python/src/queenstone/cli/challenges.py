"""`qstone challenge`, `challenges`, `accept` and `decline`."""

import sys

from ..blocking import Client, Game
from ..club import Account, Challenge, SignedOut
from . import games, identity, words
from .common import Args, Commands, Parser, add_terms_options, duration, print_json, terms_options


def register(commands: Commands) -> None:
    parser = commands.add("challenge", challenge, "offer a game, wait for the answer, and play")
    parser.add_argument("player", nargs="?", help="such as Bo or level-3; default: anyone")
    parser.add_argument("--color", type=str.lower, choices=("black", "white", "random"))
    parser.add_argument("--public", action="store_true", help="let anyone watch")
    add_terms_options(parser)
    add_grace_option(parser)
    games.add_display(parser)
    identity.add_options(parser)

    parser = commands.add("challenges", challenges, "list those that you may accept", json=True)
    identity.add_options(parser)

    parser = commands.add("accept", accept, "accept a challenge, and play")
    _add_which(parser)
    games.add_display(parser)

    parser = commands.add("decline", decline, "decline a challenge")
    _add_which(parser)
    parser.add_argument("reason", nargs="*")


def add_grace_option(parser: Parser) -> None:
    parser.add_argument("--grace", type=duration, help="the time for a side's first move (60s)")


def _add_which(parser: Parser) -> None:
    parser.add_argument("challenge", help="the challenge, or its maker's name")
    identity.add_options(parser)


def challenge(args: Args) -> None:
    with identity.as_player(args) as client:
        made = client.challenge(
            args.player,
            color=args.color,
            public=args.public,
            grace_ms=args.grace,
            **terms_options(args),
        )
        if not made.game:
            whom = words.printable(made.to or "anyone")
            print(
                f"Waiting for {whom} to accept {made.challenge}; Ctrl-C takes it back.", flush=True
            )
        try:
            game = made.game or _answer_to(made, client)
        except KeyboardInterrupt:
            client.cancel_challenge(made.challenge, timeout=1)
            raise
        games.show(client, client.resume_game(game), args, identity.need_secret(args))


def _answer_to(made: Challenge, client: Client) -> str:
    """The game, once there is one."""
    sign_ins = 0
    while True:
        match news := client.next_event():
            case Game() if news.state.challenge == made.challenge:
                return news.id
            case Challenge(challenge=made.challenge) if news.game:
                return news.game
            case Challenge(challenge=made.challenge) if news.status != "open":
                why = f": {news.reason}" if news.reason else ""
                raise ValueError(f"the challenge was {news.status}{why}")
            case Account():
                sign_ins += 1  # the first is from before the challenge
                if sign_ins > 1 and all(c.challenge != made.challenge for c in news.challenges):
                    raise ValueError(
                        "the challenge ended while the connection was broken; "
                        "`qstone player` lists your games in play"
                    )
            case SignedOut():
                raise ValueError("you have been signed out")


def challenges(args: Args) -> None:
    with identity.as_player(args) as client:
        found = client.list_challenges()
    if args.json:
        for each in found:
            print_json(each)
    elif found:
        rows = [
            (
                each.challenge,
                each.from_,
                each.rating,
                f"to {each.to or 'anyone'}",
                words.terms(each),
            )
            for each in found
        ]
        print(words.table(rows, "<<><<"))
    else:
        print("There are no open challenges. `qstone challenge` makes one.", file=sys.stderr)


def _find(client: Client, given: str) -> str:
    made = (c.challenge for c in client.list_challenges() if c.from_.casefold() == given.casefold())
    return next(made, given)


def accept(args: Args) -> None:
    with identity.as_player(args) as client:
        game = client.accept_challenge(_find(client, args.challenge))
        games.show(client, game, args, identity.need_secret(args))


def decline(args: Args) -> None:
    with identity.as_player(args) as client:
        client.decline_challenge(_find(client, args.challenge), " ".join(args.reason) or None)
