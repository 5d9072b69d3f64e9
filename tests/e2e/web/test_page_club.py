"""The club in a browser: players, challenges, past games, the explorer and tournaments."""

import pytest
from browser import DESKTOP, IN_A_BROWSER, PHONE
from selenium.webdriver.common.keys import Keys

pytestmark = IN_A_BROWSER

MARKUP = "<b>安/娜</b> 100%+"
FIVE = ["h8", "a1", "i8", "a3", "j8", "a5", "k8", "a7", "l8"]


def sign_up(page, name):
    page.go("#/club")
    page.fill("Player's name", name)
    page.press("Sign up")
    page.control("Your page")
    return page


def link_of(page):
    page.press("Sign another device in")
    link = page.control("Sign-in link").get_attribute("value")
    page.press("Close")
    return link


def player(server, name):
    wire = server.connect()
    wire.ok("player.new", name=name)
    return wire


def check_looks(page, name):
    for size in (PHONE, DESKTOP):
        page.resize(size)
        page.screenshot(name)
        assert page.clipped() == []


def play_five(black, white):
    for number, move in enumerate(FIVE):
        page = white if number % 2 else black
        page.sees_stones(FIVE[:number])
        page.play(move)
    black.sees("You won")
    white.sees("You lost")


def test_a_rated_game_and_its_rematch_are_on_both_pages_from_another_device(visit):
    ann, bo = sign_up(visit(), "Ann"), sign_up(visit(), MARKUP)
    link = link_of(ann)
    ann.press(f"Challenge {MARKUP}")
    ann.press("Black")
    ann.screenshot("club-challenge")
    ann.press("Send challenge")
    ann.sees(f"Waiting for {MARKUP}")
    bo.control("Accept")
    check_looks(bo, "club")
    bo.press("Accept")
    ann.sees("or the game is aborted")
    assert ann.game() == bo.game()
    assert "Takeback" not in ann.text()
    play_five(ann, bo)
    ann.sees("(+")
    ann.press("Rematch")
    bo.press("Accept")
    play_five(bo, ann)
    bo.sees("(+")
    check_looks(bo, "club-game")

    third = visit(link)
    third.sees("You · Online")
    assert "secret" not in third.driver.current_url

    def verdicts():
        third.until(lambda: third.count(".entries li") == 2)
        return [text.split()[0] for text in third.texts(".entries em")]

    assert (verdicts(), third.texts(".entries b")) == (["Lost", "Won"], [MARKUP] * 2)
    assert third.count(".rating-graph circle") == 2
    check_looks(third, "club-player")
    third.go("#/leaderboard")
    third.press("People")
    third.until(lambda: third.texts("td bdi") == [MARKUP, "Ann"])
    third.screenshot("club-leaderboard")
    third.press(MARKUP)
    third.control("Challenge")
    assert (verdicts(), third.texts("h1")) == (["Won", "Lost"], [MARKUP])
    third.driver.find_element("css selector", ".entries a").click()
    third.sees_stones(FIVE)

    third.press("To the start")
    third.press("Games")
    third.sees("2 games reached")
    third.driver.find_element("css selector", ".continuations button").click()
    third.sees_stones(["h8"])
    third.until(lambda: third.count(".mark.best") == 1)
    check_looks(third, "club-explorer")


def test_a_players_game_survives_a_kill_and_a_reload(visit, server):
    bo, page = player(server, "Bo"), sign_up(visit(), "Ann")
    page.press("Play")
    assert "Sign up" not in page.text()
    bo.ok("challenge.new", to="Ann", color="white")
    page.press("Bo challenges you: Freestyle · 15×15.")
    page.press("Accept")
    page.play("h8")
    game = bo.event("state", moves=["h8"])["game"]
    secret = bo.ok("player.secret")["secret"]
    server.restart()
    bo = server.connect()
    bo.ok("player.login", secret=secret)
    bo.ok("game.move", game=game, move="i9")
    page.play("g7")
    bo.event("state", moves=["h8", "i9", "g7"])
    bo.ok("game.resign", game=game)
    page.sees("You won")
    page.forgive_failed_connections()
    page.reload()
    page.sees("You won")
    bo.ok("game.offer", game=game, kind="rematch")
    page.press("Accept")
    page.sees("You play white")


def test_mistakes_in_signing_are_explained_and_lose_no_player(visit, server):
    bo = server.connect()
    secret = bo.ok("player.new", name="Bo")["secret"]
    page = visit("#/club")
    page.fill("Player's name", "BO")
    page.press("Sign up")
    page.sees("taken")
    page.go("#/signin?secret=cut-short")
    page.sees("no player's secret")

    old = link_of(sign_up(page, "Ann"))
    page.go(f"#/signin?secret={secret}")
    page.sees("will forget Ann")
    page.press("Cancel")
    page.press("Replace secret")
    page.press("Replace")
    page.sees("is replaced")
    new = link_of(page).partition("secret=")[2]
    assert bo.refusal("player.login", secret=old.partition("secret=")[2])["code"] == "not_allowed"

    bo.ok("player.login", secret=new)
    newer = bo.ok("player.secret")["secret"]
    page.sees("no longer signed in as Ann")
    page.press("Dismiss")
    page.go("#/club")
    page.press("Sign in")
    page.control("Link or secret").send_keys(f" {newer} ", Keys.ENTER)
    page.press("Your page")
    page.press("Delete player")
    page.control("Your name").send_keys("Ann", Keys.ENTER)
    page.sees("Join the club")
    assert bo.refusal("player.get", player="Ann")["code"] == "not_found"


def test_a_guest_is_not_taken_for_the_player_of_that_name(visit, server, wire):
    game = wire.ok("game.new", opponent="human", public=True, name="Bo")["game"]
    player(server, "Bo").ok("game.join", game=game)
    page = visit(f"#/game/{game}")
    page.sees("guest")
    assert page.texts(".player:has(a.member)", "dataset") == [{"color": "white"}]


def test_a_tournament_is_organised_and_followed_on_a_projector(visit, server):
    page = sign_up(visit(), "Ann")
    page.press("Organise one")
    page.fill("Tournament's name", MARKUP)
    page.select("Rounds", "2")
    page.screenshot("club-organise")
    page.press("Announce")
    page.sees("Nobody has joined")
    name = page.driver.current_url.rpartition("/")[2]
    screen = visit(f"#/tournament/{name}?projector")
    wires = {each: player(server, each) for each in ["W" * 32, *(f"Player {n}" for n in range(18))]}
    for wire in wires.values():
        wire.ok("tournament.join", tournament=name)
    screen.sees("19 entrants")
    screen.screenshot("club-projector-open")

    def resign_all(round):
        now = page.until(
            lambda: (
                (t := wire.ok("tournament.get", tournament=name))["round"] == round
                and all(each["started"] or each["reason"] for each in t["pairings"])
                and t
            )
        )
        for pairing in now["pairings"]:
            if not pairing["reason"] and pairing["white"] != "Ann":
                wires[pairing["white"]].ok("game.resign", game=pairing["game"])

    page.press("Start round 1")
    page.press("Decide board 1")
    page.press("A draw")
    page.press("Decide")
    screen.sees("½–½")
    resign_all(1)
    screen.sees("Round 2 of 2")
    top = next(p for p in wire.ok("tournament.get", tournament=name)["pairings"] if p["round"] == 2)
    wires[top["black"]].ok("game.move", game=top["game"], move="h8")
    screen.sees_stones(["h8"])
    screen.screenshot("club-projector")
    assert screen.out_of_view(".projector tr, .board, h1") == []
    for size in (PHONE, DESKTOP):
        page.resize(size)
        page.screenshot("club-tournament")
        assert [each for each in page.clipped() if not each.startswith(("<t", "<s"))] == []
    resign_all(2)
    screen.sees("Winner")
    assert screen.texts("h1") == [MARKUP]


@pytest.mark.parametrize("where", ["player/Nobody", "player/%", "tournament/t1", "entry/e1"])
def test_a_wrong_address_says_so(visit, where):
    visit(f"#/{where}").sees("Not here")


def test_the_admin_runs_anyones_tournament_and_a_deleted_player_keeps_its_line(
    visit, start_server, tmp_path
):
    key = "the-admins-long-random-key"
    (tmp_path / "admin.key").write_text(key)
    server = start_server("--http-port", "0", "--admin-key-file", tmp_path / "admin.key")
    ann, bo = player(server, "Ann"), player(server, "Bo")
    name = ann.ok("tournament.new", name="Friday", format="round-robin")["tournament"]
    for wire in ann, bo:
        wire.ok("tournament.join", tournament=name)
    page = visit(f"#/tournament/{name}", at=server)
    for typed in "a wrong one", key:
        page.press("I am the admin")
        page.fill("Admin key", typed)
        page.press("Enter")
    page.press("Start round 1")
    page.control("Decide board 1")
    bo.ok("player.delete", player="Bo")
    page.sees("Deleted")
    page.until(
        lambda: (
            [text[0] + text[2] for text in page.texts("td.round", "textContent")] == ["12", "01"]
        )
    )
    assert page.texts("td:has(+ td.round)") == ["1", "2"]
    page.screenshot("club-admin-tournament")

    page.go("#/club")
    page.press("Close sign-up")
    page.sees("Sign-up is closed")
    check_looks(page, "club-admin")
    page.press("New secret")
    page.fill("Player to act on", "ann")
    page.press("Replace")
    secret = page.control("Sign-in link").get_attribute("value").rpartition("=")[2]
    assert server.connect().ok("player.login", secret=secret)["player"] == "Ann"
    page.press("Close")
    page.press("Bar a player")
    page.fill("Player to act on", "Ann")
    page.press("Bar")
    page.sees("Ann is barred")
    page.press("Stop being the admin")
    page.control("I am the admin")
    assert key not in page.run("return JSON.stringify([localStorage, sessionStorage])")
