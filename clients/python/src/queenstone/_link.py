"""Drives a session over a socket, on the calling thread and only while a call waits."""

import contextlib
import selectors
import socket
import ssl
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

from ._endpoint import CONNECT_SECONDS, Deadline, Endpoint, tune
from ._flow import Call, Flow, OnProgress
from ._session import Session
from .errors import ConnectionFailed, ProtocolError
from .jobs import Progress

T = TypeVar("T")

_READ_SIZE = 1 << 17
_SHORTEST_CONNECT = 0.05
_NOT_NOW = (BlockingIOError, ssl.SSLWantReadError, ssl.SSLWantWriteError)


class Link:
    def __init__(self, endpoint: Endpoint, session: Session, timeout: float | None) -> None:
        self.endpoint = endpoint
        self.session = session
        self.timeout = timeout
        self._socket: socket.socket | None = None
        self._selector = selectors.DefaultSelector()
        self._lock = threading.RLock()
        self._closed = False

    def open(self) -> None:
        deadline = Deadline(self.deadline(None).cap(CONNECT_SECONDS))
        try:
            greeting = self._connect(deadline)
        except OSError as error:
            raise self.endpoint.unreachable(error) from None
        if greeting:
            self.finish(greeting, deadline)

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                self._flush()
                self._drop()
                self._selector.close()
                self.session.give_up(ConnectionFailed("the client is closed"))

    def deadline(self, timeout: float | None) -> Deadline:
        return Deadline(self.timeout if timeout is None else timeout)

    def start(self, flows: Iterable[Flow[T]]) -> list[Call[T]]:
        with self._lock:
            if self._closed:
                raise ConnectionFailed("the client is closed")
            calls = [self.session.start(flow) for flow in flows]
            self._flush()
            return calls

    def run(self, flow: Flow[T], timeout: float | None, on_progress: OnProgress | None) -> T:
        [call] = self.start([flow])
        try:
            return self.finish(call, self.deadline(timeout), on_progress)
        finally:
            if not call.done:
                self.tell(self.session.abandon, call)

    def run_all(self, flows: Iterable[Flow[T]]) -> list[T]:
        """Sends all the requests before it waits for any reply."""
        deadline = self.deadline(None)
        return [self.finish(call, deadline) for call in self.start(flows)]

    def tell(self, action: Callable[[Call[Any]], None], call: Call[Any]) -> None:
        with self._lock:
            action(call)
            self._flush()

    def finish(self, call: Call[T], deadline: Deadline, on_progress: OnProgress | None = None) -> T:
        for report in self.progress(call, deadline):
            if on_progress:
                on_progress(report)
        return call.result()

    def progress(self, call: Call[Any], deadline: Deadline) -> Iterator[Progress]:
        while True:
            self.wait(call.has_news, deadline)
            if not call.progress:
                return
            yield call.progress.popleft()

    def poll(self) -> None:
        """Takes in what has arrived, without waiting."""
        with self._lock:
            if self._socket:
                self._transfer(self._socket, 0)

    def wait(self, ready: Callable[[], bool], deadline: Deadline) -> None:
        with self._lock:
            while not ready():
                if self._socket:
                    self._transfer(self._socket, deadline.left())
                else:
                    self._reconnect(deadline)
                if deadline.left() == 0 and not ready():
                    raise deadline.missed()

    def _connect(self, deadline: Deadline) -> Call[None] | None:
        endpoint = self.endpoint
        seconds = max(deadline.cap(CONNECT_SECONDS), _SHORTEST_CONNECT)
        connection = socket.create_connection((endpoint.host, endpoint.port), seconds)
        tune(connection)
        if endpoint.ssl:
            connection = endpoint.ssl.wrap_socket(connection, server_hostname=endpoint.host)
        connection.setblocking(False)
        self._selector.register(connection, selectors.EVENT_READ)
        self._socket = connection
        return self.session.connection_made()

    def _reconnect(self, deadline: Deadline) -> None:
        if self._closed:
            raise ConnectionFailed("the client is closed")
        pause = self.session.pause_before_reconnecting(time.monotonic())
        if pause is None:
            self.session.give_up(self.endpoint.lost())
            return
        time.sleep(deadline.cap(pause))
        with contextlib.suppress(OSError):
            self._connect(deadline)

    def _drop(self) -> None:
        if self._socket:
            self._selector.unregister(self._socket)
            self._socket.close()
            self._socket = None

    def _flush(self) -> None:
        output = self.session.output
        if self._socket and output:
            # A failure shows when we next read, after whatever the server said before it went.
            with contextlib.suppress(OSError):
                del output[: self._socket.send(output[:_READ_SIZE])]

    def _transfer(self, connection: socket.socket, seconds: float | None) -> None:
        self._flush()
        writing = selectors.EVENT_WRITE if self.session.output else 0
        self._selector.modify(connection, selectors.EVENT_READ | writing)
        if not self._selector.select(seconds):
            return
        try:
            data = connection.recv(_READ_SIZE)
        except _NOT_NOW:
            return
        except OSError:
            data = b""
        try:
            self.session.receive(data)
        except ProtocolError as error:
            self._drop()
            self.session.give_up(error)
        except BaseException:
            # Ctrl-C in mid-parse has lost lines; a new connection brings us back into step.
            self._lose()
            raise
        if not data:
            self._lose()
        self._flush()

    def _lose(self) -> None:
        self._drop()
        self.session.connection_lost(time.monotonic())


class Blocking:
    """An object whose operations return their results."""

    _link: Link

    def _run(self, flow: Flow[T], timeout: float | None, on_progress: OnProgress | None) -> T:
        return self._link.run(flow, timeout, on_progress)
