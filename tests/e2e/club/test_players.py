"""Signing up and in, ratings, and what the admin can do."""

import re
import time

import pytest

from club.rig import (
    BLACK_WINS,
    LEVEL_ELO,
    admin_of,
    assert_ratings_match_the_archive,
    finish_game,
    play,
    secret_of,
    sign_in,
    sign_up,
    start_game,
)
from harness import ROOT


def code(wire, op, **fields):
    return wire.refusal(op, **fields)["code"]


def test_a_player_outlasts_the_server_and_its_secret_is_not_on_the_disk(server, wire):
    secret = wire.ok("player.new", name="Zoë", bot=True)["secret"]
    server.restart()
    wire = server.connect()
    assert not wire.ok("player.get", player="zoë")["online"]
    assert code(wire, "player.get") == "not_allowed"
    assert wire.ok("player.login", secret=secret)["player"] == "Zoë"
    assert wire.ok("player.get").items() >= {"player": "Zoë", "bot": True, "online": True}.items()
    assert all(secret.encode() not in file.read_bytes() for file in server.data.iterdir())
    assert secret not in server.log()


def test_names_that_differ_only_in_form_are_one_name(wire):
    alike = {
        "Zoë Ng": ["ZOË NG", "Zoe\u0308 Ng", "Ｚｏë\u3000Ｎｇ", " zoë   ng ", "Zo\u200dë\u00a0Ng"],
        "Straße": ["STRASSE"],
        "ガク": ["ｶﾞｸ"],
        "ΟΔΥΣΣΕΥΣ": ["οδυσσευς"],
    }
    for name, others in alike.items():
        wire.ok("player.new", name=name)
        for other in others:
            assert wire.refusal("player.new", name=other)["code"] == "conflict", other
            assert wire.ok("player.get", player=other)["player"] == name
    for name in "level-4", "Level 4", "LEVEL4", "ｌｅｖｅｌ_10":
        assert code(wire, "player.new", name=name) == "conflict"
    for name in "", "\u200d", "a\x1b[2J", "a\u202eb", "x" * 33:
        assert code(wire, "player.new", name=name) == "bad_argument"
    for name in "Zoe Ng", "level 11", "'; DROP TABLE players; --", "<b>%s</b>", "棋" * 32:
        assert wire.ok("player.new", name=name)["player"] == name
        assert wire.ok("player.get")["player"] == name


def test_a_sign_up_with_its_own_secret_is_safe_to_repeat(server, ann, wire):
    assert wire.ok("player.new", name="Ann", secret=secret_of("Ann"))["player"] == "Ann"
    assert wire.refusal("player.new", name="Cy", secret=secret_of("Ann"))["field"] == "secret"
    assert wire.refusal("player.new", name="Ann", secret=secret_of("Cy"))["field"] == "name"
    assert [each["player"] for each in ann.ok("player.list", bot=False)["players"]] == ["Ann"]


def test_guesses_are_slowed_but_right_secrets_are_not(server, ann, wire):
    for _ in range(100):
        wire.send("player.login", id=1, secret=secret_of("Ann"))
    assert all(wire.reply()["ok"] for _ in range(100))
    began = time.monotonic()
    for number in range(14):
        assert code(wire, "player.login", secret=f"guess {number}") == "not_allowed"
    assert time.monotonic() - began > 0.9
    assert wire.ok("player.get")["player"] == "Ann"
    for number in range(100):
        wire.send("admin.login", id=number, key="guess")
    assert wire.reply()["error"]["code"] in {"busy", "not_allowed"}
    assert "busy" in {wire.reply()["error"]["code"] for _ in range(60)}


@pytest.mark.parametrize("flag", ["--max-players", "--max-signups"])
def test_sign_ups_stop_at_their_limit(start_club, flag):
    wire = start_club(flag, 2).connect()
    wire.ok("player.new", name="Ann")
    assert code(wire, "player.new", name="ann") == "conflict"
    wire.ok("player.new", name="Bo", secret=secret_of("Bo"))
    assert code(wire, "player.new", name="Cy") == "busy"
    wire.ok("player.new", name="Bo", secret=secret_of("Bo"))


def test_a_new_secret_signs_the_other_connections_out(server, ann, bo):
    game = start_game(ann, bo)
    phone = sign_in(server, "Ann")
    secret = ann.ok("player.secret")["secret"]
    assert phone.event("signed_out")["reason"] == "secret"
    assert code(phone, "game.move", game=game, move="h8") == "not_allowed"
    assert code(phone, "player.login", secret=secret_of("Ann")) == "not_allowed"
    assert code(ann, "player.secret", secret=secret_of("Bo")) == "conflict"
    phone.ok("player.login", secret=secret)
    phone.ok("game.move", game=game, move="h8")
    assert ann.event("state", game=game)["moves"] == ["h8"]


@pytest.mark.threaded
def test_a_deleted_player_leaves_its_games_but_not_its_name(server, ann, bo):
    won = finish_game(ann, bo, rated=True)
    running = start_game(ann, bo, rated=True)
    assert code(ann, "player.delete", player="Bo") == "not_allowed"
    ann.ok("player.delete", player="Ann")
    assert bo.event("state", game=running)["winner"] == "white"
    sign_up(server, "Ann")
    for _ in "before a restart", "after it":
        bo = sign_in(server, "Bo")
        seen = [bo.ok("game.get", game=won["game"]), bo.ok("archive.list"), bo.ok("archive.export")]
        assert "Ann" not in str(seen)
        assert len(seen[1]["entries"]) == 2
        assert bo.ok("archive.list", player="Ann")["entries"] == []
        server.restart()


def test_the_levels_are_players_with_their_documented_elo(wire):
    table = re.findall(r"^\| (\d+) \| (\d+) \|", (ROOT / "docs/strength.md").read_text(), re.M)
    assert {int(level): int(elo) for level, elo in table}.items() >= LEVEL_ELO.items()
    levels = wire.ok("player.list", rule="renju", online=True)["players"]
    assert {each["level"]: each["rating"] for each in levels} == LEVEL_ELO
    assert not any(each["provisional"] for each in levels)


def test_ratings_move_by_glicko_2_under_their_own_rule(server, ann, bo):
    entry = finish_game(ann, bo, rated=True)["entry"]
    finish_game(ann, bo)
    finish_game(ann, bo, "h8", loser=ann, rated=True)
    finish_game(bo, ann, "pass pass", rated=True)
    ann.ok("game.new", rated=True, level=3)
    ann.ok("game.resign")
    assert assert_ratings_match_the_archive(ann).keys() == {"Ann", "Bo", "level-3"}
    assert ann.ok("player.get")["ratings"]["renju"]["games"] == 0
    sides = ann.ok("archive.get", entry=entry)["players"]
    assert sides["black"]["rating_change"] == -sides["white"]["rating_change"] > 200
    history = ann.ok("player.history")["history"]
    assert [len(history), history[0]["entry"]] == [4, entry]
    assert history[-1]["rating"] == ann.ok("player.get")["ratings"]["freestyle"]["rating"]
    assert ann.ok("player.history", limit=1)["history"] == history[-1:]


def test_the_list_is_best_first_in_pages_and_filters(server, ann, bo, wire):
    finish_game(bo, ann, rated=True)
    sign_up(server, "Cy", bot=True).ok("player.logout")
    sign_up(server, "Di")

    def names(**filters):
        return [each["player"] for each in wire.ok("player.list", **filters)["players"]]

    everyone = names()
    assert names(provisional=True) == ["Bo", "Cy", "Di", "Ann"]
    assert names(online=False) == ["Cy"]
    assert names(online=True, bot=False) == ["Bo", "Di", "Ann"]
    assert [names(limit=1, after=name)[0] for name in everyone[:-1]] == everyone[1:]
    assert [wire.ok("player.list", limit=limit)["more"] for limit in (13, 14)] == [True, False]


def test_watchers_of_the_club_hear_who_comes_and_goes(server, wire):
    wire.ok("club.watch")
    first, second = sign_up(server, "Ann"), sign_in(server, "Ann")
    first.ok("player.logout")
    second.close()
    assert [wire.event("online", player="Ann")["online"] for _ in range(2)] == [True, False]


def test_a_guest_who_types_a_players_name_is_not_that_player(server, ann, bo):
    guest = server.connect()
    game = guest.ok("game.new", opponent="human", name="Ann", public=True)["game"]
    seats = bo.ok("game.join", game=game, name="ignored")["players"]
    assert (seats["black"].get("player"), seats["white"]["player"]) == (None, "Bo")
    entry = play(guest, bo, game, BLACK_WINS)["entry"]
    assert ann.ok("archive.list", player="Ann")["entries"] == []
    assert "PB[guest: Ann]" in ann.ok("record.write", entry=entry)["text"]
    assert "Ann (guest) against Bo" in ann.type("archive")
    assert "Ann (black, X) against Bo (white, O, a player)" in ann.type(f"watch {game}")


def test_a_rated_game_allows_no_help(server, ann, bo, wire):
    assert code(wire, "game.new", rated=True) == "not_allowed"
    for unfit in {"nodes": 5}, {"seed": 1}, {"size": 9}, {"opening": "swap2"}, {"moves": "h8"}:
        assert code(ann, "game.new", rated=True, level=2, **unfit) == "bad_argument"
    state = ann.ok("game.new", rated=True, level=2)
    assert (state["opening"], state["hints"]) == ("balanced", False)
    assert state["players"]["white"]["player"] == "level-2"
    game = state["game"]
    for op in "game.hint", "game.undo", "game.restart":
        assert code(ann, op) == "not_allowed"
    for op in "position.analyze", "position.solve", "record.review":
        assert code(wire, op, game=game) == "not_allowed"
    wire.ok("record.write", game=game)
    ann.ok("game.resign")
    assert code(ann, "game.undo") == "not_allowed"
    wire.ok("record.review", game=game, nodes=10)

    game = ann.ok("game.new", rated=True, opponent="human", public=True)["game"]
    for joiner in wire, sign_in(server, "Ann"):
        assert code(joiner, "game.join", game=game) == "not_allowed"
    bo.ok("game.join", game=game)
    ann.ok("game.move", move="h8")
    assert code(ann, "game.offer", kind="undo") == "not_allowed"


def test_any_game_can_do_without_hints(wire):
    assert not wire.ok("game.new", level=1, hints=False)["hints"]
    wire.ok("game.move", move="h8")
    assert code(wire, "game.hint") == "not_allowed"
    wire.ok("game.undo")


def test_only_the_admin_has_the_admins_powers(start_server, ann):
    assert "--admin-key-file" in start_server().connect().refusal("admin.login", key="k")["message"]
    assert code(ann, "admin.login", key="guess") == "not_allowed"
    asks = {"signup": {"open": False}, "bar": {"player": "Ann"}, "secret": {"player": "Ann"}}
    for op, fields in {**asks, "jobs": {}}.items():
        assert code(ann, f"admin.{op}", **fields) == "not_allowed"
    assert code(ann, "archive.import", text="h8 i9") == "not_allowed"


def test_with_sign_up_closed_the_admin_hands_out_the_secrets(server):
    admin_of(server).ok("admin.signup", open=False)
    server.restart()
    admin, wire = admin_of(server), server.connect()
    assert not wire.ok("club.watch")["signup"]
    assert code(wire, "player.new", name="Ann") == "not_allowed"
    lost = admin.ok("player.new", name="Ann")["secret"]
    assert code(admin, "player.get") == "not_allowed"
    wire.ok("player.login", secret=lost)
    secret = admin.ok("admin.secret", player="Ann")["secret"]
    wire.event("signed_out")
    assert code(wire, "player.login", secret=lost) == "not_allowed"
    wire.ok("player.login", secret=secret)


def test_a_barred_player_is_out_until_let_back_in(server, ann, bo):
    game = start_game(ann, bo)
    admin_of(server).ok("admin.bar", player="ann")
    assert ann.event("signed_out")["reason"] == "barred"
    assert bo.event("state", game=game)["winner"] == "white"
    server.restart()
    wire = server.connect()
    assert code(wire, "player.login", secret=secret_of("Ann")) == "not_allowed"
    assert code(wire, "player.new", name="Ann", secret=secret_of("Ann")) == "not_allowed"
    assert "Ann" not in str(wire.ok("player.list"))
    admin_of(server).ok("admin.bar", player="Ann", barred=False)
    sign_in(server, "Ann")


def test_the_admin_can_list_and_cancel_anyones_job(server, wire):
    job = wire.ok("queens.count", n=24, detach=True)["job"]
    admin = admin_of(server)
    assert [each["job"] for each in admin.ok("admin.jobs")["jobs"]] == [job]
    assert admin.ok("job.cancel", job=job)["status"] == "cancelled"


def test_a_rated_game_against_a_level_always_has_a_clock(ann):
    slow = {"initial_ms": 3_600_000, "increment_ms": 60_000}
    state = ann.ok("game.new", rated=True, level=1)
    assert state["clock"].items() >= (slow | {"running": state["you"]}).items()
    assert ann.ok("challenge.new", to="level-1", rated=True)["clock"] == slow
    assert "clock" not in ann.ok("game.new", level=1)
