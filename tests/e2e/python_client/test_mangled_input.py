"""What qstone reads by itself, mangled at random: it is understood, or refused in words."""

import random
import shlex

import pytest

from queenstone.cli import build_parser
from queenstone.cli.common import decode
from queenstone.cli.queens import parse_columns, spell_out
from queenstone.points import point_name, point_xy

SCRAPS = [*'0189-+.,_:;xeEQ*[]()" \t\n\0×²٣８Ｈ\ufeff', "null", "inf", "nan", "9" * 5000]


def mangle(text, chance):
    for _ in range(chance.randint(1, 3)):
        start = chance.randint(0, len(text))
        text = text[:start] + chance.choice(["", *SCRAPS]) + text[start + chance.randint(0, 2) :]
    return text


@pytest.mark.parametrize(
    "command",
    [
        "play --size 21x18 --clock 5+3 --level 3",
        "analyze h8 i9 --time 1.5s",
        "queens solve 1,000 --fixed 0,3 --blocked 2:2",
        "--port 5588 queens 1e1",
    ],
)
def test_a_mangled_command_line_is_read_or_explained(command, capsys):
    chance, parser, outcomes = random.Random(command), build_parser(), set()
    for _ in range(300):
        words = shlex.split(command)
        place = chance.randrange(len(words))
        words[place] = mangle(words[place], chance)
        try:
            outcomes.add(callable(parser.parse_args(spell_out(words)).run))
        except SystemExit as refusal:
            outcomes.add(refusal.code)
            assert "error: " in capsys.readouterr().err
    assert outcomes == {True, 2}


@pytest.mark.parametrize(
    "written", ["1 3 - 2", '{"solution": [1, 3, null, 2]}', "*Q**\n***Q\n****\n**Q*\n"]
)
def test_mangled_columns_are_refused_or_read_back_the_same(written):
    assert parse_columns(written) == [1, 3, None, 2]
    chance, accepted = random.Random(written), 0
    for _ in range(1000):
        saved = mangle(written, chance).encode(chance.choice(["utf-8", "utf-16", "utf-16-be"]))
        try:
            columns = parse_columns(decode(saved))
        except ValueError:
            continue
        accepted += 1
        assert all(column is None or column >= 0 for column in columns)
        assert parse_columns(str(columns)) == columns
    assert 0 < accepted < 1000


def test_a_mangled_point_is_refused_or_has_a_name():
    chance, accepted = random.Random(1), 0
    for _ in range(2000):
        try:
            point = point_xy(mangle("h8", chance))
        except ValueError:
            continue
        accepted += 1
        assert point_xy(point_name(*point)) == point
    assert accepted > 0
