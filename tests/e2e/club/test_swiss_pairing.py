"""Swiss pairings, checked against networkx's matching. QUEENSTONE_SWISS_TRIALS sets how many."""

import itertools
import json
import os
import subprocess
from collections import Counter

import networkx
import pytest

from harness import BUILD

TRIALS = int(os.environ.get("QUEENSTONE_SWISS_TRIALS", "152"))
BYE = -1


@pytest.fixture(scope="module")
def tournaments():
    program = [BUILD / "tests" / "swiss_trials", str(TRIALS)]
    lines = subprocess.run(program, capture_output=True, check=True).stdout.splitlines()
    assert len(lines) == TRIALS
    return [json.loads(line) for line in lines]


def fewest_repeats(players, met):
    """A pair that has met twice counts twice."""
    graph = networkx.Graph()
    for pair in itertools.combinations(players, 2):
        graph.add_edge(*pair, weight=1000 - met[frozenset(pair)])
    return sum(met[frozenset(pair)] for pair in networkx.max_weight_matching(graph, True))


def test_no_pairing_or_bye_repeats_where_a_matching_finds_a_way_round(tournaments):
    rounds = forced = 0
    for tournament in tournaments:
        met = Counter()
        for round_ in tournament:
            players = round_["players"] + [BYE] * (len(round_["players"]) % 2)
            pairs = [frozenset(board[:2]) for board in round_["boards"]]
            assert sorted(itertools.chain(*pairs)) == sorted(players)
            if repeats := sum(met[pair] for pair in pairs):
                assert repeats == fewest_repeats(players, met)
                forced += 1
            met.update(pairs)
            rounds += 1
    print(f"{len(tournaments)} tournaments, {rounds} rounds, {forced} with a forced repeat")
    assert forced > 0, "no trial was hard"


def test_with_room_to_choose_colours_stay_even_and_points_close(tournaments):
    gaps = []
    for tournament in tournaments:
        balance, points = Counter(), Counter()
        for round_ in tournament[: len(tournament[0]["players"]) // 4]:
            for black, white, score in round_["boards"]:
                if white != BYE:
                    gaps.append(abs(points[black] - points[white]))
                    balance.update({black: 1, white: -1})
                points.update({black: score, white: 1 - score})
            assert max(map(abs, balance.values())) <= 2
    assert sum(gaps) / len(gaps) < 0.25
