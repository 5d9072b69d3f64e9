"""A server, with or without a broker and workers of its own, all on loopback. Linux only."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import Any

HOST = "127.0.0.1"
NATS_SERVER = shutil.which("nats-server") or "/usr/sbin/nats-server"

Json = dict[str, Any]


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise SystemExit(f"Gave up waiting for {what}.")
        time.sleep(0.05)


def cpu_seconds(pid: int, *, computing: bool) -> float:
    """Of the threads for counts and long searches, which lower their priority, or of the rest."""
    own = os.getpriority(os.PRIO_PROCESS, pid)
    return sum(
        int((thread / "schedstat").read_text().split()[0]) / 1e9
        for thread in Path(f"/proc/{pid}/task").iterdir()
        if (os.getpriority(os.PRIO_PROCESS, int(thread.name)) > own) == computing
    )


class Site(ExitStack):
    """With no `workers` there is no broker either. Each worker has one thread."""

    def __init__(self, build: Path, threads: int, workers: int) -> None:
        super().__init__()
        self.pids: dict[str, list[int]] = {"server": [], "broker": [], "workers": []}
        try:
            self._start_all(str(build / "queenstone"), threads, workers)
        except BaseException:
            self.close()
            raise

    def _start(self, role: str, *command: str) -> subprocess.Popen[bytes]:
        process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.enter_context(process)
        self.callback(process.terminate)
        self.pids[role].append(process.pid)
        return process

    def _start_broker(self, folder: Path) -> str:
        where = ["-a", HOST, "-p", "-1", "-sd", str(folder), "--ports_file_dir", str(folder)]
        self._start("broker", NATS_SERVER, "-js", *where)
        wait_until(lambda: any(path.stat().st_size for path in folder.glob("*.ports")), "NATS")
        return str(json.loads(next(folder.glob("*.ports")).read_text())["nats"][0])

    def _start_all(self, program: str, threads: int, workers: int) -> None:
        folder = Path(self.enter_context(tempfile.TemporaryDirectory()))
        nats = ["--nats", self._start_broker(folder)] if workers else []
        flags = ["--port", "0", "--no-http", "--data", str(folder / "data"), *nats]
        server = self._start("server", program, "serve", "--threads", str(threads), *flags)
        for _ in range(workers):
            self._start("workers", program, "worker", "--threads", "1", *nats)
        assert server.stdout
        port = int(server.stdout.readline().rsplit(b":", 1)[1])
        self._socket = self.enter_context(socket.create_connection((HOST, port)))
        self._lines = self.enter_context(self._socket.makefile("rb"))
        if workers:
            wait_until(lambda: len(self.cluster()["workers"]) == workers, "the workers")
            wait_until(lambda: self.cluster()["connected"], "the queues")

    def ask(self, op: str, **fields: object) -> Json:
        self._socket.sendall(json.dumps({"op": op, **fields}).encode() + b"\n")
        while "ok" not in (reply := json.loads(self._lines.readline())):
            pass
        if not reply["ok"]:
            raise SystemExit(f"{op} failed: {reply['error']['message']}")
        return dict(reply)

    def cluster(self) -> Json:
        return dict(self.ask("stats").get("cluster", {}))

    def spent(self) -> dict[str, float]:
        """CPU seconds so far: `computing`, and what else each role has spent."""
        everyone = [pid for pids in self.pids.values() for pid in pids]
        return {"computing": sum(cpu_seconds(pid, computing=True) for pid in everyone)} | {
            role: sum(cpu_seconds(pid, computing=False) for pid in pids)
            for role, pids in self.pids.items()
        }

    def spent_since(self, before: dict[str, float]) -> dict[str, float]:
        return {role: seconds - before[role] for role, seconds in self.spent().items()}
