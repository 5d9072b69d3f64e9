"""Drives a session on an asyncio loop, which reads and reconnects whether or not a call waits."""

import asyncio
import contextlib
import time
from collections.abc import Callable
from typing import Any, TypeVar

from ._endpoint import CONNECT_SECONDS, Deadline, Endpoint, tune
from ._flow import Call, Flow, OnProgress, Signal
from ._session import Session
from .errors import ConnectionFailed, ProtocolError
from .jobs import Progress

T = TypeVar("T")

_READ_SIZE = 1 << 17


class AsyncLink:
    def __init__(self, endpoint: Endpoint, session: Session, timeout: float | None) -> None:
        self.endpoint = endpoint
        self.session = session
        self.timeout = timeout
        self._writer: asyncio.StreamWriter | None = None
        self._reading: asyncio.Task[None] | None = None
        self._opening = asyncio.Lock()
        self._closed = False

    async def open(self) -> None:
        async with self._opening:
            if self._reading:
                return
            deadline = Deadline(self.deadline(None).cap(CONNECT_SECONDS))
            try:
                reader, greeting = await self._connect(deadline)
            except OSError as error:
                raise self.endpoint.unreachable(error) from None
            self._reading = asyncio.create_task(self._keep_reading(reader))
            if greeting:
                await self.finish(greeting, deadline)

    async def close(self) -> None:
        self._closed = True
        writer, self._writer = self._writer, None
        self.session.give_up(ConnectionFailed("the client is closed"))
        if writer:
            writer.transport.abort()
        if self._reading:
            self._reading.cancel()
            await asyncio.wait([self._reading])

    def deadline(self, timeout: float | None) -> Deadline:
        return Deadline(self.timeout if timeout is None else timeout)

    async def start(self, flow: Flow[T]) -> Call[T]:
        if self._closed:
            raise ConnectionFailed("the client is closed")
        if not self._reading:
            await self.open()
        elif self._reading.done():
            self._reading = asyncio.create_task(self._keep_reading(None))
        call = self.session.start(flow)
        self._flush()
        return call

    async def run(self, flow: Flow[T], timeout: float | None, on_progress: OnProgress | None) -> T:
        call = await self.start(flow)
        try:
            return await self.finish(call, self.deadline(timeout), on_progress)
        finally:
            if not call.done:
                self.tell(self.session.abandon, call)

    def tell(self, action: Callable[[Call[Any]], None], call: Call[Any]) -> None:
        action(call)
        self._flush()

    async def finish(
        self, call: Call[T], deadline: Deadline, on_progress: OnProgress | None = None
    ) -> T:
        while report := await self.next_progress(call, deadline):
            if on_progress:
                on_progress(report)
        return call.result()

    async def next_progress(self, call: Call[Any], deadline: Deadline) -> Progress | None:
        await self.wait(call, call.has_news, deadline)
        return call.progress.popleft() if call.progress else None

    async def wait(self, signal: Signal, ready: Callable[[], bool], deadline: Deadline) -> None:
        while not ready():
            changed = asyncio.Event()
            signal.listeners.add(changed.set)
            try:
                async with asyncio.timeout(deadline.left()):
                    await changed.wait()
            except TimeoutError:
                raise deadline.missed() from None
            finally:
                signal.listeners.discard(changed.set)

    async def _connect(self, deadline: Deadline) -> tuple[asyncio.StreamReader, Call[None] | None]:
        endpoint = self.endpoint
        async with asyncio.timeout(deadline.left()):
            reader, self._writer = await asyncio.open_connection(
                endpoint.host, endpoint.port, ssl=endpoint.ssl, limit=_READ_SIZE
            )
        tune(self._writer.get_extra_info("socket"))
        greeting = self.session.connection_made()
        self._flush()
        return reader, greeting

    def _flush(self) -> None:
        output = self.session.output
        if output and self._writer and not self._writer.is_closing():
            self._writer.write(bytes(output))
            output.clear()

    async def _keep_reading(self, reader: asyncio.StreamReader | None) -> None:
        try:
            while reader := reader or await self._reconnect():
                await self._read_to_end(reader)
                self.session.connection_lost(time.monotonic())
                reader = None
            self.session.give_up(self.endpoint.lost())
        except ProtocolError as error:
            self.session.give_up(error)

    async def _read_to_end(self, reader: asyncio.StreamReader) -> None:
        try:
            with contextlib.suppress(OSError):
                while data := await reader.read(_READ_SIZE):
                    self.session.receive(data)
                    self._flush()
        finally:
            if self._writer:
                self._writer.transport.abort()
                self._writer = None

    async def _reconnect(self) -> asyncio.StreamReader | None:
        while (pause := self.session.pause_before_reconnecting(time.monotonic())) is not None:
            await asyncio.sleep(pause)
            with contextlib.suppress(OSError):
                reader, _ = await self._connect(Deadline(CONNECT_SECONDS))
                return reader
        return None


class Awaiting:
    """An object whose operations are coroutines."""

    _link: AsyncLink

    async def _run(self, flow: Flow[T], timeout: float | None, on_progress: OnProgress | None) -> T:
        return await self._link.run(flow, timeout, on_progress)
