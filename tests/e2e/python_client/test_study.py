import json
import re
from xml.etree import ElementTree

import pytest

OPEN_THREE = "h8 h9 i8 i9 j8 a1"
WON = f"{OPEN_THREE} g8 f8 k8"
THROWN_WIN = "h8 h9 i8 i9 j8 a1 o15 g8"


@pytest.mark.parametrize("format", ["sgf", "psq", "moves"])
def test_a_record_reads_back_from_text_and_from_bytes(client, format):
    text = client.write_record(THROWN_WIN, format)
    for source in (text, text.encode("utf-16")):
        record = client.read_record(source)
        assert (record.format, record.games[0].moves) == (format, THROWN_WIN.split())


def test_a_game_is_written_with_its_players_name(client):
    assert "PB[a\\]b]" in client.write_record(client.new_game(level=1, name="a]b"))


def test_a_review_marks_the_missed_win(client):
    ply = client.review(THROWN_WIN, nodes=5000).plies[6]
    assert (ply.move, ply.verdict) == ("o15", "missed_win")
    assert ply.best in ("g8", "k8")


def test_analysis_ranks_lines_and_a_proof_agrees(client):
    analysis = client.analyze(OPEN_THREE, lines=2, nodes=50_000)
    assert {line.move for line in analysis.lines} == {"g8", "k8"}
    proof = client.prove(OPEN_THREE, method="vcf")
    assert (proof.result, proof.win_in, analysis.win_in) == ("win", 3, 3)
    assert client.prove("h8", method="vcf").result == "none"


def test_positions_are_analysed_and_proven(qstone):
    assert "wins in 2 moves" in qstone(f"analyze {WON} --ply 6 --depth 4").out
    assert qstone(f"prove {WON} --ply 6 --method vcf").out.startswith("Black wins in 2 moves: ")
    assert json.loads(qstone("analyze --size 9 --depth 1 --json").out)["move"] == "e5"


def test_a_game_is_converted_through_every_format_and_reviewed(qstone, tmp_path):
    qstone(f"convert {WON} -o game.sgf")
    qstone("convert game.sgf -o game.PSQ")
    qstone("convert game.PSQ -o game.svg")
    assert qstone("convert game.PSQ --to moves").out.split() == WON.split()
    assert qstone("convert - --to moves", stdin=WON.upper()).out.split() == WON.split()
    assert ElementTree.parse(tmp_path / "game.svg").getroot().tag.endswith("svg")
    report = qstone("review game.sgf --nodes 5000").out
    assert re.search(r"6  white  a1 +0%  (mistake|blunder) +[gk]8", report)
    assert "White lost the game on move" in report


def test_a_finished_game_is_not_analysed(qstone):
    assert "--ply 8" in qstone(f"analyze {WON}", status=1).err


def test_an_analysis_shows_the_chance_of_winning(qstone, blocking):
    chance = blocking.analyze("h8 i9", depth=4, seed=1).win_rate
    assert 0 < chance < 1
    assert "% to win" in qstone("analyze h8 i9 --depth 4").out


def test_converting_keeps_the_players_and_the_result(qstone, blocking):
    game = blocking.new_game(level=1, name="Zoë")
    game.move("h8")
    game.resign()
    qstone(f"convert --game {game.id} -o game.sgf")
    [copy] = blocking.read_record(qstone("convert game.sgf").out).games
    assert (copy.players.black.name, copy.result, copy.moves) == ("Zoë", "white", game.state.moves)


def test_an_opening_is_prepared(qstone, blocking):
    def ranked(flags):
        lines = json.loads(qstone(f"analyze h8 --depth 2 --json {flags}").out)["lines"]
        return {line["move"] for line in lines}

    assert ranked("--only g7,i9 H9 --only a1 --exclude a1") == {"g7", "i9", "h9"}
    assert ranked("--only g7 i9 h9 --distinct") == {"i9", "h9"}
    assert "Most even for white" in qstone("analyze h8 --balance --depth 2").out
    assert "h8" in qstone("analyze h8 --only h8", status=1).err
    assert blocking.analyze("h8", only=("a1", "b2"), exclude="b2", depth=2).move == "a1"
    assert blocking.new_game(level=1).hint(only=["c3"], depth=2).move == "c3"
