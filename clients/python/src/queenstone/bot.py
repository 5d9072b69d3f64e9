"""Keeps an agent online as a player: it answers challenges, enters tournaments and plays."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Collection, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, Literal

from ._membership import News
from .aio import AsyncClient, AsyncGame
from .club import Account, Challenge, SignedOut, TournamentSummary
from .errors import (
    BadArgument,
    Busy,
    Conflict,
    ConnectionFailed,
    ForbiddenMove,
    GameOver,
    NotAllowed,
    NotFound,
    NotYourTurn,
    Occupied,
    ServerError,
    StorageError,
    Timeout,
)
from .gomoku import GameState, other
from .openings import take_step
from .rating import Agent

Opener = Callable[[GameState], Mapping[str, Any] | None]
Policy = Callable[[Challenge], str | None]

REMATCH_SECONDS = 60.0  # how long it stays at a finished game
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)

_PASSING_TROUBLE = (Busy, StorageError, ConnectionFailed)


class Bot:
    """A player whose moves come from `agent`, called on one thread, for one game at a time.

    `opener` may take an opening's step, by returning the fields of `choose`. `objection` returns
    why a challenge is declined, or None. `games` is how many it plays before it declines more.
    `tournaments` are those to enter, or "all". With `until_over`, `run` ends when they have.
    """

    def __init__(
        self,
        agent: Agent,
        *,
        opener: Opener = lambda _: None,
        objection: Policy = lambda _: None,
        open_challenges: bool = False,
        games: int = 4,
        tournaments: Collection[str] | Literal["all"] = (),
        until_over: bool = False,
    ) -> None:
        self._agent = agent
        self._opener = opener
        self._objection = objection
        self._open_challenges = open_challenges
        self._most_games = games
        self._enters_all = tournaments == "all"
        self._wanted = set(() if self._enters_all else tournaments)
        self._until_over = until_over
        self._entered: set[str] = set()
        self._unfinished: set[str] = set()
        self._tables: dict[str, tuple[AsyncGame, asyncio.Task[None]]] = {}

    async def run(self, client: AsyncClient, secret: str) -> None:
        """Plays until it is cancelled, or raises NotAllowed once its secret is no good."""
        self._client = client
        self._thinker = ThreadPoolExecutor(1, "agent")
        must_sign_in = True
        try:
            while not (self._until_over and self._entered and not self._unfinished):
                try:
                    if must_sign_in:
                        await client.login(secret)
                        must_sign_in = False
                    await self._deal_with(await client.next_event())
                except _PASSING_TROUBLE as trouble:
                    # Signing in again tells of all that is under way, so nothing is missed.
                    log.warning("%s; trying again", trouble)
                    must_sign_in = True
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            for _, task in self._tables.values():
                task.cancel()
            self._thinker.shutdown(wait=False, cancel_futures=True)

    async def _deal_with(self, news: News | AsyncGame) -> None:
        match news:
            case Account():
                log.info("%s is online", news.player)
                await self._find_tournaments(news)
            case AsyncGame() if news.id not in self._tables:
                self._tables[news.id] = news, asyncio.create_task(self._sit(news))
            case Challenge(status="open") if news.from_ != self._client.player:
                with contextlib.suppress(NotFound, Conflict):  # it has gone meanwhile
                    await self._answer(news)
            case TournamentSummary():
                await self._follow(news)
            case SignedOut():
                why = "its secret was replaced" if news.reason == "secret" else news.reason
                raise NotAllowed(f"{news.player} has been signed out: {why}")

    async def _answer(self, challenge: Challenge) -> None:
        if not (challenge.to or self._open_challenges):
            return
        playing = sum(not game.state.over for game, _ in self._tables.values())
        reason = "I am busy" if playing >= self._most_games else self._objection(challenge)
        if reason is None:
            await self._deal_with(await self._client.accept_challenge(challenge.challenge))
        elif challenge.to:
            log.info("declined %s: %s", challenge.from_, reason)
            await self._client.decline_challenge(challenge.challenge, reason)

    async def _find_tournaments(self, account: Account) -> None:
        """Catches up on what began or ended while it was away."""
        self._entered |= {each.tournament for each in account.tournaments}
        if self._enters_all or self._until_over:  # one that is withdrawn hears no other way
            await self._client.watch_club()
        for name in sorted(self._wanted | self._entered):
            await self._follow(await self._client.get_tournament(name))
        if self._enters_all:
            for each in (await self._client.list_tournaments(status="open")).tournaments:
                await self._follow(each)

    async def _follow(self, tournament: TournamentSummary) -> None:
        name = tournament.tournament
        wanted = name in self._wanted or (self._enters_all and tournament.status == "open")
        if wanted and name not in self._entered:
            if tournament.status != "over" and not await self._enter(tournament):
                return
            self._entered.add(name)
        if tournament.status != "over" and name in self._entered:
            self._unfinished.add(name)
        elif name in self._unfinished:
            self._unfinished.remove(name)
            log.info("%s is over", tournament.name)

    async def _enter(self, tournament: TournamentSummary) -> bool:
        try:
            await self._client.join_tournament(tournament.tournament)
        except ServerError as refusal:
            if not self._enters_all:
                raise
            log.warning("cannot join %s: %s", tournament.name, refusal)
            return False
        log.info("joined %s (%s)", tournament.tournament, tournament.name)
        return True

    async def _sit(self, game: AsyncGame) -> None:
        try:
            while True:
                try:
                    await self._play(game)
                    return
                except _PASSING_TROUBLE:
                    await asyncio.sleep(RETRY_SECONDS)
                    with contextlib.suppress(*_PASSING_TROUBLE):
                        await game.refresh()
        except ServerError as refusal:
            log.warning("%s: %s", game.id, refusal)
        finally:
            del self._tables[game.id]

    async def _play(self, game: AsyncGame) -> None:
        while True:
            state = await game.wait_turn()
            # Each of these says that the game moved on while we thought, as when a flag falls.
            with contextlib.suppress(GameOver, NotYourTurn, Conflict):
                if state.over:
                    log.info("%s: %s", game.id, _outcome(state))
                    if not await self._rematch(game):
                        await game.close()
                        return
                elif state.your_turn:
                    await self._act(game, state)
                else:
                    await game.answer(False, rev=state.rev)

    async def _rematch(self, game: AsyncGame) -> bool:
        if game.state.tournament or game.state.opponent == "ai":
            return False
        with contextlib.suppress(Timeout):
            while (state := game.state).over:
                if state.offer:
                    await game.answer(state.offer.kind == "rematch", rev=state.rev)
                else:
                    await game.wait_change(REMATCH_SECONDS)
        return not game.state.over

    async def _act(self, game: AsyncGame, state: GameState) -> None:
        loop = asyncio.get_running_loop()
        try:
            action = await loop.run_in_executor(self._thinker, self._decide, game, state)
        except Exception as failure:
            log.error("%s: resigning, as the agent failed: %s", game.id, failure, exc_info=True)
            await game.resign()
            return
        try:
            await action()
        except (BadArgument, ForbiddenMove, Occupied) as refusal:
            log.error("%s: resigning, as the agent's move was refused: %s", game.id, refusal)
            await game.resign()

    def _decide(self, game: AsyncGame, state: GameState) -> Callable[[], Any]:
        if not state.step:
            return partial(game.move, self._agent(state))
        return partial(game.choose, **(self._opener(state) or take_step(state, self._agent)))


def _outcome(state: GameState) -> str:
    assert state.you
    rival = state.players[other(state.you)]
    verb = {None: "drew with", state.you: "beat"}.get(state.winner, "lost to")
    if state.reason == "aborted":
        verb = "did not play"
    return f"{verb} {(rival and rival.name) or 'a guest'} ({state.reason})"
