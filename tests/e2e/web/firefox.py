"""A real headless Firefox, driven over WebDriver BiDi, which it speaks with no driver between."""

import contextlib
import itertools
import json
import subprocess

import websocket
from browser import FIND_CELL, FIND_CONTROL, Page

from harness import PATIENCE, wait_until

# Remote control turns off updates and telemetry. These keep the rest from the network.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "ui.prefersReducedMotion": 1,
}

LOCATE_CONTROL = f"""
    const control = (function () {{ {FIND_CONTROL} }})(...arguments);
    control?.scrollIntoView({{block: "nearest"}});
    const box = control?.getBoundingClientRect();
    return box && [box.x + box.width / 2, box.y + box.height / 2];
"""


@contextlib.contextmanager
def launch_firefox(program, profile):
    """Yields its socket."""
    profile.mkdir()
    lines = (
        f"user_pref({json.dumps(name)}, {json.dumps(to)});\n" for name, to in PREFERENCES.items()
    )
    (profile / "user.js").write_text("".join(lines))
    command = [
        program,
        "--headless",
        "--no-remote",
        "--profile",
        profile,
        "--remote-debugging-port=0",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            announcement = profile / "WebDriverBiDiServer.json"
            text = wait_until(lambda: announcement.exists() and announcement.read_text())
            url = f"ws://127.0.0.1:{json.loads(text)['ws_port']}/session"
            socket = websocket.create_connection(url, PATIENCE, suppress_origin=True)
            with contextlib.closing(socket):
                yield socket
        finally:
            process.terminate()


class FirefoxPage(Page):
    """As much of Page as reads, presses and clicks."""

    def __init__(self, socket, server):
        self.address = f"http://127.0.0.1:{server.http_port}/"
        self._socket, self._ids, self._log = socket, itertools.count(), []
        self.call("session.new", capabilities={})
        self.call("session.subscribe", events=["log.entryAdded"])
        self._context = self.call("browsingContext.getTree")["contexts"][0]["context"]

    def call(self, method, **params):
        self._socket.send(json.dumps({"id": next(self._ids), "method": method, "params": params}))
        while (message := json.loads(self._socket.recv()))["type"] == "event":
            self._log.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def console(self):
        return self._log

    def run(self, script, *arguments):
        call = f"(function () {{ {script} }})(...{json.dumps(arguments)})"
        outcome = self.call(
            "script.evaluate",
            expression=f"JSON.stringify({call} ?? null)",
            target={"context": self._context},
            awaitPromise=False,
        )
        assert outcome["type"] == "success", outcome
        return json.loads(outcome["result"]["value"])

    def go(self, where=""):
        url = self.address + where
        self.call("browsingContext.navigate", context=self._context, url=url, wait="complete")
        return self

    def game(self):
        return self.until(lambda: self.run("return location.hash").partition("#/game/")[2])

    def _click_at(self, x, y):
        steps = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        steps += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": steps}
        self.call("input.performActions", context=self._context, actions=[mouse])

    def press(self, label, group=None):
        self._click_at(*self.until(lambda: self.run(LOCATE_CONTROL, label, group), repr(label)))

    def click_cell(self, x, y):
        self._click_at(*self.run(FIND_CELL, x, y))
