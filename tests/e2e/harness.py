"""A real server process, and a bare socket that speaks to it."""

import collections
import json
import os
import signal
import socket
import subprocess
import time
from pathlib import Path

from contract import contract_of

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("QUEENSTONE_BUILD", ROOT / "build"))
QUEENSTONE = BUILD / "queenstone"
DATA = ROOT / "tests" / "data"

# Only a hang takes this long, even under a sanitizer on a busy machine.
PATIENCE = 90

# A stop that gives up on its work exits with 0 too, so it would hide a hang.
NEVER_GIVE_UP = ["--stop-ms", str(2000 * PATIENCE)]


def cases(name):
    """The rows of a file in tests/data."""
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def wait_until(condition):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def contract():
    return contract_of(QUEENSTONE)


class Wire:
    """One connection. Events that arrive ahead of a reply are kept in `events`.

    Whatever it reads is held to the description of the op that it answers. Once a test has used
    `socket` or `lines` itself that op is unknown, and any op's description will do.
    """

    def __init__(self, port):
        self._socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._lines = self._socket.makefile("rb")
        self._asked = set()  # None once unknown
        self._unanswered = collections.defaultdict(collections.deque)  # ops, by id
        self.events = []

    @property
    def socket(self):
        self._asked = None
        return self._socket

    @property
    def lines(self):
        self._asked = None
        return self._lines

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._lines.close()
        self._socket.close()

    def send(self, op, **fields):
        if self._asked is not None and isinstance(op, str) and op in contract().ops:
            self._asked.add(op)
            self._unanswered[str(fields.get("id"))].append(op)
        else:
            self._asked = None
        self._socket.sendall(json.dumps({"op": op, **fields}).encode() + b"\n")

    def read(self):
        line = self._lines.readline()
        assert line.strip(), "the server closed the connection"
        message = json.loads(line)
        if "event" in message:
            contract().check_event(message, self._asked)
        else:
            ops = self._asked and self._unanswered.get(str(message.get("id")))
            contract().check_reply(message, ops.popleft() if ops else None)
        return message

    def reply(self):
        while "ok" not in (message := self.read()):
            self.events.append(message)
        return message

    def event(self, name, **wanted):
        """The next event of this name with these fields. Earlier ones are dropped."""
        while True:
            message = self.events.pop(0) if self.events else self.read()
            assert "event" in message, message
            if message["event"] == name and wanted.items() <= message.items():
                return message

    def ask(self, op, **fields):
        self.send(op, **fields)
        return self.reply()

    def ok(self, op, **fields):
        reply = self.ask(op, **fields)
        assert reply["ok"], reply
        return reply

    def refusal(self, op, **fields):
        reply = self.ask(op, **fields)
        assert not reply["ok"], reply
        return reply["error"]

    def type(self, line):
        """Types a line in plain words, and returns all the text up to the end of its answer."""
        self.socket.sendall(line.encode() + b"\nping\n")
        text = ""
        while (received := self.lines.readline().decode()).strip() != "pong":
            assert received, f"the server closed the connection after: {text}"
            text += received
        return text


class Server:
    """Keeps its data in `folder`, and serves no page, unless the flags say otherwise."""

    def __init__(self, folder, *flags, **popen):
        folder.mkdir(exist_ok=True)
        self.flags = [str(flag) for flag in flags]
        self.data = folder / "data"
        self.log_path = folder / "log"
        self.port = 0
        self.http_port = 0
        self._popen = popen
        self._wires = []
        self.start()

    def start(self):
        """Starts it, on the ports that it had if it has run before."""
        web = "--http-port" in self.flags
        command = [QUEENSTONE, "serve", *self.flags, "--port", str(self.port)]
        if not web:
            command.append("--no-http")
        elif self.http_port:
            command += ["--http-port", str(self.http_port)]
        if "--stop-ms" not in self.flags:
            command += NEVER_GIVE_UP
        if not {"--data", "--no-data"} & set(self.flags):
            command += ["--data", self.data]
        with self.log_path.open("ab") as log:
            # In a session of its own, its low-priority threads do not yield to other tests.
            self.process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                start_new_session=True,
                **self._popen,
            )
        self.port = self._read_port("listening on ")
        if web:
            self.http_port = self._read_port("web on http://")

    def _read_port(self, prefix):
        line = self.process.stdout.readline()
        assert line.startswith(prefix), f"the server did not start: {line}{self.log()}"
        return int(line.rsplit(":", 1)[1])

    def connect(self):
        self._wires.append(Wire(self.port))
        return self._wires[-1]

    def log(self):
        return self.log_path.read_text(errors="replace")

    def _end(self, signal_number):
        self.process.send_signal(signal_number)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.process.stdout.close()

    def stop(self, signal_number=signal.SIGTERM):
        """A sanitizer's report, or an earlier crash, shows here as a bad exit status."""
        assert self._end(signal_number) == 0, self.log()

    def kill(self):
        assert self._end(signal.SIGKILL) == -signal.SIGKILL, self.log()

    def restart(self):
        """Kills it, if it is running, and starts it again."""
        if not self.process.stdout.closed:
            self.kill()
        self.start()

    def close(self):
        for wire in self._wires:
            wire.close()
        if not self.process.stdout.closed:
            self.stop()
