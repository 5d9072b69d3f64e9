"""Studying in the browser: records in and out, analysis, forced wins and reviews."""

from browser import IN_A_BROWSER
from selenium.webdriver.common.keys import Keys

pytestmark = IN_A_BROWSER

# Black leaves an open four unmade at move 7, and white wins.
THROWN = ["h8", "c3", "i8", "c4", "j8", "c5", "o1", "c6", "c7", "c2"]
NAME = "<b>Zoë</b>"

DROP_FILE = """
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([arguments[0]], "game"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
"""


LEAVE_AT_THE_FIRST_LINES = """
    new MutationObserver(() => document.querySelector(".mark") && (location.hash = "#/queens"))
        .observe(document.body, {childList: true, subtree: true});
"""


def test_a_file_is_opened_reviewed_and_exported(visit, wire, tmp_path):
    sgf = wire.ok("record.write", moves=THROWN, black_name=NAME)["text"]
    (tmp_path / "saved.sgf").write_text(sgf, encoding="utf-16")
    page = visit("#/study")
    page.press("Open")
    page.driver.find_element("css selector", "[type=file]").send_keys(str(tmp_path / "saved.sgf"))
    page.sees_stones(THROWN)
    page.sees(NAME)

    page.press("Review")
    page.sees("Black lost on move 7")
    assert page.count(".graph circle") == page.count(".moves i") > 0
    page.press("Black lost on move 7.")
    page.sees("7. o1 is a missed win")
    [better] = page.points(".hint")
    assert better in ("g8", "k8")
    page.press("Show its line")
    page.sees_stones([*THROWN[:6], better])
    page.press("Back to the game")

    page.command("Page.setDownloadBehavior", behavior="allow", downloadPath=str(tmp_path))
    page.press("Export")
    page.press("Download")
    page.until((tmp_path / "game.sgf").exists)
    [game] = wire.ok("record.read", text=(tmp_path / "game.sgf").read_text())["games"]
    assert (game["moves"], game["players"]["black"]["name"]) == (THROWN, NAME)


def test_dropped_and_pasted_records_open_or_say_why_not(visit):
    page = visit()
    page.run(DROP_FILE, "(;GM[4]SZ[15];B[hh])(;GM[4]SZ[15];B[aa];W[ba])")
    page.sees_stones(["h8"])
    page.select("Game", "2. Black – White, 2 moves")
    page.sees_stones(["a15", "b15"])

    page.fill("Moves or a record", "h8 i9 h8")
    page.press("Read this text")
    page.until(lambda: "h8" in "".join(page.texts(".failure")))
    page.run(DROP_FILE.replace("arguments[0]", "'x'.repeat(17 << 20)"))
    page.sees("is over 16 MB")
    assert page.points() == ["a15", "b15"]

    page.fill("Moves or a record", "H8, I9, J10")
    page.press("Read this text")
    page.sees_stones(["h8", "i9", "j10"])
    page.until(lambda: "j10" in page.driver.current_url)
    page.reload()
    page.sees_stones(["h8", "i9", "j10"])


def test_best_lines_follow_the_board(visit):
    page = visit("#/study?moves=h8_i9")
    page.until(lambda: len(page.points(".mark")) == 3)
    page.click("a1")
    page.sees("Best lines for white")
    page.until(lambda: len(page.points(".mark")) == 3)
    page.driver.find_element("css selector", ".best-lines button").click()
    page.sees("Back to the game")
    assert len(page.points()) == 4


def test_leaving_the_screen_cancels_its_analysis(visit, wire):
    page = visit()
    page.run(LEAVE_AT_THE_FIRST_LINES)
    page.go("#/study?moves=h8_i9")
    page.until(lambda: "job.cancel" in wire.ok("stats")["latencies"])
    page.until(lambda: wire.ok("stats")["jobs"] == 0)


def test_a_forced_win_is_found_in_a_set_up_position_and_stepped_through(visit):
    page = visit("#/study")
    page.press("Set up")
    page.click("h8", "i8", "j8", "a1", "a1")
    page.press("White", "Place")
    page.click("c3")
    page.press("White", "To move")
    page.press("Analyse")
    page.select("Kind of win", "by fours (VCF)")
    page.press("Find a forced win")
    page.sees("White has no forced win by fours")
    page.click("o15")
    page.press("Find a forced win")
    page.sees("Black wins in 2")
    page.keys(Keys.END)
    page.until(lambda: page.count(".five circle") == 5)
    assert page.texts(".stone text", "textContent") == ["1", "2", "3"]
