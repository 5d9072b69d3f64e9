"""The page in a second browser."""

import shutil

import pytest
from browser import IN_A_BROWSER
from firefox import FirefoxPage, launch_firefox

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")

pytestmark = [
    *IN_A_BROWSER,
    pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed; .ci/run installs it"),
]


def test_a_game_a_review_and_a_count(server, wire, tmp_path):
    with launch_firefox(FIREFOX, tmp_path / "profile") as socket:
        page = FirefoxPage(socket, server).go()
        page.press("1", "Level")
        page.click("h8")
        game = page.game()
        page.until(lambda: len(page.points()) == 2)
        while (state := wire.ok("game.get", game=game))["status"] == "playing":
            page.play(wire.ok("position.analyze", game=game, level=7, seed=1)["move"])
            page.until(lambda: page.texts("h1")[0] in ("Your turn", "You won"))
        page.sees("You won")
        page.sees_stones(state["moves"])
        assert page.clipped() == []

        page.press("Review")
        page.sees("White lost on move")
        assert page.count(".graph circle") > 0
        assert page.clipped() == []

        page.go("#/queens?n=10")
        page.press("Count all")
        page.sees("724 solutions")
        assert page.console() == []
