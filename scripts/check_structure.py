"""Checks the shape of the C code: which folders include which, and how large they are.

A folder may include only those that come before it in ORDER, so there can be no circle.
docs/architecture.md says what each is for.
"""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

MAX_C_FILES = 20

# Lowest first, within each layer. A parent folder counts as a folder.
ORDER = {
    "engine": """
        common gomoku/rules gomoku/board gomoku/eval gomoku/prover gomoku/search gomoku/classic
        gomoku/study queens queens/split queens/counting queens/solving queens/textbook""",
    "protocol": "text wire gomoku queens trees records words ops club typed schema . gomocup",
    "server": """
        base store net cluster exec session jobs games club/common club/players club/archive
        club/challenges club/tournaments club web .""",
}
RANKS = {
    folder: rank
    for rank, folder in enumerate(
        Path(layer, name) for layer, names in ORDER.items() for name in names.split()
    )
}
INCLUDE = re.compile(
    r'^\s*#\s*include\s+["<]((?:engine|protocol|server|clients|tools|tests)/[^">]+)', re.MULTILINE
)


def faults(root: Path) -> Iterator[str]:
    sources = [
        path.relative_to(root)
        for top in (*ORDER, "clients/gomocup", "tools", "tests")
        for path in sorted((root / top).rglob("*.[ch]"))
    ]
    for folder, count in Counter(path.parent for path in sources if path.suffix == ".c").items():
        if count > MAX_C_FILES:
            yield f"{folder}/ has {count} C files, and may have {MAX_C_FILES}: split it"

    layered = [path for path in sources if path.parts[0] in ORDER]
    for folder in sorted({path.parent for path in layered} - RANKS.keys()):
        yield f"{folder}/ has no place in ORDER, in scripts/check_structure.py"
    for path in layered:
        for name in INCLUDE.findall((root / path).read_text()):
            rank = RANKS.get(Path(name).parent, len(RANKS))
            if rank > RANKS.get(path.parent, len(RANKS)):
                yield f"{path} includes {name}, whose folder is not below its own"


def main() -> int:
    found = list(faults(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parents[1]))
    for fault in found:
        print(fault, file=sys.stderr)
    return bool(found)


if __name__ == "__main__":
    sys.exit(main())
