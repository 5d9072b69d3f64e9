"""A server on loopback, and a bare connection to it."""

import json
import socket
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

Json = dict[str, Any]


@contextmanager
def serve(build: Path, data: Path) -> Iterator[int]:
    """Gives its port."""
    command = [str(build / "queenstone"), "serve", "--port", "0", "--no-http", "--data", str(data)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield int(server.stdout.readline().rsplit(b":", 1)[1])
        finally:
            server.terminate()


class Wire:
    """It skips events."""

    def __init__(self, port: int) -> None:
        self._socket = socket.create_connection(("127.0.0.1", port))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lines = self._socket.makefile("rb")
        self.last_ms = 0.0
        """From sending the last request to having its reply's bytes."""

    def ask(self, op: str, **fields: object) -> Json:
        request = json.dumps({"op": op, **fields}).encode() + b"\n"
        began = time.perf_counter()
        self._socket.sendall(request)
        while True:
            line = self._lines.readline()
            self.last_ms = (time.perf_counter() - began) * 1000
            if "ok" in (reply := json.loads(line)):
                break
        if not reply["ok"]:
            raise SystemExit(f"{op} failed: {reply['error']['message']}")
        return dict(reply)


def percentile(times: Sequence[float], share: float) -> float:
    return sorted(times)[min(int(len(times) * share), len(times) - 1)]
