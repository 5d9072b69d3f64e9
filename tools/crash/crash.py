#!/usr/bin/python3
"""Kills a server at random moments, in play and in counting, and checks that nothing is lost."""

import argparse
import asyncio
import collections
import contextlib
import json
import random
import sys
import tempfile
from pathlib import Path
from typing import Any

Message = dict[str, Any]

KNOWN_COUNTS = Path(__file__).resolve().parents[2] / "tests/data/queens/counts.jsonl"
POINTS = [f"{column}{row}" for column in "abcdefghijklmno" for row in range(1, 16)]
STARTING_SECONDS = 0.02  # about as long as a start takes
SHARE_KILLED_WHILE_STARTING = 0.1

tally: collections.Counter[str] = collections.Counter()


class Fault(Exception):
    """The server has broken a promise."""


def require(held: bool, promise: str, evidence: object) -> None:
    if not held:
        raise Fault(f"{promise}: {evidence}")


class Wire:
    """One connection, which raises ConnectionError once the server is dead."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer = reader, writer

    async def ask(self, op: str, **fields: object) -> Message:
        self.writer.write(json.dumps({"op": op, **fields}).encode() + b"\n")
        while (line := await self.reader.readline()).endswith(b"\n"):
            message: Message = json.loads(line)
            if "ok" in message:
                require(message["ok"], f"{op} succeeds", message)
                return message
        raise ConnectionError


class Player:
    """Plays one game after another, and remembers all that the server has acknowledged."""

    def __init__(self, chance: random.Random, pause: float) -> None:
        self.chance, self.pause = chance, pause
        self.finished: list[tuple[str, Message]] = []
        self.begin_game()

    def begin_game(self) -> None:
        self.token = self.chance.randbytes(16).hex()
        self.state: Message | None = None
        self.in_flight: str | None = None

    async def rejoin(self, wire: Wire) -> Message:
        if not self.state:
            return await wire.ask("game.new", level=1, token=self.token)
        state = await wire.ask("game.resume", game=self.state["game"], token=self.token)
        known = self.state["moves"]
        kept, more = state["moves"][: len(known)], state["moves"][len(known) :]
        require(kept == known, "acknowledged moves are kept", (known, state))
        require(more[:1] in ([], [self.in_flight]) and len(more) <= 2, "no move is made up", state)
        require(state["turn"] != "white", "an owed move is played", state)
        require(state["rev"] == self.state["rev"] + len(more), "rev counts the changes", state)
        tally["owed moves played"] += "ai" in state
        tally["moves stored but not acknowledged"] += bool(more)
        return state

    async def work(self, wire: Wire) -> None:
        while True:
            state = self.state = await self.rejoin(wire)
            while state["status"] != "over":
                self.in_flight = self.chance.choice([p for p in POINTS if p not in state["moves"]])
                state = self.state = await wire.ask("game.move", move=self.in_flight)
                tally["moves acknowledged"] += 1
                await asyncio.sleep(self.chance.uniform(0, 2 * self.pause))
            self.finished.append((self.token, state))
            self.begin_game()

    async def audit(self, wire: Wire) -> None:
        await self.rejoin(wire)
        for token, last in self.finished:
            state = await wire.ask("game.get", game=last["game"], token=token)
            same = all(state[field] == last[field] for field in ("moves", "rev", "winner"))
            require(same, "a finished game is kept", (last, state))
            tally["finished games read back"] += 1


class Counter:
    """Keeps one detached count going after another."""

    def __init__(self, n: int) -> None:
        rows = [json.loads(line) for line in KNOWN_COUNTS.read_text().splitlines()]
        self.known = next(row for row in rows if row["n"] == n)
        self.finished: list[str] = []
        self.job: str | None = None

    def check(self, reply: Message) -> None:
        exact = all(reply.get(field) == self.known[field] for field in ("count", "unique"))
        require(exact, "a count is exact", reply)

    async def finish_one(self, wire: Wire) -> None:
        if self.job:
            done = (await wire.ask("job.get", job=self.job))["done"]
            tally["counts taken up from a checkpoint"] += 0 < done < 1
        else:
            key = f"count number {len(self.finished):06}"
            reply = await wire.ask("queens.count", n=self.known["n"], detach=True, retry_key=key)
            self.job = str(reply["job"])
        self.check(await wire.ask("job.wait", job=self.job))
        self.finished.append(self.job)
        self.job = None

    async def work(self, wire: Wire) -> None:
        while True:
            await self.finish_one(wire)

    async def audit(self, wire: Wire) -> None:
        await self.finish_one(wire)
        for job in self.finished:
            self.check(await wire.ask("job.get", job=job))
            tally["exact counts"] += 1


async def attend(client: Player | Counter, port: int, *, auditing: bool) -> None:
    with contextlib.suppress(*(() if auditing else (ConnectionError,))):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        with contextlib.closing(writer):
            await (client.audit if auditing else client.work)(Wire(reader, writer))


async def live_once(
    command: list[str], clients: list[Player | Counter], seconds: float | None
) -> None:
    """Runs a server for this long, and kills it. With no time, the clients audit it."""
    server = await asyncio.create_subprocess_exec(
        *command, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.PIPE
    )
    assert server.stdout
    attending = []
    try:
        if clients and (listening := await server.stdout.readline()):
            port = int(listening.rsplit(b":", 1)[1])
            auditing = seconds is None
            attending = [asyncio.create_task(attend(c, port, auditing=auditing)) for c in clients]
        await (asyncio.gather(*attending) if seconds is None else asyncio.sleep(seconds))
    finally:
        with contextlib.suppress(ProcessLookupError):
            server.kill()
        log = (await server.communicate())[1].decode()
    require(server.returncode == -9, "the server runs until it is killed", log)
    require(" error " not in log, "no error is logged", log)
    await asyncio.gather(*attending)


async def run(options: argparse.Namespace, folder: str) -> None:
    chance = random.Random(options.seed)
    command = [options.server, "serve", "--port", "0", "--no-http", "--threads", "1"]
    command += ["--data", folder]
    clients: list[Player | Counter] = [Counter(options.queens)]
    for _ in range(options.games):
        clients.append(Player(random.Random(chance.random()), options.pause_ms / 1000))
    for _ in range(options.kills):
        if chance.random() < SHARE_KILLED_WHILE_STARTING:
            await live_once(command, [], chance.uniform(0, STARTING_SECONDS))
        await live_once(command, clients, chance.uniform(0, options.longest_life_ms / 1000))
    await live_once(command, clients, None)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("server", help="the queenstone program")
    parser.add_argument("--kills", type=int, default=200, help="besides some while it starts")
    parser.add_argument("--games", type=int, default=16, help="played at once")
    parser.add_argument("--pause-ms", type=int, default=5, help="between one player's moves")
    parser.add_argument("--queens", type=int, default=19, help="the size of the counts")
    parser.add_argument("--longest-life-ms", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        try:
            asyncio.run(run(options, folder))
        except Fault as fault:
            sys.exit(f"This promise is broken: {fault}")
    print(f"{options.kills} kills, and nothing lost")
    for what, count in sorted(tally.items()):
        print(f"{count:8} {what}")


if __name__ == "__main__":
    main()
