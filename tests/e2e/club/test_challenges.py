"""Challenges, and the games that the server makes of them."""

import pytest

from club.rig import BLACK_WINS, play, sign_in, sign_up, start_game

CLOCK = {"initial_ms": 600_000, "increment_ms": 1000}


def code(wire, op, **fields):
    return wire.refusal(op, **fields)["code"]


def test_a_direct_challenge_is_only_its_players_business(server, ann, bo, wire):
    cy = sign_up(server, "Cy")
    made = ann.ok("challenge.new", to="bo", rule="renju", clock=CLOCK, rated=True)
    challenge = made["challenge"]
    assert bo.event("challenge", challenge=challenge, rule="renju", clock=CLOCK)["from"] == "Ann"
    assert cy.ok("challenge.list")["challenges"] == cy.events == []
    for stranger in cy, wire:
        assert code(stranger, "challenge.answer", challenge=challenge, accept=True) == "not_allowed"
        assert code(stranger, "challenge.cancel", challenge=challenge) == "not_allowed"
    assert code(ann, "challenge.answer", challenge=challenge, accept=True) == "not_allowed"
    assert code(bo, "challenge.cancel", challenge=challenge) == "not_allowed"
    bo.ok("challenge.answer", challenge=challenge, accept=False, reason="Too slow")
    assert ann.event("challenge", status="declined")["reason"] == "Too slow"
    assert code(bo, "challenge.answer", challenge=challenge, accept=True) == "not_found"


def test_an_open_challenge_goes_to_the_first_who_accepts(server, ann, bo):
    cy = sign_up(server, "Cy")
    challenge = ann.ok("challenge.new", size=19)["challenge"]
    for wire in bo, cy:
        assert wire.event("challenge", to=None)["width"] == 19
    assert code(bo, "challenge.answer", challenge=challenge, accept=False) == "not_allowed"
    for wire in bo, cy:
        wire.send("challenge.answer", challenge=challenge, accept=True)
    replies = [bo.reply(), cy.reply()]
    (state,) = (reply for reply in replies if reply["ok"])
    start = ann.event("game_start", challenge=challenge, game=state["game"])
    assert {start["you"], state["you"]} == {"black", "white"}
    loser = cy if replies[0]["ok"] else bo
    assert loser.event("challenge", status="accepted")["game"] == state["game"]


def test_a_challenge_lapses_with_its_makers_last_connection(server, ann, bo):
    phone = sign_in(server, "Ann")
    bo.ok("player.logout")
    challenge = ann.ok("challenge.new", to="Bo")["challenge"]
    phone.event("challenge", status="open")
    ann.ok("player.logout")
    bo = sign_in(server, "Bo")
    assert [each["challenge"] for each in bo.login["challenges"]] == [challenge]
    phone.close()
    assert bo.event("challenge", challenge=challenge)["status"] == "lapsed"


def test_challenges_are_checked_and_limited(start_club):
    ann = sign_up(start_club("--max-challenges", 2), "Ann")
    assert code(ann, "challenge.new", to="Nobody") == "not_found"
    assert code(ann, "challenge.new", to="Ann") == "bad_argument"
    assert code(ann, "challenge.new", moves="h8 h8") == "occupied"
    assert code(ann, "challenge.new", moves=BLACK_WINS) == "game_over"
    assert code(ann, "challenge.new", to="level-2", rated=True, size=9) == "bad_argument"
    first = ann.ok("challenge.new")["challenge"]
    ann.ok("challenge.new", moves="h8 i9")
    assert code(ann, "challenge.new") == "busy"
    assert ann.ok("challenge.cancel", challenge=first)["status"] == "cancelled"
    ann.ok("challenge.new")


def test_one_address_cannot_flood_everyone_with_challenges(ann, bo):
    for _ in range(1500):
        ann.send("challenge.new", moves="h8 h8")
    assert {ann.reply()["error"]["code"] for _ in range(1500)} == {"occupied", "busy"}
    ann.ok("challenge.new", to="Bo")


def test_a_level_accepts_at_once_and_moves_unasked(ann):
    made = ann.ok("challenge.new", to="Level 2", color="white")
    assert made["status"] == "accepted"
    assert ann.event("game_start", game=made["game"])["players"]["black"]["player"] == "level-2"
    assert len(ann.event("state")["moves"]) == 1
    assert len(ann.ok("game.move", move="a1")["moves"]) == 3
    assert ann.ok("challenge.new", to="level-2", rated=True)["opening"] == "balanced"


def test_a_clock_starts_after_its_sides_first_move(ann, bo):
    game = start_game(ann, bo, clock=CLOCK, grace_ms=500_000)
    state = play(ann, bo, game, "h8")
    assert state["clock"] == {**CLOCK, "black_ms": 600_000, "white_ms": 600_000, "running": None}
    assert 400_000 < state["grace_ms"] <= 500_000
    state = bo.ok("game.move", move="i9")
    assert (state["clock"]["running"], state.get("grace_ms")) == ("black", None)


@pytest.mark.parametrize("terms", [{}, {"clock": CLOCK}])
def test_the_end_of_the_grace_period_aborts_the_game(ann, bo, terms):
    game = start_game(ann, bo, rated=True, grace_ms=50, **terms)
    state = bo.event("state", game=game, status="over")
    assert (state["reason"], state["winner"]) == ("aborted", None)
    entry = bo.ok("archive.get", entry=state["entry"])
    assert (entry["result"], entry["rated"]) == (None, False)
    assert bo.ok("player.get")["ratings"]["freestyle"]["games"] == 0


def test_signing_in_after_a_crash_finds_the_game_and_its_seat(server, ann, bo):
    done = start_game(ann, bo)
    ann.ok("game.resign", game=done)
    game = start_game(ann, bo, clock=CLOCK)
    play(ann, bo, game, "h8 i9")
    server.restart()
    bo = sign_in(server, "Bo")
    (state,) = bo.login["games"]
    assert (state["game"], state["you"], state["moves"]) == (game, "white", ["h8", "i9"])
    assert not state["players"]["black"]["connected"]
    ann = sign_in(server, "Ann")
    assert bo.event("presence", color="black")["connected"]
    assert [each["game"] for each in ann.ok("game.list")["games"]] == [game]
    ann.ok("game.move", move="j8")
    assert bo.event("state")["turn"] == "white"
    ann.ok("player.logout")
    assert not bo.event("presence", color="black")["connected"]


def test_a_rematch_reaches_a_player_who_has_reconnected_and_is_rated_too(server, ann, bo):
    game = start_game(ann, bo, rated=True)
    first = play(ann, bo, game, BLACK_WINS)["entry"]
    bo.close()
    bo = sign_in(server, "Bo")
    assert ann.ok("game.offer", game=game, kind="rematch")["players"]["white"]["connected"]
    assert bo.event("state", you="white")["offer"] == {"kind": "rematch", "by": "black"}
    assert "entry" not in bo.ok("game.answer", game=game, accept=True)
    second = play(bo, ann, game, BLACK_WINS)["entry"]
    for wire in ann, bo:
        wire.ok("game.close", game=game)
    assert code(ann, "game.get", game=game) == "not_found"
    listed = server.connect().ok("archive.list", player="Ann")["entries"]
    assert [(each["entry"], each["rated"]) for each in listed] == [(second, True), (first, True)]


def test_finished_games_do_not_use_up_a_bots_limits(start_club):
    server = start_club("--max-games-per-connection", 2, "--max-games", 3)
    ann, bo = sign_up(server, "Ann"), sign_up(server, "Bo")
    for _ in range(5):
        ann.ok("game.resign", game=start_game(ann, bo))
    ann.ok("game.new")


def test_a_whole_game_in_plain_words(server):
    ann, bo = server.connect(), server.connect()
    assert "To sign in as Ann: login " in ann.type("signup Ann")
    bo.type('signup "Bo Li"')
    assert "rated freestyle 15x15, clock 5+3" in ann.type('challenge "bo li" black rated 5+3')
    typed = bo.type("").partition("To play: ")[2].strip()
    assert "Time for black to begin" in bo.type(typed)
    for ply, move in enumerate(BLACK_WINS.split()):
        said = (bo if ply % 2 else ann).type(move)
    assert "You win!" in said
    assert "Ann 1500+" in bo.type("archive Ann")
    assert "1 game" in bo.type("player Ann")
