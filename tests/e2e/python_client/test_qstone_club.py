"""qstone's commands for players, challenges, the archive, tournaments and the admin."""

import csv
import io
import json
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from queenstone import Challenge, Client

from .clubhouse import FIVE, next_of, play_five
from .test_examples import blocks

ADMIN = "--admin-key-file admin.key"


@pytest.fixture
def server(club_server):
    return club_server


@pytest.fixture
def bo(blocking):
    blocking.sign_up("Bo")
    return blocking


def kept_files(tmp_path):
    return list((tmp_path / "state/qstone").glob("*/*.secret"))


def test_a_secret_is_kept_privately_and_only_for_its_server(qstone, tmp_path, start_server):
    assert "needs a player" in qstone("player", status=1).err
    assert qstone("signup '../安 娜'").out == "You are ../安 娜.\n"
    [path] = kept_files(tmp_path)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (path, path.parent)] == [0o600, 0o700]
    assert qstone("secret").out == path.read_text()
    assert "needs a player" in qstone(f"player --port {start_server().port}", status=1).err


def test_a_taken_name_changes_nothing(qstone, bo, tmp_path):
    qstone("signup Ann")
    assert "taken" in qstone("signup BO", status=1).err
    assert len(kept_files(tmp_path)) == 1
    assert qstone("player").out.startswith("Ann")


def test_a_link_or_a_secret_signs_in(qstone):
    qstone("signup Ann")
    link = qstone("secret --link http://club.test:5589/#/club").out
    assert link.startswith("http://club.test:5589/#/signin?secret=")
    qstone("logout --forget")
    assert "no player's secret" in qstone("login", stdin="wrong", status=1).err
    assert qstone("login", stdin=f"\ufeff {link}\r\n").out == "You are Ann.\n"
    qstone("signup Bo")
    assert qstone("player --as ANN").out.startswith("Ann")
    qstone("logout")
    assert qstone("login ann").out == "You are Ann.\n"

    fresh = qstone("secret --new").out
    assert fresh.strip() not in link
    assert (qstone("secret").out, qstone("player").out[:3]) == (fresh, "Ann")
    qstone("unregister Ann")
    assert "needs a player" in qstone("player", status=1).err


def test_a_dead_secret_does_not_stop_a_quick_game(qstone):
    qstone("signup Ann")
    assert "White wins" in qstone("play --level 1", stdin="resign\n").out
    assert "resign" in qstone("archive list --player Ann").out
    qstone(f"admin secret Ann {ADMIN}")
    done = qstone("play --level 1", stdin="h8\n")
    assert ("Not signed in" in done.err, "The AI plays" in done.out) == (True, True)


def test_a_challenge_is_accepted_played_and_resumed_by_name(qstone, bo):
    qstone("signup Ann")
    bo.challenge("Ann", color="white", rated=True, clock={"initial_ms": 300_000})
    assert "to Ann  freestyle 15x15, 5+0, rated" in qstone("challenges").out
    command = qstone("accept bo").out.split("To come back: qstone ")[1].splitlines()[0]
    assert command in qstone("player").out
    assert "White wins" in qstone(command, stdin="resign\n").out
    assert "(1500 -" in qstone("player").out
    assert [line.split()[1] for line in qstone("players --people").out.splitlines()] == [
        "player",
        "Bo",
        "Ann",
    ]

    bo.challenge("Ann")
    qstone("decline Bo not now")
    assert next_of(bo, Challenge, status="declined").reason == "not now"


def test_a_challenger_waits_for_the_answer(qstone, bo):
    def answer_twice():
        bo.decline_challenge(next_of(bo, Challenge, status="open").challenge, "not now")
        bo.accept_challenge(next_of(bo, Challenge, status="open").challenge)

    qstone("signup Ann")
    with ThreadPoolExecutor() as pool:
        answering = pool.submit(answer_twice)
        assert "declined: not now" in qstone("challenge Bo", status=1).err
        assert "Your move, as black" in qstone("challenge Bo --color black").out
        answering.result()


def test_a_tournament_is_run_and_exported(qstone, bo, tmp_path):
    qstone("signup =Ann")
    name = qstone(f"tournament new 'Friday night' --format round-robin {ADMIN}").out.strip()
    bo.join_tournament(name)
    qstone("tournament join 'friday NIGHT'")
    assert "2  open" in qstone("tournament list").out
    assert "round 1 of 1" in qstone(f"tournament start {name} {ADMIN}").out
    game = next_of(bo, "game")
    if game.state.your_turn:
        game.move("h8")
    assert game.id in qstone(f"tournament play {name}").out
    qstone(f"tournament adjudicate {name} {game.id} {game.state.you}")
    assert "1  Bo" in qstone(f"tournament show {name} --follow").out

    qstone(f"tournament export {name} -o table.CSV")
    cells = [
        cell
        for row in csv.reader(io.StringIO((tmp_path / "table.CSV").read_text()))
        for cell in row
    ]
    assert "Bo" in cells
    assert not any(cell.startswith("=") for cell in cells)
    assert "[Bo]" in qstone(f"tournament export {name} --to sgf").out
    assert "no tournament" in qstone("tournament export Monday -o table.CSV", status=1).err
    assert (tmp_path / "table.CSV").stat().st_size > 0


def test_files_are_imported_explored_and_exported(qstone, blocking, tmp_path):
    sgf = blocking.write_record(FIVE, black_name="安娜", white_name="Bo")
    (tmp_path / "a.sgf").write_text(sgf.replace("\n", "\r\n"), "utf-8-sig")
    (tmp_path / "b.txt").write_text("h8 a1 j10", "utf-16")
    (tmp_path / "c.sgf").write_text("h8 h8")
    assert "for the admin" in qstone("archive import a.sgf", status=1).err
    done = qstone(f"archive import c.sgf a.sgf absent b.txt a.sgf {ADMIN}", status=1)
    assert done.out.count("1 game added") == 2
    assert "a.sgf: 0 games added, 1 there already" in done.out
    assert [line.split(": ")[1] for line in done.err.splitlines()] == ["c.sgf", "absent"]

    assert "2 games reached" in qstone("explore h8 o15").out
    heading, _, row = qstone("archive list").out.splitlines()
    assert row.index('"Bo"') + 2 == heading.index("white")  # two of its signs are twice as wide
    entry = json.loads(qstone("archive list h8 a1 i8 --json").out)["entry"]
    assert " ".join(FIVE) in qstone(f"archive show {entry}").out
    assert qstone(f"convert --entry {entry} --ply 2 --to moves").out == "h8 a1\n"
    assert "2 games written" in qstone("archive export -o all.sgf").err
    assert len(blocking.read_record((tmp_path / "all.sgf").read_bytes()).games) == 2
    assert "No finished game" in qstone("archive list --since 2999-01-01").err


def test_the_admin_keeps_the_door(qstone, bo, monkeypatch, tmp_path):
    monkeypatch.setenv("QUEENSTONE_ADMIN_KEY", (tmp_path / "admin.key").read_text())
    qstone("admin signup closed")
    assert "closed" in qstone("signup Ann", status=1).err
    secrets = dict(line.split()[::-1] for line in qstone("admin add Ann Cy").out.splitlines())
    qstone("admin bar Ann")
    assert "barred" in qstone("login", stdin=secrets["Ann"], status=1).err
    qstone("admin unbar Ann")
    qstone("login", stdin=secrets["Ann"])
    job = bo.start.count_queens(20, detach=True).id
    assert job in qstone("admin jobs").out
    qstone(f"admin cancel {job}")
    assert bo.get_job(job).status == "cancelled"


def test_a_guest_is_not_listed_as_the_player_of_that_name(qstone, bo):
    with Client() as guest:
        black = guest.new_game(opponent="human", public=True, name="Bo")
        play_five(black, bo.join_game(black.id))
    assert '"Bo"   1-0  Bo' in qstone("archive list").out


@pytest.mark.heavy
def test_the_manuals_commands_run(environment, tmp_path):
    script = "".join(blocks("club-clients.md", "sh"))
    command = ["bash", "-eo", "pipefail", "-c", script]
    subprocess.run(command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL, check=True)
    assert "level-2" in (tmp_path / "friday.csv").read_text()


def test_the_manuals_python_runs(port):
    [example] = blocks("club-clients.md", "python")
    exec(example, {})
