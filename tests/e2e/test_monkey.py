"""Seeded random requests from clients that come and go. Worth most under the sanitizers."""

import random

import pytest

GAMES = [f"the-host-token-of-game-{number}" for number in range(3)]
GUEST = "the-token-of-every-guest"
ROUNDS = 25


def points(rng, count):
    return [f"{rng.choice('abcdefg')}{rng.randint(1, 7)}" for _ in range(count)]


def new_game(token):
    number = GAMES.index(token)
    request = {"op": "game.new", "token": token, "size": 7, "public": True, "time_ms": 25}
    extras = [{}, {"opponent": "human"}, {"opening": "swap2", "color": "white"}][number]
    return request | extras | ({"clock": {"initial_ms": 150}} if number else {})


def game_request(rng, games):
    token = rng.choice(GAMES)
    seat = {"game": games[token]} | rng.choice([{}, {"token": token}, {"token": GUEST}])
    choices = [
        new_game(token),
        {"op": "game.list"},
        {"op": "game.join", "game": games[token], "token": GUEST},
        {"op": "game.resume", "game": games[token], "token": token},
        {"op": rng.choice(["game.watch", "game.unwatch"]), "game": games[token]},
        {"op": "position.analyze", "game": games[token], "time_ms": 25},
        {"op": "game.hint", "time_ms": 25, **seat},
        {"op": rng.choice(["game.get", "game.undo", "game.restart"]), **seat},
        {"op": rng.choice(["game.resign", "game.close"]), **seat},
        {"op": "game.offer", "kind": rng.choice(["draw", "undo", "rematch"]), **seat},
        {"op": "game.answer", "accept": rng.random() < 0.7, **seat},
        {
            "op": "game.choose",
            **rng.choice([{"color": "white"}, {"moves": points(rng, 2)}]),
            **seat,
        },
    ]
    moves = [{"op": "game.move", "move": point, **seat} for point in points(rng, 4)]
    return rng.choice(choices + moves)


def job_request(rng, jobs):
    key = f"a-retry-key-of-job-{rng.randrange(40)}"
    return rng.choice(
        [
            {"op": "queens.count", "n": rng.choice([6, 14])},
            {"op": "queens.count", "n": rng.choice([6, 14]), "detach": True, "retry_key": key},
            {"op": "position.analyze", "moves": "h8", "time_ms": 25, "detach": True},
            {"op": rng.choice(["job.get", "job.wait", "job.cancel"]), "job": rng.choice(jobs)},
            {"op": rng.choice(["job.cancel", "job.list", "stats"])},
        ]
    )


@pytest.mark.threaded
@pytest.mark.parametrize("seed", range(2))
def test_every_request_gets_one_reply_and_what_was_shown_is_kept(start_server, seed):
    rng = random.Random(seed)
    server = start_server("--idle-seconds", 0, "--max-searches", 2)
    with server.connect() as wire:
        games = {token: wire.ok(**new_game(token))["game"] for token in GAMES}
    jobs = ["j0123456789abcdef"]
    wires = [server.connect() for _ in range(4)]
    for _ in range(ROUNDS):
        expected = []
        for wire in wires:
            expected.append([rng.choice([None, number]) for number in range(rng.randrange(8))])
            for request_id in expected[-1]:
                request = game_request(rng, games) if rng.random() < 0.7 else job_request(rng, jobs)
                wire.send(id=request_id, **request)
        leaver = rng.randrange(len(wires))
        wires[leaver].close()
        wires[leaver], expected[leaver] = server.connect(), []
        for wire, ids in zip(wires, expected, strict=True):
            replies = [wire.reply() for _ in ids]
            assert sorted(str(reply.get("id")) for reply in replies) == sorted(map(str, ids))
            assert all(reply["ok"] or reply["error"]["code"] != "internal" for reply in replies)
            jobs += [reply["job"] for reply in replies if "job" in reply]

    def stored():
        wire = server.connect()
        for token in GAMES:  # so that no clock changes them any more
            wire.ask("game.resign", game=games[token], token=token)
        replies = [wire.ask("game.get", game=game) for game in games.values()]
        return [[reply.get(name) for name in ("rev", "moves", "winner")] for reply in replies]

    shown = stored()
    server.restart()
    assert stored() == shown
