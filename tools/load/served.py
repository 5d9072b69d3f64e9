"""A server on loopback with a new database under $TMPDIR, seen from outside. Linux only."""

import argparse
import json
import re
import socket
import subprocess
import tempfile
import time
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path

Request = Mapping[str, object]


def add_build_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--build", type=Path, default=Path(__file__).parents[2] / "build")


class Client(ExitStack):
    """Replies come back unparsed, since some are very large."""

    def __init__(self, port: int) -> None:
        super().__init__()
        self._socket = self.enter_context(socket.create_connection(("127.0.0.1", port), 120))
        self._lines = self.enter_context(self._socket.makefile("rb"))

    def _reply(self) -> bytes:
        while b'"ok":' not in (line := self._lines.readline())[:40]:
            if not line:
                raise SystemExit("The server closed a connection.")
        return line

    def ask_many(self, request: Request, times: int) -> list[bytes]:
        self._socket.sendall((json.dumps(request, separators=(",", ":")) + "\n").encode() * times)
        return [self._reply() for _ in range(times)]

    def ask(self, request: Request) -> bytes:
        return self.ask_many(request, 1)[0]


class Served(ExitStack):
    def __init__(self, build: Path) -> None:
        super().__init__()
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        self.database = folder / "queenstone.db"
        self._command = [str(build / "queenstone"), "serve", "--port", "0", "--no-http"]
        self._command += ["--data", str(folder)]
        self._start()

    def _start(self) -> None:
        self._process = self.enter_context(
            subprocess.Popen(self._command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        )
        self.callback(self._process.kill)
        listening = self._process.stdout.readline() if self._process.stdout else b""
        self.port = int(listening.rsplit(b":", 1)[1])

    def connect(self) -> Client:
        return Client(self.port)

    def restart(self) -> float:
        """Returns the seconds from starting to the first answer."""
        self._process.kill()
        self._process.wait()
        started = time.monotonic()
        self._start()
        with self.connect() as client:
            client.ask({"op": "game.list"})
        return time.monotonic() - started

    def _number(self, file: str, label: str) -> int:
        text = Path(f"/proc/{self._process.pid}/{file}").read_text()
        return int(re.findall(rf"^{label}\s*(\d+)", text, re.MULTILINE)[0])

    def memory(self) -> int:
        return self._number("status", "VmRSS:") * 1024

    def peak_memory(self) -> int:
        return self._number("status", "VmHWM:") * 1024

    def bytes_written(self) -> int:
        return self._number("io", "write_bytes:")

    def loop_seconds(self) -> float:
        return self._number(f"task/{self._process.pid}/schedstat", "") / 1e9

    def cpu_seconds(self) -> float:
        threads = Path(f"/proc/{self._process.pid}/task").iterdir()
        return sum(self._number(f"task/{thread.name}/schedstat", "") for thread in threads) / 1e9
