import pytest

import queenstone

BOTH_WAYS = pytest.mark.parametrize("lost", ["request", "reply"])


def lose(relay, lost, op, in_reply='"ok"', times=1):
    relay.break_at(lost, op if lost == "request" else in_reply, times)


@BOTH_WAYS
@pytest.mark.parametrize("move", ["a1", "pass"])
def test_a_move_is_played_exactly_once(connect, relay, lost, move):
    game = connect(port=relay.port).new_game("h8 h9", level=1)
    lose(relay, lost, "game.move")
    state = game.move(move)
    assert relay.sprung()
    assert (state.moves[2], len(state.moves)) == (move, 4)
    assert game.refresh().moves == state.moves


@BOTH_WAYS
def test_an_undo_goes_back_exactly_one_turn(connect, relay, lost):
    game = connect(port=relay.port).new_game(level=1)
    after_first = game.move("a1").moves
    game.move("o15")
    lose(relay, lost, "game.undo")
    assert game.undo().moves == after_first
    assert relay.sprung()


@BOTH_WAYS
def test_a_new_game_is_opened_exactly_once(connect, relay, lost):
    client = connect(port=relay.port)
    before = client.stats().games
    lose(relay, lost, "game.new")
    game = client.new_game(level=1)
    assert relay.sprung()
    assert client.stats().games == before + 1
    assert game.move("h8").ai


@BOTH_WAYS
def test_a_job_is_sent_again(connect, relay, lost):
    client = connect(port=relay.port)
    lose(relay, lost, "queens.count")
    assert client.count_queens(9, detach=lost == "reply").count == 352
    assert relay.sprung()


def test_a_huge_solution_starts_afresh(connect, relay):
    relay.break_at("reply", '"solved"')
    assert len(connect(port=relay.port).solve_queens(100_001).solution) == 100_001
    assert relay.sprung()


def test_a_raw_change_is_not_sent_again(connect, relay):
    client = connect(port=relay.port)
    game = client.new_game("h8 h9", level=1)
    relay.break_at("reply", '"ok"')
    with pytest.raises(queenstone.ConnectionFailed, match="game.move"):
        client.request("game.move", game=game.id, move="pass")
    assert game.refresh().moves.count("pass") == 1


def test_a_request_that_always_breaks_the_connection_is_given_up(connect, relay):
    client = connect(port=relay.port)
    relay.break_at("request", "queens.count", times=4)
    with pytest.raises(queenstone.ConnectionFailed, match="4 times"):
        client.count_queens(4)
    assert client.count_queens(4).count == 2


def test_a_watcher_catches_up_on_what_it_missed(connect, relay):
    game = connect().new_game(level=1)
    watched = connect(port=relay.port).watch_game(game.id)
    relay.cut()
    game.move("h8")
    assert watched.wait_change(20).moves == game.state.moves
    game.resign()
    assert list(watched.updates(20))[-1].reason == "resign"


def test_a_server_that_stays_away_ends_calls_and_waits(connect, relay):
    game = connect(port=relay.port, reconnect=0.1).new_game(level=1)
    relay.close()
    with pytest.raises(queenstone.ConnectionFailed, match="lost"):
        game.wait_change(20)
    with pytest.raises(queenstone.ConnectionFailed, match="lost"):
        game.move("h8")


def test_a_game_goes_on_after_the_server_is_killed(connect, server):
    game = connect().new_game(level=1)
    first = game.move("a1").moves
    server.restart()
    assert game.move("o15").moves[:3] == [*first, "o15"]
