"""Tournament openings in the browser."""

import json

from browser import IN_A_BROWSER, PHONE
from test_page_play import join, start

pytestmark = IN_A_BROWSER


def is_shaded(page, point):
    script = """return document.querySelector(".zone").isPointInFill(new DOMPoint(...arguments))"""
    return page.run(script, 100 * (ord(point[0]) - ord("a")), 100 * (15 - int(point[1:])))


def test_soosyrv_as_the_opener_who_then_offers(visit, wire):
    page = join(visit, wire, opening="soosyrv8", color="white")
    page.sees("black on h8, white inside g7–i9, black inside f6–j10")
    page.click("a1")
    page.sees("This stone must be black on h8.")
    page.click("h8", "h9")
    assert [is_shaded(page, point) for point in ("f6", "j10", "k10", "h5")] == [1, 1, 0, 0]
    page.screenshot("opening-zone")
    page.click("h10")
    wire.event("state", moves=["h8", "h9", "h10"])
    wire.ok("game.choose", color="white")
    wire.ok("game.choose", moves="h7", count=3)
    page.sees("Black offers 3 fifth moves next.")
    page.sees("Kansei (D1)")
    page.press("Take black")
    page.sees("Offer 3 fifth moves")
    page.click("g9", "i9", "i8")
    page.press("Offer")
    page.sees("G9 and i9 are symmetric")
    page.screenshot("opening-offer")
    page.click("i9", "j7")
    page.press("Offer")
    wire.event("state", fifths=["g9", "i8", "j7"])
    assert page.points(".fifth") == ["g9", "i8", "j7"]
    wire.ok("game.choose", fifth="j7")
    page.sees_stones(["h8", "h9", "h10", "h7", "j7"])
    assert page.count(".fifth") == 0
    page.sees("fifths g9 i8 j7")


def test_yamaguchi_on_a_phone_declaring_and_picking_across_a_reload(visit, wire):
    page = join(visit, wire, opening="yamaguchi", color="white")
    page.resize(PHONE)
    page.sees("You open")
    page.click("h8", "i9", "j7")
    page.sees("How many fifth moves")
    page.screenshot("opening-count")
    assert page.out_of_view(".board, .counts button") == page.clipped() == []
    page.press("2", "Number of fifth moves")
    wire.event("state", declared=2)
    wire.ok("game.choose", color="black")
    page.sees("Place a white stone")
    page.click("i7")
    wire.event("state", moves=["h8", "i9", "j7", "i7"])
    wire.ok("game.choose", fifths="i8 g7")
    page.reload()
    page.sees("Pick the fifth move")
    page.screenshot("opening-pick")
    page.click("a1")
    page.sees("Pick one of the fifth moves offered.")
    page.click("g7")
    page.play("i8")
    wire.event("state", moves=["h8", "i9", "j7", "i7", "g7", "i8"])


def test_taraguchi_lets_black_take_a_colour_or_offer_ten(visit, wire):
    page = join(visit, wire, opening="taraguchi10", color="white")
    for ours, theirs in (("h8", "h9"), ("i9", "g7")):
        page.sees("Place a black stone")
        page.click(ours)
        wire.event("state", turn="white", step={"by": "white", "color": ["black", "white"]})
        wire.ok("game.choose", color="white")
        wire.ok("game.move", move=theirs)
        page.sees("Pick a colour")
        if ours == "h8":
            page.press("Take black")
    page.resize(PHONE)
    page.sees("mark 10 more fifth moves")
    fifths = [f"{column}{row}" for column in "efghi" for row in (5, 11)]
    page.click(*fifths)
    page.screenshot("opening-ten")
    assert page.out_of_view(".board, .prompt button") == page.clipped() == []
    page.press("Offer")
    wire.event("state", fifths=fifths)


def test_the_form_keeps_a_released_swap2_and_gives_an_opening_its_rule(visit, wire):
    page = visit()
    page.run("localStorage.setItem(...arguments)", "setup", json.dumps({"swap2": True}))
    page.reload()
    page.sees("One places three stones.")
    page.select("Opening", "RIF")
    page.screenshot("opening-form")
    page.select("Opening", "Pro")
    state = wire.ok("game.get", game=start(page))
    assert (state["opening"], state["rule"]) == ("pro", "renju")
    page.sees("black on h8")
    page.click("h8")
    page.sees("black outside f6–j10")
    assert [is_shaded(page, point) for point in ("a1", "e8", "f8", "h8")] == [1, 1, 0, 0]
    page.screenshot("opening-pro")


def test_study_keeps_a_games_opening_for_export(visit, wire):
    page = join(visit, wire, opening="rif")
    wire.ok("game.choose", moves="h8 h9 i9")
    page.press("Take white")
    page.sees("Place a white stone")
    page.click("g7")
    wire.event("state", moves=["h8", "h9", "i9", "g7"])
    wire.ok("game.choose", fifths="j10 i8")
    wire.ok("game.resign")
    page.press("Review")
    page.press("Export")
    page.sees("Kagetsu (D4) · fifths j10 i8")
    assert page.points(".fifth") == ["j10", "i8"]
    text = page.until(lambda: page.texts("textarea", "value")[0])
    (game,) = wire.ok("record.read", text=text)["games"]
    assert (game["opening"], game["fifths"]) == ("rif", ["j10", "i8"])
    assert game["info"]["opening"] == "D4 Kagetsu"


def test_analysis_can_be_kept_to_some_first_moves(visit):
    page = visit("#/study?rule=renju&moves=h8_h9_h10_h7")

    def sees_lines(are_right):
        return page.until(
            lambda: (moves := page.texts(".best-lines b")) and are_right(moves) and moves
        )

    page.select("First moves", "Only marked")
    page.click("g9", "i9", "a1")
    sees_lines(lambda moves: sorted(moves) == ["a1", "g9", "i9"])
    page.screenshot("opening-analysis")
    assert page.clipped() == []
    page.press("No mirrors")
    best, _ = sees_lines(lambda moves: len(moves) == 2 and moves[1] == "a1")
    assert best in ("g9", "i9")
    page.select("First moves", "Any move")
    usual = sees_lines(lambda moves: len(moves) == 3)
    page.select("First moves", "Not marked")
    page.click(*usual)
    sees_lines(lambda moves: len(moves) == 3 and not set(moves) & set(usual))
    assert sorted(page.points(".marked")) == sorted(usual)
    page.press("Most even")
    page.sees("Most even lines for black")
    sees_lines(lambda moves: len(moves) == 3)
    page.sees_stones(["h8", "h9", "h10", "h7"])
