"""Who a command acts as: a player, the admin, or nobody."""

import argparse
import contextlib
import os
import sys
from collections.abc import Iterator
from pathlib import Path

from .._job_ops import new_secret
from ..blocking import Client
from ..club import Credentials
from ..errors import BadArgument, Conflict, NotAllowed
from . import words
from .common import Args, Parser, connect, read_key
from .keyring import Keyring, write_private


def add_options(parser: Parser, *, admin: bool = False) -> "argparse._ArgumentGroup":
    group = parser.add_argument_group("who you are")
    absent = argparse.SUPPRESS
    group.add_argument("--as", metavar="NAME", default=absent, help="a player kept on this machine")
    group.add_argument(
        "--secret-file", metavar="FILE", default=absent, help="default: $QUEENSTONE_SECRET"
    )
    if admin:
        add_admin_option(group)
    return group


def add_admin_option(parser: "argparse._ActionsContainer") -> None:
    parser.add_argument("--admin-key-file", metavar="FILE", help="default: $QUEENSTONE_ADMIN_KEY")


def given_secret(args: Args) -> str | None:
    """One that is not the keyring's."""
    if "secret_file" in args:
        return read_key(args.secret_file)
    return None if "as" in args else os.getenv("QUEENSTONE_SECRET", "").strip() or None


def find_secret(args: Args) -> str | None:
    if (secret := given_secret(args)) is not None:
        return secret
    keyring = Keyring(args)
    name = vars(args).get("as") or keyring.usual_player()
    secret = keyring.secret(name) if name else None
    if "as" in args and not secret:
        raise ValueError(f"no secret is kept for {name} on this server; `qstone login` adds one")
    return secret


def need_secret(args: Args) -> str:
    if (secret := find_secret(args)) is None:
        raise ValueError("this needs a player: `qstone signup NAME`, or `qstone login`")
    return secret


def sign_in_if_known(client: Client, args: Args) -> str | None:
    """For what a guest can do too: the usual player's dead secret does not stand in the way."""
    if (secret := find_secret(args)) is None:
        return None
    try:
        client.login(secret)
    except NotAllowed as refusal:
        if "as" in args or given_secret(args):
            raise
        print(f"Not signed in: {words.printable(refusal.message)}.", file=sys.stderr)
        return None
    return secret


def _admin_key(args: Args) -> str | None:
    if "admin_key_file" not in args:
        return None
    path = args.admin_key_file
    return read_key(path) if path else os.getenv("QUEENSTONE_ADMIN_KEY", "").strip() or None


@contextlib.contextmanager
def as_player(args: Args) -> Iterator[Client]:
    secret = need_secret(args)
    with connect(args) as client:
        client.login(secret)
        yield client


@contextlib.contextmanager
def as_admin(args: Args) -> Iterator[Client]:
    if (key := _admin_key(args)) is None:
        raise ValueError("this is for the admin: give --admin-key-file")
    with connect(args) as client:
        client.admin_login(key)
        yield client


@contextlib.contextmanager
def as_whoever(args: Args) -> Iterator[Client]:
    """As the admin and as a player, so far as either is known."""
    with connect(args) as client:
        if (key := _admin_key(args)) is not None:
            client.admin_login(key)
        sign_in_if_known(client, args)
        yield client


def sign_up(client: Client, args: Args, name: str, *, bot: bool) -> Credentials:
    """The secret is on disk before the server has it, so a lost reply loses no player.

    With one that is kept already, this signs in again, or makes the player anew on a new database.
    """
    keyring = Keyring(args)
    path = Path(args.secret_file) if "secret_file" in args else keyring.path(name)
    is_new = not path.exists()
    if is_new and "secret_file" in args:
        write_private(path, new_secret())
    elif is_new:
        keyring.keep(name, new_secret())
    try:
        return client.sign_up(name, bot=bot, secret=read_key(str(path)))
    except (BadArgument, Conflict, NotAllowed):  # after any other, the player may exist
        if is_new:
            path.unlink()
        raise
