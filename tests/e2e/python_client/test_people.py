import pytest

import queenstone
from harness import wait_until


@pytest.fixture
def pair(connect):
    def sit_down(**options):
        host = connect().new_game(opponent="human", name="host", **options)
        return host, connect().join_game(host.id, host.invite, name="guest")

    return sit_down


def test_each_player_waits_for_the_other(pair):
    host, guest = pair()
    assert host.wait_turn(20).players.white.name == "guest"
    host.move("h8")
    assert guest.wait_turn(20).moves == ["h8"]
    with pytest.raises(queenstone.Timeout):
        host.wait_turn(0.01)
    with pytest.raises(queenstone.NotYourTurn):
        host.move("a1")


def test_a_player_may_move_without_having_read_the_others_move(pair):
    host, guest = pair()
    host.move("h8")
    guest.move("i9")
    assert host.move("h9").moves == ["h8", "i9", "h9"]


def test_a_watcher_gets_every_move_until_the_end(pair, connect):
    host, guest = pair()
    watched = connect().watch_game(host.id)
    host.move("h8")
    guest.move("i9")
    host.resign()
    seen = [(state.moves, state.winner) for state in watched.updates(20)]
    assert seen == [(["h8"], None), (["h8", "i9"], None), (["h8", "i9"], "white")]
    watched.close()


def test_one_client_can_hold_both_seats(client):
    host = client.new_game(opponent="human")
    guest = client.join_game(host.id, host.invite)
    host.move("h8")
    assert (guest.wait_turn(20).you, guest.state.moves) == ("white", ["h8"])
    guest.move("i9")
    assert host.wait_turn(20).you == "black"


def test_offers_are_answered(pair):
    host, guest = pair()
    host.move("h8")
    guest.move("i9")
    guest.offer("undo")
    assert host.refresh().offer == queenstone.Offer(kind="undo", by="white")
    assert host.answer(True).moves == ["h8"]
    guest.offer("draw")
    assert host.wait_turn(20).offer.kind == "draw"
    assert host.answer(True).reason == "agreed"


def test_an_answer_is_not_applied_to_an_offer_that_we_have_not_seen(pair):
    host, guest = pair()
    host.move("h8")
    host.offer("undo")
    assert guest.refresh().offer.kind == "undo"
    host.answer(False)
    host.offer("draw")
    with pytest.raises(queenstone.Conflict):
        guest.answer(True)
    assert guest.state.offer.kind == "draw"


def test_a_fallen_flag_ends_the_wait(pair):
    _, guest = pair(clock={"initial_ms": 100})
    state = guest.wait_turn(20)
    assert (state.winner, state.reason, state.clock.black_ms) == ("white", "time", 0)


def test_swap2_hands_out_the_colours(pair):
    host, guest = pair(opening="swap2")
    assert host.wait_turn(20).phase
    host.choose(moves="h8 h9 j10")
    assert guest.wait_turn(20).phase
    assert guest.choose("black").you == "black"
    state = host.wait_turn(20)
    assert (state.you, state.phase, len(state.moves)) == ("white", None, 3)


def test_a_public_game_is_found_and_joined(connect):
    host = connect().new_game(opponent="human", public=True, name="anyone?", rule="caro")
    client = connect()
    [found] = [game for game in client.list_games() if game.game == host.id]
    assert (found.status, found.rule, found.players.black.name) == ("waiting", "caro", "anyone?")
    assert client.join_game(found.game).state.status == "playing"


def test_a_state_shows_who_has_gone_and_come_back(connect):
    host, guest = connect(), connect()
    mine = host.new_game(opponent="human")
    theirs = guest.join_game(mine.id, mine.invite)
    assert mine.wait_change().players.white.connected

    def white_is_connected():
        host.ping()
        return mine.state.players.white.connected

    guest.close()
    wait_until(lambda: not white_is_connected())
    connect().resume_game(theirs.id, theirs.token)
    wait_until(white_is_connected)
    with pytest.raises(queenstone.Timeout):
        mine.wait_change(timeout=0.01)  # the game itself has not changed
