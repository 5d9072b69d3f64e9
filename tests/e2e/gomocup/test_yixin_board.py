"""pbrain-queenstone under Yixin-Board's transcripts: play, analysis and the hash table."""

import re
import time

import pytest
from yixin_board import MOVE, YixinBoard, named, points, wire

# Black's I8 would make two open threes.
DOUBLE_THREE = "G8 A1 H8 A4 I9 O1 I10 O4"
QUIET = "H8 I9 J8"


@pytest.fixture
def gui():
    with YixinBoard() as running:
        yield running


def hash_usage(gui):
    size, full = re.findall(r"\d+", gui.tell("yxshowhashusage")[0])
    return int(size), int(full)


@pytest.mark.parametrize("old", [False, True])
def test_rule_2_is_renju_in_either_gui(old):
    with YixinBoard(old=old, rule=2) as gui:
        assert gui.greeting[0] == "MESSAGE INFO MAX_THREAD_NUM 64"
        assert gui.greeting[1] == "MESSAGE INFO MAX_HASH_SIZE 24"
        assert gui.greeting[-1] == "OK"
        assert gui.tell(*gui.position(DOUBLE_THREE), "yxshowforbid") == ["OK", "FORBID 0708."]
        assert gui.think(*gui.position(DOUBLE_THREE, "board")) != "I8"
        assert gui.marks("BEST")[-1] == named(gui.said[-1])
        assert bool(gui.win_rates()) != old
        gui.send("INFO rule 0")
        assert gui.think(*gui.position(DOUBLE_THREE, "board")) == "I8"


def test_the_older_gui_gives_columns_and_then_rows():
    with YixinBoard(old=True) as gui:
        assert gui.tell("start 20 10", "board", "done")[-1] == "5,10"


def test_three_lines_show_their_win_rates_at_every_depth(gui):
    move = gui.think(*gui.position(QUIET), "yxnbest 3")
    blocks = gui.win_rates()
    assert len(blocks) >= 9
    assert [block["PV"] for block in blocks] == ["0", "1", "2"] * (len(blocks) // 3)
    assert {block["NUMPV"] for block in blocks} == {"3"}
    moves = [named(block["BESTLINE"].split()[0]) for block in blocks[-3:]]
    rates = [float(block["WINRATE"]) for block in blocks[-3:]]
    assert moves[0] == move and len(set(moves)) == 3
    assert 1 > rates[0] >= rates[1] >= rates[2] > 0
    assert [line.split(" pv ")[1].split()[0] for line in gui.said[-4:-1]] == moves


def test_proven_results_count_their_plies(gui):
    assert gui.think(*gui.position("G8 A1 H8 A4 I8 O1"), "yxnbest 1") in {"F8", "J8"}
    assert gui.win_rates()[-1]["EVAL"] == "+M3"
    gui.think(*gui.position("G8 A1 H8 A4 I8 O1 J8"), "yxnbest 1")
    assert gui.win_rates()[-1]["EVAL"] == "-M2"


def test_every_move_that_does_not_defend_is_marked_lost(gui):
    gui.send("INFO max_depth 1")
    assert gui.think(*gui.position("G8 A1 H8 A4 I8"), "yxsearchdefend") in {"F8", "J8"}
    lost = set(gui.marks("LOSE"))
    assert len(lost) == 225 - 5 - 2 and not lost & {"F8", "J8"}


@pytest.mark.parametrize("bias", [0, -150])
@pytest.mark.parametrize(("command", "count"), [("yxbalanceone", 1), ("yxbalancetwo", 2)])
def test_balancing_moves_bring_the_score_near_the_bias(gui, command, count, bias):
    gui.send("INFO max_node 40000")
    moves = gui.think(*gui.position("H8 I9"), f"{command} {bias}")
    assert len(set(moves.split()) - {"H8", "I9"}) == count
    assert abs(int(gui.win_rates()[-1]["EVAL"]) - bias) < 50
    gui.think("INFO max_node 100", f"turn {wire('A1')}")
    assert not gui.marks("LOSE")


def test_blocked_moves_are_not_played_until_they_are_freed(gui):
    def move():
        return gui.think(*gui.position("F8 E8 G8 A1 H8 A4 I8 O1", "board"))

    assert move() == "J8"
    path = "H8 A4 F8 E8 G8 A1 I8 O1 J8"
    for block, free in [
        (["yxblock", *points("J8")], ["yxblockundo", *points("J8")]),
        (["yxblock", *points("B2 J8")], ["yxblockreset"]),
        (["yxblockpath", *points(path)], ["yxblockpathundo", *points(path)]),
        (["yxblockpath", *points(path)], ["yxblockpathreset"]),
        (["yxforbid add 7 9 0"], ["yxforbid del 7 9 0"]),
    ]:
        assert gui.tell(*block) == []
        assert move() != "J8"
        assert gui.tell(*free) == []
        assert move() == "J8"
    gui.send("yxforbid add 7 9 1", "yxblockpath", *points("H8 J8"))
    assert move() == "J8"


def test_with_every_move_blocked_there_is_still_a_move(gui):
    everything = " ".join(f"{column}{row + 1}" for column in "ABCDEFGHIJKLMNO" for row in range(15))
    assert gui.think("yxblock", *points(everything), *gui.position("", "board")) == "H8"
    assert any("blocks are ignored" in line for line in gui.said)


def test_a_finished_game_still_gets_its_one_reply(gui):
    won = gui.position("D8 A1 E8 A3 F8 A5 G8 A7 H8")
    assert gui.tell(*won, "yxnbest 2") == ["OK", "ERROR the game is over", "-1,-1"]


@pytest.mark.threaded
@pytest.mark.parametrize(
    "command", ["yxnbest 3", "yxsearchdefend", "yxbalanceone 0", "yxbalancetwo 0"]
)
def test_an_endless_analysis_stops_with_one_move(gui, command):
    gui.send("INFO max_node -1", "INFO thread_num 2", *gui.position(QUIET), command)
    gui.read_until("INFO PV DONE")
    gui.think("INFO time_left 5000000", "yxstop")


@pytest.mark.threaded
def test_a_new_game_ends_the_search_that_it_abandons(gui):
    gui.send("INFO max_node -1", *gui.position(QUIET, "board"))
    gui.read_until("INFO PV DONE")
    time.sleep(0.6)
    said = gui.tell("INFO max_node 100", *gui.position("", "board"))
    assert [line for line in said if MOVE.fullmatch(line)][1:] == ["7,7"]


def test_the_hash_table_is_sized_kept_and_cleared(gui):
    gui.think("INFO hash_size 256", "INFO max_node 20000", *gui.position(QUIET), "yxnbest 1")
    size, full = hash_usage(gui)
    assert size == 256 and full > 20
    gui.think("INFO max_node 10", *gui.position(QUIET), "yxnbest 1")
    assert hash_usage(gui) >= (size, full)
    gui.send("yxhashclear")
    assert hash_usage(gui)[1] == 0
    gui.think("INFO hash_size 64", "INFO max_node 20000", *gui.position(QUIET), "yxnbest 1")
    assert hash_usage(gui)[0] == 64


@pytest.mark.threaded
def test_pondering_fills_the_table_in_silence_and_gives_way_to_a_move(gui):
    gui.send("INFO hash_size 64", "INFO max_node 20", "INFO pondering 1")
    gui.think(*gui.position(QUIET, "board"))
    while hash_usage(gui)[1] < 60:
        time.sleep(0.02)
    gui.think(f"turn {wire('A1')}")
    gui.send("yxstop", "yxhashclear")
    time.sleep(0.05)
    assert hash_usage(gui)[1] == 0


def test_database_commands_are_declined_with_all_their_lines(gui):
    assert gui.tell("info usedatabase 1", "yxquerydatabaseallt", *points(QUIET)) == []
    for lines in (
        ["yxquerydatabaseone", *points(QUIET)],
        ["yxdeletedatabaseall wlinstep 9", *points("")],
        ["yxeditlabeldatabase 7,7 best", *points(QUIET)],
        ['yxedittextdatabase "Done by move 9.', "End of the line", 'Done so"', *points(QUIET)],
        ["yxsetdatabase", "end.db"],
        ["yxsavedatabase"],
    ):
        assert gui.tell(*lines) == ["MESSAGE Queenstone keeps no database"]
    assert "hash table" in "".join(gui.tell("yxhashdump", "start 15"))
