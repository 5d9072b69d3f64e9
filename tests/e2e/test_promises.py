"""Whatever a program could rely on in the last release still holds."""

import re

from harness import DATA
from promises import facts

RANGE = re.compile(r"(.*) runs from (\d+) to (\d+)")


def broken(promised, found):
    """A range may have grown, and a field that was null may now have a value."""
    ranges = {m[1]: (int(m[2]), int(m[3])) for m in map(RANGE.fullmatch, found) if m}
    present = {fact.partition(" is a ")[0] for fact in found}

    def holds(fact):
        if (old := RANGE.fullmatch(fact)) and old[1] in ranges:
            least, most = ranges[old[1]]
            return least <= int(old[2]) and most >= int(old[3])
        return fact in found or fact in present

    return [fact for fact in promised if not holds(fact)]


def test_every_promise_of_the_last_release_is_kept(tmp_path):
    promised, found = (DATA / "promises.txt").read_text().splitlines(), facts(tmp_path)
    if "missing python queenstone.gym" in found:  # .ci/run checks these where Gymnasium is
        promised = [fact for fact in promised if not fact.startswith("python queenstone.gym")]
    assert len(promised) > 2000
    assert broken(promised, found) == []


def test_taking_something_away_breaks_a_promise():
    promised = ["a.n runs from 1 to 9", "a.n is a int", "b"]
    assert broken(promised, {"a.n runs from 0 to 10", "a.n is a int", "b is a str"}) == []
    assert broken(promised, {"a.n runs from 1 to 8", "a.n is a str"}) == promised
