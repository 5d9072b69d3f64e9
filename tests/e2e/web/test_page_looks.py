"""The page fits its window, in either theme."""

import pytest
from browser import DESKTOP, IN_A_BROWSER, PHONE, PHONE_ON_ITS_SIDE

pytestmark = IN_A_BROWSER


@pytest.mark.parametrize("size", [DESKTOP, PHONE, PHONE_ON_ITS_SIDE])
def test_what_matters_is_in_view_and_nothing_is_clipped(visit, wire, size):
    clock = {"initial_ms": 3_000_000}
    game = wire.ok("game.new", opponent="human", public=True, name="W" * 64, clock=clock)["game"]
    page = visit(size=size)
    page.sees("WWW")
    page.screenshot("lobby")
    assert page.clipped() == []
    page.go(f"#/game/{game}")
    page.press("Join as white")
    page.sees("Black to move")
    wire.ok("game.move", move="h8")
    page.play("i9")
    wire.event("state", turn="black")
    wire.ok("game.offer", kind="undo")
    page.sees("proposes a takeback")
    page.screenshot("offer")
    assert page.out_of_view(".board, .clock, .offer, .offer button") == []
    assert page.clipped() == []
    wire.ok("game.resign")
    page.sees("You won")
    wire.ok("game.offer", kind="rematch")
    page.sees("proposes a rematch")
    page.screenshot("rematch")
    assert page.out_of_view(".board, .clock, .offer, h1") == []
    assert page.clipped() == []
    page.press("Review")
    page.sees("The dark part")
    page.screenshot("review")
    page.press("Not now")
    assert page.out_of_view(".board, .conclusion, .verdict") == []
    for tab in ("Review", "Analyse", "Set up", "Open", "Export", "Queens", "Best-first"):
        page.press(tab)
        page.screenshot(tab)
        assert page.clipped() == [], tab


def test_the_theme_follows_the_system_until_one_is_chosen(visit):
    page = visit()

    def is_dark():
        colour = page.run("return getComputedStyle(document.documentElement).backgroundColor")
        return int(colour[4:].split(",")[0]) < 128

    assert not is_dark()
    page.prefer("dark")
    assert is_dark()
    page.press("Switch between light and dark")
    page.reload()
    assert not is_dark()


def test_a_finger_can_be_made_to_confirm_its_move(visit):
    page = visit("#/study", PHONE)
    page.press("Tap twice to move")
    page.click("h8")
    page.until(lambda: page.count(".ghost") == 1)
    assert page.points() == []
    page.click("h8")
    page.sees_stones(["h8"])


def test_a_first_visit_fetches_under_200_kb(visit):
    page = visit()
    page.sees("Nobody has a public game")
    sizes = page.run("return performance.getEntries().map((entry) => entry.decodedBodySize ?? 0)")
    assert 50_000 < sum(sizes) < 200_000
