"""Every command in the reference's table of plain words works, and says what it should."""

import re

from club.rig import ADMIN_KEY, finish_game, secret_of, sign_in, sign_up
from harness import ROOT

TABLE = (ROOT / "docs/club-protocol.md").read_text().partition("| To | Type |")[2]
ANSWERS = {
    "signup Ann": "To sign in as Ann: login ",
    "logout": "You are signed out.",
    "login SECRET": "You are signed in as Cy.",
    "player": "Player Cy, online",
    "player Bo": "1 game",
    "players online": "level-10             3370      0 games, a bot, online",
    "ratings": "  17",
    "challenge Bo rated clock 5+3": "to Bo: rated freestyle 15x15, clock 5+3; open.",
    "challenge": "to anyone",
    "challenges": "from Bo",
    "decline challenge CHALLENGE": "; declined.",
    "accept challenge CHALLENGE": "You have accepted",
    "archive player Ann": "No such games.",
    "entry ENTRY": "black wins with h8 i8 j8 k8 l8",
    "explore h8 i9": "0 games reached this position.",
    "write sgf entry ENTRY": "PB[Cy]",
    "organise Friday rounds 5 clock 5+3 levels 2 3": "clock 5+3, 2 entrants; open.",
    "tournaments": '"Friday": swiss',
    "enter TOURNAMENT": "3 entrants",
    "start TOURNAMENT": "round 1 of 5.",
    "standings TOURNAMENT": "level-2 has a bye",
    "follow TOURNAMENT": "Round 1, black first:",
    "export tournament TOURNAMENT": '"row","rank","player"',
    "admin KEY": "You are the admin.",
    "close signup": "Sign-up is closed.",
    "open signup": "Sign-up is open.",
    "bar Bo": "Player Bo is barred.",
    "unbar Bo": "Player Bo is not barred.",
    "reset secret Bo": "To sign in as Bo: login ",
    "all jobs": "jobs",
}


def test_the_plain_words_in_the_reference_work(server, wire):
    assert set(re.findall(r"`([^`]+)`", TABLE)) == ANSWERS.keys()
    entry = finish_game(sign_up(server, "Cy"), sign_up(server, "Bo"), rated=True)["entry"]
    blanks = {"SECRET": secret_of("Cy"), "KEY": ADMIN_KEY, "ENTRY": entry}
    bo = sign_in(server, "Bo")
    for command, answer in ANSWERS.items():
        if "challenges" in command or "CHALLENGE" in command:
            blanks["CHALLENGE"] = bo.ok("challenge.new", to="Cy")["challenge"]
        said = wire.type(" ".join(blanks.get(word, word) for word in command.split()))
        assert answer in said, command
        assert "error" not in said, command
        if made := re.search(r"Tournament (\w+)", said):
            blanks["TOURNAMENT"] = made[1]
