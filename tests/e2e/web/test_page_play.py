"""Playing in the browser, against the computer and against people."""

import contextlib
import signal

from browser import IN_A_BROWSER, PHONE
from selenium.webdriver.common.keys import Keys

pytestmark = IN_A_BROWSER

MARKUP = '<img src=x onerror=f()>&lt;"'


@contextlib.contextmanager
def frozen(server):
    server.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        server.process.send_signal(signal.SIGCONT)


def start(page, label="Play"):
    page.until(lambda: page.texts(".large") == [label])
    page.driver.find_element("css selector", ".large").click()
    return page.game()


def join(visit, wire, **fields):
    """The page joins, as white, a game that `wire` hosts."""
    game = wire.ok("game.new", opponent="human", **fields)
    page = visit(f"#/game/{game['game']}?invite={game['invite']}")
    page.press("Join" if "opening" in fields else "Join as white")
    wire.event("state", status="playing")
    return page


def test_a_whole_game_against_the_computer_and_a_rematch(visit, wire):
    page = visit()
    page.press("1", "Level")
    game = start(page)
    while (state := wire.ok("game.get", game=game))["status"] == "playing":
        page.play(wire.ok("position.analyze", game=game, level=7, seed=1)["move"])
        page.until(lambda: page.texts("h1") not in (["Thinking…"], ["Not confirmed yet"]))
    assert (state["settings"]["level"], state["winner"]) == (1, "black")
    page.sees("You won")
    page.sees_stones(state["moves"])
    assert page.count(".five circle") == len(state["line"]) >= 5
    assert page.points(".last") == state["moves"][-1:]

    page.press("Move numbers")
    numbers = page.texts(".stone text", "textContent")
    assert numbers == [str(n + 1) for n in range(len(state["moves"]))]
    page.press("To the start")
    page.keys(Keys.RIGHT, Keys.RIGHT)
    page.sees_stones(state["moves"][:2])

    page.press("Rematch")
    page.sees("You play white")
    page.sees_stones(["h8"])
    page.press("Play")
    page.until(lambda: page.texts(".games em") == ["Your turn", "Won"])


def test_a_stone_appears_before_the_server_has_answered(visit, server):
    page = visit()
    page.sees("Nobody has a public game")
    with frozen(server):
        page.click("h8")
        assert page.points() == ["h8"]
    page.sees("Your turn")
    assert len(page.points()) == 2
    with frozen(server):
        page.click("a1")
        assert page.points()[2:] == ["a1"]
        page.click("a2")
        assert page.points()[2:] == ["a1"]
        page.sees("Still sending your move a1")
    page.until(lambda: len(page.points()) == 4)


def test_a_reload_and_a_server_restart_return_to_the_game(visit, server):
    page = visit()
    game = start(page)
    page.play("h8")
    page.sees("Your turn")
    before = page.points()
    page.reload()
    page.sees_stones(before)
    page.sees("Your turn")

    server.kill()
    page.sees("Reconnecting")
    page.play("a1")
    server.start()
    page.until(lambda: len(page.points()) == 4 and "Reconnecting" not in page.text())
    assert server.connect().ok("game.get", game=game)["moves"] == page.points()
    assert page.points()[:3] == [*before, "a1"]
    page.forgive_failed_connections()


def test_two_browsers_play_while_a_third_watches_and_names_stay_text(visit):
    host = visit()
    host.press("Friend")
    host.fill("Your name", MARKUP)
    host.select("Clock", "30 min + 20 s")
    host.press("Public: anyone may join or watch")
    start(host, "Invite a friend")
    guest = visit(host.control("Invitation").get_property("value"), PHONE)
    guest.fill("Your name", "Zoë </bdi>")
    guest.press("Join as white")
    host.sees("Your turn")
    watcher = visit()
    watcher.sees(f"{MARKUP} – Zoë </bdi>")
    watcher.driver.find_element("css selector", ".games a").click()
    watcher.sees("You are watching")

    moves = ["h8", "a1", "i8", "a2", "j8", "a3", "k8", "a4", "l8"]
    for index, move in enumerate(moves):
        (guest if index % 2 else host).play(move)
    for page, verdict in ((host, "You won"), (guest, "You lost"), (watcher, "Black wins")):
        page.sees(verdict)
        assert page.points() == moves
        assert sorted(page.texts(".who bdi")) == [MARKUP, "Zoë </bdi>"]
        assert page.count("main img") == 0

    guest.press("Rematch")
    host.press("Accept")
    guest.play("c3")
    watcher.sees_stones(["c3"])
    guest.go("about:blank")
    host.sees("not connected")


def test_takebacks_draws_and_forbidden_points(visit, wire):
    moves = ["g8", "a1", "f8", "a3", "h9", "a5", "h10"]
    page = join(visit, wire, rule="renju", moves=moves)
    page.play("o1")
    wire.event("state", turn="black")
    page.until(lambda: page.points(".forbidden") == ["h8"])
    page.press("Takeback")
    wire.event("state", offer={"kind": "undo", "by": "white"})
    wire.ok("game.answer", accept=True)
    page.sees_stones(moves)
    wire.ok("game.offer", kind="draw")
    page.press("Decline")
    page.until(lambda: "proposes" not in page.text())
    page.press("Offer draw")
    wire.event("state", offer={"kind": "draw", "by": "white"})
    wire.ok("game.answer", accept=True)
    page.sees("Drawn by agreement")


def test_swap2_from_the_seat_that_chooses_and_a_running_clock(visit, wire):
    page = join(visit, wire, opening="swap2", clock={"initial_ms": 3_000_000})
    wire.ok("game.choose", moves="h8 i9 k6")
    page.sees("Pick a colour")
    face = page.texts(".active .clock")
    page.until(lambda: page.texts(".active .clock") < face, "a tick")
    page.click("a1", "a1", "c3", "d4")  # the second takes the first away again
    wire.event("state", phase="choose", moves=["h8", "i9", "k6", "c3", "d4"])
    wire.ok("game.choose", color="white")
    page.sees("You play black")


def test_swap2_against_the_computer(visit, wire):
    page = visit()
    page.select("Opening", "Swap2")
    page.press("I choose")
    game = start(page)
    page.press("Take black")
    page.sees("Your turn")
    assert len(wire.ok("game.get", game=game)["moves"]) == 4
    page.sees("You play black")


def test_the_classic_opponent_shows_its_numbers_even_after_a_reload(visit, wire):
    wire.ok("game.new", engine="classic", width=21, height=18)
    replies = [wire.ok("game.move", move=move) for move in ("k9", "k10")]
    figures = [n for reply in replies for n in (reply["stone_score"], reply["ai"]["score"])]
    shown = [f"{figure:,}".replace("-", "−") for figure in figures]
    page = visit()
    page.press("Classic")
    page.fill("Width", "21")
    page.fill("Height", "18")
    start(page)
    for move in ("k9", "k10"):
        page.sees("Your turn")
        page.click(move, height=18)
    page.until(lambda: page.texts(".figure b")[::2] == shown[2:])
    page.reload()
    page.until(lambda: page.texts(".moves i") == shown)


def tab_to(page, label):
    focused = "const e = document.activeElement; return e.ariaLabel ?? e.textContent"
    for _ in range(40):
        page.keys(Keys.TAB)
        if page.run(focused) == label and page.run("return document.activeElement.tagName") != "A":
            return
    raise AssertionError(f"Tab never reached {label}")


def test_by_keyboard_alone_with_hint_undo_and_resign(visit):
    page = visit()
    tab_to(page, "Play")
    page.keys(Keys.ENTER)
    page.sees("Your turn")
    page.keys(Keys.UP, Keys.LEFT, Keys.ENTER)
    page.sees("Your turn")
    page.keys("n14", " ")
    page.sees("Your turn")
    assert page.points()[::2] == ["g9", "n14"]

    tab_to(page, "Hint")
    page.keys(Keys.ENTER)
    [hint] = page.until(lambda: page.points(".hint"))
    page.sees(f"Try {hint}")
    page.keys(Keys.TAB, Keys.ENTER)
    page.until(lambda: len(page.points()) == 2 and not page.points(".hint"))
    page.keys(Keys.TAB, Keys.ENTER)
    page.sees("Resign this game?")
    page.keys(Keys.TAB, Keys.ENTER)
    page.sees("White wins by resignation")


def test_a_server_with_a_key_asks_for_it_once(visit, start_server, tmp_path):
    (tmp_path / "key").write_text("sesame\n")
    page = visit(at=start_server("--http-port", "0", "--key-file", tmp_path / "key"))
    page.fill("Key", "wrong")
    page.press("Connect")
    page.sees("That is not its key")
    page.fill("Key", "sesame")
    page.press("Connect")
    page.until(lambda: page.count("dialog") == 0)
    start(page)
    page.reload()
    page.sees("Your turn")


def test_links_that_lead_nowhere_say_so(visit, wire):
    page = visit("#/game/g0000000000000000")
    page.sees("No such game")
    game = wire.ok("game.new", opponent="human")
    page.go(f"#/game/{game['game']}?invite=i0000000000000000")
    page.press("Join as white")
    page.sees("That is not this game's invitation")
    page.go("#/study?moves=h8_h8")
    page.until(lambda: "h8" in page.texts("#toast")[0].lower(), "the refusal")
    page.sees_stones([])
