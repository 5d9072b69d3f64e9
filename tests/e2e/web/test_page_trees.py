"""Study as an editor of trees: nothing that is done there loses work."""

import os
import statistics

from browser import DESKTOP, IN_A_BROWSER, PHONE
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys

pytestmark = IN_A_BROWSER

STUDY = (
    "(;SZ[15]RU[Renju]PB[Ann]PW[Bo]EV[Cup]DT[2020-01-02]RE[B+R]XY[kept]C[From a club night.]"
    ";B[hh];W[ig]C[The <i>diagonal</i> opening.]LB[ii:A][jf:花月]TR[hh]"
    "(;B[ii]TE[1];W[gg];B[ji](;W[gh])(;W[gi]BM[1]C[Too slow.];B[gh]))(;B[jf]DO[];W[ih]))"
)
TREE = "h8 i9 (i7 g9 j7 (g8) (g7 g8)) (j10 i8)"

DROP = """
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([CONTENT], "study"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
"""

# Seven ways on from every other node, to a depth of twelve.
LARGE_TREE = """(() => {
    let count = 0;
    const grow = (depth) => {
        let text = "";
        for (let way = 0; depth < 12 && way < (depth % 2 ? 1 : 7) && count < 200000; way++) {
            count++;
            const point = String.fromCharCode(97 + depth, 97 + (way * 2 + depth * depth) % 15);
            text += `(;${"BW"[depth % 2]}[${point}]${grow(depth + 1)})`;
        }
        return text;
    };
    return `(;${grow(0)})`;
})()"""

# Each step is timed from its key to the end of the layout.
STEP = """
    const [keys, done] = arguments;
    (async () => {
        const times = [];
        for (const key of keys) {
            await new Promise((resolve) => setTimeout(resolve, 20));
            const start = performance.now();
            document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
            await Promise.resolve();
            document.body.getBoundingClientRect();
            times.push(performance.now() - start);
        }
        done(times);
    })();
"""


def opened(visit, content=STUDY, size=DESKTOP):
    page = visit("#/study", size)
    page.press("Best lines for black")
    drop(page, content)
    page.sees("Opened")
    return page


def drop(page, content):
    page.run(DROP.replace("CONTENT", "new Uint8Array(arguments[0])"), list(as_bytes(content)))


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def exported(page, wire):
    page.press("Export")
    text = page.until(lambda: "".join(page.texts("[aria-label=Record]", "value")))
    return wire.ok("record.read", text=text, tree=True)["games"][0]["tree"]


def test_a_study_is_edited_undone_and_kept_across_a_reload(visit, wire):
    page = opened(visit)
    page.sees("Black won by resignation · Cup, 2020-01-02")
    page.keys(Keys.RIGHT, Keys.RIGHT)
    page.sees("The <i>diagonal</i> opening.")
    assert sorted(page.texts(".label text", "textContent")) == ["A", "△", "花月"]
    page.screenshot("study")
    page.keys(Keys.RIGHT, Keys.DOWN)
    page.sees_stones(["h8", "i9", "j10"])

    page.press("Notes")
    page.fill("Comment", "Sharper.")
    page.press("!?", "Verdict")
    page.select("A click", "adds a letter")
    page.click("a1", "b2", "a1")
    page.screenshot("notes")
    page.press("Promote")
    page.keys(Keys.END)
    page.press("Delete")
    page.until(lambda: "study=" in page.driver.current_url)
    tree = exported(page, wire)
    assert tree["moves"] == "h8 i9 (j10) (i7 g9 j7 (g8) (g7 g8))"
    assert (tree["comments"]["3"], tree["glyphs"]["3"]) == ("Sharper.", "!?")
    assert (tree["labels"]["3"], tree["properties"]["0"]["XY"]) == ({"b2": "B"}, ["kept"])

    for _ in range(7):
        page.press("Undo")
    original = exported(page, wire)
    assert (original["moves"], len(original["comments"])) == (TREE, 3)
    keys = ActionChains(page.driver).key_down(Keys.CONTROL).send_keys("y" * 7)
    keys.key_up(Keys.CONTROL).perform()
    page.reload()
    page.sees_stones(["h8", "i9", "j10"])
    page.sees("Black won by resignation")
    assert exported(page, wire) == tree


def test_a_try_at_the_end_of_a_game_leaves_the_game_and_its_review(visit, wire):
    page = opened(visit, "(;RE[W+T];B[hh];W[aa];B[ih];W[ac];B[jh])")
    page.press("Review")
    page.sees("White won on time, off the board.")
    page.click("g8")
    page.sees("Back to the game")
    assert page.count(".graph") == 1
    page.press("Save into the tree")
    page.screenshot("review")
    tree = exported(page, wire)
    assert "j8 (-) (g8)" in tree["moves"]
    assert any("Better was" in comment for comment in tree["comments"].values())
    assert wire.ok("record.convert", tree=tree, to="moves")["text"] == "h8 a15 i8 a13 j8\n"
    page.press("Make main line")
    assert "j8 g8" in exported(page, wire)["moves"]


def test_setting_up_loses_nothing_and_shows_forbidden_points(visit, wire):
    page = opened(visit, "(;RU[Renju];B[fh];W[aa];B[gh];W[ca];B[hg];W[ea])")
    page.press("Set up")
    page.click("h10")
    page.until(lambda: page.points(".forbidden") == ["h8"])
    page.press("White", "To move")
    page.fill("Width", "1")
    page.sees("would be off a 5×5 board")
    page.press("New study from here")
    page.press("Open")
    page.press("Renju · 15×15, 6 moves")
    tree = exported(page, wire)
    assert (tree["moves"], tree["width"]) == ("f8 a15 g8 c15 h9 e15 (-) (-)", 15)
    assert (tree["setup"], tree["properties"]["8"]) == ({"8": {"h10": "black"}}, {"PL": ["W"]})


def test_read_as_is_for_one_file_and_keeps_the_work(visit):
    page = opened(visit, "(;PB[Иван];B[hh])".encode("cp1251"))
    page.sees("choose its character set")
    page.click("a1")
    page.select("Character set", "Cyrillic (Windows-1251)")
    page.select("Size", "19×19")
    page.screenshot("open")
    assert page.points() == ["h8", "a1"]
    page.press("Read it again, as a new study")
    page.sees("Иван – White · Freestyle · 19×19")
    drop(page, "(;PB[Zoë];B[hh])")
    page.sees("Zoë – White · Freestyle · 15×15")
    page.press("Undo")
    page.press("Undo")
    page.sees_stones(["h8", "a1"])


def test_the_link_and_the_diagram_are_of_the_position_shown(visit):
    page = opened(visit, size=PHONE)
    page.press("Forward")
    page.press("Forward")
    page.screenshot("study")
    assert page.clipped() == []
    page.run("navigator.clipboard.writeText = async (text) => (window.copied = text)")
    page.press("Export")
    page.press("Copy link")
    link = page.until(lambda: page.run("return window.copied"))
    assert link.endswith("moves=h8_i9&black_name=Ann&white_name=Bo")
    page.press("Diagram")
    page.until(lambda: any(page.texts(".diagram img", "naturalWidth")))
    assert page.texts(".diagram img", "src")[0].count("%3Ccircle") == 2
    page.screenshot("export")


def test_a_tree_of_200000_moves_is_stepped_through_and_edited(visit):
    page = visit("#/study")
    page.press("Best lines for black")
    page.run(DROP.replace("CONTENT", LARGE_TREE))
    page.sees("Opened 200,000 moves")
    keys = ["ArrowRight", "ArrowDown", "ArrowRight"] * 6 + ["ArrowLeft"] * 10
    rounds = int(os.environ.get("STUDY_STEP_ROUNDS", "1"))
    page.command("Performance.enable", timeDomain="threadTicks")
    times = page.driver.execute_async_script(STEP, [*keys, "Home"] * (rounds - 1) + keys)
    print(f"{len(times)} steps: median {statistics.median(times):.1f} ms, most {max(times):.1f} ms")
    metrics = page.command("Performance.getMetrics")["metrics"]
    [busy] = [metric["value"] for metric in metrics if metric["name"] == "TaskDuration"]
    print(f"{1000 * busy / len(times):.1f} ms of the page's CPU a step")
    assert len(page.points()) == 2
    assert page.count(".moves button") < 100
    page.screenshot("large")
    page.click("o1")
    page.until(lambda: "study=" in page.driver.current_url)
    page.reload()
    page.until(lambda: page.points()[2:] == ["o1"])


def test_a_pass_is_a_move_of_the_study(visit, wire):
    page = visit("#/study")
    page.click("h8")
    page.sees_stones(["h8"])
    page.press("Pass")
    page.click("i9")
    page.sees_stones(["h8", "i9"])
    assert exported(page, wire)["moves"] == "h8 pass i9"
