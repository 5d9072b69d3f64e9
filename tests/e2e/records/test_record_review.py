"""record.review: the verdicts, the better move, and where the game was lost."""

import json
import os

import pytest
from recorded import SHARED, collected, games_in

from harness import cases

NODES = 20_000
# White leaves an open three alone with its third move, and black then passes over its five once.
CARELESS = "h8 h7 i8 i7 g8 a1 j8 k8 o15 o1 f8"


def review(wire, moves, **fields):
    return wire.ok("record.review", moves=moves, **{"nodes": NODES, **fields})


@pytest.mark.threaded
def test_blunders_and_missed_wins_come_with_the_better_line(wire):
    reply = review(wire, CARELESS)
    plies = reply["plies"]
    assert [ply["move"] for ply in plies] == CARELESS.split()
    assert [ply["ply"] for ply in plies] == list(range(1, 12))

    missed, blunder, five = plies[8:]
    assert (missed["verdict"], missed["best"], missed["best_win_in"]) == ("missed_win", "f8", 1)
    assert (blunder["verdict"], blunder["best"], blunder["win_in"]) == ("blunder", "f8", -2)
    assert (five["verdict"], five["win_in"], five["win_rate"]) == ("best", 1, 1)
    assert (reply["loser"], reply["lost_at"]) == ("white", 10)
    for index, ply in enumerate(plies):
        assert ply["pv"][0] == ply["best"]
        assert (ply["verdict"] == "best") == (ply["best"] == ply["move"])
        assert ply["score"] <= ply["best_score"]
        wire.ok("position.get", moves=CARELESS.split()[:index] + ply["pv"])


def test_leaving_an_open_three_alone_is_a_blunder(wire):
    reply = review(wire, "h8 h9 i8 i9 j8 a1 g8 f8 k8", nodes=5000)
    assert (reply["plies"][5]["verdict"], reply["plies"][5]["win_in"]) == ("blunder", -4)


def test_a_side_that_is_already_lost_makes_no_more_blunders(wire):
    reply = review(wire, "h8 a1 i8 a3 j8", black="f8 g8 h9 h10", white="o15 o13 o11 m15")
    assert {ply["verdict"] for ply in reply["plies"]} <= {"best", "good"}
    assert (reply["loser"], reply["lost_at"]) == ("white", None)


@pytest.mark.heavy
def test_a_win_thrown_away_is_marked(wire):
    short = [case for case in cases("gomoku/tactics.jsonl") if len(case["moves"]) <= 24]
    checked = 0
    for case in [case for case in short if case["win_in_plies"] <= 11][:6]:
        position = {"rule": case["rule"], "size": case["size"]}
        *_, last = review(wire, [*case["moves"], "pass"], nodes=5000, **position)["plies"]
        assert last["best_win_in"] > 0
        checked += last["verdict"] == "missed_win"
        assert last["verdict"] == "missed_win" or last["win_in"] > 0
    assert checked >= 4


def test_a_node_budget_gives_the_same_review_every_time(wire):
    first, second = (review(wire, "h8 i9 i8 g8 j8", nodes=3000)["plies"] for _ in range(2))
    assert first == second


@pytest.mark.heavy
def test_games_with_no_moves_a_draw_or_the_smallest_budgets(wire):
    empty = review(wire, "")
    assert (empty["plies"], empty["loser"], empty["lost_at"]) == ([], None, None)
    assert review(wire, "h8 pass pass")["loser"] is None
    for limit in ({"nodes": 1}, {"time_ms": 1}, {"level": 1}, {"depth": 1}):
        plies = wire.ok("record.review", moves=CARELESS, **limit)["plies"]
        assert plies[8]["verdict"] == "missed_win", limit
    assert wire.refusal("record.review", moves="h8", engine="classic")["field"] == "engine"


@pytest.mark.threaded
def test_a_review_reports_progress_and_can_be_cancelled(wire):
    wire.send("record.review", id=1, moves="h8 i9 i8 g8", time_ms=20_000)
    wire.send("job.cancel", id=2, job=wire.event("progress")["job"])
    replies = {reply["id"]: reply for reply in (wire.reply(), wire.reply())}
    assert replies[1]["error"]["code"] == "cancelled"


def test_a_game_is_reviewed_in_plain_words(wire):
    wire.type(f"new level 1 {CARELESS}")
    text = wire.type(f"review nodes {NODES}")
    assert "9. black o15  missed win" in text
    assert "better was f8 (five): f8" in text
    assert "lost by white on move 10, o1." in text


def test_a_game_decided_off_the_board_is_told_as_such(wire):
    moves = "h8 a15 i8 a13 j8"
    for result, loser, decided in [("white", "black", "off_board"), ("draw", None, "off_board")]:
        reply = review(wire, moves, result=result)
        assert (reply["loser"], reply["lost_at"], reply["decided"]) == (loser, None, decided)
    for result, decided in [("black", "off_board"), (None, None)]:
        reply = review(wire, moves, result=result)
        assert (reply["loser"], reply["decided"]) == ("white", decided)
        assert reply["lost_at"] in (2, 4)
    reply = review(wire, CARELESS, result="white")
    assert (reply["loser"], reply["decided"]) == ("white", "board")
    assert "unfinished, but white stands lost" in wire.type(f"review {moves} nodes 3000")
    assert "off the board, against black" in wire.type(f"review {moves} nodes 3000 result white")


def test_a_resigned_game_brings_its_result(wire):
    game = wire.ok("game.new", level=1)["game"]
    wire.ok("game.move", move="h8")
    wire.ok("game.resign")
    reply = wire.ok("record.review", game=game, nodes=1000)
    assert (reply["loser"], reply["decided"]) == ("black", "off_board")


def check_the_losing_move(reply):
    if reply["lost_at"] is not None:
        ply = reply["plies"][reply["lost_at"] - 1]
        assert ply["verdict"] not in ("best", "good")
        assert ply["color"] == reply["loser"]
        assert ply["move"] != ply["best"] == ply["pv"][0]
    return reply["lost_at"] is not None


@pytest.mark.heavy
def test_no_review_of_a_collected_game_calls_its_losing_move_good(wire):
    limit = json.loads(os.environ.get("REVIEW_LIMIT", '{"nodes": 300}'))
    losses = 0
    for expected in collected("records/expected.jsonl"):
        for game in games_in(wire, (SHARED / "records" / expected["file"]).read_bytes()):
            fields = {name: game[name] for name in ("rule", "width", "height", "moves", "result")}
            losses += check_the_losing_move(wire.ok("record.review", **fields, **limit))
    print(f"{losses} reviews name a losing move")
    assert losses >= 10


def test_the_losing_move_has_a_better_one_at_any_budget(wire):
    games = CARELESS, "h8 h9 i8 i9 j8 a1 g8 f8 k8", "h8 a15 i8 a13 j8"
    budgets = 1, 3, 10, 30, 100, 300
    assert sum(check_the_losing_move(review(wire, g, nodes=n)) for g in games for n in budgets) > 12


@pytest.mark.parametrize(
    ("fields", "placed"),
    [
        ({}, 0),
        ({"opening": "swap1"}, 1),
        ({"opening": "swap2"}, 3),
        ({"opening": "swap2", "placed": 5}, 5),
        ({"opening": "pro"}, 3),
        *(({"opening": rule}, 5) for rule in ("rif", "soosyrv8", "tarannikov", "taraguchi10")),
    ],
)
def test_an_openings_stones_are_not_judged(wire, fields, placed):
    reply = review(wire, "h8 a15 i8 a13 j8 a1 k8", nodes=100, **fields)
    assert ["placed" in ply for ply in reply["plies"]] == [ply < placed for ply in range(7)]
    for ply in reply["plies"][:placed]:
        assert (ply["verdict"], ply["best"]) == ("good", ply["move"])
    assert (reply["lost_at"] or 99) > placed


def test_a_game_and_its_entry_bring_their_opening_to_a_review(wire):
    for seed in range(6):
        state = wire.ok("game.new", opening="balanced", opponent="human", seed=seed)
        plies = wire.ok("record.review", nodes=1)["plies"]
        assert [ply["placed"] for ply in plies] == [True] * len(state["moves"])
    assert "opening" in wire.type("review nodes 1")
    game = wire.ok("game.new", opening="swap2", opponent="human")
    seat = {"token": wire.ok("game.join", invite=game["invite"])["token"]}
    wire.ok("game.choose", moves="h8 a1 i8", token=game["token"])
    wire.ok("game.choose", moves="a3 j8", **seat)
    entry = wire.ok("game.resign", **seat)["entry"]
    assert [ply["placed"] for ply in wire.ok("record.review", entry=entry, nodes=1)["plies"]] == [
        True
    ] * 5
