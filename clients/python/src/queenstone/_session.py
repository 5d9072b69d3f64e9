"""The protocol with no I/O: calls go in and bytes come out; bytes go in and calls finish.

A link owns a session. It moves the bytes, and says when a connection is made or lost.
"""

import itertools
import json
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ._flow import Call, Flow, Interrupted, Request
from ._membership import Membership
from ._model import Json
from ._seat import Seat, Seats
from .errors import (
    BadArgument,
    BadType,
    ConnectionFailed,
    NotAllowed,
    NotFound,
    ProtocolError,
    QueenstoneError,
    ServerError,
    TooLarge,
)
from .jobs import Progress

T = TypeVar("T")

MAX_LINE = 256 << 20
MAX_SENDS = 4  # a request that was in flight on this many broken connections may be the cause
_CREDENTIALS = ("hello", "admin.login", "player.login")
FIRST_PAUSE, LONGEST_PAUSE = 0.05, 1.0  # seconds between attempts to reconnect


def _plain(value: Any) -> Any:
    """Lets arguments be NumPy values, arrays, sets and ranges."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes | bytearray):
        return list(value)
    raise TypeError(f"a {type(value).__name__} cannot be sent to the server")


_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=_plain
).encode


def _blamed_on_arguments(error: Exception) -> Exception:
    """Until its first request is sent, a flow works on nothing but the caller's arguments."""
    if isinstance(error, QueenstoneError) or not isinstance(error, TypeError | ValueError):
        return error
    blamed = (BadType if isinstance(error, TypeError) else BadArgument)(str(error))
    blamed.__cause__ = error
    return blamed


@dataclass(slots=True)
class _Pending:
    call: Call[Any]
    request: Request
    line: bytes
    sends: int = 0
    in_flight: bool = False  # it has been sent on this connection
    columns: "array[int] | None" = None  # the parts of a huge solution, joined so far


class Session:
    def __init__(self, key: str | None, patience: float) -> None:
        self.seats = Seats()
        self.membership = Membership(self.seats)
        self.output = bytearray()  # for the link to send, and to delete once sent
        self.connected = False
        self.key = key
        self._patience = patience
        self._ids = itertools.count(1)
        self._pending: dict[int, _Pending] = {}
        self._input = bytearray()
        self._chores: list[Call[None]] = []
        self._lost_at: float | None = None
        self._signing_in = False  # other requests wait, or the server would take us for a stranger

    # Calls

    def start(self, flow: Flow[T]) -> Call[T]:
        call = Call(flow)
        self._advance(call, None)
        return call

    def cancel(self, call: Call[Any]) -> None:
        """Cancels the call's job, now or as soon as the server names it."""
        if not call.done and not call.cancelling:
            call.cancelling = True
            if call.job:
                self.start(_cancel(call.job))

    def abandon(self, call: Call[Any]) -> None:
        """Nobody waits for this call any more, so work that only it wanted should stop."""
        if not call.detached:
            self.cancel(call)

    def _advance(self, call: Call[Any], outcome: Json | Exception | None) -> None:
        try:
            if outcome is None:
                request = next(call.flow)
            elif isinstance(outcome, Exception):
                request = call.flow.throw(outcome)
            else:
                request = call.flow.send(outcome)
            self._enqueue(call, request)
        except StopIteration as end:
            call.succeed(end.value)
        except Exception as error:
            call.fail(_blamed_on_arguments(error) if outcome is None else error)
        call.notify()

    def _enqueue(self, call: Call[Any], request: Request) -> None:
        number = next(self._ids)
        fields = {name: value for name, value in request.fields.items() if value is not None}
        line = _encode({**fields, "id": number, "op": request.op}) + "\n"
        pending = self._pending[number] = _Pending(call, request, line.encode(errors="replace"))
        if self.connected and (not self._signing_in or request.op in _CREDENTIALS):
            self._send(pending)
        call.detached = bool(request.job or fields.get("detach"))
        if request.job:
            self._name_job(call, request.job)

    def _send(self, pending: _Pending) -> None:
        pending.sends += 1
        pending.in_flight = True
        pending.columns = None
        self.output += pending.line

    def _name_job(self, call: Call[Any], job: str) -> None:
        if call.job != job:
            call.job = job
            if call.cancelling:
                self.start(_cancel(job))

    # Input

    def receive(self, data: bytes) -> None:
        self._input += data
        if b"\n" not in data:
            if len(self._input) > MAX_LINE:
                raise ProtocolError("the server sent a line with no end")
            return
        *lines, self._input = self._input.split(b"\n")
        for line in lines:
            if line.strip():
                self._take_line(line)

    def _take_line(self, line: bytearray) -> None:
        try:
            message = json.loads(line.decode())
            if "ok" in message:
                self._take_reply(message)
            else:
                self._take_event(message)
        except (ValueError, TypeError, LookupError, AttributeError, OverflowError):
            raise ProtocolError(
                f"not what a Queenstone server says: {bytes(line[:80])!r}"
            ) from None

    def _take_reply(self, reply: Json) -> None:
        error = None if reply["ok"] else ServerError.from_json(reply["error"])
        if error and reply.get("id") is None:
            self._take_unaddressed(error)
        elif pending := self._pending.pop(reply["id"], None):
            if not error:
                self._lost_at = None
            if pending.columns is not None:
                reply["solution"] = pending.columns
            self._advance(pending.call, error or reply)
            pending.call.job = pending.call.job or reply.get("job")

    def _take_unaddressed(self, error: ServerError) -> None:
        """The server refused a line that it did not read, or else the whole connection."""
        numbers = list(self._pending)
        if numbers and isinstance(error, TooLarge):
            numbers = [max(numbers, key=lambda number: len(self._pending[number].line))]
        for number in numbers:
            self._advance(self._pending.pop(number).call, error)

    def _take_event(self, event: Json) -> None:
        kind, pending = event.get("event"), self._pending.get(event.get("id", 0))
        if kind == "state":
            self.seats.announced(event)
        elif kind == "presence":
            self.seats.came_or_went(event)
        elif kind == "progress" and pending:
            self._name_job(pending.call, event["job"])
            pending.call.progress.append(Progress.from_json(event))
            pending.call.notify()
        elif kind == "part" and pending:
            if pending.columns is None:
                pending.columns = array("i")
            if event["offset"] != len(pending.columns):
                raise ProtocolError(f"the solution has a gap at row {len(pending.columns)}")
            pending.columns.fromlist(event["columns"])
            if "job" in event:
                self._name_job(pending.call, event["job"])
        else:
            self.membership.announced(str(kind), event)

    # The connection

    def connection_made(self) -> Call[None] | None:
        """Gives the key, signs in, takes the seats, then sends what waits. Returns the greeting."""
        self.connected = self._signing_in = True
        self.membership.error = None
        greeting = None
        if self.key is not None or self._lost_at is not None:
            greeting = self.start(_greet(self.key))
            self._chores.append(greeting)
        self._chores.append(self.start(self._carry_on()))
        return greeting

    def _carry_on(self) -> Flow[None]:
        yield from self.membership.sign_in_again()
        self._signing_in = False
        waiting = [pending for pending in self._pending.values() if not pending.in_flight]
        chores = [*map(self._take_again, self.seats.all()), *self.membership.watches_to_renew()]
        self._chores += map(self.start, chores)
        for pending in waiting:
            self._send(pending)

    def connection_lost(self, now: float) -> None:
        self._disconnect()
        if self._lost_at is None:
            self._lost_at = now
        for number, pending in list(self._pending.items()):
            request, was_sent, pending.in_flight = pending.request, pending.in_flight, False
            if pending.call in self._chores:
                del self._pending[number]
            elif was_sent and not request.repeatable:
                lost = f"the connection broke before the reply to {request.op}"
                self._advance(self._pending.pop(number).call, Interrupted(lost))
            elif pending.sends >= MAX_SENDS and not request.job:
                lost = f"the connection broke {MAX_SENDS} times during {request.op}"
                self._advance(self._pending.pop(number).call, ConnectionFailed(lost))
        self._chores.clear()

    def pause_before_reconnecting(self, now: float) -> float | None:
        """Seconds to wait, or None when it is time to give up."""
        if self._lost_at is None:  # we gave up earlier, and a new call wants another try
            self._lost_at = now
            return 0.0
        down_for = now - self._lost_at
        if down_for >= self._patience:
            return None
        return min(max(down_for, FIRST_PAUSE), LONGEST_PAUSE, self._patience - down_for)

    def give_up(self, error: Exception) -> None:
        """Fails every call and wakes every waiter. The seats are kept for a later connection."""
        self._disconnect()
        self._lost_at = None
        self._chores.clear()
        while self._pending:
            call = self._pending.popitem()[1].call
            call.fail(error)
            call.notify()
        for seat in self.seats.all():
            seat.lose(error)
        self.membership.lose(error)

    def _disconnect(self) -> None:
        self.connected = False
        self.output.clear()
        self._input.clear()

    def _take_again(self, seat: Seat) -> Flow[None]:
        seat.error = None
        op = "game.resume" if seat.token else "game.get" if seat.plays else "game.watch"
        try:
            reply = yield Request(op, seat.address())
        except (NotFound, NotAllowed) as error:
            self.seats.leave(seat, error)
        except ServerError as error:
            seat.lose(error)
        else:
            self.seats.answered(seat, reply, news=True)


def _greet(key: str | None) -> Flow[None]:
    yield Request("hello", {"key": key})


def _cancel(job: str) -> Flow[None]:
    yield Request("job.cancel", {"job": job})
