"""record.read: the dialects, lists and links beyond plain SGF, PSQ and moves."""

import base64
import gzip

import pytest
from recorded import games_in, lines_of, names, read, source, tree_in

from harness import cases

MOVES = ["h8", "i9", "j8"]


def holds(expected, found):
    if isinstance(expected, dict):
        return all(holds(value, found[name]) for name, value in expected.items())
    if isinstance(expected, list):
        return len(expected) == len(found) and all(map(holds, expected, found))
    return expected == found


@pytest.mark.parametrize("case", cases("records/misread.jsonl"), ids=lambda case: case["name"])
def test_records_that_are_easily_misread(wire, case):
    reply = wire.ok(**case["request"], tree=True)
    tree = reply["games"][0]["tree"]
    found = {
        "games": reply["games"],
        "lines": lines_of(tree),
        "comments": tree.get("comments"),
        "move_count": len(reply["games"][0]["moves"]),
    }
    assert holds(case["expect"], found), found
    plain = wire.ok(**case["request"])["games"]
    assert [game["moves"] for game in plain] == [game["moves"] for game in reply["games"]]


def test_results_as_sites_and_people_word_them(wire):
    for text, result in {
        "W+Draw": "draw",
        "b+ draw": "draw",
        "B+Resign": "black",
        "W+Forfeit": "white",
        "Black resigned": "white",
        "White lost on time": "black",
        "Black wins by resignation": "black",
        "B+Void": None,
        "Black to play": None,
    }.items():
        game = read(wire, f"(;RE[{text}];B[hh])")
        assert (game["result"], game["info"]["result"]) == (result, text)
    assert read(wire, "(;B[hh];W[ii];B[timeout])")["result"] == "white"
    assert read(wire, "(;B[hh];W[swap];W[ii])")["moves"] == ["h8", "i7"]


def test_a_name_in_the_title_is_no_rule(wire):
    game = read(wire, "(;GN[Griffin-Caroline(B) : friendly];B[hh])")
    assert (game["rule"], game["rule_guessed"]) == ("freestyle", True)
    assert read(wire, "(;GN[A-B(B) : RIF rule]RU[Standard];B[hh])")["rule"] == "standard"


def test_quest_openings_with_either_choice(wire):
    for text in ("(;QPR[hh,ig,jh];QSLB[];W[aa])", "(;QPR[hh,ig,jh];QSLW[aa])"):
        assert read(wire, text)["moves"] == [*MOVES, "a15"]


def test_lines_are_openings_only_where_they_are_not_one_game(wire):
    wrapped = "".join(f"{column}{row}" for row in (1, 4) for column in "abcdefghijklmno")
    for text, counts, note in [
        ("h8 i9 j8\nh8 h9 i7\n", [3, 3], ""),
        ("# two\nh8i9\n\nh8h9\r\n", [2, 2], ""),
        ("h8i9j8\nc3d4\n", [3, 2], "format moves"),
        ("h8 i9 j8\nc3 d4 e3\n", [6], "format openings"),
        ("h8 i9\nj8 k7\n", [4], ""),
        ("h8i9\nj8k7\n", [4], ""),
        ("h8\ni9\nj8\n", [3], ""),
        (f"{wrapped}\nh8i9j8", [33], ""),
        ("0,0, 1,-1\n0,0\n-2,3, 0,0, 1,1,\n", [2, 1, 3], "15x15"),
        ("8,-3, 6,-4\n", [2], "20x20"),
    ]:
        games = games_in(wire, text)
        assert [len(game["moves"]) for game in games] == counts, text
        notes = "".join(games[0]["notes"])
        assert note in notes if note else not notes, text
    assert len(read(wire, "h8i9j8\nc3d4e3", format="moves")["moves"]) == 6
    assert len(games_in(wire, "h8 i9\nc3 d4", format="openings")) == 2
    assert read(wire, "0,0, 1,-1", size=20)["moves"] == ["k10", "l11"]
    message = wire.refusal("record.read", text="h8i9j8\nh8i9i9")["message"]
    assert message.startswith("game 2, line 2: move 3")


def test_yixin_and_gomotur_files(wire):
    game = read(wire, "7\r\n9\r\n2\r\n0 8\r\n6 0\r\n")
    assert (game["width"], game["height"], game["moves"]) == (9, 7, ["i7", "a1"])
    assert "cut off" in read(wire, "15\n15\n3\n7 7\n")["notes"][0]
    assert "from line 5" in read(wire, "15\n15\n1\n7 7\n6 8\n")["notes"][0]
    assert "line 4" in wire.refusal("record.read", text="15\n15\n1\nx\n")["message"]
    tree = tree_in(wire, "007\nBo\n0,0,700\n19,19,0\n")
    assert (tree["moves"], tree["ms"], tree["info"]["black_name"]) == ("a20 t1", {"1": 700}, "007")


def test_c5_in_its_spellings(wire):
    moves = "B(H,8);W(I,9)MARK[-1];\nB(j, 8)"
    for opener in ("{[C5]", "{{C5}"):
        text = f"{opener}[甲][乙][后手胜][2020.01.01 10:00 某地][CCGC];{moves}}}"
        for content in (text, text.encode(), text.encode("gb2312")):
            game = read(wire, content, tree=True)
            assert (game["moves"], names(game), game["result"]) == (MOVES, ["甲", "乙"], "white")
            assert game["info"].items() >= {"date": "2020.01.01 10:00", "place": "某地"}.items()
            assert game["tree"]["properties"] == {"2": {"MARK": ["-1"]}}
    assert len(games_in(wire, f"{{C5;{moves}}}\n" * 2)) == 2
    assert "cut off" in read(wire, "{C5;B(H,8);W(I,")["notes"][0]
    assert "move 2" in wire.refusal("record.read", text="{C5;B(H,8);X(1)}")["message"]


def test_links_that_carry_their_moves(wire):
    record = base64.urlsafe_b64encode(b'[Black "Ann"]\n1. h8 i9 2. j8').decode()
    for link in [
        "gomocalc.com/#/h8i9j8",
        "Look at <https://www.gomocalc.com/#/h8i9j8>.",
        "https://v1.renjuportal.com/board/?lang=en&mv=778697",
        "https://www.playok.com/p/?g=gm%20h8i9j8",
        f"https://www.playok.com/p/?g=gm.{record}",
        "https://renju-note.com/#g%3AH8I9J8%2Cc%3A1",
        "http://127.0.0.1:8080/#/study?rule=renju&size=15&moves=h8_i9_j8&at=1",
    ]:
        reply = wire.ok("record.read", text=link)
        assert (reply["format"], reply["games"][0]["moves"]) == ("link", MOVES), link
    game = read(wire, "https://renju-note.com/#b:A1A2,w:B1,g:H8")
    assert (game["black"], game["white"], game["moves"]) == (["a1", "a2"], ["b1"], ["h8"])
    own = "https://x.example/#/study?rule=caro&size=9x7&black=a1b2&first=white&moves=c3"
    game = read(wire, own + "&white_name=%22A%22+%C3%A9%5D")
    assert (game["rule"], game["height"], game["black"]) == ("caro", 7, ["a1", "b2"])
    assert (game["first"], names(game)) == ("white", [None, '"A" é]'])
    assert read(wire, "# from https://x.example/\nh8 i9 j8")["moves"] == MOVES


def test_a_format_that_is_not_read_is_named(wire):
    for content, name in [
        (b"PK\x03\x04\x14\0\0\0", "ZIP"),
        (b"\x89PNG\r\n\x1a\n\0\0", "PNG"),
        (b"%PDF-1.4\n", "PDF"),
        (b"\x04\x22\x4d\x18\x64\x40", "Rapfi database"),
        ('<?xml version="1.0"?>\n<database><move>h8 i9</move>', "renju.net database"),
        ("<!DOCTYPE html>\n<p>h8", "web page"),
        (r"{\rtf1 {\b h8} i9}", "RTF"),
        ("https://www.renju.net/game/12345/", "holds no moves"),
        ("https://www.playok.com/p/?g=gm123456", "holds no moves"),
        (bytes(range(1, 200)), "binary"),
        (b"\xffRenLib\xff\x03\x05" + b"\xff" * 10, "version 3.5"),
        (b"\xffRenLib\xff\x03\x04" + b"\xff" * 10 + b"\x70\0", "byte 21"),
    ]:
        message = wire.refusal("record.read", **source(content))["message"]
        assert name in message
        assert "\ufffd" not in message


def test_a_gzip_file_is_read_as_its_content(wire):
    packed = gzip.compress(b"h8 i9 j8")
    assert read(wire, packed)["moves"] == MOVES
    understated = packed[:-4] + (2).to_bytes(4, "little")
    for content in (understated, packed + packed):
        assert "damaged" in wire.refusal("record.read", **source(content))["message"]
    bomb = gzip.compress(b" " * (17 << 20), 1)
    assert wire.refusal("record.read", **source(bomb))["code"] == "too_large"


def test_text_is_in_the_set_that_is_named_or_declared(wire):
    for name, charset, declared, given in [
        ("Иван", "cp1251", "CA[windows-1251]", None),
        ("Иван", "koi8-r", "CA[windows-1251]", "KOI8-R"),
        ("王小明", "gbk", "CA[UTF-8]", "gbk"),
        ("王小明", "gbk", "CA[gb2312]", None),
        ("王小明", "utf-8", "CA[gb2312]", None),
        ("김철수", "euc-kr", "", "euc-kr"),
        ("表]", "shift_jis", "CA[Shift_JIS]", None),
        ("José", "utf-16-le", "", "utf-16le"),
    ]:
        text = "(;{}PB[{}];B[hh];W[ig];B[jh])".format(declared, name.replace("]", "\\]"))
        game = read(wire, text.encode(charset), encoding=given)
        assert (names(game)[0], game["moves"], game["notes"]) == (name, MOVES, []), charset
    assert wire.refusal("record.read", base64="aDg=", encoding="klingon")["field"] == "encoding"
    unmarked = source("h8 i9".encode("utf-16-le"))
    assert "encoding" in wire.refusal("record.read", **unmarked)["message"]


def test_bytes_that_do_not_fit_are_replaced_and_cost_no_move(wire):
    halves = [b"\x98]", b"\xcd\xf5\x98\\", b"\x98]\x98]x", b"\xf4\x90\x80\x80\xff"]
    for name in ["Иван".encode("cp1251"), "José".encode("latin-1"), *halves]:
        game = read(wire, b"(;PB[" + name + b"];B[hh];W[ig];B[jh])")
        assert game["moves"] == MOVES, name
        assert "\ufffd" in names(game)[0]
        assert "encoding" in game["notes"][0]
