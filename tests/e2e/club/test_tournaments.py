"""Tournaments from their making to their files."""

import csv
import io
import itertools

import pytest

from club.rig import admin_of, all_entries, assert_ratings_match_the_archive, sign_in, sign_up
from harness import wait_until


def code(wire, op, **fields):
    return wire.refusal(op, **fields)["code"]


class Evening:
    """A tournament that Ann organises, and its entrants' connections."""

    def __init__(self, server, ann, names, **fields):
        self.server, self.ann, self.wires = server, ann, {}
        self.name = ann.ok("tournament.new", name="Friday", **fields)["tournament"]
        for name in names:
            self.enter(name)

    def enter(self, name):
        self.wires[name] = sign_up(self.server, name)
        return self.wires[name].ask("tournament.join", tournament=self.name)

    def ask(self, op, **fields):
        return self.ann.ok(f"tournament.{op}", tournament=self.name, **fields)

    def refused(self, op, wire=None, **fields):
        return code(wire or self.ann, f"tournament.{op}", tournament=self.name, **fields)

    def until(self, **wanted):
        return wait_until(lambda: wanted.items() <= (now := self.ask("get")).items() and now)

    def in_play(self):
        """Once every board that is still open has its game."""

        def found():
            undecided = [each for each in self.ask("get")["pairings"] if not each["result"]]
            started = [each for each in undecided if each["started"]]
            return len(started) == len({each["board"] for each in undecided}) and started

        return wait_until(found)

    def finish_games(self):
        """The name that is later in the alphabet resigns."""
        for pairing in self.in_play():
            loser = max(pairing["black"], pairing["white"])
            self.wires[loser].ok("game.resign", game=pairing["game"])

    def points(self):
        return {each["player"]: each["points"] for each in self.ask("get")["standings"]}


@pytest.mark.threaded
def test_a_round_robin_runs_itself_and_tells_everyone(server, ann, wire):
    wire.ok("club.watch")
    evening = Evening(server, ann, "ABCDE", format="round-robin", rated=True)
    assert wire.event("tournament_status")["status"] == "open"
    wire.ok("tournament.watch", tournament=evening.name)
    assert evening.ask("start").items() >= {"round": 1, "rounds": 5, "entrants": 5}.items()
    assert evening.enter("Late")["error"]["code"] == "not_allowed"
    for number in range(1, 6):
        assert evening.wires["A"].event("tournament_status")["round"] == number
        evening.finish_games()
    last = wire.event("tournament", status="over")
    assert last["standings"] == evening.ask("get")["standings"]
    assert [(each["rank"], each["points"], each["byes"]) for each in last["standings"]] == [
        (rank, 6 - rank, 1) for rank in range(1, 6)
    ]
    games = [pairing for pairing in last["pairings"] if pairing["game"]]
    met = sorted(tuple(sorted([game["black"], game["white"]])) for game in games)
    assert met == list(itertools.combinations("ABCDE", 2))
    archived = all_entries(wire, tournament=evening.name)
    assert {entry["entry"] for entry in archived} == {game["entry"] for game in games}
    assert len(assert_ratings_match_the_archive(wire)) == 5
    assert evening.refused("join") == "not_allowed"


def test_only_the_organiser_or_the_admin_runs_it(server, ann, bo, wire):
    assert code(wire, "tournament.new", name="Mine") == "not_allowed"
    evening = Evening(server, ann, "A")
    assert evening.refused("start") == "conflict"
    evening.enter("B")
    for stranger in bo, wire, evening.wires["A"]:
        assert evening.refused("start", stranger) == "not_allowed"
        assert evening.refused("cancel", stranger) == "not_allowed"
        assert evening.refused("leave", stranger, player="B") == "not_allowed"
    assert evening.ask("get").items() >= {"status": "open", "entrants": 2}.items()
    admin_of(server).ok("tournament.start", tournament=evening.name)
    assert evening.refused("start") == "conflict"
    evening.ask("start", round=1)
    (pairing,) = evening.in_play()
    assert evening.refused("adjudicate", bo, game=pairing["game"], result="draw") == "not_allowed"
    player = evening.wires[pairing["black"]]
    assert player.event("game_start")["tournament"] == evening.name
    player.ok("game.move", move="h8")
    assert code(player, "game.hint") == code(player, "game.offer", kind="undo") == "not_allowed"
    player.ok("game.resign")
    assert code(player, "game.offer", kind="rematch") == "not_allowed"


def test_manual_rounds_wait_and_a_swiss_takes_latecomers_until_halfway(server, ann):
    evening = Evening(server, ann, "ABCD", rounds=4, manual=True)
    for number in range(1, 5):
        assert evening.ask("start")["round"] == number
        assert evening.refused("start") == "conflict"
        assert evening.enter(f"Late {number}")["ok"] == (number <= 2)
        evening.finish_games()
        if number == 2:
            evening.ask("leave", player="D")
        assert evening.ask("get")["round"] == number
    pairings = evening.until(status="over")["pairings"]
    rounds = {
        name: [p["round"] for p in pairings if name in (p["black"], p["white"])]
        for name in ("D", "Late 1", "Late 2")
    }
    assert rounds == {"D": [1, 2], "Late 1": [2, 3, 4], "Late 2": [3, 4]}
    assert len({frozenset([p["black"], p["white"]]) for p in pairings}) == len(pairings)


def test_two_games_share_an_opening_with_the_colours_swapped(server, ann):
    evening = Evening(server, ann, "ABC", rounds=1, games=2, opening="balanced")
    evening.ask("start")
    starts = []
    for _ in range(2):
        assert len(evening.in_play()) == 1
        starts.append(evening.wires["A"].event("game_start"))
        evening.finish_games()
    assert starts[0]["moves"] == starts[1]["moves"] != []
    assert {start["you"] for start in starts} == {"black", "white"}
    evening.until(status="over")
    assert evening.points() == {"A": 2, "C": 2, "B": 0}


def test_points_follow_the_players_when_colours_change_hands(server, ann):
    evening = Evening(server, ann, "AB", opening="swap2")
    evening.ask("start")
    (began,) = evening.in_play()
    evening.wires[began["black"]].ok("game.choose", moves="h8 a1 i9")
    evening.wires[began["white"]].ok("game.choose", color="black")
    assert evening.in_play()[0]["black"] == began["white"]
    (ended,) = evening.ask("adjudicate", game=began["game"], result="black")["pairings"]
    assert (ended["result"], ended["reason"]) == ("black", "adjudicated")
    assert evening.points() == {began["white"]: 1, began["black"]: 0}
    assert ann.ok("archive.get", entry=ended["entry"])["winner"] == "black"

    evening.ask("adjudicate", game=began["game"], result="white")
    assert evening.points() == {began["white"]: 0, began["black"]: 1}
    assert ann.ok("archive.get", entry=ended["entry"])["winner"] == "black"
    assert evening.refused("adjudicate", game="g" + "0" * 16, result="draw") == "not_found"


def test_a_player_who_does_not_appear_forfeits_and_is_withdrawn(server, ann):
    terms = {"rated": True, "grace_ms": 50, "games": 2, "manual": True, "rounds": 3}
    evening = Evening(server, ann, "A", levels=[1], **terms)
    evening.ask("start")
    wait_until(lambda: all(pairing["result"] for pairing in evening.ask("get")["pairings"]))
    now = evening.ask("get")
    assert [pairing["reason"] for pairing in now["pairings"]] == ["forfeit"] * 2
    assert [(each["points"], each["withdrawn"]) for each in now["standings"]] == [
        (2, False),
        (0, True),
    ]
    assert ann.ok("player.get", player="A")["ratings"]["freestyle"]["games"] == 0
    assert evening.wires["A"].ok("tournament.join", tournament=evening.name)["entrants"] == 2


def test_levels_play_each_other_with_nobody_there_and_through_a_crash(server, ann):
    evening = Evening(server, ann, "", format="round-robin", levels=[1, 2, 3, 4], games=2)
    evening.ask("start")
    server.restart()
    evening.ann = sign_in(server, "Ann")
    final = evening.until(status="over")
    assert sum(each["points"] for each in final["standings"]) == 12
    assert len(all_entries(evening.ann, tournament=evening.name)) == 12
    assert evening.points()["level-4"] > evening.points()["level-1"]


def test_a_cancelled_tournament_starts_no_more_games(server, ann):
    evening = Evening(server, ann, "AB", rounds=3, games=2)
    evening.ask("start")
    assert [each["name"] for each in sign_in(server, "A").login["tournaments"]] == ["Friday"]
    assert evening.ask("cancel")["status"] == "playing"
    evening.finish_games()
    assert len(evening.until(status="over")["pairings"]) == 1


def test_tournaments_are_limited_listed_and_safe_to_make_again(start_club):
    server = start_club("--max-entrants", 2)
    ann = sign_up(server, "Ann")
    key = {"retry_key": "a-key-for-just-this-one"}
    evening = Evening(server, ann, "AB", **key)
    assert evening.enter("C")["error"]["code"] == "busy"
    evening.wires["B"].ok("tournament.leave", tournament=evening.name)
    evening.wires["C"].ok("tournament.join", tournament=evening.name)
    assert ann.ok("tournament.new", name="Friday", **key)["tournament"] == evening.name
    assert code(ann, "tournament.new", name="Monday", **key) == "conflict"
    for wrong in {"levels": [11]}, {"levels": 3}, {"format": "round-robin", "rounds": 2}:
        assert code(ann, "tournament.new", name="Wrong", **wrong) == "bad_argument"
    later = [ann.ok("tournament.new", name=str(number))["tournament"] for number in range(9)]
    assert code(ann, "tournament.new", name="Eleventh") == "busy"
    evening.ask("cancel")
    page = ann.ok("tournament.list", status="open", limit=2, after=later[-1])
    assert [each["tournament"] for each in page["tournaments"]] == later[-2:-4:-1]
    assert len(ann.ok("tournament.list", status="over")["tournaments"]) == 1


def test_in_the_files_every_name_stays_text(server, ann):
    names = ["+1", '=cmd|"x",y', "@a;=b]"]
    evening = Evening(server, ann, names, format="round-robin")
    evening.ask("start")
    for number in range(1, 4):
        evening.until(round=number)
        evening.finish_games()
    evening.until(status="over")

    def table(**fields):
        text = evening.ask("export", **fields)["text"]
        return list(csv.DictReader(io.StringIO(text.removeprefix("\ufeff"))))

    standings = table()
    assert [(row["player"], row["points"]) for row in standings] == [
        ("'" + name, str(3 - place)) for place, name in enumerate(names)
    ]
    cells = sorted(standings[1][f"round {number}"] for number in (1, 2, 3))
    assert [cell[0] + cell[2:] for cell in cells] == ["10", "31", "be"]
    assert {row["black"] for row in table(table="games")} == {"'" + name for name in names}
    games = ann.ok("record.read", text=evening.ask("export", format="sgf")["text"])["games"]
    assert [(game["info"]["event"], game["info"]["round"]) for game in games] == [
        ("Friday", number) for number in "123"
    ]
    assert {side["name"] for game in games for side in game["players"].values()} == set(names)
    assert f"   1  +1{' ' * 24}3" in ann.type(f"standings {evening.name}")


def test_what_a_tournament_is_called_leads_to_its_name(server, ann):
    evening = Evening(server, ann, "")
    assert f"give {evening.name} in its place" in ann.type("standings friday")
    assert evening.name in ann.type("start Friday")
    assert 'no tournament "Monday". "tournaments" lists them' in ann.type("standings Monday")


def test_pairings_keep_their_rows_when_players_are_deleted(server, ann):
    evening = Evening(server, ann, "ABC", format="round-robin", manual=True)
    evening.ask("start")
    evening.finish_games()
    before = evening.ask("get")
    players = [None] + [each["player"] for each in before["standings"]]
    for pairing in before["pairings"]:
        assert players[pairing["black_row"]] == pairing["black"]
        assert players[pairing["white_row"] or 0] == pairing["white"]
    for name in "AB":
        evening.wires[name].ok("player.delete", player=name)
    rows = [
        [(each["black_row"], each["white_row"]) for each in now["pairings"]]
        for now in (before, evening.ask("get"))
    ]
    assert rows[0] == rows[1]
