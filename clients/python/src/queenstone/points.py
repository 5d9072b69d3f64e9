"""Names of points, such as `h8`, and their coordinates from 0 at the bottom left."""

import re
from string import ascii_lowercase

from .errors import BadArgument

PASS = "pass"

_POINT = re.compile(r"\s*([a-z])\s*([0-9]{1,2})\s*", re.IGNORECASE | re.ASCII)


def point_name(x: int, y: int) -> str:
    """`point_name(7, 7)` is `"h8"`."""
    if not (0 <= x < len(ascii_lowercase) and 0 <= y < len(ascii_lowercase)):
        raise BadArgument(f"({x}, {y}) is on no board")
    return f"{ascii_lowercase[x]}{y + 1}"


def point_xy(name: str) -> tuple[int, int]:
    """`point_xy("h8")` is `(7, 7)`."""
    match = _POINT.fullmatch(name)
    if not match or not 1 <= int(match[2]) <= len(ascii_lowercase):
        raise BadArgument(f"{name!r} is not a point such as h8")
    return ascii_lowercase.index(match[1].lower()), int(match[2]) - 1
