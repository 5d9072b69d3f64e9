"""Trees: variations and remarks survive reading and writing, or their loss is named."""

import gzip
import json
import random

import pytest
from recorded import SHARED, collected, convert, games_in, lines_of, read, source, tree_in

from harness import ROOT

LIB_HEADER = b"\xffRenLib\xff\x03\x04" + b"\xff" * 10
STUDY = (
    "(;GM[4]SZ[15]RU[Soosyrv-8]PB[Ann]BR[5 dan]DT[2020-01-02]EV[Cup]RE[B+R]XY[1][a\\]b]C[Start]"
    ";B[hh]C[Centre.\nOf course.]MS[1500](;W[ig]LB[ii:A][jj:b:c]TR[aa:ab]BM[2];B[ii]5A[jj]ZZ[])"
    "(;W[hg]DO[](;B[])(;C[Or nothing])))"
)
WORDS = ["a", "two words", "]", "\\", ":", "(;B[aa])", "line\nbreak", "\n", "花月", "é\t", "```"]


def counts(tree):
    moves = [
        move for move in tree["moves"].replace("(", "").replace(")", "").split() if move != "-"
    ]
    lines = lines_of(tree)
    comments = len(tree.get("comments", {}))
    return {"moves": len(moves), "leaves": len(lines), "comments": comments, "first": lines[0]}


def remarks(tree):
    """Without the GM and AP that every SGF file gains."""
    properties = {node: dict(values) for node, values in tree.get("properties", {}).items()}
    for name in ("GM", "AP"):
        properties.get("0", {}).pop(name, None)
    return {**tree, "properties": {node: values for node, values in properties.items() if values}}


def test_collected_trees_survive_sgf_and_renlib(wire):
    for expected in collected("trees/expected.jsonl"):
        name = expected["file"]
        content = (SHARED / "trees" / name).read_bytes()
        wanted = {key: expected[key] for key in ("moves", "leaves", "comments")}
        wanted["first"] = " ".join(expected["first_line"])
        tree = tree_in(wire, content)
        assert counts(tree) == wanted, name
        for to in ("sgf", "lib") if name.endswith(".lib") else ("sgf",):
            for origin in (content, tree):
                again = tree_in(wire, convert(wire, origin, to)[0])
                for member in ("moves", "comments", "labels"):
                    assert again.get(member) == tree.get(member), (name, to, member)


def test_a_study_is_given_whole_on_request(wire):
    game = read(wire, STUDY, tree=True)
    assert (game["moves"], game["notes"]) == (["h8", "i9", "i7"], [])
    info = {"rules": "Soosyrv-8", "black_name": "Ann", "black_rank": "5 dan", "result": "B+R"}
    assert game["tree"] == {
        "rule": "renju",
        "rule_guessed": False,
        "width": 15,
        "height": 15,
        "first": "black",
        "info": {**info, "date": "2020-01-02", "event": "Cup"},
        "moves": "h8 (i9 i7) (h9 (pass) (-))",
        "comments": {"0": "Start", "1": "Centre.\nOf course.", "6": "Or nothing"},
        "labels": {"2": {"i7": "A", "j6": "b:c"}},
        "marks": {"2": {"a15": "triangle", "a14": "triangle"}},
        "glyphs": {"2": "??", "4": "?!"},
        "ms": {"1": 1500},
        "properties": {"0": {"GM": ["4"], "XY": ["1", "a]b"]}, "3": {"5A": ["jj"], "ZZ": [""]}},
    }
    for origin in (STUDY, game["tree"], json.dumps(game["tree"])):
        copy, reply = convert(wire, origin, "sgf")
        assert (reply["notes"], reply["lossy"]) == ([], False)
        assert remarks(tree_in(wire, copy)) == remarks(game["tree"])


def test_what_is_left_out_is_named(wire):
    (note,) = read(wire, STUDY)["notes"]
    assert "2 moves in variations, 3 comments, 2 labels, 1 mark and 2 verdicts" in note
    for to, lost, kept in [
        ("psq", ["variations", "3 comments", "the result", "information"], ["names", "times"]),
        ("moves", ["variations", "names", "times", "4 other properties"], ["rule"]),
        ("lib", ["names", "1 mark", "the result"], ["variations", "comments", "labels"]),
        ("svg", ["variations", "comments"], ["names", "result"]),
    ]:
        _, reply = convert(wire, STUDY, to)
        notes = " ".join(reply["notes"])
        assert reply["lossy"]
        assert [word for word in lost + kept if word in notes] == lost, notes
    for text, to, note in [
        ("(;B[hh])(;B[aa])", "psq", "Only game 1 of the 2"),
        ("Dear Bo,\n(;B[hh])", "sgf", "outside the game"),
        ("(;B[hh];W[i", "sgf", "cut off"),
        ("(;B[hh];B[aa])", "lib", "passes are added"),
        ("(;B[hh](;W[aa];B[bb])(;W[aa];B[cc]))", "lib", "merged"),
        ("(;B[hh];AE[hh];B[aa])", "lib", "edit the board"),
        ("(;B[hh];W[hh];B[aa])", "moves", "as far as move 1"),
    ]:
        _, reply = convert(wire, text, to)
        assert reply["lossy"]
        assert note in " ".join(reply["notes"])
    assert "names" in wire.ok("record.write", moves="h8", black_name="A", format="lib")["notes"][0]
    assert wire.refusal("record.convert", text="(;SZ[19];B[hh])", to="lib")["field"] == "format"


def test_every_game_of_a_collection_is_converted(wire):
    copy, reply = convert(wire, "h8i9\nh8h9\nh8j10", "sgf")
    assert (reply["from"], reply["lossy"], len(games_in(wire, copy))) == ("openings", False, 3)
    assert convert(wire, copy, "moves", number=3)[0] == "h8 j10\n"
    assert wire.refusal("record.convert", text=copy, number=4)["field"] == "number"


def test_a_tree_keeps_what_the_referee_would_refuse(wire):
    text = "(;B[hh](;W[hh];B[aa])(;B[ii];W[zz];AE[hh]))"
    game = read(wire, text, tree=True)
    assert (game["moves"], game["tree"]["moves"]) == (["h8"], "h8 (h8 a15) (i7 - -)")
    assert "h8 already has a black stone" in game["notes"][0]
    assert game["tree"]["colors"] == {"4": "black"}
    copy, reply = convert(wire, game["tree"], "sgf")
    assert copy.replace("\n", "").endswith(text[1:])
    assert not reply["lossy"]


def test_times_and_information_pass_between_formats(wire):
    fields = {"moves": "h8 i9 j8", "move_ms": [5, None, 70_000], "info": {"round": "3"}}
    sgf = wire.ok("record.write", **fields)["text"]
    assert read(wire, sgf)["info"]["round"] == "3"
    assert tree_in(wire, convert(wire, sgf, "psq")[0])["ms"] == {"1": 5, "3": 70_000}
    tree = tree_in(wire, '[Event "Cup"]\n[Time "10:00"]\n1. h8 {Centre} i9 1-0')
    assert tree["info"] == {"event": "Cup", "summary": "Time: 10:00", "result": "B+"}
    assert tree["comments"] == {"1": "Centre"}
    assert wire.refusal("record.write", moves="h8", move_ms=[1, 2])["field"] == "move_ms"
    assert wire.refusal("record.write", moves="h8", info={"mood": "x"})["field"] == "info"


def test_every_flag_of_renlib(wire):
    content = (ROOT / "tests/fuzz/corpus/trees/renlib-flags").read_bytes()
    tree = tree_in(wire, content)
    assert (tree["moves"], tree["comments"]) == ("h8 h9 pass", {"0": "a\nb", "2": "äa"})
    assert tree["labels"] == {"0": {"h8": "A"}, "1": {"i9": "B"}}
    assert (tree["marks"], tree["properties"]) == ({"1": {"h8": "cross"}}, {"1": {"HO": ["1"]}})
    copy, reply = convert(wire, content, "lib")
    assert (tree_in(wire, copy), reply["notes"]) == (tree, [])
    assert (
        tree_in(wire, b"\x78\0\x69\x80\x68\x40\x67\x40", format="lib")["moves"] == "h8 (i9 h9) (g9)"
    )
    assert "cut off" in read(wire, LIB_HEADER + b"\x78\x08ab")["notes"][0]


def test_a_library_is_cut_off_only_if_something_is_missing(wire):
    for records, is_cut in [
        (b"\x78\x80\x79\0", False),  # one line, saved out of a library
        (b"\x78\0\x79\x40\n", False),
        (b"\x78\0\x79\xc0", True),
        (b"\x78\0\x79\xc0\x69", True),
        (b"\x78\0\x79", True),
    ]:
        notes = " ".join(read(wire, LIB_HEADER + records)["notes"])
        assert ("cut off" in notes) == is_cut, records


def test_renlib_comments_are_in_the_code_page_that_is_named(wire):
    content = LIB_HEADER + b"\0\0\x78\x48" + "花月".encode("gbk") + b"\0\0"
    assert tree_in(wire, content, encoding="gbk")["comments"] == {"1": "花月"}
    assert convert(wire, content, "lib", encoding="gbk")[0] == content
    assert convert(wire, content, "lib")[1]["lossy"]
    assert "lacks" in convert(wire, "(;B[hh]C[花])", "lib", encoding="cp1251")[1]["notes"][0]


def random_tree(chance, plain):
    """A plain one is what RenLib can hold."""
    side = 15 if plain else chance.randint(9, 26)
    points = [f"{chr(97 + x)}{y + 1}" for x in range(side) for y in range(side)]
    tree = {"rule": "renju", "rule_guessed": False, "width": side, "height": side}
    tree |= {"first": "black", "info": {"rules": "Renju"}, "properties": {}}
    count = 0

    def text():
        return "".join(chance.choices(WORDS, k=chance.randint(1, 3)))

    def remark(is_move):
        choices = {"comments": text(), "labels": {p: text() for p in chance.sample(points, 2)}}
        if not plain:
            choices["marks"] = {chance.choice(points): chance.choice(["circle", "square"])}
            choices["properties"] = {"XY": [text(), text()]}
        if is_move and not plain:
            choices |= {"glyphs": chance.choice(["!", "??", "!?"]), "ms": chance.randrange(10**6)}
        for name, value in choices.items():
            if chance.random() < 0.2:
                tree.setdefault(name, {})[str(count)] = value

    def grow(free, depth):
        nonlocal count
        branches = []
        for move in chance.sample(free, chance.choice([0, 1, 1, 1, 2, 3]) if depth < 7 else 0):
            count += 1
            remark(True)
            branches.append(f"{move} {grow([p for p in free if p != move], depth + 1)}".strip())
        return " ".join(f"({branch})" if len(branches) > 1 else branch for branch in branches)

    remark(False)
    tree["moves"] = grow([*points, "pass"], 0)
    return tree


@pytest.mark.parametrize("to", ["sgf", "lib"])
def test_random_trees_survive_each_format_that_holds_them(wire, to):
    for seed in range(100):
        tree = random_tree(random.Random(seed), plain=to == "lib")
        copy, reply = convert(wire, tree, to)
        assert reply["notes"] == [], seed
        unheld = {"info": {}, "rule_guessed": True} if to == "lib" else {}
        assert remarks(tree_in(wire, copy)) == tree | unheld, seed


def test_a_faulty_tree_is_refused_with_its_cause(wire):
    for tree, cause in [
        ({}, "moves are a string"),
        ({"moves": "h8 (i9"}, "not closed"),
        ({"moves": "h8)"}, "closes nothing"),
        ({"moves": "z9"}, "from a1 to o15"),
        ({"moves": "h8", "comment": {}}, 'no member "comment"'),
        ({"moves": "h8", "comments": {"2": "x"}}, "nodes are 0 to 1"),
        ({"moves": "h8", "marks": {"1": {"a1": "star"}}}, "circle, cross"),
        ({"moves": "h8", "properties": {"1": {"a];B[": ["x"]}}}, "node 1 must be"),
        ({"moves": "h8", "properties": {"1": {"W": ["aa"]}}}, "not a move"),
        ({"moves": "h8", "width": 99}, "from 5 to 26"),
    ]:
        error = wire.refusal("record.convert", tree=tree)
        assert (error["field"], cause in error["message"]) == ("tree", True), error


def wide_sgf(lines):
    """Lines of four moves."""
    return "(;" + "(;B[hh];W[ii];B[aa];W[jj])" * lines + ")"


@pytest.mark.heavy
def test_a_tree_of_200000_moves_goes_in_and_out_at_the_default_limits(wire):
    tree = tree_in(wire, gzip.compress(wide_sgf(50_000).encode()))
    assert counts(tree)["moves"] == 200_000
    for origin in (tree, gzip.compress(json.dumps(tree).encode())):
        assert convert(wire, origin, "sgf")[0].count(";") == 200_001


def test_what_would_expand_past_the_limits_is_refused(wire):
    for content, limit in [
        ("(;SZ[26]AB[aa:zz])" * 5000, "250000 comments"),
        ("(;SZ[26]" + ";TR[aa:zz]" * 400 + ")", "250000 comments"),
        ("(" + ";" * 500_002 + ")", "500000 moves"),
        ("(;" + "(" * 500_001, "500000 deep"),
        (gzip.compress(b'{"moves":' + b"[[]," * 300_000), "1000000 items"),
    ]:
        error = wire.refusal("record.read", **source(content))
        assert (error["code"], limit in error["message"]) == ("too_large", True), error
