"""N queens in the browser."""

from browser import IN_A_BROWSER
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
    page.sees("28")


def test_both_textbook_searches_are_stepped_through(visit, wire):
    page = visit("#/queens?n=6")
    page.press("Backtracking")
    page.sees("Solved after")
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
        labels = page.texts(f"{card} .weighed text", "textContent")
        assert labels == [str(child["f"]) for child in step["children"]]
        assert f"after {answer['nodes']} expansions" in page.texts(card)[0]
