"""Where a client connects to, and how long it waits."""

import os
import socket
import time
from dataclasses import dataclass
from ssl import SSLContext

from .errors import BadArgument, ConnectionFailed, Timeout

DEFAULT_HOST = "127.0.0.1"
DEFAULT_PORT = 5588
CONNECT_SECONDS = 10.0
_MAX_PORT = 65535
_KEEPALIVE = {"TCP_KEEPIDLE": 30, "TCP_KEEPINTVL": 10, "TCP_KEEPCNT": 3}


@dataclass(frozen=True)
class Endpoint:
    host: str
    port: int
    ssl: SSLContext | None

    @classmethod
    def resolve(cls, host: str | None, port: int | None, ssl: SSLContext | None) -> "Endpoint":
        given = str(port if port is not None else os.getenv("QUEENSTONE_PORT") or DEFAULT_PORT)
        if not given.strip().isdecimal() or not 0 < int(given) <= _MAX_PORT:
            raise BadArgument(f"a port is a number from 1 to {_MAX_PORT}, not {given!r}")
        return cls(host or os.getenv("QUEENSTONE_HOST") or DEFAULT_HOST, int(given), ssl)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def unreachable(self, error: OSError) -> ConnectionFailed:
        if isinstance(error, ConnectionRefusedError):
            return ConnectionFailed(f"no server at {self}; start one with `queenstone serve`")
        return ConnectionFailed(f"cannot connect to {self}: {error.strerror or error!r}")

    def lost(self) -> ConnectionFailed:
        return ConnectionFailed(f"lost the connection to {self}")


def default_key(key: str | None) -> str | None:
    return key if key is not None else os.getenv("QUEENSTONE_KEY") or None


def tune(connection: socket.socket) -> None:
    """Sends small requests at once, and notices within a minute a server that has vanished."""
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    for name, value in _KEEPALIVE.items():
        if hasattr(socket, name):
            connection.setsockopt(socket.IPPROTO_TCP, getattr(socket, name), value)


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._seconds = None if seconds == float("inf") else seconds
        self._start = time.monotonic()

    def left(self) -> float | None:
        if self._seconds is None:
            return None
        return max(0.0, self._start + self._seconds - time.monotonic())

    def cap(self, seconds: float) -> float:
        left = self.left()
        return seconds if left is None else min(seconds, left)

    def missed(self) -> Timeout:
        return Timeout(f"no answer within {self._seconds:g} s")
