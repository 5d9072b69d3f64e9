"""The page says what the server knows, however the network behaves."""

import collections
import os
import random
import time

from browser import IN_A_BROWSER
from test_page_play import start

pytestmark = IN_A_BROWSER

GAMES = int(os.environ.get("QUEENSTONE_RELAY_GAMES", "2"))
SEED = int(os.environ.get("QUEENSTONE_RELAY_SEED", "1"))
HOUR = {"initial_ms": 3_600_000}
OFFERS = {"draw": "a draw", "undo": "a takeback", "rematch": "a rematch"}

# What a page shows, in one look.
SHOWN = """
    const all = (selector) => [...document.querySelectorAll(selector)];
    const seconds = (color) => all(`[data-color=${color}] .clock`)[0]?.textContent
        .split(":").reduce((minutes, rest) => minutes * 60 + Math.floor(rest));
    return {
        moves: all(".stones .stone").map((stone) => stone.dataset.point),
        offer: all(".offer p")[0]?.textContent ?? null,
        headline: all("h1")[0]?.textContent,
        report: all(".report span")[0]?.textContent ?? null,
        clocks: {black: seconds("black"), white: seconds("white")},
    };
"""

TIME_THE_WARNING = """
    const board = document.querySelector(".board");
    const [schedule, delays] = [setTimeout, (window.delays = [])];
    window.setTimeout = (action, ms) => schedule(() => {
        action();
        queueMicrotask(() => board.querySelector(".unconfirmed") && delays.push(ms));
    }, ms);
"""


def seated(visit, wire, network, **fields):
    """The page, behind `network`, is black and to move; `wire` is white."""
    game = wire.ok("game.new", opponent="human", color="white", name="Bo", **fields)
    page = visit(f"#/game/{game['game']}?invite={game['invite']}", at=network)
    page.press("Join as black")
    page.sees("Your turn")
    return page


def test_a_stalled_move_is_shown_as_such_and_an_offer_behind_it_arrives(visit, wire, network):
    relay = network()
    page = seated(visit, wire, relay, clock=HOUR)
    relay.stall()
    page.run(TIME_THE_WARNING)
    page.click("h8")
    page.press("Takeback")
    page.sees("Still sending your move h8, and your offer of a takeback")
    assert page.points(".unconfirmed") == ["h8"]
    assert page.run("return delays")[0] < 2000  # the page's own timer, whatever the machine's load
    assert page.run("return document.title").startswith("Not confirmed yet")
    before = page.run(SHOWN)["clocks"]
    page.until(lambda: page.run(SHOWN)["clocks"]["black"] < before["black"], "our clock running")
    assert page.run(SHOWN)["clocks"]["white"] == 3600
    page.screenshot("stalled")
    relay.mend()
    wire.event("state", moves=["h8"], offer={"kind": "undo", "by": "black"})
    page.sees("You proposed a takeback")
    assert page.points(".unconfirmed") == []
    page.forgive_failed_connections()


def test_an_answer_to_an_offer_that_was_replaced_is_reported_and_not_applied(visit, wire, network):
    relay = network()
    page = seated(visit, wire, relay, moves=["h8", "i9"])
    page.play("a1")
    wire.event("state", turn="white")
    wire.ok("game.move", move="b2")
    wire.ok("game.offer", kind="undo")
    page.sees("proposes a takeback")
    relay.stall()
    page.press("Accept")
    wire.ok("game.offer", kind="draw")
    relay.mend()
    page.sees("Your acceptance of a takeback did not go through")
    page.sees("proposes a draw")
    assert wire.ok("game.get")["status"] == "playing"
    page.forgive_failed_connections()


def test_a_host_on_another_screen_is_called_to_the_game(visit, wire):
    page = visit()
    page.press("Friend")
    page.select("Clock", "30 min + 20 s")
    game = start(page, "Invite a friend")
    invite = page.control("Invitation").get_property("value").partition("invite=")[2]
    page.press("Queens")
    page.reload()
    page.sees("Place 8 queens")
    wire.ok("game.join", game=game, invite=invite, name="Bo")
    page.sees("Bo has joined. Your turn. Your clock is running.")
    assert page.run("return document.title") == "(1) Your turn · 8 queens · Queenstone"
    page.driver.find_element("css selector", ".call a").click()
    page.play("h8")
    wire.event("state", moves=["h8"])
    assert page.run("return document.title") == "White to move · Queenstone"

    latecomer = visit(f"#/game/{game}?invite={invite}")
    latecomer.sees("This invitation has been used")


class Player:
    def __init__(self, page, relay):
        self.page, self.relay = page, relay
        self.color = None

    def shown(self):
        return self.page.run(SHOWN)


class Match:
    """Two people who act at random, at times both at once, and a referee that sees every state."""

    def __init__(self, players, wire, rng):
        self.players, self.wire, self.rng = players, wire, rng
        self.game = self.state = None
        self.tally = collections.Counter()

    def disturb(self, player):
        relay, rng = player.relay, self.rng
        faults = {
            "none": relay.mend,
            "delay": lambda: setattr(relay, "delay", rng.uniform(0.02, 0.2)),
            "stall": lambda: relay.stall(
                rng.uniform(0.2, 2), rng.choice([["up"], ["down"], ["up", "down"]])
            ),
            "lost request": lambda: relay.cut_at_next("up"),
            "lost reply": lambda: relay.cut_at_next("down"),
            "silence": relay.go_silent,
        }
        [name] = rng.choices(list(faults), [6, 6, 6, 4, 4, 0.5])
        relay.mend()
        faults[name]()
        self.tally[f"fault: {name}"] += 1

    def history(self):
        """The states since this step began."""
        self.state = self.wire.ok("game.get", game=self.game)
        return [event for event in self.wire.events if event["event"] == "state"]

    def agrees(self, player):
        """Whether the page shows the server's state, which has a reading before and after it."""
        earlier = self.wire.ok("game.get", game=self.game)
        shown = player.shown()
        state = self.state = self.wire.ok("game.get", game=self.game)
        offer = state.get("offer")
        if offer:
            who = "You proposed" if offer["by"] == player.color else "Your opponent proposes"
            offer = f"{who} {OFFERS[offer['kind']]}."
        if state["status"] == "over":
            headline = {None: "Draw", player.color: "You won"}.get(state["winner"], "You lost")
        elif state["turn"] == player.color:
            headline = "Your turn"
        else:
            headline = f"{state['turn'].title()} to move"
        for color, seconds in shown["clocks"].items():
            least, most = (each["clock"][f"{color}_ms"] // 1000 for each in (state, earlier))
            slack = 2 if state["clock"]["running"] == color else 0  # the state's time on its way
            if seconds is None or not least <= seconds <= most + slack:
                return False
        return (shown["moves"], shown["offer"], shown["headline"]) == (
            state["moves"],
            offer,
            headline,
        )

    def settle(self, actions, contested=False):
        """Each action is a player, its name in a report, and a test of a state that shows it."""
        for player, name, happened in actions:

            def outcome(player=player, name=name, happened=happened):
                if any(map(happened, self.history())):
                    return "happened"
                return (player.shown()["report"] or "").startswith(name) and "reported"

            result = player.page.until(outcome, f"{name}, or a report of it")
            assert contested or result == "happened", player.shown()
            self.tally[result] += 1
            if result == "reported":
                player.page.press("Dismiss")
        for player in self.players:
            player.page.until(lambda player=player: self.agrees(player), "the server's state")
            if report := player.shown()["report"]:
                # Only an offer can come and go unseen by its maker.
                assert contested and "offer" in report, report
                player.page.press("Dismiss")
        self.wire.events.clear()

    def move(self, player):
        """Black's stones go along one row and white's along another, so that games are short."""
        moves = self.state["moves"]
        row = 8 if player.color == "black" else 9
        point = next(f"{c}{row}" for c in "defghijk" if f"{c}{row}" not in moves)
        player.page.click(point)
        return [(player, "Your move", lambda state: state["moves"] == [*moves, point])]

    def press(self, player, label, name, happened):
        """Nothing, if the other's action has come first and taken the button away."""
        return [(player, name, happened)] if player.page.press_if_there(label) else []

    def offer(self, player, kind):
        label = {"draw": "Offer draw", "undo": "Takeback", "rematch": "Rematch"}[kind]
        wanted = {"kind": kind, "by": player.color}
        return self.press(
            player,
            label,
            "Your offer",
            lambda state: (
                state.get("offer") == wanted or (kind, state["reason"]) == ("draw", "agreed")
            ),
        )

    def answer(self, player, label):
        before = self.state
        agreed = {
            "draw": lambda state: state["reason"] == "agreed",
            "undo": lambda state: len(state["moves"]) < len(before["moves"]),
            "rematch": lambda state: state["status"] == "playing",
        }[before["offer"]["kind"]]
        if label == "Accept":
            return self.press(player, label, "Your acceptance", agreed)
        name = "Your refusal" if label == "Decline" else "Your withdrawal"
        return self.press(
            player, label, name, lambda state: not state.get("offer") and not agreed(state)
        )

    def step(self):
        rng, offer = self.rng, self.state.get("offer")
        mover, waiter = sorted(self.players, key=lambda each: each.color != self.state["turn"])
        for player in self.players:
            self.disturb(player)
        luck = rng.random()
        if offer:
            maker, asked = sorted(self.players, key=lambda each: each.color != offer["by"])
            accepts = rng.random() < (0.3 if offer["kind"] == "draw" else 0.6)
            actions = self.answer(maker, "Withdraw") if luck < 0.3 else []
            actions += self.answer(asked, "Accept" if accepts else "Decline")
            self.settle(actions, contested=luck < 0.3)
        elif luck < 0.03:
            waiter.page.press("Resign")
            waiter.page.sees("Resign this game?")
            self.settle(
                self.press(waiter, "Resign", "Your resig", lambda s: s["reason"] == "resign")
            )
        elif luck < 0.25:
            wins = len(self.state["moves"]) == 8
            self.settle(self.move(mover) + self.offer(mover, rng.choice(["draw", "undo"])), wins)
        elif luck < 0.45:
            actions = self.offer(waiter, rng.choice(["draw", "undo"]))
            self.settle(actions + self.move(mover), contested=True)
        else:
            self.settle(self.move(mover))

    def invite(self):
        host, guest = self.players
        host.page.go("#/")
        host.page.press("Friend")
        host.page.select("Clock", "30 min + 20 s")
        self.disturb(host)
        self.game = start(host.page, "Invite a friend")
        self.wire.ok("game.watch", game=self.game)
        guest.page.go(host.page.control("Invitation").get_property("value"))
        guest.page.control("Join as white")
        self.disturb(guest)
        guest.page.press("Join as white")
        host.color, guest.color = "black", "white"
        self.settle([(guest, "Join", lambda state: state["status"] == "playing")])

    def rematch(self):
        asker, asked = self.rng.sample(self.players, 2)
        self.disturb(asker)
        self.settle(self.offer(asker, "rematch"))
        self.disturb(asked)
        actions = self.answer(asked, "Accept")
        asker.color, asked.color = asked.color, asker.color
        self.settle(actions)


def test_games_through_a_bad_network_end_as_the_server_has_them(visit, wire, network):
    """QUEENSTONE_RELAY_GAMES and QUEENSTONE_RELAY_SEED make it longer, or different."""
    relays = [network(), network()]
    match = Match([Player(visit(at=relay), relay) for relay in relays], wire, random.Random(SEED))
    began = time.monotonic()
    for number in range(GAMES):
        match.rematch() if number % 5 else match.invite()
        while match.state["status"] != "over":
            match.step()
        match.tally[f"ended: {match.state['reason']}"] += 1
    print(f"{GAMES} games in {time.monotonic() - began:.0f} s", sorted(match.tally.items()))
    for player in match.players:
        player.relay.mend()
        player.page.forgive_failed_connections()
