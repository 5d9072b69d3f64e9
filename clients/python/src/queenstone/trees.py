"""Trees of variations, to walk and to edit. docs/records.md has their form on the wire."""

import gzip
import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

from ._model import Json, Model

MAX_RECORD_BYTES = 16 << 20
_PLAIN_BYTES = 400_000  # surely fits a request's line, as base64 or as JSON
_SAVED_PLIES = 9

# A node's attributes, and the members of a tree's JSON that hold them.
_REMARKS = {
    "comment": "comments",
    "labels": "labels",
    "marks": "marks",
    "glyph": "glyphs",
    "setup": "setup",
    "ms": "ms",
    "properties": "properties",
    "color": "colors",
}


@dataclass(slots=True, eq=False)
class Node:
    """A move, or with none a place for remarks. The first child goes on with the main line."""

    move: str | None = None
    children: list["Node"] = field(default_factory=list, repr=False)
    comment: str = ""
    labels: dict[str, str] = field(default_factory=dict)
    marks: dict[str, str] = field(default_factory=dict)
    glyph: str = ""
    setup: dict[str, str] = field(default_factory=dict)
    ms: int | None = None
    properties: dict[str, list[str]] = field(default_factory=dict)
    color: str | None = None  # only for a move that is out of turn

    def add(self, moves: str | Iterable[str]) -> "Node":
        """Follows these moves, adding those that are new, and returns the last one's node."""
        node = self
        for move in moves.split() if isinstance(moves, str) else moves:
            known = next((child for child in node.children if child.move == move), None)
            if known is None:
                node.children.append(known := Node(move))
            node = known
        return node

    def walk(self) -> Iterator["Node"]:
        """This node and all after it, each before its variations."""
        due = [self]
        while due:
            yield (node := due.pop())
            due += reversed(node.children)

    def main_line(self) -> Iterator["Node"]:
        node = self
        yield node
        while node.children:
            yield (node := node.children[0])


@dataclass(kw_only=True, eq=False)
class Tree:
    root: Node = field(default_factory=Node)
    rule: str = "freestyle"
    rule_guessed: bool = False
    width: int = 15
    height: int = 15
    first: str = "black"
    info: dict[str, str] = field(default_factory=dict)  # date, event, black_name, result...

    @classmethod
    def from_json(cls, raw: Json) -> Self:
        nodes, forks = [last := Node()], []
        for word in re.findall(r"[()]|[^\s()]+", raw["moves"]):
            if word == "(":
                forks.append(last)
            elif word == ")":
                last = forks.pop()
            else:
                nodes.append(Node(None if word == "-" else word))
                last.children.append(last := nodes[-1])
        for attribute, member in _REMARKS.items():
            for number, value in raw.get(member, {}).items():
                setattr(nodes[int(number)], attribute, value)
        board = ("rule", "rule_guessed", "width", "height", "first", "info")
        return cls(root=nodes[0], **{name: raw[name] for name in board})

    def to_json(self) -> Json:
        raw: Json = {name: value for name, value in vars(self).items() if name != "root"}
        for number, node in enumerate(self.root.walk()):
            for attribute, member in _REMARKS.items():
                if (value := getattr(node, attribute)) or value == 0:
                    raw.setdefault(member, {})[str(number)] = value
        return {**raw, "moves": "".join(self._words()).strip()}

    def _words(self) -> Iterator[str]:
        due: list[Node | str] = [self.root]
        while due:
            if isinstance(node := due.pop(), str):
                yield node
                continue
            if node is not self.root:
                yield node.move or "-"
            for child in reversed(node.children):
                due += [")", child, "("] if len(node.children) > 1 else [child, " "]

    def add_fault(self, move: str, glyph: str, comment: str, better: Sequence[str]) -> None:
        """Remarks on a move of the main line, and adds a better line beside it."""
        for before, node in pairwise(self.root.main_line()):
            if node.move != move:
                continue
            if comment not in node.comment:
                node.comment = f"{node.comment}\n{comment}".strip()
            node.glyph = node.glyph or glyph
            before.add(better[:1]).color = node.color
            before.add(better[:_SAVED_PLIES])
            return


@dataclass(frozen=True, kw_only=True)
class Converted(Model):
    format: str
    from_: str  # what the source was read as
    base64: str | None = field(default=None, repr=False)
    text: str | None = None  # in every format but "lib"
    notes: list[str] = field(default_factory=list)
    lossy: bool = False  # something of the source is not in the copy

    @property
    def data(self) -> bytes:
        """As it belongs in a file."""
        return b64decode(self.base64 or "") if self.text is None else self.text.encode()


def record_source(record: str | bytes | Tree) -> Json:
    """A record as a request takes it, gzipped if it might not fit otherwise."""
    if isinstance(record, Tree):
        record = json.dumps(record.to_json(), separators=(",", ":"))
    if isinstance(record, str) and len(json.dumps(record)) <= 2 * _PLAIN_BYTES:
        return {"text": record}
    data = record.encode() if isinstance(record, str) else record
    if len(data) > _PLAIN_BYTES and not data.startswith(b"\x1f\x8b"):
        data = gzip.compress(data, 6, mtime=0)
    return {"base64": b64encode(data).decode()}
