"""Idle games leave memory and come back; only --keep-days deletes anything."""

from harness import wait_until

from .probing import LONG_COUNT, query, seat, stored

DAY = 24 * 60 * 60


def games_in_memory(wire):
    return wire.ok("stats")["games"]


def abandoned_game(server, **settings):
    with server.connect() as wire:
        return wire.ok("game.new", level=1, **settings)


def age(server, name, days):
    for table in "games", "jobs":
        query(
            server, f"UPDATE {table} SET saved_at = saved_at - ? WHERE name = ?", days * DAY, name
        )


def test_an_unattended_game_leaves_memory_and_comes_back(start_server):
    server = start_server("--idle-seconds", 0)
    wire = server.connect()
    held = wire.ok("game.new")
    left = abandoned_game(server, color="white")
    wait_until(lambda: games_in_memory(wire) == 1)
    assert wire.ok("game.get")["game"] == held["game"]
    assert wire.ok("game.move", move="a1", **seat(left))["moves"][:2] == ["h8", "a1"]


def test_a_game_whose_clock_runs_stays_in_memory(start_server):
    server = start_server("--idle-seconds", 0)
    clocked = abandoned_game(server, clock={"initial_ms": 1500})
    wait_until(lambda: stored(server, clocked["game"]).get("verdict") == "time")


def test_unattended_games_make_room_for_new_ones(start_server):
    server = start_server("--max-games", 2)
    wire = server.connect()
    games = []
    for _ in range(5):
        games.append(abandoned_game(server))
        wait_until(lambda: wire.ok("stats")["connections"] == 1)
    for game in games:
        assert wire.ok("game.get", **seat(game))["you"] == "black"
    assert games_in_memory(wire) == 2


def test_a_restart_loads_no_game_that_nobody_asks_for(server):
    abandoned_game(server)
    server.restart()
    assert games_in_memory(server.connect()) == 0


def test_nothing_is_deleted_unless_asked(server):
    game = abandoned_game(server)
    server.stop()
    age(server, game["game"], 10_000)
    server.start()
    server.connect().ok("game.resume", **seat(game))
    server.stop()
    assert stored(server, game["game"])


def test_keep_days_deletes_what_is_old_but_no_running_job(start_server):
    server = start_server("--keep-days", 30, "--idle-seconds", 0, "--threads", 1)
    wire = server.connect()
    old, recent = abandoned_game(server), abandoned_game(server)
    public = abandoned_game(server, opponent="human", public=True)
    ended = wire.ok("job.wait", job=wire.ok("queens.count", n=8, detach=True)["job"])["job"]
    running = wire.ok("queens.count", detach=True, **LONG_COUNT)["job"]
    server.stop()
    for name in old["game"], public["game"], ended, running:
        age(server, name, 31)
    age(server, recent["game"], 29)
    copies = "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 1000)"
    copies += " INSERT INTO games SELECT printf('g%016d', i), 0, saved_at, record, '' FROM games, n"
    query(server, copies + " WHERE name = ?", old["game"])

    server.start()
    wait_until(lambda: "deleted 1003 old records" in server.log())
    names = query(server, "SELECT name FROM games UNION SELECT name FROM jobs")
    assert names == [(recent["game"],), (running,)]
    wire = server.connect()
    assert wire.refusal("game.resume", **seat(old))["code"] == "not_found"
    assert wire.refusal("job.get", job=ended)["code"] == "not_found"
