"""The list of one's games loses nothing, and says what became of each."""

import datetime
import json

from browser import IN_A_BROWSER
from selenium.webdriver.common.action_chains import ActionChains
from test_page_play import start

pytestmark = IN_A_BROWSER


def hold(page, games, **more):
    """Leaves the storage as the first release wrote it."""
    seats = {game["game"]: {"token": game["token"], "invite": game.get("invite")} for game in games}
    for name, value in {"seats": seats, **more}.items():
        page.run("localStorage.setItem(...arguments)", name, json.dumps(value))
    page.reload()


def finished(wire, **fields):
    game = wire.ok("game.new", level=1, **fields)
    wire.ok("game.resign")
    return game


def standings(page):
    return page.texts(".games em")


def double_click(page, label):
    ActionChains(page.driver).double_click(page.control(label)).perform()


def test_what_the_first_release_stored_still_opens(visit, wire):
    invitation = wire.ok("game.new", opponent="human")
    classic = wire.ok("game.new", engine="classic", depth=5, moves="h8 i9")
    page = visit()
    setup = {"opponent": "classic", "level": 7, "depth": 4, "color": "white", "rule": "renju"}
    setup |= {"width": 19, "height": 17, "clock": "5+3", "swap2": True, "public": True}
    hold(page, [invitation, classic], setup=setup, name="Zoë", theme="dark", numbers=True)
    page.until(lambda: standings(page) == ["Your turn", "Waiting"])
    page.go(f"#/game/{invitation['game']}")
    assert page.control("Invitation").get_property("value").endswith(invitation["invite"])
    assert page.run("return document.documentElement.dataset.theme") == "dark"

    page.go("#/")
    state = wire.ok("game.get", game=start(page))
    assert (state["rule"], state["width"], state["height"]) == ("renju", 19, 17)
    assert (state["opening"], state["public"], state["settings"]["depth"]) == ("swap2", True, 4)
    assert (state["players"]["white"]["name"], state["clock"]["increment_ms"]) == ("Zoë", 3000)


def test_an_old_game_that_has_just_ended_heads_the_finished_ones(visit, wire):
    oldest = wire.ok("game.new", level=1, moves="h8 i9")
    page = visit()
    hold(page, [oldest] + [finished(wire, color="white") for _ in range(21)])
    page.until(lambda: standings(page) == ["Your turn"] + ["Lost"] * 20)
    page.go(f"#/game/{oldest['game']}")
    page.press("Resign")
    page.press("Resign")
    page.sees("You lost")
    page.press("New game")
    page.press("Show older")
    assert standings(page) == ["Lost"] * 22
    assert "Black · 2 moves · " in page.texts(".games a")[0]
    assert str(datetime.datetime.now().astimezone().year) in page.texts(".games a")[0]


def test_a_double_click_removes_one_game_and_that_can_be_undone(visit, wire):
    games = [finished(wire) for _ in range(3)]
    page = visit()
    hold(page, games)
    page.until(lambda: len(standings(page)) == 3)
    double_click(page, "Remove this game")
    page.until(lambda: len(standings(page)) == 2)
    page.screenshot("removed")
    page.press("Undo")
    page.until(lambda: len(standings(page)) == 3)
    page.press("Remove this game")
    page.press("Queens")
    page.until(lambda: sum(wire.ask("game.get", game=game["game"])["ok"] for game in games) == 2)
    page.press("Play")
    page.until(lambda: page.count(".games li") == 2)


def test_seats_outlast_a_server_on_another_data_folder(visit, server):
    page = visit()
    game = start(page)
    page.play("h8")
    page.until(lambda: len(page.points()) == 2)
    page.go("#/")
    server.stop()
    own, server.data = server.data, server.data.with_name("other")
    server.start()
    page.reload()
    page.until(lambda: standings(page) == ["Not on this server"])
    page.go(f"#/game/{game}")
    page.sees("Your seat is kept")
    assert len(page.points()) == 2
    server.stop()
    server.data = own
    server.start()
    page.play("a1")
    page.until(lambda: len(page.points()) == 4)
    page.forgive_failed_connections()


def test_a_called_off_invitation_and_a_fallen_flag_read_as_such(visit, wire):
    called_off = wire.ok("game.new", opponent="human")
    wire.ok("game.resign")
    page = visit()
    hold(page, [called_off, wire.ok("game.new", clock={"initial_ms": 4000})])
    page.until(lambda: sorted(standings(page)) == ["Called off", "Lost on time"])


def test_a_double_click_on_rematch_makes_one_game_with_the_other_opener(visit, wire):
    page = visit()
    page.select("Opening", "Swap2")
    page.press("I choose")
    first = start(page)
    page.press("Take black")  # the opener's colour, which must not decide who opens next
    page.sees("Your turn")
    assert not page.press_if_there("Undo"), "the opening cannot be taken back"
    page.press("Resign")
    page.press("Resign")
    double_click(page, "Rematch")
    page.sees("You open")
    assert page.game() != first
    assert page.points() == []
    assert wire.ok("stats")["games"] == 2
