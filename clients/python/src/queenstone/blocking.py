"""The blocking client. Threads may share one, but they take turns; for overlap, use one each."""

from collections.abc import Iterator
from ssl import SSLContext
from typing import Any, Generic, Self, TypeVar, Unpack, overload

from ._client_ops import ClientOperations
from ._endpoint import Deadline, Endpoint, default_key
from ._flow import Call, Flow, OnProgress
from ._game_ops import GameOperations
from ._job_ops import JobOperations, Position, R, wait_for_job
from ._link import Blocking, Link
from ._membership import News
from ._seat import Seat
from ._session import Session
from .club import EntrySummary
from .club_options import ArchivePageOptions
from .gomoku import GameState
from .jobs import JobInfo, Progress
from .options import QueensListOptions

T = TypeVar("T")


class Game(GameOperations, Blocking):
    """A seat at a game, or a view of one. As a context manager, it is closed at the end."""

    def __init__(self, link: Link, seat: Seat) -> None:
        super().__init__(link.session.seats, seat)
        self._link = link

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait_turn(self, timeout: float | None = None) -> GameState:
        """Waits until it is your turn, an offer awaits your answer, or the game is over."""
        seat = self._seat
        self._link.poll()
        self._link.wait(lambda: seat.needs_player() or bool(seat.error), Deadline(timeout))
        seat.check()
        seat.unread.clear()
        return seat.state

    def wait_change(self, timeout: float | None = None) -> GameState:
        """The next state that something other than your own request brought about."""
        self._link.wait(self._seat.has_news, Deadline(timeout))
        return self._seat.next_unread()

    def updates(self, timeout: float | None = None) -> Iterator[GameState]:
        """Yields each such state until the game is over. `timeout` holds for each wait."""
        while self._seat.unread or not self.state.over:
            yield self.wait_change(timeout)


class Job(Generic[T]):
    """A job under way. Iterating over it yields its progress until it ends."""

    def __init__(self, link: Link, call: Call[T], on_progress: OnProgress | None = None) -> None:
        self._link = link
        self._call = call
        self._on_progress = on_progress

    @property
    def id(self) -> str | None:
        """The server's name for it: known at once if detached, else from its first report."""
        return self._call.job

    def done(self) -> bool:
        self._link.poll()
        return self._call.done

    def __iter__(self) -> Iterator[Progress]:
        return self._link.progress(self._call, Deadline(None))

    def result(self, timeout: float | None = None) -> T:
        """Waits for the end. After a Timeout the job goes on, and can be waited for again."""
        return self._link.finish(self._call, self._link.deadline(timeout), self._on_progress)

    def cancel(self) -> None:
        """Stops the job. `result` then raises Cancelled, or gives an analysis's best so far."""
        self._link.tell(self._link.session.cancel, self._call)
        self._link.wait(lambda: self._call.done, self._link.deadline(None))


class Starter(JobOperations):
    """`client.start`: the client's job methods, returning a Job without waiting for it."""

    def __init__(self, link: Link) -> None:
        self._link = link

    def _run(self, flow: Flow[T], timeout: float | None, on_progress: OnProgress | None) -> Job[T]:
        [call] = self._link.start([flow])
        self._link.wait(call.has_begun, self._link.deadline(timeout))
        call.check()
        return Job(self._link, call, on_progress)


class Client(ClientOperations[Game], Blocking):
    """A connection to a server, made at once. As a context manager, it is closed at the end.

    `host`, `port` and `key` default to QUEENSTONE_HOST, QUEENSTONE_PORT and QUEENSTONE_KEY, then to
    127.0.0.1:5588. `timeout` is the seconds that a call may take. `reconnect` is the seconds for
    which to try to restore a broken connection. `ssl` is for a server behind a TLS proxy.
    """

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
        self._link = Link(Endpoint.resolve(host, port, ssl), self._session, timeout)
        self.start = Starter(self._link)
        try:
            self._link.open()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Client {self._link.endpoint}>"

    def close(self) -> None:
        """Hangs up. Games and detached jobs stay on the server; other jobs stop."""
        self._link.close()

    @overload
    def job(self, job: str) -> Job[JobInfo]: ...
    @overload
    def job(self, job: str, result: type[R]) -> Job[R]: ...
    def job(self, job: str, result: type[Any] = JobInfo) -> Job[Any]:
        """Picks up a job by its name. `result` is the class of its result, if you know it."""
        [call] = self._link.start([wait_for_job(job, result)])
        return Job(self._link, call)

    def iter_queens(self, n: int, **options: Unpack[QueensListOptions]) -> Iterator[list[int]]:
        """Every solution in lexicographic order, fetched `limit` at a time."""
        while True:
            page = self.list_queens(n, **options)
            yield from page.solutions
            if not page.more:
                return
            options["after"] = page.solutions[-1]

    def iter_entries(
        self, position: Position = None, **options: Unpack[ArchivePageOptions]
    ) -> Iterator[EntrySummary]:
        """Every finished game that passes the filters, latest first, fetched `limit` at a time."""
        while True:
            page = self.list_entries(position, **options)
            yield from page.entries
            if not page.more:
                return
            options["after"] = page.entries[-1].entry

    def next_event(self, timeout: float | None = None) -> News | Game:
        """The club's next news. A game is one that the server has seated you in."""
        membership = self._session.membership
        self._link.wait(membership.has_news, Deadline(timeout))
        news = membership.next_unread()
        return self._game(news) if isinstance(news, Seat) else news

    def events(self, timeout: float | None = None) -> Iterator[News | Game]:
        """Yields each, for ever. `timeout` holds for each wait."""
        while True:
            yield self.next_event(timeout)

    def _game(self, seat: Seat) -> Game:
        return Game(self._link, seat)
