"""Seeded random clients on a cramped server whose disk keeps filling up."""

import json
import random
import resource
import select

import pytest

from harness import wait_until

from .probing import LONG_COUNT, LONG_SEARCH, store_queue

CRAMPED = ["--max-games", 6, "--max-games-per-connection", 3, "--max-jobs", 6, "--threads", 1]
CRAMPED += ["--max-searches", 2, "--max-search-ms", 20, "--idle-seconds", 0, "--max-hash-mb", 1]
TOKENS = [f"the secret token number {number}" for number in range(8)]
POINTS = [f"{column}{row}" for column in "abcdef" for row in range(1, 7)]
SEARCHES = [{"level": 1}, {"nodes": 10**9}, {"engine": "classic", "depth": 1}]


class Crowd:
    def __init__(self, server, seed):
        self.server = server
        self.chance = random.Random(seed)
        self.clients = {}  # each wire's unread bytes and unanswered ids
        self.seats = {("g0000000000000000", TOKENS[0])}
        self.jobs = {"j0000000000000000"}
        self.successes = set()

    def request(self):
        pick = self.chance.choice
        game, token = pick(sorted(self.seats))
        seat = {"game": game, **pick([{"token": token}] * 3 + [{}])}
        job = {"job": pick(sorted(self.jobs))}
        how = pick([{}, {}, {"detach": True}, {"detach": True, "retry_key": pick(TOKENS)}])
        new = {"size": 6, "token": pick(TOKENS), "color": "random", **pick(SEARCHES)}
        new |= pick([{}, {"opponent": "human", "public": True}])
        new |= pick([{}, {}, {"clock": {"initial_ms": pick([5, 100])}}, {"opening": "swap2"}])
        return pick(
            [
                *[("game.new", new)] * 2,
                *[("game.move", {**seat, "move": pick(POINTS)})] * 6,
                *[(f"game.{op}", seat) for op in ("undo", "get", "resign", "restart", "close")],
                *[(f"game.{op}", {"game": game}) for op in ("watch", "unwatch")],
                *[(f"job.{op}", job) for op in ("get", "wait", "cancel", "cancel")],
                *[(op, {}) for op in ("job.cancel", "job.list", "game.list")],
                ("game.resume", {"game": game, "token": token}),
                ("game.join", {"game": game, "token": pick(TOKENS)}),
                ("game.hint", {**seat, **pick(SEARCHES)}),
                ("game.offer", {**seat, "kind": pick(["draw", "undo", "rematch"])}),
                ("game.answer", {**seat, "accept": pick([True, False])}),
                ("game.choose", {**seat, **pick([{"color": "black"}, {"moves": "a1 c3 e2"}])}),
                ("position.analyze", {"game": game, "nodes": 10**9, **how}),
                ("position.analyze", {"moves": LONG_SEARCH["moves"], "nodes": 100, **how}),
                ("queens.count", {**pick([{"n": 8}, {"n": 14}, LONG_COUNT]), **how}),
            ]
        )

    def hear(self, patience):
        wires = {wire.socket: wire for wire in self.clients}
        for ready in select.select(wires, [], [], patience)[0]:
            unread, unanswered = self.clients[wires[ready]]
            received = ready.recv(1 << 16)
            assert received, self.server.log()
            *lines, unread[:] = (unread + received).split(b"\n")
            for message in map(json.loads, lines):
                self.note(message, unanswered)

    def note(self, message, unanswered):
        if "ok" in message:
            op = unanswered.pop(message["id"])
            assert message.get("error", {}).get("code") != "internal", message
            if message["ok"]:
                self.successes.add(op)
        if "token" in message:
            self.seats.add((message["game"], message["token"]))
        if "job" in message and message.get("status") != "done":
            self.jobs.add(message["job"])

    def step(self, number):
        if len(self.clients) < 4:
            self.clients[self.server.connect()] = bytearray(), {}
        wire = self.chance.choice(list(self.clients))
        op, fields = self.request()
        wire.send(op, id=number, **fields)
        self.clients[wire][1][number] = op
        if self.chance.random() < 0.03:
            del self.clients[wire]
            wire.close()
        self.hear(self.chance.choice([0, 0.002]))

    def cancel_every_job(self, wire):
        for job in sorted(self.jobs):
            wire.ask("job.cancel", job=job)
        self.hear(0.01)
        return not any(unanswered for _, unanswered in self.clients.values())


def limit_files(server, size):
    resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, resource.RLIM_INFINITY))


def unclocked_games(wire, seats):
    states = [wire.ask("game.get", game=game) for game, _ in sorted(seats)]
    return [(s.get("rev"), s.get("moves"), s.get("status")) for s in states if "clock" not in s]


@pytest.mark.threaded
@pytest.mark.parametrize("seed", range(2))
def test_every_request_is_answered_once_and_memory_and_disk_agree(start_server, seed):
    server = start_server(*CRAMPED)
    crowd = Crowd(server, seed)
    wire = server.connect()
    for number in range(1000):
        crowd.step(number)
        if number % 20 == 0:  # so that a slow server is not left behind
            wait_until(lambda: store_queue(wire) == 0)
        if number % 200 == 150:
            limit_files(server, server.log_path.stat().st_size)
        elif number % 200 == 180:
            limit_files(server, resource.RLIM_INFINITY)
    wait_until(lambda: crowd.cancel_every_job(wire))
    assert {"game.new", "game.move", "queens.count", "job.cancel"} <= crowd.successes

    for client in crowd.clients:
        client.close()
    wait_until(lambda: wire.ok("stats")["connections"] == 1)
    wait_until(lambda: store_queue(wire) == 0)
    before = unclocked_games(wire, crowd.seats)
    server.stop()
    server.start()
    assert unclocked_games(server.connect(), crowd.seats) == before
