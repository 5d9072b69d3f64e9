"""A real headless Chromium, driven as a person would: by what is written on things."""

import os
import re
import shutil
import time

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By

from harness import PATIENCE

# With `--dist loadgroup`, one worker runs them all, in one browser.
IN_A_BROWSER = [pytest.mark.heavy, pytest.mark.xdist_group("browser")]

DESKTOP = (1280, 800)
PHONE = (375, 553)
PHONE_ON_ITS_SIDE = (667, 320)

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--mute-audio",
    "--no-proxy-server",
    "--host-resolver-rules=MAP *.localhost 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    # Processes that would cost more than the page does.
    "--disable-features=BackForwardCache,SpareRendererForSitePerProcess,AudioServiceOutOfProcess,"
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,OptimizationGuideOnDeviceModel",
    "--force-prefers-reduced-motion",
    "--window-size=1400,1000",
]

FIND_CONTROL = """
    const within = document.querySelector("dialog") ?? document;
    const scope = arguments[1] ? within.querySelector(`[aria-label="${arguments[1]}"]`) : within;
    return [...(scope?.querySelectorAll("button, a, label, input, select, textarea") ?? [])].find(
        (control) => !control.hasAttribute("aria-disabled") &&
            (control.getAttribute("aria-label") ?? control.textContent) === arguments[0]);
"""

FIND_CELL = """
    const board = document.querySelector(".board");
    const locate = () =>
        new DOMPoint(arguments[0] * 100, arguments[1] * 100).matrixTransform(board.getScreenCTM());
    if (locate().y < 0) scrollTo(0, 0);
    return [locate().x, locate().y];
"""

# Whatever sticks out of the window or out of its own box, unless it is meant to end in dots.
FIND_CLIPPED = """
    return [...document.querySelectorAll("body, header *, main *")].filter((element) =>
        element instanceof HTMLElement && element.clientWidth > 1 &&
        (element.getBoundingClientRect().right > document.documentElement.clientWidth + 1 ||
         (element.matches("body, button, .button, .row, .choice span, .tabs span, .card, bdi") &&
          element.scrollWidth > element.clientWidth + 1))
    ).map((element) => element.outerHTML.slice(0, 120));
"""

FIND_OUT_OF_VIEW = """
    return [...document.querySelectorAll(arguments[0])].filter((element) => {
        const {left, top, right, bottom} = element.getBoundingClientRect();
        const middle = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left < 0 || top < 0 || right > innerWidth + 0.5 || bottom > innerHeight + 0.5 ||
            !element.contains(middle);
    }).map((element) => element.outerHTML.slice(0, 120));
"""


def find_program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not on PATH; scripts/test installs it"
    return found


def launch():
    options = webdriver.ChromeOptions()
    options.binary_location = find_program("chromium", "chromium-browser", "google-chrome")
    for flag in FLAGS + (["--no-sandbox"] if os.geteuid() == 0 else []):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    driver = webdriver.Chrome(service=Service(find_program("chromedriver")), options=options)
    driver.home = driver.window = driver.current_window_handle
    return driver


class Page:
    """One person's visit. Each after the first has a window and a host name, and so a storage, of
    their own."""

    def __init__(self, driver, server, size=DESKTOP, person=0):
        self._driver = driver
        host = f"person{person}.localhost" if person else "127.0.0.1"
        self.address = f"http://{host}:{server.http_port}/"
        self._window = driver.home
        if person:
            self._switch(driver.home)
            driver.switch_to.new_window("window")
            self._window = driver.window = driver.current_window_handle
        self.command("Storage.clearDataForOrigin", origin=self.address[:-1], storageTypes="all")
        self.command("Emulation.setFocusEmulationEnabled", enabled=True)
        self.resize(size)
        self.prefer("light")

    def _switch(self, window):
        if self._driver.window != window:
            self._driver.switch_to.window(window)
            self._driver.window = window

    @property
    def driver(self):
        self._switch(self._window)
        return self._driver

    def resize(self, size):
        self.touch = size != DESKTOP
        width, height = size
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": self.touch}
        self.command("Emulation.setDeviceMetricsOverride", **metrics)
        self.command("Emulation.setTouchEmulationEnabled", enabled=self.touch)

    def close(self):
        """Returns what was written to the console."""
        self.driver.get("about:blank")
        written = self.console()
        if self._window != self._driver.home:
            self.driver.close()
        return written

    def console(self):
        """What has been written to it since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

    def forgive_failed_connections(self):
        """Chromium reports each attempt on a server that is down, and no page can prevent that."""
        attempts = re.compile(r"WebSocket connection to|icon\.svg - Failed to load")
        others = [line for line in self.console() if not attempts.search(line)]
        assert not others, others

    def prefer(self, theme):
        features = [{"name": "prefers-color-scheme", "value": theme}]
        self.command("Emulation.setEmulatedMedia", features=features)

    def command(self, name, **parameters):
        return self.driver.execute_cdp_cmd(name, parameters)

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def go(self, where=""):
        """`where` may be a link from another person's page."""
        path = re.sub(r"^http://[^/]*/", "", where)
        self.driver.get(where if where == "about:blank" else self.address + path)
        self._wait_for_screen()
        return self

    def reload(self):
        self.driver.refresh()
        self._wait_for_screen()

    def _wait_for_screen(self):
        """Most screens are fetched only once the page has loaded."""
        self.until(lambda: not self.count("body[aria-busy]"), "the screen")

    def until(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            assert time.monotonic() < deadline, f"{what} never came; the page says:\n{self.text()}"
            time.sleep(0.04)
        return value

    def texts(self, selector, of="innerText"):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e[arguments[1]])"
        return self.run(script, selector, of)

    def text(self):
        return self.texts("body")[0]

    def sees(self, text):
        self.until(lambda: text in self.text(), repr(text))

    def count(self, selector):
        return len(self.texts(selector, "tagName"))

    def points(self, selector=".stones .stone"):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.dataset.point)"
        return self.run(script, selector)

    def sees_stones(self, points):
        self.until(lambda: self.points() == points, points)

    def control(self, label, group=None):
        return self.until(lambda: self.run(FIND_CONTROL, label, group), repr(label))

    def press(self, label, group=None):
        try:
            self.control(label, group).click()
        except StaleElementReferenceException:
            self.press(label, group)

    def press_if_there(self, label):
        """Looks and presses at one moment, and returns whether it could be pressed."""
        script = f"const it = (() => {{ {FIND_CONTROL} }})(); it?.click(); return !!it"
        return self.run(script, label, None)

    def select(self, label, option):
        self.control(label).find_element(By.XPATH, f'option[.="{option}"]').click()

    def fill(self, label, text):
        field = self.control(label)
        self.run("arguments[0].focus(); arguments[0].select()", field)
        self.keys(text + "\t")

    def keys(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()

    def click_cell(self, x, y, button="left"):
        self._wait_for_screen()
        x, y = self.run(FIND_CELL, x, y)
        if self.touch:
            self.command(
                "Input.dispatchTouchEvent", type="touchStart", touchPoints=[{"x": x, "y": y}]
            )
            self.command("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])
            return
        for kind in ("mousePressed", "mouseReleased"):
            self.command(
                "Input.dispatchMouseEvent", type=kind, x=x, y=y, button=button, clickCount=1
            )

    def click(self, *points, height=15):
        for point in points:
            self.click_cell(ord(point[0]) - ord("a"), height - int(point[1:]))

    def play(self, point):
        self.until(lambda: self.texts("h1") == ["Your turn"], "our turn")
        self.click(point)

    def game(self):
        return self.until(lambda: self.driver.current_url.partition("#/game/")[2].split("?")[0])

    def out_of_view(self, selector):
        """Those of the elements that are not wholly in the window, or that something covers."""
        assert self.count(selector), f"there is no {selector}"
        return self.run(FIND_OUT_OF_VIEW, selector)

    def screenshot(self, name):
        """Saved only if QUEENSTONE_SCREENSHOTS names a folder."""
        if folder := os.environ.get("QUEENSTONE_SCREENSHOTS"):
            size = self.run("return `${innerWidth}x${innerHeight}`")
            self.driver.save_screenshot(f"{folder}/{name}-{size}.png")

    def clipped(self):
        return self.run(FIND_CLIPPED)
