"""`qstone bot`."""

import asyncio
import contextlib
import logging
import math
import signal
import sys
import time
from collections.abc import Iterator
from functools import partial
from typing import Any, get_args

from ..aio import AsyncClient
from ..blocking import Client
from ..bot import Bot, Opener, log
from ..brain import Brain, BrainError
from ..club import Challenge
from ..errors import ConnectionFailed, NotAllowed
from ..gomoku import GameState, Rule
from ..rating import Agent
from . import agents, identity, tournaments, words
from .common import Args, Commands, board_size, connection, whole_number
from .keyring import Keyring

_KNOCK_SECONDS = 1.0


def register(commands: Commands) -> None:
    parser = commands.add("bot", bot, "put your agent online as a player")
    parser.add_argument("name", help="the player, which is signed up the first time")
    agents.add_arguments(parser)
    parser.add_argument("--opener", metavar="FUNCTION", help="takes an opening's steps")
    entering = parser.add_mutually_exclusive_group()
    entering.add_argument("--join", nargs="+", action="extend", default=[], metavar="TOURNAMENT")
    entering.add_argument("--join-all", action="store_true", help="enter every open tournament")
    parser.add_argument("--until-over", action="store_true", help="end when its tournaments have")
    parser.add_argument(
        "--accept",
        choices=("direct", "all", "none"),
        default="direct",
        help="challenges to it (the default), or those to anyone as well, or none",
    )
    parser.add_argument("--games", type=whole_number, default=4, help="the most at once (4)")
    parser.add_argument("--rules", nargs="+", type=str.lower, choices=get_args(Rule))
    parser.add_argument("--sizes", nargs="+", type=board_size, help="the boards that it accepts")
    parser.add_argument(
        "--secret-file", metavar="FILE", help="made if absent; default: with qstone's others"
    )


def bot(args: Args) -> None:
    if args.secret_file is None:
        del args.secret_file
    settings = {"reconnect": math.inf, **connection(args)}
    with _logging(), _agent(args) as (agent, opener):
        with _first_connection(settings) as client:
            secret = _sign_in(client, args)
            wanted = [tournaments.find(client, name) for name in args.join]
        player = Bot(
            agent,
            opener=opener,
            objection=lambda challenge: _objection(challenge, args),
            open_challenges=args.accept == "all",
            games=args.games,
            tournaments="all" if args.join_all else wanted,
            until_over=args.until_over,
        )
        with contextlib.suppress(asyncio.CancelledError):
            asyncio.run(_run(player, settings, secret))


async def _run(player: Bot, settings: dict[str, Any], secret: str) -> None:
    client = AsyncClient(**settings)  # it connects at the bot's first call, which is retried
    playing = asyncio.create_task(player.run(client, secret))
    asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, playing.cancel)
    try:
        await playing
    finally:
        await client.close()


def _first_connection(settings: dict[str, Any]) -> Client:
    began, has_said = time.monotonic(), False
    while True:
        try:
            return Client(**settings)
        except ConnectionFailed as failure:
            if time.monotonic() - began >= settings["reconnect"]:
                raise
            if not has_said:
                log.warning("%s; waiting for it", failure)
            has_said = True
            time.sleep(_KNOCK_SECONDS)


def _sign_in(client: Client, args: Args) -> str:
    with contextlib.suppress(FileNotFoundError, NotAllowed):  # signing up will say what is wrong
        if secret := identity.given_secret(args) or Keyring(args).secret(args.name):
            client.login(secret)
            if client.get_player(args.name).player != client.player:
                raise ValueError(f"that secret is {client.player}'s, not {args.name}'s")
            return secret
    return identity.sign_up(client, args, args.name, bot=True).secret


def _objection(challenge: Challenge, args: Args) -> str | None:
    if args.accept == "none":
        return "I take no challenges"
    if args.rules and challenge.rule not in args.rules:
        return f"I play only {', '.join(args.rules)}"
    if args.sizes and (challenge.width, challenge.height) not in args.sizes:
        return f"I play only on {', '.join(f'{width}x{height}' for width, height in args.sizes)}"
    return None


@contextlib.contextmanager
def _agent(args: Args) -> Iterator[tuple[Agent, Opener]]:
    opener = args.opener and agents.function(args.opener)
    if args.opener and not opener:
        raise ValueError(f"--opener is a function such as agent.py:open, not {args.opener}")
    if function := agents.function(args.agent):
        yield function, opener or (lambda _: None)
        return
    with contextlib.closing(_LastingBrain(agents.command(args.agent), args.time)) as brain:
        yield brain.move, opener or brain.open


class _LastingBrain:
    """One that crashes or hangs is started again, and asked once more."""

    def __init__(self, command: list[str], time_ms: int) -> None:
        self._start = partial(Brain, command, time_ms)
        self._brain = self._start()
        self._closed = False

    def close(self) -> None:
        self._closed = True
        self._brain.close()

    def move(self, state: GameState) -> str:
        try:
            return self._brain(state)
        except BrainError as failure:
            self._start_again(failure)
            return self._brain(state)

    def open(self, state: GameState) -> dict[str, Any] | None:
        if state.opening != "swap2":
            return None
        try:
            return self._brain.swap2(state)
        except BrainError as failure:
            self._start_again(failure)
            return None

    def _start_again(self, failure: BrainError) -> None:
        if self._closed:
            raise failure
        log.warning("%s; starting it again", failure)
        self._brain.close()
        self._brain = self._start()


class _Lines(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        stream = sys.stdout if record.levelno <= logging.INFO else sys.stderr
        print(words.printable(record.getMessage()), file=stream, flush=True)


@contextlib.contextmanager
def _logging() -> Iterator[None]:
    log.addHandler(lines := _Lines())
    log.setLevel(logging.INFO)
    try:
        yield
    finally:
        log.removeHandler(lines)
