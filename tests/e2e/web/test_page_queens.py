"""N queens in the browser."""

import itertools

from browser import DESKTOP, IN_A_BROWSER, PHONE, PHONE_ON_ITS_SIDE
from selenium.webdriver.common.keys import Keys

pytestmark = IN_A_BROWSER

QUEENS = """
    return [...document.querySelectorAll(".board")[arguments[0]].querySelectorAll(".queen")].map(
        (queen) => queen.getAttribute("transform").match(/\\d+/g).map((at) => at / 100).reverse());
"""


def placement(page, n, board=0):
    columns = dict(page.run(QUEENS, board))
    return [columns.get(row) for row in range(n)]


def press_in_tool(page, label):
    page.driver.find_element("xpath", f'//*[@class="tool"]//button[.="{label}"]').click()


def test_queens_and_blocks_are_placed_by_hand_and_kept_by_the_searches(visit, wire):
    page = visit("#/queens")
    page.click_cell(2, 1)
    page.click_cell(5, 4)
    page.sees("1 pair of queens")
    assert page.count(".clashing") == 2
    press_in_tool(page, "Solve")
    page.sees("There is no solution")
    page.click_cell(5, 4)
    page.click_cell(4, 0, "right")

    expected = wire.ok("queens.list", n=8, fixed=[[1, 2]], blocked=[[0, 4]])["solutions"]
    page.press("Count all")
    page.sees(f"{len(expected)} solutions")
    press_in_tool(page, "Solve")
    page.until(lambda: placement(page, 8) in expected)
    page.press("Browse all")
    page.press("Forward")
    page.sees(f"Solution 2 of {len(expected)}")
    assert placement(page, 8) == expected[1]


def test_browsing_goes_on_past_the_first_page(visit, wire):
    page = visit("#/queens?n=9")
    page.press("Browse all")
    page.press("To the end")
    page.sees("Solution 100 of 200 so far")
    page.keys(Keys.RIGHT)
    assert placement(page, 9) == wire.ok("queens.list", n=9, limit=101)["solutions"][-1]
    page.press("Skip rotations and reflections")
    page.sees("Solution 1 of 46")


def test_a_count_shows_progress_and_is_cancelled_on_the_server(visit, wire):
    page = visit("#/queens")
    page.fill("Size", "25")
    page.press("Count all")
    page.sees("Counting: 0%")
    assert wire.ok("stats")["jobs"] == 1
    page.press("Cancel")
    page.sees("Cancelled")
    page.until(lambda: wire.ok("stats")["jobs"] == 0)
    page.fill("Size", "40")
    page.press("Count all")
    page.sees("That works on boards of up to 28×28.")
    assert "queens.solve" not in page.text()


def test_both_textbook_searches_are_stepped_through(visit, wire):
    page = visit("#/queens?n=6")
    page.press("Backtracking")
    page.sees("finds a solution after")
    page.keys(Keys.RIGHT * 3)
    assert placement(page, 6) == [0, 2, 4, None, None, None]
    page.keys(Keys.END)
    assert placement(page, 6) == [1, 3, 5, 0, 2, 4]

    page.press("Best-first")
    page.until(lambda: page.count(".children") == 2)
    page.press("Forward")
    for board, heuristic in enumerate(("classic", "improved")):
        answer = wire.ok("queens.solve", n=6, method="best-first", heuristic=heuristic, trace=True)
        step = answer["steps"][1]
        card = f".pair .card:nth-child({board + 1})"
        assert placement(page, 6, board) == step["placement"]
        labels = page.texts(f"{card} .weighed:is(.chosen, .child) text", "textContent")
        assert labels == [str(child["f"]) for child in step["children"]]
        assert f"after {answer['nodes']} expansions" in page.texts(card)[0]


def test_another_never_repeats_a_solution(visit, wire):
    page = visit("#/queens?n=6")
    press_in_tool(page, "Solve")
    seen = []
    for heading in ["Solved"] + [f"Solved, {count} different ways" for count in (2, 3, 4)]:
        page.until(lambda wanted=heading: page.texts("h1") == [wanted], heading)
        seen.append(placement(page, 6))
        page.press("Another")
    page.sees("You have seen all 4")
    assert sorted(seen) == wire.ok("queens.list", n=6)["solutions"]


def test_a_trace_that_is_cut_short_ends_on_the_solution(visit, wire):
    answer = wire.ok("queens.solve", n=16, method="backtrack")
    page = visit("#/queens?n=16")
    page.press("Backtracking")
    page.press("To the end")
    page.sees("The trace holds no more")
    assert placement(page, 16) == answer["solution"]


# Steps through to the end, and returns what each step shows.
WALK = """
    const [done, steps] = [arguments[arguments.length - 1], []];
    const all = (selector) => [...document.querySelectorAll(selector)];
    (async () => {
        for (let next; (next = all("[aria-label=Forward]:not([aria-disabled])")[0]); ) {
            steps.push({
                sentence: all(".sentence")[0].textContent,
                undone: all(".weighed.undone").length,
                dropped: all("tr.dropped td").map((cell) => cell.textContent),
                sums: all("tr:is(.chosen, .child)").map((row) =>
                    [...row.querySelectorAll("td")].map((td) => +td.textContent.replace(",", ""))),
            });
            await next.click();
        }
        done(steps);
    })();
"""


def test_best_first_accounts_for_every_queen_and_every_safe_square(visit, wire):
    page = visit("#/queens?n=8", PHONE)
    page.press("Best-first")
    for heuristic in ("classic", "improved"):
        fields = {"n": 8, "method": "best-first", "heuristic": heuristic, "trace": True}
        trace = wire.ok("queens.solve", **fields)["steps"]
        page.press(heuristic.title())
        page.sees(f"Expansion 1 of {len(trace)}")
        shown = page.driver.execute_async_script(WALK)
        sizes = [8 - step["placement"].count(None) for step in trace]
        taken_back = [0] + [before + 1 - now for before, now in itertools.pairwise(sizes)]
        assert [step["undone"] for step in shown] == taken_back
        for step, told, undone in zip(trace, shown, taken_back, strict=True):
            assert (f"took back {undone} queen" in told["sentence"]) == (undone > 0)
            assert ("a dead end." in told["sentence"]) == (not step["children"])
            assert told["sums"] == [
                [each["f"], *each["terms"].values()] for each in step["children"]
            ]
            assert told["dropped"] == [
                "Leaves {starves} {line} no safe square".format(**each) for each in step["dropped"]
            ]
        page.sees("got the last queen: solved")


def test_min_conflicts_is_stepped_through_and_plotted(visit, wire):
    answer = wire.ok("queens.solve", n=8, method="min-conflicts", trace=True, seed=1)
    steps = answer["steps"]
    page = visit("#/queens?n=8")
    page.press("Min-conflicts")
    page.press("Forward")
    page.sees(f"Step 2 of {len(steps)}: {steps[1]['conflicts']} conflicts")
    page.sees(f"The queen of row {steps[1]['row']} has")
    assert placement(page, 8) == steps[1]["placement"]
    heights = page.run("return [...document.querySelector('polyline').points].map(({y}) => y)")
    unit = (heights[-1] - heights[0]) / steps[0]["conflicts"]
    plotted = [round((heights[-1] - y) / unit) for y in heights]
    assert plotted == [step["conflicts"] for step in steps] + [0]
    page.press("To the end")
    page.sees("solved.")
    assert placement(page, 8) == answer["solution"]


def test_each_search_fits_each_screen(visit):
    page = visit("#/queens?n=8")
    for tab, steps in (("Best-first", 5), ("Min-conflicts", 2)):
        page.resize(DESKTOP)
        page.press(tab)
        page.press("Forward")
        page.keys(Keys.RIGHT * steps)
        for size in (DESKTOP, PHONE, PHONE_ON_ITS_SIDE):
            page.resize(size)
            if tab == "Best-first" and size == PHONE:
                page.press("Classic")
                page.press("Forward")
                page.keys(Keys.RIGHT * steps)
                page.run("scrollTo(0, 0)")
            page.screenshot(f"step-{tab}")
            assert page.clipped() == []
            assert page.out_of_view(".board, .stepper, .sentence") == []
