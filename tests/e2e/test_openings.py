"""Opening rules, between people and against the AI. QUEENSTONE_OPENING_GAMES sets a longer run."""

import itertools
import os
import random
import re

import pytest

from harness import ROOT
from opening_tables import RULES, Referee, xy

GAMES = int(os.environ.get("QUEENSTONE_OPENING_GAMES", "4"))
RENJU_RULES = {"rif", "yamaguchi", "soosyrv8", "tarannikov", "taraguchi10"}
BOARDS = [(15, 15), (9, 9), (15, 15), (19, 11)]
CLOCK = {"initial_ms": 3_600_000, "increment_ms": 600_000}
OTHER = {"black": "white", "white": "black"}


def is_in(corners, point):
    (left, bottom), (right, top) = map(xy, corners)
    return left <= xy(point)[0] <= right and bottom <= xy(point)[1] <= top


def assert_step_is(step, referee):
    due = referee.due
    assert step["by"] == due.by
    assert step.get("color") == (["black", "white"] if due.swap else None)
    assert step.get("count") == ({"min": 1, "max": due.declare} if due.declare else None)
    assert (step.get("fifths", 0), step.get("fifth", [])) == (due.offer, due.pick)
    stones = zip(step.get("moves", []), due.zones, strict=True)
    for number, (stone, zone) in enumerate(stones, len(referee.moves)):
        assert stone["color"] == ("white" if number % 2 else "black")
        for point in referee.points:
            inside = "inside" not in stone or is_in(stone["inside"], point)
            barred = "outside" in stone and is_in(stone["outside"], point)
            assert (inside and not barred) == (referee.distance(point) in zone)


def assert_state_is(state, referee, *, began):
    assert state["you"] == (referee.first if began else OTHER[referee.first])
    assert (state["moves"], state["opener"]) == (referee.moves, referee.first)
    assert state.get("given_moves", 0) == len(referee.moves)
    assert state.get("choices", []) == referee.choices
    made = {name: value for choice in referee.choices for name, value in choice.items()}
    assert (state.get("declared"), state.get("fifths")) == (made.get("count"), made.get("fifths"))
    if referee.due:
        assert state["turn"] == referee.due.by
        assert_step_is(state["step"], referee)
    else:
        assert state["turn"] == ("white" if len(referee.moves) % 2 else "black")
        assert "step" not in state


class Table:
    """Two people at a game, with a referee of their own. Seat 0 begins."""

    def __init__(self, wire, rule, board):
        self.referee = Referee(rule, *board)
        settings = {"opening": rule, "width": board[0], "height": board[1], "clock": CLOCK}
        opened = wire.ok("game.new", opponent="human", **settings)
        assert opened["rule"] == ("renju" if rule in RENJU_RULES else "freestyle")
        joined = wire.ok("game.join", game=opened["game"], invite=opened["invite"])
        self.seats = [{"game": opened["game"], "token": seat["token"]} for seat in (opened, joined)]
        self.steps_taken = [0, 0]

    def check(self, wire):
        for number, seat in enumerate(self.seats):
            state = wire.ok("game.get", **seat)
            assert_state_is(state, self.referee, began=number == 0)
            # Time stays with the player when the colours change hands.
            gained = state["clock"][f"{state['you']}_ms"] - CLOCK["initial_ms"]
            assert round(gained / CLOCK["increment_ms"]) == self.steps_taken[number]

    def take_step(self, wire, dice, faults):
        referee = self.referee
        actor = int(referee.due.by != referee.first)
        warned = wire.ok("game.get", **self.seats[0])["step"].get("swap_follows", False)
        for _ in range(6):
            fields = referee.random_near_miss(dice)
            if fault := referee.fault(fields):
                assert (
                    fault in wire.refusal("game.choose", **self.seats[actor], **fields)["message"]
                )
                faults.add(fault)
        fields = referee.random_legal(dice)
        refusal = wire.refusal("game.choose", **self.seats[1 - actor], **fields)
        assert refusal["code"] == "not_your_turn"
        if list(fields) == ["moves"] and len(fields["moves"]) == 1 and dice.random() < 0.5:
            state = wire.ok("game.move", **self.seats[actor], move=fields["moves"][0])
        else:
            state = wire.ok("game.choose", **self.seats[actor], **fields)
        referee.play(fields)
        if "moves" in fields:
            assert warned == bool(referee.due and referee.due.swap)
        self.steps_taken[actor] += 1
        assert_state_is(state, referee, began=actor == 0)


def test_random_play_follows_every_rule_with_a_kill_at_each_step(start_server):
    server, dice, faults = start_server(), random.Random(16), set()
    tables = []
    for rule in RULES:
        with server.connect() as wire:
            tables += [Table(wire, rule, BOARDS[i % len(BOARDS)]) for i in range(GAMES)]
    while tables:
        wire = server.connect()
        for table in tables:
            table.take_step(wire, dice, faults)
        server.restart()
        wire = server.connect()
        for table in tables:
            table.check(wire)
        tables = [table for table in tables if table.referee.due]
    assert {"outside the zone", "count", "symmetric", "not one of the fifths"} <= faults


def play_against_the_ai(wire, rule, dice, **settings):
    state = wire.ok("game.new", opening=rule, **settings)
    referee = Referee(rule, state["width"], state["height"])
    while True:
        answers = state.get("choices", [])[len(referee.choices) :]
        together = {}
        for choice in answers:
            fields = {name: value for name, value in choice.items() if name != "by"}
            referee.play(fields)
            together |= fields
        assert state.get("ai_choice", {}) == together
        if not referee.due:
            assert state["moves"][: len(referee.moves)] == referee.moves
            assert state["turn"] == state["you"]
            return state
        assert_state_is(state, referee, began=settings["color"] == "black")
        fields = referee.random_legal(dice)
        state = wire.ok("game.choose", **fields)
        referee.play(fields)


@pytest.mark.parametrize("color", ["black", "white"])
def test_the_ai_keeps_every_rule_from_either_seat_however_it_is_limited(wire, color):
    dice = random.Random(color)
    limits = [{"level": 1}, {"level": 4}, {"nodes": 1}, {"time_ms": 1}, {"engine": "classic"}]
    for rule in RULES:
        for number, limit in enumerate([*limits, {"depth": 1, "clock": CLOCK}]):
            width, height = BOARDS[number % len(BOARDS)]
            settings = {"width": width, "height": height, "seed": number, **limit}
            play_against_the_ai(wire, rule, dice, color=color, **settings)


def test_the_ais_opening_is_the_seeds(wire):
    def opening(seed):
        return tuple(wire.ok("game.new", opening="rif", color="white", seed=seed)["moves"])

    assert opening(1) == opening(1)
    assert len({opening(seed) for seed in range(6)}) > 3


def test_a_refusal_says_what_is_wrong_and_changes_nothing(server):
    first, second = server.connect(), server.connect()
    opened = first.ok("game.new", opponent="human", opening="soosyrv8")
    second.ok("game.join", game=opened["game"], invite=opened["invite"])

    def refusal(wire, op="game.choose", **fields):
        error = wire.refusal(op, **fields)
        return error.get("field"), error["message"]

    assert refusal(first, moves="h9 h8 i9") == (
        "moves",
        "h9 is outside the zone: stone 1 goes on the centre, h8",
    )
    assert refusal(first, moves="h8 h9 h11") == (
        "moves",
        "h11 is outside the zone: stone 3 goes within the central square from f6 to j10",
    )
    assert "cannot be a pass" in refusal(first, moves="h8 pass h9")[1]
    first.ok("game.choose", moves="h8 h9 h10")
    second.ok("game.choose", color="white")
    assert "count of fifths, from 1 to 8" in refusal(second, "game.move", move="h7")[1]
    assert refusal(second, moves="h7", count=9) == ("count", "count must be from 1 to 8, not 9")
    second.ok("game.choose", moves="h7", count=2)
    first.ok("game.choose", color="black")
    assert refusal(first, fifths="g9") == ("fifths", "offer 2 fifth moves, not 1")
    assert refusal(first, fifths=["a1"] * 500) == ("fifths", "offer 2 fifth moves, not 500")
    assert refusal(first, fifths="g9 i9") == (
        "fifths",
        "g9 and i9 are symmetric: offer only one of them",
    )
    assert first.ok("game.choose", fifths="g9 g7", diagram=True)["board"].count("*") == 2
    second.ok("game.choose", fifth="g7")
    assert second.ok("game.move", move="g9")["moves"] == ["h8", "h9", "h10", "h7", "g7", "g9"]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"opening": "rif", "size": 20}, "centre point"),
        ({"opening": "long-pro", "size": 7}, "at least 9x9"),
        ({"opening": "balanced", "size": 6}, "at least 7x7"),
        ({"opening": "pro", "moves": "h8"}, "empty board"),
        ({"opening": "none"}, "swap2"),
    ],
)
def test_a_board_that_an_opening_cannot_start_on_is_refused(wire, settings, cause):
    error = wire.refusal("game.new", **settings)
    assert (error["field"], cause in error["message"]) == ("opening", True)


def test_an_opening_is_never_taken_back_but_a_restart_plays_it_again(wire):
    wire.ok("game.new", opening="pro", rule="standard", level=1)
    wire.ok("game.move", move="h8")
    hint = wire.ok("game.hint", nodes=2000)["move"]
    assert not is_in(["f6", "j10"], hint)
    state = wire.ok("game.move", move=hint)
    assert (state["rule"], len(state["moves"]), "step" in state) == ("standard", 4, False)
    assert wire.refusal("game.undo")["code"] == "not_allowed"
    state = wire.ok("game.restart")
    assert (state["moves"], "choices" in state, "step" in state) == ([], False, True)


def test_balanced_starts_from_the_seeds_position_across_a_restart_and_a_rematch(server):
    host, guest = server.connect(), server.connect()
    settings = {"opponent": "human", "opening": "balanced", "rule": "renju"}
    starts = [host.ok("game.new", **settings, size=20, seed=seed) for seed in range(8)]
    assert len({tuple(start["moves"]) for start in starts}) > 4
    assert all(3 <= len(start["moves"]) <= 5 and "step" not in start for start in starts)
    opened = host.ok("game.new", **settings, size=20, seed=3)
    assert opened["moves"] == starts[3]["moves"]
    token = guest.ok("game.join", game=opened["game"], invite=opened["invite"])["token"]
    server.restart()
    wire = server.connect()
    seats = [{"game": opened["game"], "token": each} for each in (opened["token"], token)]
    wire.ok("game.resign", **seats[0])
    wire.ok("game.offer", **seats[1], kind="rematch")
    again = wire.ok("game.answer", **seats[0], accept=True)
    assert (again["moves"], again["you"]) == (opened["moves"], "white")


def test_soosyrv_in_plain_words(server):
    ann, bo = server.connect(), server.connect()
    join = ann.type("new human soosyrv8").split("Your opponent types: ")[1].splitlines()[0]
    assert "Soosyrv-8: waiting for a choice by black." in bo.type(join)
    assert "place black on h8, white inside g7-i9 and black inside f6-j10" in ann.type("board")
    ann.type("h8 h9 i9")
    assert 'declare 1 to 8 fifths: "choose POINT count N"' in bo.type("choose white")
    assert "Black is to offer 2 fifths." in bo.type("choose g7 2")
    assert "offer 2 fifth moves, no two symmetric" in ann.type("choose black")
    assert "Fifths offered (*): i8 j10" in ann.type("fifths I8, j10")
    assert "Your move, as white" in bo.type("pick j10")


def test_plain_words_tell_your_stone_from_the_ais(wire):
    wire.type("new pro level 1")
    text = wire.type("h8")
    assert "You played h8" in text
    assert "The AI placed" in text
    assert "Pro: place black outside f6-j10: type the point." in text


def test_the_26_openings_have_the_documented_names_however_they_are_turned(wire):
    manual = (ROOT / "docs" / "openings.md").read_text()
    rows = re.findall(r"\| ([DI]\d+) \| (\w+) (\w+) \| (\w+) ", manual)
    board = Referee("rif")
    point_at = {board.offset(point): point for point in board.points}
    named = set()
    for code, name, kanji, third in rows:
        offsets = [board.offset(point) for point in ("h9" if code[0] == "D" else "i9", third)]
        for turn, mirror in itertools.product([1, -1, 1j, -1j], [complex, complex.conjugate]):
            moves = ("h8", *(point_at[mirror(offset) * turn] for offset in offsets))
            state = wire.ok("position.get", rule="renju", moves=[*moves, "a1"])
            assert state["opening_name"] == {"code": code, "name": name, "kanji": kanji}
            named.add(moves)
    assert (len(rows), len(named)) == (26, 8 * 23)
    assert "Opening: Kagetsu (D4)." in wire.type("position.get renju 19x19 j10 j11 k11")


@pytest.mark.parametrize(
    "position",
    [
        {"moves": "h8 h9"},
        {"moves": "h8 h10 h9"},
        {"moves": "h8 h9 h11"},
        {"moves": "h8 pass h9"},
        {"moves": "g8 g9 g10"},
        {"moves": "h8 h9 h10", "black": "a1"},
        {"moves": "h8 h9 h10", "first": "white"},
        {"moves": "h8 h9 h10", "rule": "freestyle"},
    ],
)
def test_other_beginnings_have_no_name(wire, position):
    assert "opening_name" not in wire.ok("position.get", **{"rule": "renju", **position})


def test_a_games_record_keeps_its_opening_rule_name_and_fifths(server):
    first, second = server.connect(), server.connect()
    opened = first.ok("game.new", opponent="human", opening="rif")
    second.ok("game.join", game=opened["game"], invite=opened["invite"])
    first.ok("game.choose", moves="h8 h9 i9")
    second.ok("game.choose", color="white")
    second.ok("game.move", move="g7")
    first.ok("game.choose", fifths="j10 i8")
    for ending in ("W[gi]FA[jf][ih]", "B[ih]FA[jf][ih]"):
        text = first.ok("record.write", game=opened["game"])["text"]
        assert "RU[Renju, RIF]" in text
        assert "ON[D4 Kagetsu]" in text
        assert text.endswith(f"{ending})\n")
        (game,) = first.ok("record.read", text=text)["games"]
        assert (game["opening"], game["fifths"]) == ("rif", ["j10", "i8"])
        assert first.ok("record.convert", text=text)["text"] == text
        second.ask("game.choose", fifth="i8")
    assert first.ok("record.write", game=opened["game"], format="psq")["notes"]


@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro", "caro-overline"])
def test_every_opening_rule_reads_back_under_every_rule(wire, rule):
    for opening in [*RULES, "balanced"]:
        text = wire.ok("record.write", rule=rule, moves="h8", opening=opening)["text"]
        (game,) = wire.ok("record.read", text=text)["games"]
        assert (game["rule"], game["opening"]) == (rule, opening)


@pytest.mark.parametrize(
    ("header", "opening"),
    [
        ("RU[RIF rules, Soosõrv 8]", "soosyrv8"),
        ("RU[taraguchi10]", "taraguchi10"),
        ("RU[gomoku swap 2]", "swap2"),
        ("RU[long pro]", "long-pro"),
        ("GN[Yamaguchi-Ann(B) : RIF rule]", "rif"),
        ("GN[Final: Yamaguchi against Ann]", None),
        ("RU[Taraguchi-5]", None),
        ("RU[professional]", None),
    ],
)
def test_other_programs_records_give_their_opening_and_fifths(wire, header, opening):
    text = f"(;{header};B[hh];W[hg];B[ig];W[gi];B[ih]5A[jf][zz][jf];W[aa])"
    (game,) = wire.ok("record.read", text=text)["games"]
    assert (game.get("opening"), game["fifths"]) == (opening, ["j10", "i8"])


@pytest.mark.parametrize("rule", ["swap2", "soosyrv8", "taraguchi10"])
def test_every_hint_in_an_opening_can_be_typed_as_it_stands(server, rule):
    ann, bo = server.connect(), server.connect()
    game = ann.ok("game.new", opponent="human", opening=rule)
    bo.ok("game.join", game=game["game"], invite=game["invite"])
    hints = []
    while step := (state := ann.ok("game.get")).get("step"):
        actor = ann if state["you"] == step["by"] else bo
        hint = actor.type("hint nodes 50").partition("Hint: ")[2].splitlines()[0]
        hints.append(hint.partition(" (")[0])
        assert "error" not in actor.type(hints[-1]), hints
    assert {"choose black", "choose white"} & set(hints)
    assert "choice" not in ann.ok("game.hint", nodes=50)
    plies = ann.ok("record.review", nodes=1)["plies"]
    assert [ply["placed"] for ply in plies] == [True] * len(state["moves"])


def test_a_resigned_game_says_so_and_advises_only_what_can_be_offered(server):
    ann, bo = server.connect(), server.connect()
    game = ann.ok("game.new", opponent="human")
    bo.ok("game.join", game=game["game"], invite=game["invite"])
    ann.ok("game.move", move="h8")
    assert "offer undo" in ann.refusal("game.undo")["message"]
    assert "finish the game" in ann.refusal("game.restart")["message"]
    ann.ok("game.resign")
    assert "RE[W+R]" in ann.ok("record.write")["text"]
    assert "offer rematch" in ann.refusal("game.undo")["message"]
    ann.ok("game.offer", kind="rematch")
