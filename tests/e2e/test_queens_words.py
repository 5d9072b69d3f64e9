"""The queens ops as a person types them."""

import re

from queens_boards import all_solutions, assert_solves, drawing


def columns_in(text):
    return [int(column) for column in re.search(r"Columns: (.*)", text)[1].split()]


def test_counting(wire):
    for line in ("queens 8", "Queens Count 8", "queens n=8"):
        assert wire.type(line) == "n=8: 92 solutions, 12 up to symmetry.\n"
    assert wire.type("queens 1").startswith("n=1: 1 solution,")


def test_squares_may_be_typed_in_any_usual_way(wire):
    expected = len(all_solutions(8, fixed=[[0, 3]], blocked=[[1, 0], [7, 4]]))
    for squares in (
        "fixed 0,3 blocked 1,0 7,4",
        "blocked (1, 0), (7, 4) fixed (0, 3)",
        "fixed [[0,3]] blocked [[1,0],[7,4]]",
        "blocked 1,0 fixed 0,3 blocked 7,4",
    ):
        assert wire.type(f"queens 8 {squares}") == f"n=8: {expected} solutions.\n"


def test_a_list_is_numbered_and_drawn(wire):
    text = wire.type("queens list 6")
    for number, solution in enumerate(all_solutions(6), 1):
        assert f"Solution {number}: {' '.join(map(str, solution))}\n{drawing(solution)}\n" in text
    assert text.endswith("n=6: 4 solutions, and no more.\n")


def test_a_page_says_how_to_ask_for_the_next(wire):
    after = wire.type("queens list 8 unique limit 7").split("ask again with: ")[1].strip()
    assert wire.type(f"queens list 8 unique {after}").endswith("5 solutions, and no more.\n")


def test_a_solution_is_drawn_if_a_terminal_can_show_it(wire):
    text = wire.type("queens solve 30 fixed 0,0 2,1 blocked 1,2")
    assert_solves(columns_in(text), 30, [[0, 0], [2, 1]], [[1, 2]])
    assert drawing(columns_in(text)) in text
    text = wire.type("queens solve 1,000 seed 4")
    assert_solves(columns_in(text), 1000)
    assert "Q" not in text


def test_methods_and_heuristics_need_only_their_names(wire):
    for words, fields in (
        ("backtrack", {"method": "backtrack"}),
        ("best-first", {"method": "best-first"}),
        ("best-first improved", {"method": "best-first", "heuristic": "improved"}),
        ("Improved Best-First", {"method": "best-first", "heuristic": "improved"}),
        ("min-conflicts seed 5", {"method": "min-conflicts", "seed": 5}),
    ):
        reply = wire.ok("queens.solve", n=8, **fields)
        text = wire.type(f"queens solve 8 {words}")
        assert f"n=8: solved ({reply['method']}, {reply['nodes']} nodes)." in text
        assert columns_in(text) == reply["solution"]


def test_traces_are_numbered_steps(wire):
    steps = wire.type("queens solve 4 backtrack trace")
    assert steps.startswith("1. place 0,0\n2. place 1,2\n3. remove 1,2\n")
    expansions = wire.type("queens solve 4 best-first trace")
    assert expansions.startswith(
        "1. - - - - | row 0: 2 (f=3065) 1 (f=3062) 3 (f=3056) 0 (f=3053)\n"
    )


def test_a_search_without_a_solution_says_why(wire):
    assert "impossible" in wire.type("queens solve 3")
    text = wire.type("queens solve 8 backtrack max_nodes 2")
    assert "unknown" in text
    assert "It stood at: 0 2 - - - - - -" in text


def test_a_huge_solution_is_printed_whole(wire):
    *parts, verdict = wire.type("queens solve 120000").splitlines()
    assert verdict.startswith("n=120000: solved")
    numbers = [line for line in parts if re.fullmatch(r"[\d, ]+", line)]
    assert_solves([int(column) for line in numbers for column in re.findall(r"\d+", line)], 120000)


def test_checking(wire):
    assert wire.type("queens check [1, 3, 0, 2]").startswith("Valid:")
    assert wire.type("queens check 1 - 0 -").startswith("Valid so far:")
    text = wire.type("queens check 0 1 - 0")
    assert "0,0 and 1,1 share a diagonal" in text
    assert "0,0 and 3,0 share a column" in text


def test_a_slip_is_named(wire):
    for line, cause in (
        ("queens", "needs n"),
        ("queens 29", "1 to 28"),
        ("queens 8 fixed 0,8", "off the board"),
        ("queens 8 fixed 0", "[row, column]"),
        ("queens 8 fixed a1", "like 0,0 2,1"),
        ("queens solve 8 bestfirst", '"best-first"'),
        ("queens solve 8 improved", "best-first"),
        ("queens solve 300 backtrack", "use the method auto"),
    ):
        text = wire.type(line)
        assert text.startswith("error: "), line
        assert cause in text, line
