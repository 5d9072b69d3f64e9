"""The referee, the two engines and analysis, as clients reach them."""

import pytest

from harness import cases

FAULTS = cases("gomoku/known-faults.jsonl")


@pytest.mark.parametrize(
    "moves", ["h8 i9 j10", "H8,I9, J10", "h8i9j10", "Ｈ８，i9、j10", ["h8", " I9", "j10"]]
)
def test_moves_may_be_written_in_any_usual_way(wire, moves):
    assert wire.ok("position.get", moves=moves)["moves"] == ["h8", "i9", "j10"]


def test_a_position_may_have_set_up_stones_passes_and_white_first(wire):
    state = wire.ok("position.get", width=7, height=9, black="a1", first="white", moves="g9 pass")
    assert (state["turn"], state["black"], state["moves"]) == ("white", ["a1"], ["g9", "pass"])
    drawn = wire.ok("position.get", moves="h8 pass pass")
    assert (drawn["status"], drawn["reason"], drawn["winner"]) == ("over", "agreed", None)


@pytest.mark.parametrize("case", FAULTS, ids=[case["kind"] for case in FAULTS])
def test_known_faults_of_other_programs(wire, case):
    position = {"rule": case["rule"], "moves": case["moves"]}
    state = wire.ok("position.get", **position)
    for field in {"winner", "status", "reason"} & case.keys():
        assert state[field] == case[field]
    if "ai_one_of" in case or "ai_none_of" in case:
        color = "white" if state["turn"] == "black" else "black"
        move = wire.ok("game.new", color=color, **position)["ai"]["move"]
        assert move in case.get("ai_one_of", [move])
        assert move not in case.get("ai_none_of", [])


def test_the_classic_opponent_gives_the_textbook_scores(wire):
    for case in cases("gomoku/classic.jsonl"):
        *earlier, last = case["moves"]
        wire.ok(
            "game.new",
            engine="classic",
            color="white" if len(earlier) % 2 else "black",
            moves=earlier,
            **{name: case[name] for name in ("width", "height", "depth")},
        )
        state = wire.ok("game.move", move=last)
        assert state["stone_score"] == case["last_stone_score"]
        assert (state["ai"]["score"], state["ai"]["move"] in case["best"]) == (case["score"], True)


def test_pruning_saves_nodes_and_the_trace_shows_where(wire):
    search = {"engine": "classic", "moves": "h8 i9", "trace": True}
    pruned = wire.ok("position.analyze", **search)
    plain = wire.ok("position.analyze", pruning=False, **search)
    assert (pruned["move"], pruned["score"]) == (plain["move"], plain["score"])
    assert len(pruned["steps"]) == pruned["nodes"] < plain["nodes"] == len(plain["steps"])
    assert any(step["cutoff"] for step in pruned["steps"])
    assert not any(step["cutoff"] for step in plain["steps"])


@pytest.mark.heavy
def test_hints_prove_short_wins(wire):
    for case in cases("gomoku/tactics.jsonl"):
        if case["rule"] == "freestyle" and case["win_in_plies"] <= 7:
            color = "white" if len(case["moves"]) % 2 else "black"
            wire.ok("game.new", size=case["size"], moves=case["moves"], color=color)
            assert wire.ok("game.hint", nodes=100_000).get("win_in", 0) > 0, case


@pytest.mark.threaded
def test_analysis_gives_its_lines_best_first(wire):
    result = wire.ok("position.analyze", moves="h8 i9 i8", lines=3, threads=2, depth=6)
    lines = result["lines"]
    assert len({line["move"] for line in lines}) == 3
    assert [line["score"] for line in lines] == sorted((x["score"] for x in lines), reverse=True)
    assert lines[0].items() <= result.items()
    assert 0 <= result["win_rate"] <= 1
    assert result["status"] == "done"


@pytest.mark.threaded
def test_the_same_search_gives_the_same_result_whatever_else_runs(wire):
    def search():
        result = wire.ok("position.analyze", moves="h8 i9 i8 j8", nodes=30_000, seed=3)
        return [result[name] for name in ("move", "score", "pv", "nodes")]

    alone = search()
    wire.send("position.analyze", id=1, moves="h8 i9", time_ms=600_000)
    wire.ok("position.analyze", moves="h8 i9 i8 j8", nodes=40_000, seed=4)
    assert search() == alone


def test_analysis_takes_a_game_and_refuses_a_finished_position(wire):
    game = wire.ok("game.new", moves="d8 d3 e8 e3 f8 f3 g8 g3")["game"]
    assert wire.ok("position.analyze", game=game, depth=2)["win_in"] == 1
    assert wire.refusal("position.analyze", game=game, moves="h8")["code"] == "bad_argument"
    assert wire.refusal("position.analyze", moves="pass pass")["code"] == "game_over"
