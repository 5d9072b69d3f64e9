"""The library's players, challenges, archive and tournaments, in both forms."""

import pytest

from harness import PATIENCE, wait_until
from queenstone import (
    Account,
    Challenge,
    Conflict,
    NotAllowed,
    Presence,
    SignedOut,
    Timeout,
    Tournament,
)

from .clubhouse import ADMIN_KEY, FIVE, next_of, play_five


@pytest.fixture
def server(club_server):
    return club_server


@pytest.fixture
def ann(client):
    client.sign_up("Ann")
    return client


@pytest.fixture
def bo(blocking):
    blocking.sign_up("Bo", bot=True)
    return blocking


def start_game(ann, bo, **terms):
    ann.challenge("bo", color="black", **terms)
    offer = next_of(bo, Challenge, from_="Ann", status="open")
    white = bo.accept_challenge(offer.challenge)
    return next_of(ann, "game"), white


def test_a_rated_game_is_played_and_found_again(ann, bo):
    black, white = start_game(ann, bo, rated=True)
    assert (black.token, black.seated, black.state.players.white.player) == (None, True, "Bo")
    entry = ann.get_entry(play_five(black, white).entry)

    assert (entry.moves, entry.winner, entry.rated) == (FIVE, "black", True)
    rating = ann.get_player().ratings["freestyle"]
    assert rating.rating == 1500 + entry.players.black.rating_change > 1500
    assert [point.rating for point in bo.rating_history("ann")] == [rating.rating]
    assert [each.player for each in ann.list_players(bot=False).players] == ["Ann"]
    assert [each.entry for each in ann.iter_entries("h8 o15", player="Bo")] == [entry.entry]
    assert [(each.move, each.black) for each in ann.explore(FIVE[:4]).moves] == [("j8", 1)]
    assert "PB[Ann]" in ann.export_entries().text
    assert "PW[Bo]" in ann.write_record(entry)
    assert ann.review(entry, nodes=200).loser == "white"


def test_a_challenge_is_declined_or_taken_back(ann, bo):
    bo.decline_challenge(ann.challenge("Bo").challenge, "later")
    assert next_of(ann, Challenge, status="declined").reason == "later"
    made = ann.challenge(clock={"initial_ms": 60_000})
    assert [(each.to, each.clock.initial_ms) for each in bo.list_challenges()] == [(None, 60_000)]
    assert ann.cancel_challenge(made.challenge).status == "cancelled"
    assert bo.list_challenges() == []


def test_a_game_goes_on_through_a_kill_and_so_does_its_rematch(ann, bo, server):
    black, white = start_game(ann, bo)
    black.move("h8")
    server.restart()
    assert white.wait_turn(PATIENCE).moves == ["h8"]
    white.resign()
    server.restart()
    assert ann.get_player().player == "Ann"
    white.offer("rematch")
    while not black.wait_turn(PATIENCE).offer:
        black.wait_change(PATIENCE)
    assert black.answer(True).you == "white"


def test_a_game_that_began_while_away_comes_as_an_event(connect, bo):
    secret = (first := connect()).sign_up("Ann").secret
    game = bo.accept_challenge(first.challenge("Bo").challenge)
    later = connect()
    assert [state.game for state in later.login(secret).games] == [game.id]
    assert next_of(later, "game").id == game.id
    assert later.resume_game(game.id).seated
    with pytest.raises(NotAllowed):
        connect().resume_game(game.id)


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_no_lost_message_loses_a_secret(connect, relay, blocking, lost):
    client = connect(port=relay.port)
    relay.break_at(lost, "secret")
    client.sign_up("Ann")
    relay.break_at(lost, "secret")
    secret = client.replace_secret().secret
    assert relay.sprung()
    assert blocking.login(secret).player == "Ann"
    relay.cut()
    assert client.get_player().player == "Ann"


def test_a_client_hears_that_it_is_signed_out(ann, blocking, server):
    blocking.admin_login(ADMIN_KEY)
    server.restart()
    blocking.bar_player("Ann")
    try:
        assert next_of(ann, SignedOut).reason == "barred"
    except NotAllowed as refusal:  # it was away at the time
        assert "barred" in refusal.message
    assert ann.player is None
    blocking.bar_player("Ann", False)
    assert ann.login(blocking.reset_secret("Ann").secret).player == "Ann"
    ann.delete_player("Ann")
    assert ann.player is None


def test_the_admin_makes_players_and_imports_games(ann, bo):
    with pytest.raises(Conflict):
        ann.sign_up("BO")
    ann.admin_login(ADMIN_KEY)
    ann.add_player("Cy")
    ann.allow_signup(False)
    assert bo.watch_club() is False
    secret = ann.add_player("Di").secret
    assert ann.get_player().player == "Ann"
    ann.login(secret)
    assert next_of(bo, Presence, player="Di").online
    record = ann.write_record(FIVE).encode("utf-16")
    assert [ann.import_record(record).imported for _ in range(2)] == [1, 0]
    assert ann.all_jobs() == []


def test_a_tournament_is_followed_across_a_kill(ann, bo, server):
    name = ann.new_tournament("Friday", format="round-robin").tournament
    for client in (ann, bo):
        client.join_tournament(name)
    assert ann.watch_tournament(name).entrants == 2
    server.restart()
    next_of(ann, Account)
    with pytest.raises(NotAllowed):
        bo.start_tournament(name)
    assert ann.start_tournament(name).round == 1
    game = next_of(ann, "game")
    ann.adjudicate(name, game.id, "draw")
    assert [each.points for each in next_of(ann, Tournament, status="over").standings] == [0.5, 0.5]
    assert game.wait_turn(PATIENCE).reason == "adjudicated"
    wait_until(lambda: ann.list_tournaments(status="over").tournaments)
    assert "Bo" in ann.export_tournament(name)


def test_waiting_for_news_can_time_out(client):
    with pytest.raises(Timeout):
        client.next_event(0.01)
