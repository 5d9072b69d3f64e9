"""Entries, searches and the explorer, against a plain scan of the same games."""

import base64
import random
import shutil
import sqlite3
import time
from collections import Counter

import pytest

from club.rig import (
    BLACK_WINS,
    admin_of,
    all_entries,
    finish_game,
    play,
    sign_in,
    sign_up,
    start_game,
)
from harness import DATA, wait_until

ONE_FROM_FIVE = "h8 a1 i8 a3 j8 a5 k8 a7"


def names(entries):
    return [entry["entry"] for entry in entries]


def test_an_entry_has_the_game_its_dates_and_its_moves_times(server, ann, bo):
    before = time.time() * 1000
    game = start_game(ann, bo, opening="swap2", clock={"initial_ms": 600_000})
    ann.ok("game.choose", moves="h8 a1 i8")
    bo.ok("game.choose", color="black")
    ann.ok("game.move", move="a3")
    time.sleep(0.1)
    state = play(bo, ann, game, "j8 a5 k8 a7 l8")
    server.restart()
    entry = server.connect().ok("archive.get", entry=state["entry"])
    for field in "game", "moves", "line", "winner", "reason", "opening", "choices", "clock":
        assert entry[field] == state[field]
    assert [side["player"] for side in entry["players"].values()] == ["Bo", "Ann"]
    assert before - 1 <= entry["started_at"] < entry["ended_at"] <= time.time() * 1000
    assert [ms is None for ms in entry["times_ms"]] == [False, True, True] + [False] * 6
    assert 99 <= entry["times_ms"][4] <= entry["ended_at"] - entry["started_at"]


def test_a_set_up_position_and_passes_come_back_as_they_were(wire):
    position = {"black": ["a1", "b12"], "white": ["c3"], "first": "white", "width": 9, "height": 12}
    wire.ok("game.new", level=1, color="black", moves="pass a2 i11", **position)
    state = wire.ok("game.resign")
    entry = wire.ok("archive.get", entry=state["entry"])
    assert entry.items() >= {**position, "moves": state["moves"], "winner": "white"}.items()


@pytest.mark.parametrize("flags", [[], ["--no-data"]])
def test_undo_and_restart_keep_earlier_entries_which_go_with_an_anonymous_game(start_club, flags):
    wire = start_club(*flags).connect()
    game = wire.ok("game.new", level=1, moves=ONE_FROM_FIVE)["game"]
    entries = [wire.ok("game.move", move="l8")["entry"]]
    assert "entry" not in wire.ok("game.undo")
    entries.append(wire.ok("game.move", move="g8")["entry"])
    wire.ok("game.restart")
    entries.append(wire.ok("game.resign")["entry"])
    assert names(all_entries(wire, game=game, limit=2)) == entries[::-1]
    assert names(all_entries(wire, game=game, moves=ONE_FROM_FIVE + " l8")) == entries[:1]
    assert wire.ok("archive.explore", game=game, moves=ONE_FROM_FIVE)["games"] == 3
    assert wire.ok("archive.list")["entries"] == []
    wire.ok("game.close")
    assert wire.refusal("archive.get", entry=entries[0])["code"] == "not_found"


def test_a_public_anonymous_game_leaves_the_explorer_when_it_is_deleted(wire):
    games = []
    for _ in range(40):
        games.append(wire.ok("game.new", level=1, public=True, moves=ONE_FROM_FIVE)["game"])
        wire.ok("game.move", move="l8")
    for game in games[1:]:
        wire.ok("game.close", game=game)
    moves = wire.ok("archive.explore")["moves"]
    assert moves == [{"move": "h8", "games": 1, "black": 1, "white": 0, "draws": 0}]
    assert [entry["game"] for entry in all_entries(wire, moves="h8")] == games[:1]


SIDE = 5


def images(moves):
    """The stones after these moves, as each of the eight symmetries shows them."""
    stones = [(ord(move[0]) - 97, int(move[1]) - 1, ply % 2) for ply, move in enumerate(moves)]
    for _ in range(4):
        stones = [(y, SIDE - 1 - x, color) for x, y, color in stones]
        yield sorted(stones)
        yield sorted((y, x, color) for x, y, color in stones)


def shape(moves):
    return tuple(min(images(moves)))


def reaches(game, moves):
    return len(game["moves"]) >= len(moves) and shape(game["moves"][: len(moves)]) == shape(moves)


@pytest.fixture
def crowd(server):
    """Short games on few points, so that they transpose, and many pass through one position."""
    rng = random.Random(1)
    wires = {name: sign_up(server, name) for name in ["Ann", "Bo", "Cy"]}
    games = []
    for _ in range(90):
        black, white = rng.sample(list(wires.values()), 2)
        moves = rng.sample(["c3", "b2", "d4", "b4", "c2"], rng.randint(0, 5))
        terms = {"rated": rng.random() < 0.6, "rule": rng.choice(["freestyle"] * 5 + ["caro"])}
        loser = rng.choice([black, white])
        state = finish_game(black, white, " ".join(moves), loser, size=SIDE, **terms)
        games.insert(0, {**state, "names": {black.name, white.name}})
    return wires, games


def test_searches_and_the_explorer_agree_with_a_scan(server, crowd):
    wires, games = crowd
    wires[None] = server.connect()
    rng = random.Random(2)
    for _ in range(40):
        viewer = rng.choice(list(wires))
        sides = rng.sample(["Ann", "Bo", "Cy"], rng.randint(0, 2))
        filters = dict(zip(["player", "opponent"], sides, strict=False))
        rule = rng.choice(["freestyle", "freestyle", "caro"])
        moves = rng.sample(["c3", "d2", "b4", "d4", "d3"], rng.choice([0, 1, 1, 2, 3]))
        visible = [
            game
            for game in games
            if (game["rated"] or viewer in game["names"]) and game["names"] >= set(sides)
        ]
        assert names(all_entries(wires[viewer], **filters)) == names(visible)
        visible = [game for game in visible if game["rule"] == rule]
        assert names(all_entries(wires[viewer], rule=rule, **filters)) == names(visible)
        filters |= {"rule": rule, "size": SIDE, "moves": moves}
        found = [game for game in visible if reaches(game, moves)]
        assert names(all_entries(wires[viewer], limit=7, **filters)) == names(found)

        counted = [game for game in found if game["rated"] or not sides or viewer in sides]
        expected = Counter(
            (shape(game["moves"][: len(moves) + 1]), game["winner"])
            for game in counted
            if len(game["moves"]) > len(moves)
        )
        explored = wires[viewer].ok("archive.explore", **filters)
        shown = Counter()
        for line in explored["moves"]:
            shown.update({(shape([*moves, line["move"]]), c): line[c] for c in ("black", "white")})
        assert (+shown, explored["games"]) == (expected, len(counted))
        counts = [line["games"] for line in explored["moves"]]
        assert counts == sorted(counts, reverse=True)
    assert names(all_entries(admin_of(server))) == names(games)


def test_since_keeps_the_games_from_a_date_on(ann, bo):
    finish_game(ann, bo)
    time.sleep(0.01)
    entry = ann.ok("archive.get", entry=finish_game(ann, bo)["entry"])
    assert names(all_entries(ann, since=entry["ended_at"])) == [entry["entry"]]
    assert ann.ok("archive.explore", since=entry["ended_at"])["games"] == 1
    assert all_entries(ann, since=entry["ended_at"] + 1) == []


def test_what_is_not_there_is_named_in_the_refusal(wire):
    for field in "player", "opponent", "tournament", "game", "after":
        error = wire.refusal("archive.list", **{field: "nothing"})
        assert (error["code"], error["field"]) == ("not_found", field)
    assert wire.refusal("record.write", entry="e" + "0" * 16)["code"] == "not_found"
    assert wire.refusal("record.write", entry="e", moves="h8")["code"] == "bad_argument"


def test_an_export_reads_back_with_names_dates_and_times(server, start_club, bo):
    odd = sign_up(server, "a]b\\ (;B[aa])")
    first = finish_game(odd, bo, rated=True)
    finish_game(bo, odd, "h8 i9", loser=bo, rated=True, rule="renju")
    page = bo.ok("archive.export", limit=1)
    rest = bo.ok("archive.export", after=page["after"])
    assert (page["more"], rest["more"], rest["count"]) == (True, False, 1)
    assert rest["text"] == bo.ok("record.write", entry=first["entry"])["text"]
    assert bo.ok("record.review", entry=first["entry"], nodes=50)["loser"] == "white"

    admin = admin_of(start_club())
    text = page["text"] + rest["text"]
    assert admin.ok("archive.import", text=text).items() >= {"imported": 2, "known": 0}.items()
    original = bo.ok("archive.get", entry=first["entry"])
    summary, renju = all_entries(admin)
    entry = admin.ok("archive.get", entry=summary["entry"])
    assert (entry["moves"], entry["times_ms"]) == (BLACK_WINS.split(), original["times_ms"])
    assert entry["players"]["black"] == {"player": None, "name": odd.name, "ai": False}
    assert entry["info"]["date"] == time.strftime("%F", time.gmtime(original["ended_at"] / 1000))
    assert (renju["rule"], renju["winner"], renju["imported"]) == ("renju", "white", True)


def test_the_archive_knows_its_own_export(server, wire, ann, bo):
    admin = admin_of(server)
    finish_game(ann, bo, rated=True)
    finish_game(bo, ann, "h8 i9", loser=bo, rule="renju")
    wire.ok("game.new", level=1, opening="balanced", color="white")
    wire.ok("game.resign")
    others = "(;GM[4]PB[Cy]EV[Cup]RE[W+T];B[hh];W[ii])", "1. h8 i9 2. j8 1-0", "h8 h9 h10"
    for text in others:
        admin.ok("archive.import", text=text)
    text = admin.ok("archive.export")["text"]
    bo.ok("player.delete", player="Bo")
    assert admin.ok("archive.import", text=text).items() >= {"imported": 0, "known": 6}.items()
    assert admin.ok("archive.import", text=text.replace("DT[2", "DT[1"))["imported"] == 3
    assert admin.ok("archive.import", text=text.replace("EV[Cup]", "EV[Open]"))["imported"] == 1


def test_a_record_says_how_a_game_was_lost_off_the_board(wire, ann, bo):
    resigned = finish_game(ann, bo, "h8", loser=ann)
    wire.ok("game.new", level=1, clock={"initial_ms": 1})
    flagged = wait_until(lambda: wire.ok("game.get").get("entry"))
    five = finish_game(ann, bo)
    for entry, result in (resigned["entry"], "W+R"), (flagged, "W+T"), (five["entry"], "B+"):
        assert f"RE[{result}]" in wire.ok("record.write", entry=entry)["text"]
    assert "RE[B+F]" in wire.ok("record.write", moves="", result="black", reason="forfeit")["text"]
    assert "RE[0]" in wire.ok("record.write", moves="", result="draw", reason="time")["text"]


def test_an_import_is_whole_or_nothing_and_safe_to_repeat(server, wire):
    admin = admin_of(server)
    games = [f"(;FF[4]GM[4]SZ[15]CA[UTF-8]PB[黒{n}]RE[0];B[hh];W[ii])" for n in range(300)]
    assert not admin.ask("archive.import", text="".join(games) + "(;GM[4];B[hh];W[hh])")["ok"]
    assert all_entries(wire) == []
    admin.ok("archive.import", text="".join(games[:100]))
    reply = admin.ok("archive.import", base64=base64.b64encode("".join(games).encode()).decode())
    assert (reply["imported"], reply["known"]) == (200, 100)
    (line,) = wire.ok("archive.explore", moves="h8")["moves"]
    assert line == {"move": "i9", "games": 300, "black": 0, "white": 0, "draws": 300}


def test_games_that_were_over_in_a_version_1_file_get_entries(start_club, tmp_path):
    folder = tmp_path / "old"
    folder.mkdir()
    shutil.copy(DATA / "store" / "version-1.db", folder / "queenstone.db")
    with sqlite3.connect(folder / "queenstone.db") as old:
        saved = dict(old.execute("SELECT name, saved_at FROM games"))
    old.close()
    server = start_club("--data", folder)
    wire = server.connect()
    states = [wire.ok("game.get", game=game) for game in saved]
    over = [state for state in states if state["status"] == "over"]
    assert 0 < len(over) < len(states)
    server.restart()
    wire = admin_of(server)
    assert sorted(names(all_entries(wire))) == sorted(names(over))
    for state in over:
        entry = wire.ok("archive.get", entry=wire.ok("game.get", game=state["game"])["entry"])
        assert all(entry[field] == state[field] for field in ("moves", "winner", "reason", "game"))
        assert (entry["started_at"], entry["ended_at"]) == (None, saved[state["game"]] * 1000)
    ann, bo = sign_up(server, "Ann"), sign_up(server, "Bo")
    finish_game(ann, bo, rated=True)
    assert sign_in(server, "Ann").ok("player.get")["ratings"]["freestyle"]["games"] == 1
