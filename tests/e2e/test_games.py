"""Games against the AI."""

import itertools

import pytest

from harness import wait_until

TOKEN = "a-token-of-the-callers-own"
THINKS_FOR_EVER = {"moves": "h8 i9", "time_ms": 600_000}
BLACK_WINS_AT_H8 = "d8 d3 e8 e3 f8 f3 g8 a15"


def play_out(wire, state):
    """Plays the first empty point each turn, and returns the last state."""
    points = [
        f"{chr(ord('a') + x)}{y + 1}"
        for y, x in itertools.product(range(state["height"]), range(state["width"]))
    ]
    while state["status"] == "playing":
        taken = state["moves"] + state["forbidden"]
        move = next((point for point in points if point not in taken), "pass")
        state = wire.ok("game.move", move=move)
    return state


def test_a_new_game_has_the_usual_settings(wire):
    state = wire.ok("game.new")
    assert state["settings"]["level"] == 5
    assert isinstance(state["settings"]["seed"], int)
    assert (state["you"], state["turn"], state["status"]) == ("black", "black", "playing")
    assert (state["opponent"], state["players"]["white"]["ai"]) == ("ai", True)
    assert not {"ai", "invite", "clock", "board"} & state.keys()


def test_the_ai_opens_in_the_centre(wire):
    assert wire.ok("game.new", color="white")["moves"] == ["h8"]
    assert wire.ok("game.new", color="white", size=19, engine="classic")["ai"]["move"] == "j10"


def test_a_move_is_answered_in_its_reply(wire):
    before = wire.ok("game.new", level=2)
    after = wire.ok("game.move", move=" H8 ", diagram=True)
    assert after["moves"] == ["h8", after["ai"]["move"]]
    assert after["ai"]["pv"][0] == after["ai"]["move"]
    assert (after["stone_score"], after["turn"]) == (4, "black")
    assert after["rev"] > before["rev"]
    assert "(O)" in after["board"]
    assert wire.events == []


@pytest.mark.threaded
@pytest.mark.parametrize("rule", ["freestyle", "standard", "renju", "caro"])
@pytest.mark.parametrize(("width", "height"), [(5, 5), (26, 26), (21, 18), (5, 26)])
def test_a_game_is_played_to_its_end(wire, rule, width, height):
    color = "white" if width == 21 else "black"
    state = wire.ok("game.new", level=2, seed=1, rule=rule, width=width, height=height, color=color)
    state = play_out(wire, state)
    fields = ("rule", "width", "height", "black", "white", "first", "moves")
    refereed = wire.ok("position.get", **{name: state[name] for name in fields})
    assert refereed["status"] == "over"
    assert refereed.items() <= state.items()
    assert wire.refusal("game.move", move="c3")["code"] == "game_over"


def test_a_seed_repeats_a_game_and_other_seeds_vary_it(wire):
    def game(seed):
        wire.ok("game.new", level=3, seed=seed)
        wire.ok("game.move", move="h8")
        return tuple(wire.ok("game.move", move="a1")["moves"])

    games = [game(seed) for seed in range(8)]
    assert len(set(games)) > 2
    assert [game(seed) for seed in range(8)] == games


def test_a_winning_move_gets_no_answer(wire):
    wire.ok("game.new", moves=BLACK_WINS_AT_H8)
    state = wire.ok("game.move", move="h8")
    assert (state["winner"], state["reason"], state["turn"]) == ("black", "five", None)
    assert state["line"] == ["d8", "e8", "f8", "g8", "h8"]
    assert state["stone_score"] >= 10_000_000
    assert "ai" not in state


def test_undo_goes_back_turn_by_turn_as_far_as_the_starting_position(wire):
    wire.ok("game.new", level=1, moves="h8 i9", black="a15", white="o1")
    first = wire.ok("game.move", move="a1")
    wire.ok("game.move", move="o15")
    assert wire.ok("game.undo")["moves"] == first["moves"]
    start = wire.ok("game.undo")
    assert (start["moves"], start["black"], start["white"]) == (["h8", "i9"], ["a15"], ["o1"])
    assert wire.refusal("game.undo")["code"] == "not_allowed"


def test_undo_reopens_a_finished_game(wire):
    start = wire.ok("game.new", moves=BLACK_WINS_AT_H8)
    wire.ok("game.move", move="h8")
    state = wire.ok("game.undo")
    assert (state["moves"], state["status"], state["line"]) == (start["moves"], "playing", [])
    assert wire.ok("game.resign")["winner"] == "white"
    assert wire.ok("game.undo")["status"] == "playing"


def test_restart_returns_to_the_start_with_a_new_colour_or_seed(wire):
    start = wire.ok("game.new", level=1, moves="h8 i9")
    wire.ok("game.move", move="a1")
    state = wire.ok("game.restart")
    assert (state["moves"], state["settings"]) == (["h8", "i9"], start["settings"])
    state = wire.ok("game.restart", color="white", seed=7)
    assert (state["you"], state["settings"]["seed"]) == ("white", 7)
    assert state["moves"] == ["h8", "i9", state["ai"]["move"]]


def test_a_forbidden_move_is_refused_not_lost(wire):
    state = wire.ok("game.new", rule="renju", level=1, moves="f8 a1 g8 a15 h9 o1 h10 o15")
    assert state["forbidden"] == ["h8"]
    error = wire.refusal("game.move", move="h8")
    assert error["code"] == "forbidden_move"
    assert "double three" in error["message"]
    assert wire.ok("game.get")["rev"] == state["rev"]


def test_a_hint_changes_nothing(wire):
    state = wire.ok("game.new", moves=BLACK_WINS_AT_H8)
    hint = wire.ok("game.hint")
    assert (hint["move"] in ("c8", "h8"), hint["win_in"]) == (True, 1)
    assert wire.ok("game.get")["rev"] == state["rev"]
    wire.ok("game.move", move=hint["move"])
    assert wire.refusal("game.hint")["code"] == "game_over"


def test_the_name_lets_others_read_and_only_the_token_lets_them_act(server, wire):
    opened = wire.ok("game.new", level=1)
    game, other = opened["game"], server.connect()
    seen = other.ok("game.get", game=game)
    assert seen["you"] is None
    assert "token" not in seen
    for op in ("game.hint", "game.undo", "game.resign", "game.restart", "game.close"):
        assert other.refusal(op, game=game)["code"] == "not_allowed"
    assert other.refusal("game.resume", game=game, token="wrong")["code"] == "not_allowed"

    moved = other.ok("game.move", game=game, token=opened["token"], move="h8")
    assert wire.event("state", rev=moved["rev"])["moves"] == moved["moves"]
    assert other.refusal("game.undo", game=game)["code"] == "not_allowed"
    other.ok("game.resume", game=game, token=opened["token"])
    assert other.ok("game.undo")["moves"] == []


def test_retries_are_safe(server, wire):
    first = wire.ok("game.new", level=1, color="random", token=TOKEN)
    retrier = server.connect()
    again = retrier.ok("game.new", color="random", level=1, token=TOKEN)
    assert [again[name] for name in ("game", "you", "rev", "token")] == [
        first[name] for name in ("game", "you", "rev", "token")
    ]
    assert retrier.refusal("game.new", level=2, token=TOKEN)["code"] == "conflict"
    moved = retrier.ok("game.move", move="a1", rev=first["rev"])
    assert retrier.refusal("game.move", move="a2", rev=first["rev"])["code"] == "conflict"
    assert retrier.ok("game.get")["moves"] == moved["moves"]


@pytest.mark.threaded
def test_each_game_takes_its_requests_in_order(wire):
    games = [wire.ok("game.new", level=1, seed=seed)["game"] for seed in range(30)]
    for move in ("a1", "o15", "a15"):
        for game in games:
            wire.send("game.move", id=f"{game} {move}", game=game, move=move)
            wire.send("game.undo", id=f"{game} undo", game=game)
    replies = [wire.reply() for _ in range(6 * len(games))]
    for game in games:
        own = [reply["moves"][:1] for reply in replies if reply["game"] == game]
        assert own == [["a1"], [], ["o15"], [], ["a15"], []]


@pytest.mark.threaded
@pytest.mark.parametrize("op", ["game.resign", "game.close"])
@pytest.mark.parametrize("busy", [("game.move", {"move": "j8"}), ("game.hint", {"depth": 60})])
def test_resigning_interrupts_a_search(server, wire, op, busy):
    game = wire.ok("game.new", **THINKS_FOR_EVER)["game"]
    wire.send(busy[0], id=1, game=game, **busy[1])
    observer = server.connect()
    wait_until(lambda: observer.ok("stats")["queues"]["long"]["running"])
    wire.send(op, id=2, game=game)
    interrupted, ended = sorted([wire.reply(), wire.reply()], key=lambda reply: reply["id"])
    assert interrupted["ok"]
    assert "ai" not in interrupted
    assert (ended["winner"], ended["reason"]) == ("white", "resign")


@pytest.mark.parametrize("crash", [False, True])
def test_a_move_that_the_ai_owes_is_played_when_the_player_returns(server, wire, crash):
    opened = wire.ok("game.new", moves="h8 i9", time_ms=1500)
    seat = {"game": opened["game"], "token": opened["token"]}
    observer = server.connect()
    observer.ok("game.watch", game=opened["game"])
    wire.send("game.move", move="j8")
    observer.event("state", turn="white")
    server.restart() if crash else wire.close()
    state = server.connect().ok("game.resume", **seat)
    assert (state["moves"][2], len(state["moves"]), state["turn"]) == ("j8", 4, "black")


def test_a_closed_game_is_forgotten(server, wire):
    opened = wire.ok("game.new")
    wire.ok("game.close")
    assert wire.refusal("game.get")["code"] == "not_found"
    server.restart()
    error = server.connect().refusal("game.resume", game=opened["game"], token=opened["token"])
    assert error["code"] == "not_found"


def test_the_list_has_own_and_public_games_in_pages(server, wire):
    other = server.connect()
    other.ok("game.new")
    expected = [other.ok("game.new", public=True)["game"]]
    expected += [wire.ok("game.new", public=number == 0)["game"] for number in range(4)]
    first = wire.ok("game.list", limit=3)
    rest = wire.ok("game.list", limit=3, after=first["games"][-1]["game"])
    assert (first["more"], rest["more"]) == (True, False)
    assert [game["game"] for game in first["games"] + rest["games"]] == sorted(expected)


def test_without_data_games_last_as_long_as_the_server(start_server):
    server = start_server("--no-data")
    with server.connect() as wire:
        opened = wire.ok("game.new", level=1)
        wire.ok("game.move", move="h8")
    seat = {"game": opened["game"], "token": opened["token"]}
    assert server.connect().ok("game.resume", **seat)["moves"][0] == "h8"
    server.restart()
    assert server.connect().refusal("game.resume", **seat)["code"] == "not_found"
