"""A call to the server, written once for both clients.

A flow is a generator: it yields requests, is sent their replies or thrown their errors, and returns
the call's result. `@operation` turns a method that makes a flow into one that runs it, in the way
of the object that it is called on.
"""

import functools
from collections import deque
from collections.abc import Callable, Generator
from dataclasses import dataclass
from types import MethodType
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, Self, TypeVar, overload

from ._model import Json
from .errors import ConnectionFailed
from .jobs import Progress

T = TypeVar("T")
P = ParamSpec("P")
R = TypeVar("R")
T_contra = TypeVar("T_contra", contravariant=True)
R_co = TypeVar("R_co", covariant=True)

BACKLOG = 1024  # unread progress reports or states kept; the oldest go first


@dataclass(slots=True)
class Request:
    op: str
    fields: Json
    repeatable: bool = True  # harmless to send again if the connection breaks before the reply
    job: str | None = None  # the detached job that this request waits for


class Interrupted(ConnectionFailed):
    """Thrown into a flow when a request that is not repeatable may or may not have arrived."""


Flow = Generator[Request, Json, T]
OnProgress = Callable[[Progress], object]


class Signal:
    """Something that can be waited for. Each listener is called once, at the next change."""

    def __init__(self) -> None:
        self.listeners: set[Callable[[], None]] = set()

    def notify(self) -> None:
        while self.listeners:
            self.listeners.pop()()


class Call(Signal, Generic[T]):
    """A flow under way."""

    _value: T

    def __init__(self, flow: Flow[T]) -> None:
        super().__init__()
        self.flow = flow
        self.done = False
        self.job: str | None = None  # the server names a job only in its first answer
        self.detached = False
        self.cancelling = False
        self.progress: deque[Progress] = deque(maxlen=BACKLOG)
        self._error: Exception | None = None

    def succeed(self, value: T) -> None:
        self._value, self.done = value, True

    def fail(self, error: Exception) -> None:
        self._error, self.done = error, True

    def has_news(self) -> bool:
        return self.done or bool(self.progress)

    def has_begun(self) -> bool:
        """False only while a job that is to be detached waits for its name."""
        return self.done or not self.detached or self.job is not None

    def check(self) -> None:
        if self._error:
            raise self._error

    def result(self) -> T:
        self.check()
        return self._value


class Runner(Protocol[T_contra, R_co]):
    """What operations are called on. It gives the result or a job, or a coroutine of either."""

    def _run(
        self, flow: Flow[T_contra], timeout: float | None, on_progress: OnProgress | None
    ) -> R_co: ...


class operation(Generic[P, T]):  # noqa: N801 - a decorator, like property
    def __init__(self, make_flow: Callable[Concatenate[Any, P], Flow[T]]) -> None:
        @functools.wraps(make_flow)
        def method(runner: Any, /, *args: Any, **options: Any) -> Any:
            timeout, on_progress = options.pop("timeout", None), options.pop("on_progress", None)
            return runner._run(make_flow(runner, *args, **options), timeout, on_progress)

        self._method = method

    @overload
    def __get__(self, runner: None, owner: type) -> Self: ...
    @overload
    def __get__(self, runner: Runner[T, R], owner: type) -> Callable[P, R]: ...
    def __get__(self, runner: object, owner: type) -> object:
        return self._method if runner is None else MethodType(self._method, runner)
