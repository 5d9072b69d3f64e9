"""The evening of docs/club.md, by its own commands, while the server is killed again and again.

QUEENSTONE_EVENING="32 7 20" sets the numbers of bots, rounds and kills.
"""

import contextlib
import csv
import os
import random
import re
import shlex
import subprocess
import time
from collections import Counter

import pytest

from club.rig import all_entries, assert_ratings_match_the_archive, score_of
from harness import BUILD, PATIENCE, ROOT, wait_until
from python_client.paths import QSTONE

BOTS, ROUNDS, KILLS = map(int, os.environ.get("QUEENSTONE_EVENING", "2 3 3").split())
GAMES = (BOTS + 2) // 2 * ROUNDS
BLOCKS = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/club.md").read_text(), re.DOTALL)


def command(mark):
    (line,) = (line for block in BLOCKS for line in block.splitlines() if mark in line)
    return line


def words(line):
    program, *rest = shlex.split(line)
    assert program == "qstone"
    return [*QSTONE, *rest]


def kill_at_random(server, tournament):
    """Spreads the kills over the games. Returns how many games were in play at each."""
    rng, in_play = random.Random(1), []
    for kill in range(KILLS):
        due = int((kill + rng.random()) / KILLS * GAMES * 0.8)
        with server.connect() as wire:
            wait_until(lambda due=due: len(wire.ok("archive.list", limit=500)["entries"]) >= due)
            time.sleep(rng.uniform(0, 0.03))
            pairings = wire.ok("tournament.get", tournament=tournament)["pairings"]
        server.restart()
        in_play.append(sum(each["started"] and not each["result"] for each in pairings))
    return in_play


@pytest.mark.heavy
def test_through_every_crash_points_and_ratings_equal_a_recount(start_server, tmp_path):
    subprocess.run(command("openssl"), shell=True, cwd=tmp_path, check=True)
    flags = shlex.split(command("queenstone serve").replace("0.0.0.0", "127.0.0.1"))[2:]
    server = start_server(*flags, cwd=tmp_path)
    environment = os.environ | {
        "QUEENSTONE_HOST": "127.0.0.1",
        "QUEENSTONE_PORT": str(server.port),
        "XDG_STATE_HOME": str(tmp_path),
        "PATH": f"{BUILD.resolve()}:{os.environ['PATH']}",
    }
    place = {"cwd": tmp_path, "env": environment, "text": True}

    def run(line):
        return subprocess.check_output(words(line), timeout=PATIENCE * BOTS, **place)

    tournament = run(command("tournament new").replace("rounds 7", f"rounds {ROUNDS}")).strip()
    with contextlib.ExitStack() as bots:
        for number in range(BOTS):
            line = command("qstone bot").replace("Robbie", f"Bot{number}")
            bot = subprocess.Popen(words(line), stdout=subprocess.PIPE, **place)
            bots.enter_context(bot)
            bots.callback(bot.terminate)
            assert any("joined" in said for said in bot.stdout)
        run(command("tournament start"))
        in_play = kill_at_random(server, tournament)
        run(command("tournament show"))

    wire = server.connect()
    final = wire.ok("tournament.get", tournament=tournament)
    entries = all_entries(wire)
    played = [(each["game"], each["entry"]) for each in final["pairings"] if each["game"]]
    assert sorted((entry["game"], entry["entry"]) for entry in entries) == sorted(played)
    assert (final["status"], len(set(played))) == ("over", GAMES)
    assert all(entry["rated"] for entry in entries)

    points = Counter({each["black"]: 1 for each in final["pairings"] if not each["game"]})
    for entry in entries:
        for color, side in entry["players"].items():
            points[side["player"]] += score_of(entry, color)
    assert {each["player"]: each["points"] for each in final["standings"]} == points
    assert len(assert_ratings_match_the_archive(wire)) == BOTS + 2

    run(command("friday.csv"))
    run(command("friday.sgf"))
    with (tmp_path / "friday.csv").open(encoding="utf-8-sig") as table:
        assert {row["player"]: float(row["points"]) for row in csv.DictReader(table)} == points
    assert len(wire.ok("record.read", text=(tmp_path / "friday.sgf").read_text())["games"]) == GAMES
    print(f"{GAMES} games, {Counter(each['reason'] for each in entries)}; in play: {in_play}")
