"""A loopback relay between a client and a real server, which breaks the connection on cue."""

import contextlib
import socket
import threading


class Relay:
    def __init__(self, server_port, tls=None):
        self.requests = []  # every line that reached the server
        self._server_port = server_port
        self._tls = tls
        self._traps = {"request": [], "reply": []}
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        threading.Thread(target=self._accept, daemon=True).start()

    def break_at(self, direction, text, times=1):
        """Drops the next request or reply that contains `text`, and the connection with it."""
        self._traps[direction] += [text.encode()] * times

    def sprung(self):
        return not any(self._traps.values())

    def cut(self):
        while self._sockets:
            hang_up(self._sockets.pop())

    def close(self):
        hang_up(self._listener)
        self.cut()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                if self._tls:
                    try:
                        near = self._tls.wrap_socket(near, server_side=True)
                    except OSError:
                        continue  # the client does not trust us
                far = socket.create_connection(("127.0.0.1", self._server_port))
                for end in (near, far):
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets.append(end)
                for route in ((near, far, "request"), (far, near, "reply")):
                    threading.Thread(target=self._carry, args=route, daemon=True).start()

    def _carry(self, source, sink, direction):
        traps = self._traps[direction]
        with contextlib.suppress(OSError, ValueError), source.makefile("rb") as lines:
            for line in lines:
                if traps and traps[0] in line:
                    traps.pop(0)
                    break
                if direction == "request":
                    self.requests.append(line.decode())
                sink.sendall(line)
        hang_up(source)
        hang_up(sink)


def hang_up(end):
    with contextlib.suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
