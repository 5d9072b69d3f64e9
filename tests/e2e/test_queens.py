"""The four queens ops as JSON, checked against the case files and a brute force."""

import random

import pytest

from harness import cases
from queens_boards import all_solutions, assert_solves, drawing

METHODS = ["auto", "backtrack", "best-first", "min-conflicts", "complete"]


def random_board(seed):
    chance = random.Random(seed)
    n = chance.randint(4, 8)
    squares = [[chance.randrange(n), chance.randrange(n)] for _ in range(n)]
    fixed = chance.randint(0, 2)
    return {"n": n, "fixed": squares[:fixed], "blocked": squares[fixed:]}


def pages(wire, **fields):
    while True:
        page = wire.ok("queens.list", **fields)
        yield page["solutions"]
        if not page["more"]:
            return
        fields["after"] = page["solutions"][-1]


@pytest.mark.parametrize(
    "sizes",
    [
        pytest.param(range(1, 16), marks=pytest.mark.threaded),
        pytest.param(range(16, 18), marks=pytest.mark.heavy),
    ],
)
def test_counts_are_the_published_totals(wire, sizes):
    known = {row["n"]: row for row in cases("queens/counts.jsonl")}
    for n in sizes:
        reply = wire.ok("queens.count", n=n)
        assert (reply["count"], reply["unique"]) == (known[n]["count"], known[n]["unique"])
        assert reply["status"] == "done"


@pytest.mark.threaded
def test_a_square_splits_a_sharded_count_in_two(wire):
    with_it = wire.ok("queens.count", n=14, fixed=[[5, 9]])
    without_it = wire.ok("queens.count", n=14, blocked=[[5, 9]])
    assert with_it["count"] + without_it["count"] == 365596
    assert "unique" not in with_it
    assert "unique" not in without_it


@pytest.mark.parametrize("n", [20, 24, 28])
def test_a_count_of_any_length_reports_progress_and_can_be_cancelled(wire, n):
    wire.send("queens.count", id="count", n=n)
    progress = wire.event("progress", id="count")
    assert 0 <= progress["done"] < 1
    wire.send("job.cancel", id="cancel", job=progress["job"])
    replies = {reply["id"]: reply for reply in (wire.reply(), wire.reply())}
    assert replies["count"]["error"]["code"] == "cancelled"


def test_a_count_whose_tables_outgrow_the_servers_allowance_is_refused(start_server):
    wire = start_server("--max-job-memory-mb", 100).connect()
    assert wire.refusal("queens.count", n=28)["code"] == "too_large"
    assert wire.ok("queens.count", n=14)["count"] == 365596


def test_every_op_agrees_with_brute_force_on_random_boards(wire):
    solvable = 0
    for seed in range(60):
        board = random_board(seed)
        expected = all_solutions(**board)
        solvable += bool(expected)
        assert wire.ok("queens.count", **board)["count"] == len(expected)
        assert [one for page in pages(wire, limit=3, **board) for one in page] == expected
        for method in METHODS:
            reply = wire.ok("queens.solve", method=method, seed=seed, **board)
            assert reply["result"] == ("solved" if expected else "impossible")
            assert reply.get("solution") in (expected or [None])
    assert 15 < solvable < 45


@pytest.mark.parametrize(
    "squares",
    [
        {"fixed": [[0, 0], [1, 1]]},
        {"fixed": [[0, 0], [0, 5]]},
        {"fixed": [[0, 0], [5, 0]]},
        {"fixed": [[2, 3]], "blocked": [[2, 3]]},
    ],
)
def test_fixed_queens_that_cannot_stand_are_a_result(wire, squares):
    assert wire.ok("queens.count", n=8, **squares)["count"] == 0
    assert list(pages(wire, n=8, **squares)) == [[]]
    for method in METHODS:
        assert wire.ok("queens.solve", n=8, method=method, **squares)["result"] == "impossible"


def test_a_square_may_be_named_twice(wire):
    assert wire.ok("queens.count", n=8, fixed=[[0, 0]] * 2, blocked=[[7, 7]] * 2)["count"] == 4


def test_the_last_page_says_so_even_when_it_is_full(wire):
    assert [len(page) for page in pages(wire, n=8, limit=46)] == [46, 46]
    assert [len(page) for page in pages(wire, n=9)] == [100, 100, 100, 52]
    assert list(pages(wire, n=8, after=[7, 3, 0, 2, 5, 1, 6, 4])) == [[]]


def test_unique_pages_hold_one_solution_of_each_class(wire):
    listed = [one for page in pages(wire, n=10, unique=True, limit=25) for one in page]
    assert len(listed) == 92
    assert listed == sorted(listed)


def test_a_page_at_the_far_end_of_a_large_board_is_found_at_once(wire):
    first = wire.ok("queens.list", n=26, limit=3)["solutions"]
    last = [[25 - column for column in solution] for solution in reversed(first)]
    assert list(pages(wire, n=26, after=last[0])) == [last[1:]]


def test_the_largest_board_is_listed_from_any_solution(wire):
    start = wire.ok("queens.solve", n=64, seed=1)["solution"]
    page = wire.ok("queens.list", n=64, after=start, limit=2)["solutions"]
    assert start < page[0] < page[1]
    for solution in page:
        assert_solves(solution, 64)


def test_boards_are_drawn_on_request(wire):
    page = wire.ok("queens.list", n=6, diagram=True)
    assert page["boards"] == [drawing(solution) for solution in all_solutions(6)]
    assert wire.ok("queens.solve", n=4, diagram=True)["board"] == "*Q**\n***Q\nQ***\n**Q*"
    assert "boards" not in wire.ok("queens.list", n=6)


def test_the_known_completions_hold(wire):
    for case in cases("queens/completion.jsonl"):
        reply = wire.ok("queens.solve", n=case["n"], fixed=case["fixed"])
        assert reply["result"] == ("solved" if case["satisfiable"] else "impossible")
        if case["satisfiable"]:
            assert_solves(reply["solution"], case["n"], case["fixed"])


def test_the_formula_answers_only_when_nothing_is_asked_of_the_solution(wire):
    plain, one, again, other = (
        wire.ok("queens.solve", n=50, **seed)
        for seed in ({}, {"seed": 1}, {"seed": 1}, {"seed": 2})
    )
    assert (plain["method"], one["method"]) == ("formula", "min-conflicts")
    assert one["solution"] == again["solution"] != other["solution"]
    for reply in (plain, one, other):
        assert_solves(reply["solution"], 50)


@pytest.mark.parametrize(
    ("method", "n"),
    [
        ("auto", 10_000_000),
        ("min-conflicts", 10_000_000),
        ("complete", 2000),
        ("backtrack", 200),
        ("best-first", 200),
    ],
)
def test_time_ends_any_method_with_unknown(wire, method, n):
    reply = wire.ok("queens.solve", n=n, method=method, seed=1, time_ms=1)
    assert reply["result"] == "unknown"
    assert "solution" not in reply


def test_backtracking_stops_at_its_node_limit_and_shows_its_steps(wire):
    reply = wire.ok("queens.solve", n=4, method="backtrack", max_nodes=3, trace=True)
    assert (reply["result"], reply["nodes"]) == ("unknown", 3)
    assert reply["partial"] == [0, 3, None, None]
    assert [(step["action"], step["row"], step["column"]) for step in reply["steps"]] == [
        ("place", 0, 0),
        ("place", 1, 2),
        ("remove", 1, 2),
        ("place", 1, 3),
    ]
    assert not reply["steps_truncated"]


def test_a_long_trace_is_cut_short_but_the_search_goes_on(wire):
    reply = wire.ok("queens.solve", n=20, method="backtrack", trace=True)
    assert reply["steps_truncated"]
    assert len(reply["steps"]) < reply["nodes"]
    assert_solves(reply["solution"], 20)


def test_best_first_matches_the_known_runs(wire):
    for case in cases("queens/best-first.jsonl"):
        fields = {"n": case["n"], "method": "best-first"}
        reply = wire.ok("queens.solve", **fields)
        assert (reply["nodes"], reply["solution"]) == (case["nodes"], case["solution"])

        greedy = wire.ok("queens.solve", backtrack=False, trace=True, **fields)
        assert greedy["result"] == ("solved" if case["greedy_solves"] else "unknown")
        assert ("partial" in greedy) != case["greedy_solves"]
        assert greedy["nodes"] == len(greedy["steps"]) == case["greedy_nodes"]
        best_first = sorted(enumerate(case["first_row_f"]), key=lambda child: -child[1])
        children = greedy["steps"][0]["children"]
        assert [(child["column"], child["f"]) for child in children] == best_first


def test_the_improved_heuristic_needs_at_most_1100_expansions(wire):
    nodes = 0
    for n in range(4, 41):
        reply = wire.ok("queens.solve", n=n, method="best-first", heuristic="improved")
        assert_solves(reply["solution"], n)
        nodes += reply["nodes"]
    assert nodes <= 1100


def test_check_names_the_attacking_pairs(wire):
    whole = wire.ok("queens.check", solution=[1, 3, 0, 2])
    assert (whole["valid"], whole["complete"], whole["conflicts"]) == (True, True, [])
    partial = wire.ok("queens.check", solution=[1, None, 0, None])
    assert (partial["valid"], partial["complete"]) == (True, False)
    wrong = wire.ok("queens.check", solution=[0, 1, None, 0])
    assert not wrong["valid"]
    assert wrong["conflicts"] == [[[0, 0], [1, 1]], [[0, 0], [3, 0]]]


def test_check_counts_more_pairs_than_it_lists(wire):
    reply = wire.ok("queens.check", solution=[0] * 100_000)
    assert len(reply["conflicts"]) == 1000
    assert reply["conflict_count"] == 100_000 * 99_999 // 2


# Each is the op, its fields, the field at fault and a part of the message.
REFUSALS = [
    ("count", {}, "n", "needs n"),
    ("count", {"n": 0}, "n", "1 to 28"),
    ("count", {"n": 29}, "n", "queens.solve"),
    ("count", {"n": 2**32 + 8}, "n", "1 to 28"),
    ("count", {"n": 8.5}, "n", "n must be"),
    ("count", {"n": 8, "fixed": [[0, 8]]}, "fixed", "off the board"),
    ("count", {"n": 8, "fixed": [[2**32, 0]]}, "fixed", "fixed"),
    ("count", {"n": 8, "blocked": [[-1, 0]]}, "blocked", "from 0"),
    ("count", {"n": 8, "blocked": [[1, 2, 3]]}, "blocked", "[row, column]"),
    ("count", {"n": 8, "fixed": [0, 1]}, "fixed", "[row, column]"),
    ("count", {"n": 8, "fixd": []}, "fixd", "fixed"),
    ("list", {"n": 65}, "n", "queens.solve"),
    ("list", {"n": 36}, "n", "up to n=35"),
    ("list", {"n": 8, "limit": 0}, "limit", "1 to 10000"),
    ("list", {"n": 8, "limit": 10001}, "limit", "after"),
    ("list", {"n": 24, "limit": 10000, "diagram": True}, "limit", "drawn"),
    ("list", {"n": 8, "blocked": [[8, 0]]}, "blocked", "off the board"),
    ("list", {"n": 4, "after": [1, 3, 0]}, "after", "4 columns"),
    ("list", {"n": 4, "after": [1, 3, 0, 4]}, "after", "off the board"),
    ("list", {"n": 4, "after": [1, 3, 0, None]}, "after", "row 3 is empty"),
    ("list", {"n": 4, "after": [0, 1, 2, 3]}, "after", "rows 0 and 1 attack"),
    ("solve", {"n": 10_000_001}, "n", "10000000"),
    ("solve", {"n": 201, "method": "backtrack"}, "n", "up to 200, not 201; use the method auto"),
    ("solve", {"n": 201, "method": "best-first"}, "n", "up to 200, not 201; use the method auto"),
    ("solve", {"n": 2001, "method": "complete"}, "n", "up to 2000 rows"),
    ("solve", {"n": 201, "diagram": True}, "diagram", "n=200"),
    ("solve", {"n": 8, "method": "best_frist"}, "method", "best-first"),
    ("solve", {"n": 8, "trace": True}, "trace", "backtrack or best-first"),
    ("solve", {"n": 8, "heuristic": "improved"}, "heuristic", "best-first"),
    ("solve", {"n": 8, "backtrack": False}, "backtrack", "best-first"),
    ("solve", {"n": 8, "fixed": [[8, 8]]}, "fixed", "off the board"),
    ("check", {"solution": []}, "solution", "at least one row"),
    ("check", {"solution": [1, 3, 0, 4]}, "solution", "solution[3] is 4"),
    ("check", {"solution": [1, 2**32]}, "solution", "solution[1]"),
    ("check", {"solution": [1, -1]}, "solution", "solution[1]"),
]


def test_bad_input_is_refused_with_its_cause_and_costs_nothing(wire):
    for op, fields, field, cause in REFUSALS:
        error = wire.refusal(f"queens.{op}", **fields)
        assert (error["code"], error["field"]) == ("bad_argument", field), (op, fields)
        assert cause in error["message"], (op, fields)
    assert wire.ok("queens.count", n=8)["count"] == 92
