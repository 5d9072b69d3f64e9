"""The programs under test, and what they spend. Linux only."""

import ctypes
import itertools
import os
import resource
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

HOST = "127.0.0.1"


@dataclass(frozen=True)
class Run:
    status: int
    output: str
    cpu_seconds: float


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def run(command: list[str], text: str = "", cpu_limit: int | None = None) -> Run:
    """Gives `text` to the command, which is killed after `cpu_limit` CPU seconds."""
    before = _children_cpu_seconds()
    try:
        process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
    except OSError as error:
        raise SystemExit(f"Cannot run {command[0]}: {error.strerror}") from None
    if cpu_limit:
        resource.prlimit(process.pid, resource.RLIMIT_CPU, (cpu_limit, cpu_limit))
    output, _ = process.communicate(text)
    return Run(process.returncode, output, _children_cpu_seconds() - before)


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    def cpu_seconds(self) -> float:
        clock = ctypes.c_int()
        ctypes.CDLL(None).clock_getcpuclockid(self.pid, ctypes.byref(clock))
        return time.clock_gettime(clock.value)

    def peak_megabytes(self) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6

    def pin_counting_threads(self) -> None:
        """Gives each a core of its own. They are the threads of lowest priority."""
        threads = [int(task.name) for task in Path(f"/proc/{self.pid}/task").iterdir()]
        niceness = {thread: os.getpriority(os.PRIO_PROCESS, thread) for thread in threads}
        counting = [thread for thread in threads if niceness[thread] == max(niceness.values())]
        for thread, core in zip(counting, itertools.cycle(os.sched_getaffinity(0))):
            os.sched_setaffinity(thread, {core})


@contextmanager
def serve(build: Path, *flags: str) -> Iterator[Server]:
    command = [str(build / "queenstone"), "serve", "--port", "0", "--no-http", "--no-data", *flags]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert process.stdout
            yield Server(process.pid, int(process.stdout.readline().rsplit(":", 1)[1]))
        finally:
            process.terminate()
