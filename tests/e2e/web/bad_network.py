"""A loopback relay in front of the web port, which delays, stalls and cuts the page's WebSocket."""

import contextlib
import socket
import threading
import time

from python_client.relay import hang_up

DIRECTIONS = ("up", "down")


class BadNetwork:
    """Stands in for a server in `visit(at=...)`. The page's files pass untouched."""

    def __init__(self, server):
        self.delay = 0.0
        self._server_port = server.http_port
        self._stalled_until = dict.fromkeys(DIRECTIONS, 0.0)
        self._cut_at = None
        self._sockets = []
        self._live = []  # the pairs that are WebSockets
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.http_port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def stall(self, seconds=float("inf"), directions=DIRECTIONS):
        """Holds traffic back with the socket open."""
        for direction in directions:
            self._stalled_until[direction] = time.monotonic() + seconds

    def mend(self):
        self.delay, self._cut_at = 0.0, None
        self.stall(0)

    def cut_at_next(self, direction):
        """Drops what next goes this way, and the connection with it."""
        self._cut_at = direction

    def go_silent(self):
        """The open sockets carry nothing more and never close, as when a phone changes network."""
        self._live.clear()

    def close(self):
        self.mend()
        for end in [self._listener, *self._sockets]:
            hang_up(end)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                threading.Thread(target=self._serve, args=(near,), daemon=True).start()

    def _serve(self, near):
        with contextlib.suppress(OSError):
            self._sockets.append(near)
            is_websocket = near.recv(8, socket.MSG_PEEK) == b"GET /ws "
            far = socket.create_connection(("127.0.0.1", self._server_port))
            self._sockets.append(far)
            for end in (near, far):
                end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            pair = (near, far) if is_websocket else None
            self._live.append(pair)
            threading.Thread(
                target=self._carry, args=(far, near, "down", pair), daemon=True
            ).start()
            self._carry(near, far, "up", pair)

    def _carry(self, source, sink, direction, pair):
        with contextlib.suppress(OSError):
            while chunk := source.recv(1 << 16):
                if pair:
                    if pair not in self._live:
                        continue
                    if self._cut_at == direction:
                        self._cut_at = None
                        break
                    time.sleep(self.delay)
                    while time.monotonic() < self._stalled_until[direction]:
                        time.sleep(0.02)
                sink.sendall(chunk)
        hang_up(source)
        hang_up(sink)
