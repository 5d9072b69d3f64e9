"""record.write: what it writes reads back the same, and names stay text."""

from xml.etree import ElementTree as ET

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

SVG = "{http://www.w3.org/2000/svg}"
POSITION_FIELDS = ("rule", "width", "height", "black", "white", "first", "moves", "winner")
AWKWARD_NAMES = [
    "a];B[aa",
    "back\\",
    "1,2,3",
    "-1",
    "1,Renju",
    '"q"',
    "<script>&'",
    "(;B[aa])",
    "王",
]


@st.composite
def positions(draw):
    width, height = draw(st.integers(5, 26)), draw(st.integers(5, 26))
    point = st.builds(
        "{}{}".format, st.sampled_from("abcdefghijklmnopqrstuvwxyz"[:width]), st.integers(1, height)
    )
    points = draw(st.lists(point, unique=True, max_size=9))
    black, white = draw(st.integers(0, 2)), draw(st.integers(0, 2))
    moves = points[black + white :]
    if draw(st.booleans()):
        moves.insert(draw(st.integers(0, len(moves))), "pass")
    return {
        "rule": draw(st.sampled_from(["freestyle", "standard", "renju", "caro"])),
        "width": width,
        "height": height,
        "black": points[:black],
        "white": points[black : black + white],
        "first": draw(st.sampled_from(["black", "white"])),
        "moves": moves,
    }


def written_and_read(wire, **fields):
    (game,) = wire.ok("record.read", text=wire.ok("record.write", **fields)["text"])["games"]
    return game


@settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))
@given(position=positions())
def test_any_position_reads_back_the_same(wire, position):
    state = wire.ask("position.get", **position)
    if not state["ok"]:
        assert state["error"]["code"] == "forbidden_move"
        return
    plain = not (state["black"] or state["white"] or "pass" in state["moves"])
    fits_psq = plain and state["first"] == "black"
    for kind in ("sgf", "moves", "psq") if fits_psq else ("sgf", "moves"):
        game = written_and_read(wire, format=kind, **position)
        assert [game[name] for name in POSITION_FIELDS] == [state[name] for name in POSITION_FIELDS]
    if not fits_psq:
        assert wire.refusal("record.write", format="psq", **position)["field"] == "format"


def test_each_format_as_other_programs_expect_it(wire):
    def text(kind):
        return wire.ok("record.write", format=kind, moves="h8 a15", result="white")["text"]

    assert text("moves") == "h8 a15\n"
    assert text("psq") == "Piskvorky 15x15, 8:8, 0\r\n8,8,0\r\n1,1,0\r\n-1\r\n0,Freestyle\r\n"
    assert text("sgf").startswith("(;FF[4]GM[4]CA[UTF-8]")
    assert text("sgf").endswith("SZ[15]RU[Freestyle]RE[W+]\n;B[hh];W[aa])\n")


def test_names_stay_text_in_every_format(wire):
    for name in AWKWARD_NAMES:
        for black, white in [(name, None), (None, name), (name, name)]:
            fields = {"moves": ["h8", "i9"], "black_name": black, "white_name": white}
            for kind in ("sgf", "psq"):
                game = written_and_read(wire, format=kind, **fields)
                assert (game["moves"], game["rule"]) == (["h8", "i9"], "freestyle")
                assert game["players"] == {"black": {"name": black}, "white": {"name": white}}
        svg = ET.fromstring(wire.ok("record.write", format="svg", **fields)["text"])
        assert f"Black: {name}" in [element.text for element in svg.iter(f"{SVG}text")]


def test_the_diagram_numbers_the_moves_on_their_stones(wire):
    text = wire.ok("record.write", format="svg", black="c3", moves="a1 pass a2")["text"]
    svg = ET.fromstring(text)
    numbers = {(label.get("x"), label.get("y")): label.text for label in svg.findall(f"{SVG}text")}
    stones = [(stone.get("cx"), stone.get("cy")) for stone in svg.iter(f"{SVG}circle")]
    assert [numbers.get(stone) for stone in stones] == [None, "1", "3"]
    assert int(stones[1][1]) > int(stones[2][1]), "row 1 is at the bottom"


def test_a_game_is_written_with_its_players_and_its_result(wire):
    game = wire.ok("game.new", level=1, name="Ann [club]", rule="renju")["game"]
    moves = wire.ok("game.move", move="h8")["moves"]
    wire.ok("game.resign")
    record = written_and_read(wire, game=game)
    assert (record["moves"], record["rule"], record["result"]) == (moves, "renju", "white")
    assert record["players"]["black"]["name"] == "Ann [club]"
    assert "Queenstone" in record["players"]["white"]["name"]
    assert " ".join(moves) in wire.type("write moves")
