"""What the textbook searches show of their work, checked against the definitions."""

import itertools

import pytest


def in_line(a, b):
    return a[0] == b[0] or a[1] == b[1] or abs(a[0] - b[0]) == abs(a[1] - b[1])


def queens_of(placement):
    return [(row, column) for row, column in enumerate(placement) if column is not None]


def safe_squares(n, queens):
    squares = itertools.product(range(n), repeat=2)
    return [square for square in squares if not any(in_line(square, q) for q in queens)]


def terms_of(heuristic, n, queens):
    safe = safe_squares(n, queens)
    if heuristic == "improved":
        return {"room": n * len(safe), "centre": n - 1 - abs(2 * queens[-1][1] - (n - 1))}
    return {
        "queens": 3000 * len(queens),
        "rows": sum(200 * x for x, _ in queens),
        "columns": sum(abs(n // 3 - y) for _, y in queens),
        "safe_squares": sum(x * n + abs(n // 2 - y) for x, y in safe),
    }


@pytest.mark.parametrize("heuristic", ["classic", "improved"])
def test_every_safe_square_is_a_child_with_its_terms_or_is_dropped_with_its_reason(wire, heuristic):
    reasons = set()
    for n in range(4, 12):
        reply = wire.ok("queens.solve", n=n, method="best-first", heuristic=heuristic, trace=True)
        for step in reply["steps"]:
            queens, row = queens_of(step["placement"]), step["row"]
            shown = sorted(child["column"] for child in step["children"] + step["dropped"])
            assert shown == [y for x, y in safe_squares(n, queens) if x == row]
            for child in step["children"]:
                assert child["terms"] == terms_of(heuristic, n, [*queens, (row, child["column"])])
                assert child["f"] == sum(child["terms"].values())
            for child in step["dropped"]:
                after = [*queens, (row, child["column"])]
                axis = ["row", "column"].index(child["starves"])
                assert child["line"] not in [at[axis] for at in after + safe_squares(n, after)]
                reasons.add(child["starves"])
    assert reasons == ({"row", "column"} if heuristic == "improved" else set())


@pytest.mark.parametrize("seed", range(4))
def test_min_conflicts_moves_an_attacked_queen_to_a_least_attacked_square(wire, seed):
    fields = {"n": 8, "fixed": [[1, 2]], "blocked": [[0, 4], [5, 5]], "seed": seed}
    reply = wire.ok("queens.solve", method="min-conflicts", trace=True, **fields)
    assert reply["nodes"] == len(reply["steps"])
    assert reply["steps"][0]["dealt"]
    board = None
    for step in reply["steps"]:
        assert step["dealt"] or step["placement"] == board
        board, row, attacks = step["placement"], step["row"], step["attacks"]
        queens = queens_of(board)
        assert step["conflicts"] == sum(in_line(*two) for two in itertools.combinations(queens, 2))
        others = [queen for queen in queens if queen[0] != row]
        assert attacks == [
            None if [row, y] in fields["blocked"] else sum(in_line((row, y), q) for q in others)
            for y in range(8)
        ]
        assert row != 1
        assert attacks[board[row]] > 0
        assert attacks[step["column"]] == min(each for each in attacks if each is not None)
        board[row] = step["column"]
    assert (reply["solution"], board[1]) == (board, 2)
    assert wire.ok("queens.check", solution=board)["valid"]


def test_traced_min_conflicts_ends_with_its_trace(wire):
    reply = wire.ok("queens.solve", n=3, method="min-conflicts", trace=True)
    assert (reply["result"], len(reply["steps"])) == ("unknown", 2000)
    walled = {"n": 2, "blocked": [[0, 0], [0, 1]], "method": "min-conflicts", "trace": True}
    assert wire.ok("queens.solve", **walled)["result"] == "impossible"
    assert (
        wire.refusal("queens.solve", n=201, method="min-conflicts", trace=True)["field"] == "trace"
    )
    assert "| dealt at random; conflicts: " in wire.type("queens solve 8 min-conflicts trace")


def test_stone_scores_are_those_of_the_moment_when_each_was_placed(wire):
    reply = wire.ok("position.get", moves="h8 a1 i8 pass j8 g8", stone_scores=True)
    assert reply["stone_scores"] == [4, 4, 303, 0, 5003, 4]


def test_a_long_classic_search_tells_how_far_it_is(wire):
    fields = {"engine": "classic", "moves": "h8 i9", "depth": 5, "pruning": False}
    wire.send("position.analyze", id=1, time_ms=80_000, **fields)
    while not (progress := wire.event("progress")).get("done"):
        pass
    wire.send("job.cancel", id=2, job=progress["job"])
    assert 0 < progress["done"] < 1
    assert progress["depth"] == 4
    assert "win_rate" not in progress


def test_the_classic_opponent_tells_how_far_it_is_and_can_be_hurried(server, wire):
    seat = wire.ok("game.new", engine="classic", depth=6, pruning=False, moves="h8 i9")
    game = seat["game"]
    wire.send("game.move", id="move", game=game, move="j8")
    thinking = wire.event("thinking", game=game)
    assert 0 <= thinking["done"] < 1
    assert server.connect().refusal("game.hurry", game=game)["code"] == "not_allowed"
    other = server.connect()
    other.send("game.resume", game=game, token=seat["token"])
    other.event("thinking", game=game)
    wire.send("game.hurry", id="hurry", game=game)
    moved, hurried = wire.reply(), wire.reply()
    assert thinking["depth"] <= moved["ai"]["depth"] < 6
    assert other.event("thinking", done=1)["score"] == moved["ai"]["score"]
    assert hurried["moves"] == ["h8", "i9", "j8", moved["ai"]["move"]]
    assert wire.ok("game.hurry")["rev"] == hurried["rev"]


@pytest.mark.parametrize("settings", [{"engine": "classic", "depth": 6}, {"time_ms": 600_000}])
def test_a_hurry_may_come_before_the_thinking_has_begun(wire, settings):
    game = wire.ok("game.new", moves="h8 i9 c3 m12", **settings)["game"]
    wire.send("game.move", id="move", game=game, move="j8")
    wire.send("game.hurry", id="hurry", game=game)
    assert [len(wire.reply()["moves"]) for _ in range(2)] == [6, 6]
