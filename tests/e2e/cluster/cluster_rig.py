"""Real NATS servers and real workers, on loopback ports that are held for them."""

import contextlib
import itertools
import json
import re
import shutil
import signal
import socket
import subprocess

from nats_client import NatsClient

from harness import BUILD, NEVER_GIVE_UP, PATIENCE, QUEENSTONE, Server, cases, wait_until

NATS_SERVER = shutil.which("nats-server") or "/usr/sbin/nats-server"
SANITIZERS = re.search("QUEENSTONE_SANITIZE:STRING=(.*)", (BUILD / "CMakeCache.txt").read_text())[1]

SHARDS_STREAM = "queenstone-shards-f1"

# About a second of counting.
N = 16 if "thread" in SANITIZERS else 17 if SANITIZERS else 18
ENDLESS = 26
TOTALS = {row["n"]: row for row in cases("queens/counts.jsonl")}


def assert_exact(reply):
    total = TOTALS[reply["n"]]
    assert (reply["count"], reply["unique"]) == (total["count"], total["unique"])


class Process:
    def __init__(self, log_path, command):
        self.log_path = log_path
        self.command = [str(word) for word in command]
        self.start()

    def start(self):
        with self.log_path.open("wb") as log:
            self.process = subprocess.Popen(
                self.command, stdout=log, stderr=log, start_new_session=True
            )

    def log(self):
        return self.log_path.read_text(errors="replace")

    def wait_for(self, words):
        def said():
            assert self.process.poll() is None, self.log()
            return words in self.log()

        wait_until(said)

    def freeze(self):
        self.process.send_signal(signal.SIGSTOP)

    def thaw(self):
        self.process.send_signal(signal.SIGCONT)

    def kill(self):
        self.process.kill()
        self.process.wait()


class Broker(Process):
    def __init__(self, folder, port, *flags):
        folder.mkdir()
        self.name = folder.name
        self.store = folder / "store"
        self.port = port
        self.url = f"nats://127.0.0.1:{port}"
        where = ["-a", "127.0.0.1", "-p", port, "-n", self.name]
        super().__init__(folder / "log", [NATS_SERVER, *where, *flags])

    def start(self):
        super().start()
        self.wait_for("Server is ready")


class Worker(Process):
    def __init__(self, log_path, *flags):
        super().__init__(log_path, [QUEENSTONE, "worker", *NEVER_GIVE_UP, *flags])
        self.wait_for(", with ")
        self.name = self.log().split(" is worker ")[1].split(",")[0]

    def stop(self):
        """A sanitizer's report, or an earlier crash, shows here as a bad exit status."""
        if self.process.returncode is None:
            self.thaw()
            self.process.terminate()
            try:
                assert self.process.wait(PATIENCE) == 0, self.log()
            finally:
                self.process.kill()


class Watch:
    """A server's `stats.cluster`, read afresh over a connection of its own."""

    def __init__(self, server):
        self.wire = server.connect()

    def now(self):
        return self.wire.ok("stats")["cluster"]

    def __getitem__(self, field):
        return self.now()[field]

    def worker(self, worker):
        """Empty if the server does not know it."""
        return next((row for row in self["workers"] if row["worker"] == worker.name), {})

    def wait_for(self, *workers):
        wait_until(lambda: self["connected"] and all(self.worker(worker) for worker in workers))

    def jobs(self):
        return self.wire.ok("stats")["jobs"]


class Rig:
    """Starts processes, and ends them in the reverse order."""

    def __init__(self, folder):
        self.folder = folder
        self.stack = contextlib.ExitStack()
        self.numbers = itertools.count(1)

    def _place(self, kind):
        return self.folder / f"{kind}{next(self.numbers)}"

    def port(self):
        """Bound but not listening, so it stays ours while its broker is down."""
        holder = self.stack.enter_context(socket.socket())
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        return holder.getsockname()[1]

    def broker(self, *flags, port=None, jetstream=True):
        folder = self._place("nats")
        store = ["-js", "-sd", folder / "store"] if jetstream else []
        broker = Broker(folder, port or self.port(), *store, *flags)
        self.stack.callback(broker.kill)
        return broker

    def brokers(self, count):
        """The nodes of one NATS cluster."""
        urls = [f"nats://127.0.0.1:{self.port()}" for _ in range(count)]
        routes = ["--cluster_name", "test", "--routes", ",".join(urls)]
        return [self.broker("--cluster", url, *routes) for url in urls]

    def server(self, url, *flags):
        server = Server(self._place("server"), "--threads", 1, "--nats", url, *flags)
        self.stack.callback(server.close)
        return server

    def worker(self, url, *flags):
        worker = Worker(self._place("worker"), "--threads", 1, "--nats", url, *flags)
        self.stack.callback(worker.stop)
        return worker

    def client(self, broker):
        return self.stack.enter_context(contextlib.closing(NatsClient(broker.port)))


class Site:
    """A server and its workers, once they have found each other."""

    def __init__(self, rig, url, workers, *flags):
        self.server = rig.server(url, *flags)
        self.workers = [rig.worker(url, *flags) for _ in range(workers)]
        self.reconnect()
        self.watch.wait_for(*self.workers)

    def reconnect(self):
        self.wire = self.server.connect()
        self.watch = Watch(self.server)

    def start_count(self, n=N):
        return self.wire.ok("queens.count", n=n, detach=True)["job"]

    def finish(self, job):
        assert_exact(self.wire.ok("job.wait", job=job))

    def count_until(self, condition):
        """Starts counts until the condition holds during one, and returns that job."""
        for _ in range(20):
            job = self.start_count()
            if wait_until(lambda: "over" if self.watch.jobs() == 0 else condition()) != "over":
                return job
            self.finish(job)
        raise AssertionError(f"it never held: {self.watch.now()}")

    def show_sharing(self):
        """Workers count some shards of a new count."""
        before = self.watch["shards"]
        job = self.start_count(ENDLESS)
        wait_until(lambda: self.watch["shards"] > before)
        self.wire.ok("job.cancel", job=job)

    def show_searching(self):
        """A search that only a depth limits is never taken for quick, however small."""
        self.ask_until_shared("position.analyze", moves="h8", depth=2)

    def ask_until_shared(self, op, **fields):
        """A busy machine may keep a search at home, so this asks until a worker has answered."""

        def shared():
            before = self.watch["searches"]
            reply = self.wire.ok(op, **fields)
            return self.watch["searches"] > before and reply

        return wait_until(shared)


def queue_info(broker, stream=SHARDS_STREAM, api="STREAM", timeout=PATIENCE):
    with contextlib.closing(NatsClient(broker.port)) as client:
        answer = client.request(f"$JS.API.{api}.INFO.{stream}", timeout=timeout)
    return json.loads(answer.body or "{}")


def leader_of_queue(broker):
    """None while NATS is holding an election."""
    return queue_info(broker, timeout=1).get("cluster", {}).get("leader")
