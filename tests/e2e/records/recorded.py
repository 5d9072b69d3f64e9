"""What the tests of records share: reading, converting, and a tree's shape."""

import base64
import json
import os
import re
from pathlib import Path

import pytest

from harness import ROOT

SHARED = Path(os.environ.get("QUEENSTONE_COLLECTION", ROOT.parent / "shared" / "data"))


def collected(name):
    if not (SHARED / name).exists():
        pytest.skip("the collection of other people's records is absent")
    return [json.loads(line) for line in (SHARED / name).read_text().splitlines()]


def source(content):
    if isinstance(content, dict):
        return {"tree": content}
    if isinstance(content, bytes):
        return {"base64": base64.b64encode(content).decode()}
    return {"text": content}


def games_in(wire, content, **overrides):
    return wire.ok("record.read", **source(content), **overrides)["games"]


def read(wire, content, **overrides):
    (game,) = games_in(wire, content, **overrides)
    return game


def tree_in(wire, content, **overrides):
    return read(wire, content, tree=True, **overrides)["tree"]


def convert(wire, content, to, **overrides):
    """The copy, as text or bytes, and the whole reply."""
    reply = wire.ok("record.convert", **source(content), to=to, **overrides)
    return reply["text"] if "text" in reply else base64.b64decode(reply["base64"]), reply


def names(game):
    return [game["players"][color]["name"] for color in ("black", "white")]


def lines_of(tree):
    """The moves from the root to each leaf."""
    lines, line, forks, grown = [], [], [], False
    for token in re.findall(r"[()]|[^\s()]+", f"({tree['moves']})"):
        if token == "(":
            forks.append(len(line))
        elif token == ")":
            lines += [" ".join(move for move in line if move != "-")] if grown else []
            del line[forks.pop() :]
        else:
            line.append(token)
        grown = token not in "()"
    return lines
