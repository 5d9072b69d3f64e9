"""`qstone signup`, `login`, `logout`, `secret`, `unregister`, `player` and `players`."""

import getpass
import sys
from pathlib import Path
from typing import get_args
from urllib.parse import parse_qs, quote

from .._job_ops import new_secret
from ..club import PlayerRating, Presence, RatedPlayer
from ..errors import ServerError
from ..gomoku import Rule
from . import archive, identity, words
from .common import Args, Commands, connect, print_json, whole_number
from .keyring import Keyring, write_private

_RECENT_GAMES = 10
_PAGE = 1000


def register(commands: Commands) -> None:
    parser = commands.add("signup", signup, "become a player, with a rating and past games")
    parser.add_argument("name")

    parser = commands.add("login", login, "sign in with a secret or link, which it asks for")
    parser.add_argument("name", nargs="?", help="a player whose secret is kept here already")

    parser = commands.add("logout", logout, "play as a guest again")
    parser.add_argument("--forget", action="store_true", help="erase this copy of the secret")

    parser = commands.add("secret", secret, "print your secret, to sign another device in")
    parser.add_argument("--new", action="store_true", help="replace it, signing the others out")
    parser.add_argument("--link", metavar="URL", help="as a link to the page at this address")
    identity.add_options(parser)

    parser = commands.add("unregister", unregister, "delete your player, for good")
    parser.add_argument("name", help="yours, as a safeguard")
    identity.add_options(parser)

    parser = commands.add("player", player, "show a player's ratings and games", json=True)
    parser.add_argument("name", nargs="?", help="default: you")
    identity.add_options(parser)

    parser = commands.add("players", players, "list the players, best first", json=True)
    parser.add_argument("--rule", type=str.lower, choices=get_args(Rule))
    parser.add_argument("--online", action="store_true", default=None)
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument("--bots", dest="bot", action="store_true", default=None)
    kind.add_argument("--people", dest="bot", action="store_false", default=None)
    parser.add_argument("--limit", type=whole_number, default=100, help="how many (100)")


def signup(args: Args) -> None:
    with connect(args) as client:
        credentials = identity.sign_up(client, args, args.name, bot=False)
    keyring = Keyring(args)
    keyring.keep(credentials.player, credentials.secret)
    keyring.set_usual_player(credentials.player)
    print(f"You are {words.printable(credentials.player)}.")
    where = keyring.path(credentials.player)
    print(f"There is no password: your secret is in {where}.", file=sys.stderr)


def login(args: Args) -> None:
    keyring = Keyring(args)
    given = (args.name and keyring.secret(args.name)) or _ask_for_secret()
    with connect(args) as client:
        account = client.login(given)
    keyring.keep(account.player, given)
    keyring.set_usual_player(account.player)
    print(f"You are {words.printable(account.player)}.")


def _ask_for_secret() -> str:
    """Never from the command line, which other users and the shell's history can see."""
    typed: str = getpass.getpass("Secret or link: ") if sys.stdin.isatty() else sys.stdin.read(4096)
    typed = typed.lstrip("\ufeff").strip()
    if not typed:
        raise ValueError("no secret was given")
    return parse_qs(typed.partition("#/signin?")[2]).get("secret", [typed])[0]


def logout(args: Args) -> None:
    keyring = Keyring(args)
    if not (name := keyring.usual_player()):
        raise ValueError("nobody is signed in")
    keyring.set_usual_player(None)
    if args.forget:
        keyring.forget(name)
    else:
        print(f"The secret is kept, for `qstone login {words.printable(name)}`.", file=sys.stderr)


def secret(args: Args) -> None:
    current = _replace_secret(args) if args.new else identity.need_secret(args)
    page = args.link and args.link.partition("#")[0].rstrip("/")
    print(f"{page}/#/signin?secret={quote(current, safe='')}" if page else words.printable(current))


def _replace_secret(args: Args) -> str:
    keyring, fresh = Keyring(args), new_secret()
    with identity.as_player(args) as client:
        assert client.player
        name = client.player
        try:
            client.replace_secret(secret=fresh)
        except ServerError:
            raise
        except BaseException:
            print(f"If the old secret no longer works, the new one is {fresh}", file=sys.stderr)
            raise
    if "secret_file" in args and args.secret_file != "-":
        write_private(Path(args.secret_file), fresh)
    if keyring.secret(name):
        keyring.keep(name, fresh)
    return fresh


def unregister(args: Args) -> None:
    with identity.as_player(args) as client:
        name = client.player
        client.delete_player(args.name)
    assert name
    Keyring(args).forget(name)
    print(f"{words.printable(name)} is deleted. Its games stay, with no name on them.")


def player(args: Args) -> None:
    with (identity.as_whoever if args.name else identity.as_player)(args) as client:
        profile = client.get_player(args.name)
        if args.json:
            print_json(profile)
            return
        is_own = profile.player == client.player
        in_play = client.login(identity.need_secret(args)).games if is_own else []
        recent = client.list_entries(player=profile.player, limit=_RECENT_GAMES).entries
    facts = [_kind(profile), "barred" if profile.barred else "", "online" if profile.online else ""]
    print(words.printable(", ".join(filter(None, [profile.player, *facts]))))
    rows = [
        (rule, _rating(each), words.plural(each.games, "game"))
        for rule, each in profile.ratings.items()
    ]
    print(words.table(rows, "<><"))
    for state in in_play:
        print(f"In play: qstone resume {state.game}")
    if recent:
        print(f"\n{archive.entry_table(recent)}")


def players(args: Args) -> None:
    found: list[RatedPlayer] = []
    with connect(args) as client:
        while len(found) < args.limit:
            page = client.list_players(
                rule=args.rule,
                online=args.online,
                bot=args.bot,
                limit=min(_PAGE, args.limit - len(found)),
                after=found[-1].player if found else None,
            )
            found += page.players
            if not page.more:
                break
    if args.json:
        for each in found:
            print_json(each)
        return
    rows = [
        (rank, each.player, _rating(each), each.games, _kind(each), "online" if each.online else "")
        for rank, each in enumerate(found, 1)
    ]
    print(words.table([("#", "player", "rating ", "games", "", ""), *rows], "><>><<"))


def _rating(rating: PlayerRating) -> str:
    return f"{rating.rating}{'?' if rating.provisional else ' '}"


def _kind(who: Presence) -> str:
    return "level" if who.level else "bot" if who.bot else ""
