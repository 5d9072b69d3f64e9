"""What a large Swiss does to other clients, and where a bot of known strength settles."""

import random
import threading
from pathlib import Path

from .serving import Wire, serve

PLAYERS = 500
ROUNDS = 5
LEVEL = 4


def ping_until(wire: Wire, done: threading.Event, times: list[float]) -> None:
    while not done.wait(0.002):
        wire.ask("ping")
        times.append(wire.last_ms)


def measure_pairing(build: Path, folder: Path) -> None:
    """Results are adjudicated at random. A round's time runs until all its games are made."""
    with serve(build, folder) as port:
        organiser, entrant, pinger = Wire(port), Wire(port), Wire(port)
        organiser.ask("player.new", name="organiser")
        made = organiser.ask("tournament.new", name="Large", rounds=ROUNDS, manual=True)
        name = {"tournament": made["tournament"]}
        for number in range(PLAYERS):
            entrant.ask("player.new", name=f"player {number}")
            entrant.ask("tournament.join", **name)
        for number in range(1, ROUNDS + 1):
            done = threading.Event()
            pings: list[float] = []
            thread = threading.Thread(target=ping_until, args=(pinger, done, pings))
            thread.start()
            organiser.ask("tournament.start", **name)
            done.set()
            thread.join()
            print(
                f"Round {number} began in {organiser.last_ms:.0f} ms; "
                f"the slowest of {len(pings)} pings meanwhile took {max(pings):.1f} ms"
            )
            for pairing in organiser.ask("tournament.get", **name)["pairings"][-PLAYERS // 2 :]:
                result = random.choice(["black", "white", "black", "white", "draw"])
                organiser.ask("tournament.adjudicate", game=pairing["game"], result=result, **name)


def measure_rating(build: Path, folder: Path, games: int) -> None:
    """It takes each colour in turn, against the level of its own and those on either side."""
    with serve(build, folder) as port:
        bot = Wire(port)
        bot.ask("player.new", name=f"as level {LEVEL}", bot=True)
        for number in range(1, games + 1):
            color, seed = ("black", "white")[number % 2], random.randrange(2**31)
            state = bot.ask("game.new", rated=True, level=LEVEL - 1 + number % 3, color=color)
            while state["status"] == "playing":
                found = bot.ask("position.analyze", moves=state["moves"], level=LEVEL, seed=seed)
                state = bot.ask("game.move", move=found["move"])
            bot.ask("game.close")
            if number % 100 == 0 or number in (10, 30, games):
                print(number, bot.ask("player.get")["ratings"]["freestyle"])
        anchor = bot.ask("player.get", player=f"level-{LEVEL}")["ratings"]["freestyle"]["rating"]
        print(f"Level {LEVEL} is {anchor}")
