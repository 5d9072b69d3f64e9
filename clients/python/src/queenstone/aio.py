"""The asyncio client. Any number of tasks on one loop may use it at once."""

from collections.abc import AsyncIterator
from ssl import SSLContext
from typing import Any, Generic, Self, TypeVar, Unpack, overload

from ._async_link import AsyncLink, Awaiting
from ._client_ops import ClientOperations
from ._endpoint import Deadline, Endpoint, default_key
from ._flow import Call, Flow, OnProgress
from ._game_ops import GameOperations
from ._job_ops import JobOperations, Position, R, wait_for_job
from ._membership import News
from ._seat import Seat
from ._session import Session
from .club import EntrySummary
from .club_options import ArchivePageOptions
from .gomoku import GameState
from .jobs import JobInfo, Progress
from .options import QueensListOptions

T = TypeVar("T")


class AsyncGame(GameOperations, Awaiting):
    """A Game whose methods are coroutines."""

    def __init__(self, link: AsyncLink, seat: Seat) -> None:
        super().__init__(link.session.seats, seat)
        self._link = link

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def wait_turn(self, timeout: float | None = None) -> GameState:
        """Waits until it is your turn, an offer awaits your answer, or the game is over."""
        seat = self._seat
        await self._link.wait(
            seat, lambda: seat.needs_player() or bool(seat.error), Deadline(timeout)
        )
        seat.check()
        seat.unread.clear()
        return seat.state

    async def wait_change(self, timeout: float | None = None) -> GameState:
        """The next state that something other than your own request brought about."""
        await self._link.wait(self._seat, self._seat.has_news, Deadline(timeout))
        return self._seat.next_unread()

    async def updates(self, timeout: float | None = None) -> AsyncIterator[GameState]:
        """Yields each such state until the game is over. `timeout` holds for each wait."""
        while self._seat.unread or not self.state.over:
            yield await self.wait_change(timeout)


class AsyncJob(Generic[T]):
    """A Job whose methods are coroutines. `async for` yields its progress until it ends."""

    def __init__(
        self, link: AsyncLink, call: Call[T], on_progress: OnProgress | None = None
    ) -> None:
        self._link = link
        self._call = call
        self._on_progress = on_progress

    @property
    def id(self) -> str | None:
        """The server's name for it: known at once if detached, else from its first report."""
        return self._call.job

    def done(self) -> bool:
        return self._call.done

    async def __aiter__(self) -> AsyncIterator[Progress]:
        while report := await self._link.next_progress(self._call, Deadline(None)):
            yield report

    async def result(self, timeout: float | None = None) -> T:
        """Waits for the end. After a Timeout the job goes on, and can be waited for again."""
        return await self._link.finish(self._call, self._link.deadline(timeout), self._on_progress)

    async def cancel(self) -> None:
        """Stops the job. `result` then raises Cancelled, or gives an analysis's best so far."""
        self._link.tell(self._link.session.cancel, self._call)
        await self._link.wait(self._call, self.done, self._link.deadline(None))


class AsyncStarter(JobOperations):
    """`client.start`: the client's job methods, returning an AsyncJob without waiting for it."""

    def __init__(self, link: AsyncLink) -> None:
        self._link = link

    async def _run(
        self, flow: Flow[T], timeout: float | None, on_progress: OnProgress | None
    ) -> AsyncJob[T]:
        call = await self._link.start(flow)
        await self._link.wait(call, call.has_begun, self._link.deadline(timeout))
        call.check()
        return AsyncJob(self._link, call, on_progress)


class AsyncClient(ClientOperations[AsyncGame], Awaiting):
    """A Client whose methods are coroutines. It connects on `async with`, or at its first call."""

    def __init__(
        self,
        host: str | None = None,
        port: int | None = None,
        *,
        key: str | None = None,
        timeout: float | None = None,
        reconnect: float = 10.0,
        ssl: SSLContext | None = None,
    ) -> None:
        self._session = Session(default_key(key), reconnect)
        self._link = AsyncLink(Endpoint.resolve(host, port, ssl), self._session, timeout)
        self.start = AsyncStarter(self._link)

    async def __aenter__(self) -> Self:
        try:
            await self._link.open()
        except BaseException:
            await self.close()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    def __repr__(self) -> str:
        return f"<AsyncClient {self._link.endpoint}>"

    async def close(self) -> None:
        """Hangs up. Games and detached jobs stay on the server; other jobs stop."""
        await self._link.close()

    @overload
    async def job(self, job: str) -> AsyncJob[JobInfo]: ...
    @overload
    async def job(self, job: str, result: type[R]) -> AsyncJob[R]: ...
    async def job(self, job: str, result: type[Any] = JobInfo) -> AsyncJob[Any]:
        """Picks up a job by its name. `result` is the class of its result, if you know it."""
        return AsyncJob(self._link, await self._link.start(wait_for_job(job, result)))

    async def iter_queens(
        self, n: int, **options: Unpack[QueensListOptions]
    ) -> AsyncIterator[list[int]]:
        """Every solution in lexicographic order, fetched `limit` at a time."""
        while True:
            page = await self.list_queens(n, **options)
            for solution in page.solutions:
                yield solution
            if not page.more:
                return
            options["after"] = page.solutions[-1]

    async def iter_entries(
        self, position: Position = None, **options: Unpack[ArchivePageOptions]
    ) -> AsyncIterator[EntrySummary]:
        """Every finished game that passes the filters, latest first, fetched `limit` at a time."""
        while True:
            page = await self.list_entries(position, **options)
            for entry in page.entries:
                yield entry
            if not page.more:
                return
            options["after"] = page.entries[-1].entry

    async def next_event(self, timeout: float | None = None) -> News | AsyncGame:
        """The club's next news. A game is one that the server has seated you in."""
        membership = self._session.membership
        await self._link.wait(membership, membership.has_news, Deadline(timeout))
        news = membership.next_unread()
        return self._game(news) if isinstance(news, Seat) else news

    async def events(self, timeout: float | None = None) -> AsyncIterator[News | AsyncGame]:
        """Yields each, for ever. `timeout` holds for each wait."""
        while True:
            yield await self.next_event(timeout)

    def _game(self, seat: Seat) -> AsyncGame:
        return AsyncGame(self._link, seat)
