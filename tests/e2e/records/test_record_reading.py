"""record.read: files and pasted moves as people have them."""

import base64
import codecs

from recorded import SHARED, collected, games_in, names, read, source

MOVES = ["h8", "i9", "g7"]
SGF = "(;GM[4]SZ[15]PB[Ann]PW[Bo]\n;B[hh];W[ig]\n;B[gi])\n"
PSQ = "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,120\n7,9,35\nAnn\nBo\n-1\n"
PASTED = "1. h8 i9\n2. g7\n"
OVERLINE = "c8 c1 d8 e1 e8 g1 g8 i1 h8 k1 f8"
FOUL = "f8 a1 g8 c1 h9 e1 h10 g1 h8"

SAVED_AS = {
    "LF": lambda text: text.encode(),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "no last line end": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: f"\n{text}\n \n\n".encode(),
    "DOS end mark": lambda text: text.encode() + b"\x1a",
    "UTF-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "UTF-16LE with a mark": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16BE with a mark": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
}


def summary(game):
    moves = game["moves"]
    ends = {"first": moves[0], "last": moves[-1]}
    return {"size": game["width"], "plies": len(moves), "winner": game["winner"], **ends}


def test_collected_files_read_as_expected_however_they_are_saved(wire):
    for expected in collected("records/expected.jsonl"):
        content = (SHARED / "records" / expected["file"]).read_bytes()
        encoding = "gbk" if "gbk" in expected["file"] else "utf-8"
        games = games_in(wire, content, encoding=encoding, tree=True)
        assert [summary(game) for game in games_in(wire, content)] == expected["games"]
        assert [summary(game) for game in games] == expected["games"], expected["file"]
        assert games[0]["rule"] == expected.get("rule", games[0]["rule"]), expected["file"]
        assert not any(game["notes"] for game in games), expected["file"]
        text = content.decode(encoding).replace("\r\n", "\n")
        for way, save in SAVED_AS.items():
            assert games_in(wire, save(text), tree=True) == games, (expected["file"], way)
        for game in games:
            position = {name: game[name] for name in ("rule", "width", "height", "moves")}
            for kind in ("sgf", "psq", "moves"):
                again = read(wire, wire.ok("record.write", format=kind, **position)["text"])
                assert position.items() <= again.items(), (expected["file"], kind)


def test_collected_pastes_read_as_expected(wire):
    for expected in collected("records/pasted.jsonl"):
        found = summary(read(wire, expected.pop("text")))
        assert expected.items() <= found.items()


def test_the_format_is_recognised_however_the_file_is_saved(wire):
    for kind, text in {"sgf": SGF, "psq": PSQ, "moves": PASTED}.items():
        for way, save in SAVED_AS.items():
            reply = wire.ok("record.read", **source(save(text)))
            (game,) = reply["games"]
            assert (reply["format"], game["moves"], game["notes"]) == (kind, MOVES, []), way


def test_the_same_moves_in_many_spellings(wire):
    for text in [
        "h8i9g7",
        "H8, I9, G7.",
        "h8_i9_g7",
        "# Monday, board a1\nh8 i9 g7",
        f"```text\n{PASTED}```",
        f"```\n{PSQ}```\n",
        "h8-i9-g7",
        "1.h8 2.i9 3.g7",
        "1 h8\t2 i9\t3 g7",
        "1) h8 i9 {the usual} 2) g7 *",
        '["h8", "i9", "g7"]',
        "h8\u00a0i9\uff0cg7",
        "1. h8 i9 2. g7 white 3. --",
        "\ufeff(;B[hh];W[ig];B[gi])",
        "(;GM[5]B[hh]W[ig]B[gi])",
        "(;GaMe[4]SiZe[15];Black[hh];White[ig];Black[gi])",
        "(;B[hh](;W[ig](;B[gi])(;B[aa]))(;W[bb];B[cc]))",
        r"(;C[a \] and a ;B[aa\] and a ) and a \\];B[hh];W[ig];B[gi])",
        "(;B[hh]" + "(;W[ig];B[gi]" + "(" * 100_000 + ")" * 100_002,
        "Piskvorky 15x15, 11:11, 0\n8,8\n9,7\n7,9",
        "Piškvorky 15x15, 7:7, 0\n 8, 8, 0 \n\n9,7,1\n7,9,2\n-1",
    ]:
        game = read(wire, text, tree=True)
        assert (game["moves"], game["notes"]) == (MOVES, []), text[:80]
        assert read(wire, text)["moves"] == MOVES
    game = read(wire, "Here is the game (from Monday):\n(;GM[1];;B[hh]\n;W[ig];B[gi];)\nRegards")
    assert (game["moves"], game["notes"]) == (MOVES, [])


def test_names_are_cut_to_length_and_lose_control_characters(wire):
    game = read(wire, f"(;PB[{'é' * 100}]PW[a\x1b[2Jb\nc];B[hh])")
    assert names(game) == ["é" * 64, "a?[2Jb c"]


def test_sgf_set_up_passes_and_rectangles(wire):
    game = read(wire, "(;SZ[9:7]AB[aa:ba][cc]AW[dd];AE[cc];W[ee];B[];W[ff];W[gg];B[tt])")
    assert (game["width"], game["height"], game["first"]) == (9, 7, "white")
    assert (game["black"], game["white"]) == (["a7", "b7"], ["d4"])
    assert game["moves"] == ["e3", "pass", "f2", "pass", "g1", "pass"]
    assert read(wire, "(;SZ[20];B[tt])")["moves"] == ["t1"]
    assert read(wire, "(;AB[hh]PL[B])")["turn"] == "black"
    assert read(wire, "(;AB[hh])")["turn"] == "white"


def test_several_games_in_one_file(wire):
    for text in [SGF + "\ufeff(;B[aa])", "h8 i9 g7 1-0\na15", 'h8 i9 g7\n[Event "?"]\na15']:
        assert [game["moves"] for game in games_in(wire, text)] == [MOVES, ["a15"]]


def test_a_stated_result_counts_only_where_the_board_decides_nothing(wire):
    for text, result in [("(;RE[W+R];B[hh])", "white"), ("(;RE[0];B[hh])", "draw"), (SGF, None)]:
        game = read(wire, text)
        assert (game["result"], game["winner"]) == (result, None)
    game = read(wire, f"{OVERLINE} 0-1")
    assert (game["result"], game["winner"]) == (None, "black")


def test_playok_names_and_results_follow_the_swap(wire):
    tags = '[Black "Ann"]\n[White "Bo"]\n[GameType "61,19"]\n\n'
    kept = read(wire, tags + "1. h8 i9 2. g7 white 3. -- d10 1-0")
    assert (names(kept), kept["result"], kept["width"]) == (["Ann", "Bo"], "black", 19)
    swapped = read(wire, tags + "1. h8 i9 2. g7 black 3. d10 1-0")
    assert (names(swapped), swapped["result"]) == (["Bo", "Ann"], "white")


def test_the_rule_is_taken_from_hints_or_else_from_the_moves(wire):
    engines = PSQ.replace("Ann", "pbrain-a.exe").replace("Bo", "b.zip")
    for text, rule, guessed in [
        (PSQ + "2,Renju\n", "renju", False),
        (PSQ + "1,Standard2\n", "standard", False),
        (PSQ, "freestyle", True),
        (engines, "standard", True),
        ("(;RU[Yamaguchi];B[hh])", "renju", False),
        ("(;RU[4];B[hh])", "renju", False),
        ("(;RU[8];B[hh])", "caro-overline", False),
        ("(;RU[9];B[hh])", "caro", False),
        ("(;RU[Japanese];B[hh])", "freestyle", True),
        (OVERLINE, "freestyle", True),
        (f"{OVERLINE} m1", "standard", True),
        ("d8 c8 e8 i8 f8 a1 g8 a3 h8 a5", "caro", True),
    ]:
        game = read(wire, text)
        assert (game["rule"], game["rule_guessed"], game["notes"]) == (rule, guessed, []), text


def test_overrides_come_before_the_file(wire):
    game = read(wire, "(;SZ[99]RU[Renju];B[aa])", rule="caro", size=9)
    assert (game["rule"], game["moves"]) == ("caro", ["a9"])
    assert read(wire, "8,8\n9,7\n7,9\n", size=15)["moves"] == MOVES
    assert "not SGF" in wire.refusal("record.read", text="h8", format="sgf")["message"]


def test_whatever_is_guessed_or_left_out_is_noted(wire):
    renju = '[Rule "renju"] '
    for text, plies, note in [
        ("(;B[hh];W[ig];B[g", 2, "cut off"),
        ("(;B[hh];W[ig]", 2, "cut off"),
        (b"(;B[hh]C[\xe7\x8e", 1, "cut off"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\n9,1", 1, "cut off"),
        ("h8i9g", 2, "cut off"),
        ("h8 r17", 2, "20x20"),
        ("a1 a2 b1 b2 c1 c2 d1 d2 e1 e2 f5", 9, "the 2 after it"),
        ("(;B[hh];AW[aa];B[bb])", 1, "mid-game"),
        (renju + FOUL, 8, "h8, is forbidden"),
        (renju + FOUL + " o1", 10, "Move 9 is forbidden"),
    ]:
        game = read(wire, text)
        assert len(game["moves"]) == plies, text
        assert note in "".join(game["notes"]), text
    assert read(wire, renju + FOUL)["result"] == "white"


def test_a_fault_is_named_with_its_line_and_move(wire):
    for content, message in [
        (" \n", "empty"),
        ("hello there", '"hello" is not a point'),
        ("h8 i9\nh8", "line 2: move 3: h8 already has a black stone"),
        ("h8 z99", "move 2 (z99) is off the 15x15 board"),
        ("h8 i0", "move 2 (i0) is off"),
        ("h8 9 i7", 'move 2: "9" is not a point'),
        ("1. 2. 3.", "no move"),
        ("(;B[hh]\n;W[zz])", "line 2: move 2 (column 26, row 26) is off"),
        ("(;B[hh];W[h])", 'move 2: "h" is not a point'),
        ("(;SZ[40];B[hh])", "from 5 to 26"),
        ("(;GM[4]SZ[1", "cut off before its first move"),
        ("(;PB[a]b];B[hh])", "closes nothing"),
        (SGF + "(;B[aa];W[aa])", "game 2, line 4: move 2"),
        (PSQ.replace("9,7,120", "9,x,120"), 'line 3: move 2: expected x,y,ms, not "9,x,120"'),
        (PSQ.replace("9,7,120", "oops"), 'line 3: move 2: expected x,y,ms, not "oops"'),
        (PSQ.replace("9,7,120", "0,7,120"), "line 3: move 2 (column 0, row 7) is off"),
        ("8,8\n9,7\n", "give size"),
        (b"\xffRenLib\xff\x03\x00\x78\x00\x01", "cut off in its header"),
        (b"h8\0i9", "binary"),
    ]:
        error = wire.refusal("record.read", **source(content))
        assert (error["code"], error["field"]) == ("bad_argument", *source(content)), content
        assert message in error["message"]
    assert "forbidden" in wire.refusal("record.read", text=FOUL + " o1", rule="renju")["message"]


def test_base64_as_browsers_and_mail_give_it(wire):
    encoded = base64.encodebytes((SGF * 2).encode()).decode()
    for form in (encoded, encoded.strip("=\n"), f"data:text/plain;base64,{encoded}"):
        assert len(wire.ok("record.read", base64=form)["games"]) == 2
    assert "character 1 " in wire.refusal("record.read", base64=SGF)["message"]
    assert "either" in wire.refusal("record.read")["message"]
    assert "either" in wire.refusal("record.read", text="h8", base64="aDg=")["message"]


def test_the_limits(wire):
    assert len(games_in(wire, "(;B[hh])" * 5000)) == 5000
    for text in ("(;B[hh])" * 5001, "h8 " * 2000, "(;AB" + "[aa:zz]" * 3 + ")"):
        assert wire.refusal("record.read", text=text)["code"] == "too_large"


def test_reading_in_plain_words(wire):
    text = wire.type('read "1. h8 i9 2. g7 0-1"')
    assert "Moves: h8 i9 g7" in text
    assert "(X)" in text
    assert "result as: white" in text


def test_a_game_that_was_called_off_is_written_with_no_result(wire):
    game = wire.ok("game.new", opponent="human")["game"]
    wire.ok("game.resign")
    assert "RE[" not in wire.ok("record.write", game=game, format="sgf")["text"]
