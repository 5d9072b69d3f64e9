"""Games between two people: joining, watching, offers, clocks and swap2."""

import time
from types import SimpleNamespace

import pytest

MINUTE = 60_000
TOKEN = "a-token-of-the-guests-own"


@pytest.fixture
def sit_down(server):
    def sit_down(**settings):
        host, guest = server.connect(), server.connect()
        opened = host.ok("game.new", opponent="human", name="Ann", **settings)
        joined = guest.ok("game.join", game=opened["game"], invite=opened["invite"], name="Bo")
        host.event("state", rev=joined["rev"])
        tokens = [opened["token"], joined["token"]]
        return SimpleNamespace(host=host, guest=guest, game=opened["game"], tokens=tokens)

    return sit_down


def come_back(server, table):
    """Restarts the server and seats both players again."""
    server.restart()
    table.host, table.guest = server.connect(), server.connect()
    table.host.ok("game.resume", game=table.game, token=table.tokens[0])
    return table.guest.ok("game.resume", game=table.game, token=table.tokens[1])


def play(table, moves):
    for number, move in enumerate(moves.split()):
        state = (table.guest if number % 2 else table.host).ok("game.move", move=move)
    return state


def test_a_private_game_is_joined_once_and_only_with_its_invite(server, wire):
    opened = wire.ok("game.new", opponent="human", color="white")
    assert (opened["status"], opened["players"]["black"]) == ("waiting", None)
    assert wire.refusal("game.move", move="h8")["code"] == "not_your_turn"

    guest, game = server.connect(), opened["game"]
    assert guest.ok("game.list")["games"] == []
    assert guest.refusal("game.join", game=game)["code"] == "not_allowed"
    assert guest.refusal("game.join", game=game, invite="guess")["code"] == "not_allowed"
    request = {"game": game, "invite": opened["invite"]}
    joined = guest.ok("game.join", token=TOKEN, **request)
    assert (joined["status"], joined["you"]) == ("playing", "black")
    assert server.connect().ok("game.join", token=TOKEN, **request)["rev"] == joined["rev"]
    assert server.connect().refusal("game.join", **request)["code"] == "not_allowed"


def test_a_public_game_is_joined_from_the_list_even_after_a_restart(server, wire):
    wire.ok("game.new", opponent="human", public=True, name="<b>Ann</b> \"'); --")
    server.restart()
    guest = server.connect()
    (listed,) = guest.ok("game.list")["games"]
    assert listed["players"]["black"]["name"] == "<b>Ann</b> \"'); --"
    assert guest.ok("game.join", game=listed["game"])["you"] == "white"


def test_each_change_reaches_everyone_but_its_maker(server, sit_down):
    table, watcher = sit_down(), server.connect()
    watcher.ok("game.watch", game=table.game)
    assert table.guest.refusal("game.move", move="h8")["code"] == "not_your_turn"
    assert watcher.refusal("game.move", move="h8")["code"] == "not_allowed"
    moved = table.host.ok("game.move", move="h8")
    assert table.guest.event("state", rev=moved["rev"])["you"] == "white"
    seen = watcher.event("state", rev=moved["rev"])
    assert (seen["you"], seen["moves"]) == (None, ["h8"])
    assert not {"token", "invite"} & seen.keys()

    watcher.ok("game.unwatch")
    table.guest.ok("game.move", move="i9")
    watcher.ok("ping")
    assert watcher.events == table.guest.events == []


def test_a_connection_with_both_seats_says_which_one_acts(wire):
    opened = wire.ok("game.new", opponent="human")
    joined = wire.ok("game.join", invite=opened["invite"])
    assert "both seats" in wire.refusal("game.move", move="h8")["message"]
    wire.ok("game.move", move="h8", token=opened["token"])
    assert wire.ok("game.move", move="i9", token=joined["token"])["moves"] == ["h8", "i9"]


def test_players_learn_when_the_other_leaves_and_returns(server, sit_down):
    table = sit_down()
    table.guest.close()
    table.host.event("presence", color="white", connected=False)
    assert table.host.ok("game.get")["players"]["white"]["connected"] is False
    server.connect().ok("game.resume", game=table.game, token=table.tokens[1])
    table.host.event("presence", color="white", connected=True)


def test_a_game_is_forgotten_when_its_last_seat_is_closed(sit_down):
    table = sit_down()
    table.host.ok("game.close")
    assert table.guest.event("state", status="over")["winner"] == "white"
    assert table.guest.refusal("game.offer", kind="rematch")["code"] == "not_allowed"
    table.guest.ok("game.close")
    assert table.guest.refusal("game.get")["code"] == "not_found"


def test_a_takeback_needs_consent_and_survives_a_restart(server, sit_down):
    table = sit_down()
    play(table, "h8 i9 j8 k9")
    assert table.host.refusal("game.undo")["code"] == "not_allowed"
    table.host.ok("game.offer", kind="undo")
    assert table.host.refusal("game.answer", accept=True)["code"] == "not_allowed"
    assert "offer" not in table.guest.ok("game.answer", accept=False)
    table.host.ok("game.offer", kind="undo")
    assert come_back(server, table)["offer"] == {"kind": "undo", "by": "black"}
    state = table.guest.ok("game.answer", accept=True)
    assert (state["moves"], state["turn"]) == (["h8", "i9"], "black")


def test_a_draw_offer_lapses_when_the_other_player_moves(sit_down):
    table = sit_down()
    table.host.ok("game.offer", kind="draw")
    assert table.host.ok("game.move", move="h8")["offer"]["kind"] == "draw"
    assert "offer" not in table.guest.ok("game.move", move="i9")
    assert table.guest.refusal("game.answer", accept=True)["code"] == "not_allowed"


def test_a_draw_then_a_rematch_with_colours_swapped(sit_down):
    table = sit_down(clock={"initial_ms": 10 * MINUTE})
    play(table, "h8 i9")
    assert table.host.refusal("game.offer", kind="rematch")["code"] == "not_allowed"
    table.host.ok("game.offer", kind="draw")
    state = table.guest.ok("game.answer", accept=True)
    assert (state["status"], state["reason"], state["winner"]) == ("over", "agreed", None)
    table.guest.ok("game.offer", kind="rematch")
    state = table.host.ok("game.answer", accept=True)
    assert (state["moves"], state["you"], state["players"]["black"]["name"]) == ([], "white", "Bo")
    assert state["clock"]["white_ms"] == 10 * MINUTE


def test_the_clock_starts_on_joining_and_a_flag_falls_unasked(server, wire):
    opened = wire.ok("game.new", opponent="human", clock={"initial_ms": 50})
    time.sleep(0.1)
    clock = wire.ok("game.get")["clock"]
    assert (clock["black_ms"], clock["running"]) == (50, None)
    server.connect().ok("game.join", game=opened["game"], invite=opened["invite"])
    state = wire.event("state", status="over")
    assert (state["winner"], state["reason"], state["clock"]["black_ms"]) == ("white", "time", 0)
    assert wire.refusal("game.move", move="h8")["code"] == "game_over"


def test_a_move_earns_the_increment_and_a_takeback_leaves_the_right_clock_running(sit_down):
    table = sit_down(clock={"initial_ms": 10 * MINUTE, "increment_ms": 5 * MINUTE})
    clock = play(table, "h8")["clock"]
    assert 10 * MINUTE < clock["black_ms"] <= 15 * MINUTE
    assert clock["running"] == "white"
    table.host.ok("game.offer", kind="undo")
    before = table.guest.ok("game.answer", accept=True)["clock"]
    assert before["black_ms"] <= 10 * MINUTE, "the increment goes back with the move"
    time.sleep(0.05)
    after = table.guest.ok("game.get")["clock"]
    assert after["running"] == "black"
    assert after["black_ms"] < before["black_ms"]
    assert after["white_ms"] == before["white_ms"]


@pytest.mark.parametrize("end", ["stop", "kill"])
def test_time_while_the_server_is_down_is_charged_to_nobody(server, sit_down, end):
    started = time.monotonic()
    table = sit_down(clock={"initial_ms": 10 * MINUTE})
    getattr(server, end)()
    time.sleep(1)
    clock = come_back(server, table)["clock"]
    up_ms = (time.monotonic() - started - 1) * 1000
    assert clock["running"] == "black"
    assert 10 * MINUTE - clock["black_ms"] <= up_ms


def test_the_ai_budgets_its_clock(wire):
    wire.ok("game.new", moves="h8 i9", depth=60, clock={"initial_ms": 10_000})
    state = wire.ok("game.move", move="j8")
    assert state["status"] == "playing"
    assert 0 < state["clock"]["white_ms"] < 10_000


def test_a_flag_falls_during_a_hint(wire):
    wire.ok("game.new", moves="h8 i9", clock={"initial_ms": 300})
    wire.ask("game.hint", time_ms=600_000)
    assert wire.event("state", status="over")["reason"] == "time"


def test_swap2_by_taking_a_colour(sit_down):
    table = sit_down(opening="swap2")
    assert table.host.refusal("game.move", move="h8")["code"] == "not_allowed"
    assert table.host.refusal("game.choose", moves="h8 i9")["code"] == "bad_argument"
    assert table.host.refusal("game.choose", moves="h8 i9 h8")["code"] == "occupied"
    assert table.guest.refusal("game.choose", color="white")["code"] == "not_your_turn"
    assert table.host.ok("game.choose", moves="h8 i9 c3")["phase"] == "choose_or_place"
    state = table.guest.ok("game.choose", color="black")
    assert (state["you"], state["turn"], "phase" in state) == ("black", "white", False)
    assert table.host.ok("game.move", move="j10")["you"] == "white"


def test_swap2_by_placing_two_more_across_a_restart(server, sit_down):
    table = sit_down(opening="swap2")
    table.host.ok("game.choose", moves="h8 i9 c3")
    table.guest.ok("game.choose", moves="m12 d4")
    assert come_back(server, table)["phase"] == "choose"
    assert table.host.refusal("game.choose", moves="a1 a2")["code"] == "bad_argument"
    assert table.host.ok("game.choose", color="black")["turn"] == "white"
    assert table.guest.refusal("game.offer", kind="undo")["code"] == "not_allowed"


@pytest.mark.parametrize("engine", ["main", "classic"])
def test_the_ai_plays_swap2_from_either_seat(wire, engine):
    settings = {"opening": "swap2", "level": 4, "engine": engine, "seed": 1}
    wire.ok("game.new", **settings)
    state = wire.ok("game.choose", moves="h8 a1 i9")
    assert (state["ai_choice"], state["you"]) == ({"color": "black"}, "white")

    state = wire.ok("game.new", color="white", **settings)
    assert (len(state["ai_choice"]["moves"]), state["phase"]) == (3, "choose_or_place")
    free = [point for point in ("a1", "a15", "o1", "o15", "a8") if point not in state["moves"]]
    state = wire.ok("game.choose", moves=free[:2])
    assert state["ai_choice"]["color"] != state["you"] == state["turn"]
