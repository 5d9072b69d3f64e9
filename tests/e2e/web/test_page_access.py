"""Every screen works by keyboard while results arrive, and passes axe-core."""

import pytest
from browser import IN_A_BROWSER
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.keys import Keys
from test_page_club import sign_up
from test_page_play import join, start

from harness import ROOT

pytestmark = IN_A_BROWSER

AXE = ROOT / "clients/web/node_modules/axe-core/axe.min.js"

# Notes each move of the focus that is not a Tab's move to the next control.
WATCH_TABS = """
    const controls = "a[href], button, input, select, textarea, summary, [tabindex]";
    const stops = () => [...document.querySelectorAll(controls)].filter((each) =>
        each.tabIndex >= 0 && each.checkVisibility() &&
        !each.matches("[type=radio]:not(:checked)"));
    const name = (each) => each?.ariaLabel || each?.name || each?.textContent;
    window.tabbing?.stop.abort();
    const walk = (window.tabbing = {seen: [], faults: [], changes: 0, stop: new AbortController()});
    const options = {capture: true, signal: walk.stop.signal};
    let next = stops()[0];
    next.focus();
    walk.seen.push(next);
    addEventListener("keydown", (event) => {
        if (document.activeElement !== walk.seen.at(-1)) walk.faults.push(`lost at ${name(next)}`);
        next = stops()[stops().indexOf(walk.seen.at(-1)) + 1];
        walk.done ||= !next;
        if (walk.done) event.preventDefault();
    }, options);
    addEventListener("focusin", ({target}) => {
        if (target !== next || walk.seen.includes(target))
            walk.faults.push(`${name(target)} in place of ${name(next)}`);
        walk.seen.push(target);
    }, options);
    const changes = {subtree: true, childList: true, characterData: true};
    new MutationObserver(() => walk.changes++).observe(document.querySelector("main"), changes);
"""

RUN_AXE = """
    const options = {resultTypes: ["violations"], preload: false};
    axe.run(options).then(({violations}) => arguments[0](violations
        .filter(({impact}) => impact === "serious" || impact === "critical")
        .map(({id, nodes}) => `${id}: ${nodes[0].html.slice(0, 100)} ${nodes[0].failureSummary}`)));
"""


def screens(visit, wire):
    """Opens each screen in turn. Yields the page, a name, and whether results are arriving."""
    page = join(visit, wire, public=True, moves=["h8"], clock={"initial_ms": 3_600_000})
    wire.ok("game.offer", kind="draw")
    page.sees("proposes a draw")
    yield page, "a game with an offer", True
    wire.ok("game.new", opponent="human", public=True)
    page.go("#/")
    page.sees("Join")
    yield page, "the first screen, with a notice", False
    page.press("Not now")
    page.press("Classic")
    start(page)
    page.play("h8")
    page.control("Step through its search")
    yield page, "a classic game", False
    page.press("Step through its search")
    page.sees("Step 1 of")
    page.driver.find_element("css selector", ".stepper .primary").click()
    yield page, "the alpha-beta tree", True

    page.go("#/study?moves=h8_i9")
    page.until(lambda: page.count(".mark") > 0)
    yield page, "Analyse", True
    for tab in page.texts(".tabs label")[1:]:
        page.press(tab)
        yield page, tab, False

    page.go("#/queens?n=24")
    page.press("Count all")
    page.sees("Counting:")
    yield page, "a count", False
    page.go("#/queens?n=12")
    for tab in ("Backtracking", "Best-first", "Min-conflicts"):
        page.press(tab)
        page.control("Forward")
        page.driver.find_element("css selector", ".stepper .primary").click()
        yield page, tab, True

    yield from club_screens(page, wire)


def club_screens(page, wire):
    wire.ok("player.new", name="Bo")
    page.go("#/club")
    page.sees("level-1")
    yield page, "the club, for a guest", False
    sign_up(page, "Ann")
    wire.ok("challenge.new", to="Ann", rated=True)
    page.control("Accept")
    yield page, "the club", False
    page.press("Accept")
    wire.ok("game.resign", game=page.game())
    page.sees("You won")
    tournament = wire.ok("tournament.new", name="Friday", levels=[1, 2], manual=True)["tournament"]
    wire.ok("tournament.start", tournament=tournament)
    for where, text in [
        ("player/Ann", "1 rated game"),
        ("leaderboard", "level-1"),
        ("challenge?to=Bo", "Challenge Bo"),
        ("organise", "New tournament"),
        (f"tournament/{tournament}", "Round 1"),
    ]:
        page.go(f"#/{where}")
        page.sees(text)
        yield page, where, False


def walk(page, name):
    """Tabs to the last control, and returns how often the screen changed meanwhile."""
    page.run(WATCH_TABS)
    for _ in range(20):
        tabs = ActionChains(page.driver)
        for _ in range(8):
            tabs.send_keys(Keys.TAB).pause(0.03)
        tabs.perform()
        assert page.run("return tabbing.faults") == [], name
        if page.run("return tabbing.done"):
            assert page.run("return tabbing.seen.length") > 8, name
            return page.run("tabbing.stop.abort(); return tabbing.changes")
    raise AssertionError(f"Tab never came to the end of {name}")


def test_tab_reaches_every_control_once_and_in_order(visit, wire):
    for page, name, live in screens(visit, wire):
        for _ in range(5):
            if walk(page, name) > 0 or not live:
                break
            if name == "Analyse":  # which ends after some seconds
                page.reload()
                page.sees("Find a forced win")
        else:
            raise AssertionError(f"nothing arrived in {name}")


@pytest.mark.skipif(not AXE.exists(), reason="axe-core comes from npm; .ci/run installs it")
def test_axe_finds_nothing_serious(visit, wire):
    found = []
    for number, (page, name, _) in enumerate(screens(visit, wire)):
        if not page.run("return !!window.axe"):
            page.run(AXE.read_text())
        page.prefer("dark" if number % 2 else "light")
        found += [f"{name}: {each}" for each in page.driver.execute_async_script(RUN_AXE)]
    assert not found, "\n".join(found)
    page.run("document.body.replaceChildren(document.createElement('button'))")
    [control] = page.driver.execute_async_script(RUN_AXE)
    assert control.startswith("button-name"), "axe must be able to find a fault"


# Shuffles keyed controls in and out of keyless rows, and checks the order and the focus each time.
SHUFFLE = """
    import("./lib/dom.js").then(({h, patch}) => {
        const root = document.body.appendChild(document.createElement("div"));
        let seed = 1;
        const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
        const faults = [];
        for (let round = 0; round < 300; round++) {
            const kept = document.activeElement.textContent;
            const held = root.contains(document.activeElement) && document.activeElement;
            const names = [..."abcdefgh"].filter((name) => name === kept || below(4))
                .map((name) => [below(99), name]).sort().map(([, name]) => name);
            const rows = [[]];
            for (const name of names) {
                if (!below(3)) rows.push([]);
                rows.at(-1).push(h("button", {key: name}, name));
            }
            patch(root, rows.flatMap((row) => [below(2) && h("p"), h("div", {}, row)]));
            if (root.textContent !== names.join("") || (held && held !== document.activeElement))
                faults.push(round);
            const buttons = root.querySelectorAll("button");
            buttons[below(buttons.length)].focus();
        }
        arguments[0](faults);
    });
"""


def test_a_redraw_never_moves_the_focus(visit):
    assert visit().driver.execute_async_script(SHUFFLE) == []


def test_typed_sizes_stay_in_their_fields_and_a_point_off_the_board_is_refused(visit):
    page = visit()
    page.fill("Width", "17")
    page.keys("13", Keys.ENTER)
    assert page.texts("[type=number]", "value") == ["17", "13"]
    assert "#/game" not in page.driver.current_url
    start(page)
    page.sees("Your turn")
    page.run("document.querySelector('.board').focus()")
    for point in ("r7", "c17", "c0"):
        page.keys(point, Keys.ENTER)
        page.sees(f"This board has no {point}: it ends at q13.")
    page.keys("q13", Keys.ENTER)
    page.until(lambda: page.points()[:1] == ["q13"] and len(page.points()) == 2)

    page.press("To the start")
    page.press("Hint")
    page.until(lambda: page.points(".hint") and len(page.points()) == 2)
