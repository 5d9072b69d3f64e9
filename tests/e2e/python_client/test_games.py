import asyncio
import inspect
import threading
from xml.etree import ElementTree

import pytest

import queenstone
from queenstone import AsyncClient, AsyncGame, Client, Game

BLACK_TO_WIN = "h8 a1 i8 a3 j8 a5 k8 a7"
DOUBLE_THREE_AT_H8 = {"rule": "renju", "black": "f8 g8 h9 h10", "white": "a1 a3 a5 a7"}


def test_a_move_is_answered_by_the_ai(client):
    game = client.new_game(level=3)
    state = game.move("H8")
    assert state.moves == ["h8", state.ai.move]
    assert (state.you, state.your_turn, state.stone_score) == ("black", True, 4)
    assert game.state == state


def test_a_move_can_be_coordinates(client):
    assert client.new_game(level=1).move((0, 14)).moves[0] == "a15"


def test_the_ai_opens_when_we_are_white(client):
    assert client.new_game(level=1, color="white").state.moves == ["h8"]


def test_a_hint_finds_the_five_and_undo_takes_it_back(client):
    game = client.new_game(BLACK_TO_WIN, level=1)
    hint = game.hint(depth=2)
    won = game.move(hint.move)
    assert (hint.win_in, won.over, won.winner, len(won.line)) == (1, True, "black", 5)
    assert won.legal_moves() == []
    assert game.undo().moves == BLACK_TO_WIN.split()


def test_a_hurry_ends_the_thinking_and_otherwise_changes_nothing(client, wire):
    seat = wire.ok("game.new", moves="h8 i9 c3 m12", time_ms=600_000)
    game = client.resume_game(seat["game"], seat["token"])
    wire.send("game.move", move="j8")
    assert game.wait_change().last_move == "j8"
    hurried = game.hurry()
    assert (len(hurried.moves), hurried.your_turn) == (6, True)
    assert game.state == hurried
    assert game.hurry().rev == hurried.rev


def test_a_game_can_be_resigned_and_restarted(client):
    game = client.new_game(level=1)
    game.move("h8")
    assert game.resign().winner == "white"
    assert game.restart(color="white").moves == ["h8"]


def test_a_game_is_resumed_by_its_token(connect):
    first = connect()
    game = first.new_game(level=1)
    moves = game.move("h8").moves
    first.close()
    assert connect().resume_game(game.id, game.token).state.moves == moves


def test_leaving_the_with_block_closes_the_game(client):
    with client.new_game(level=1) as game:
        assert client.get_game(game.id).status == "playing"
    with pytest.raises(queenstone.NotFound):
        client.get_game(game.id)


def test_every_page_of_games_is_listed(client):
    mine = {client.new_game(level=1).id for _ in range(5)}
    listed = client.list_games(limit=2)
    assert {game.game for game in listed if game.you} == mine


@pytest.mark.parametrize(
    ("move", "error"),
    [
        ("f8", queenstone.Occupied),
        ("h8", queenstone.ForbiddenMove),
        ("z26", queenstone.BadArgument),
        ("nowhere", queenstone.BadArgument),
    ],
)
def test_a_refused_move_raises_its_own_error_and_the_game_goes_on(client, move, error):
    game = client.new_game(level=1, **DOUBLE_THREE_AT_H8)
    with pytest.raises(error):
        game.move(move)
    assert game.move("o15").moves[0] == "o15"


def test_a_move_follows_changes_made_elsewhere_unless_it_names_a_revision(connect):
    game = connect().new_game(level=1)
    seen = game.state.rev
    connect().resume_game(game.id, game.token).move("a1")
    assert game.move("o15").moves[::2] == ["a1", "o15"]
    with pytest.raises(queenstone.Conflict):
        game.move("o1", rev=seen)


def test_legal_moves_leave_out_stones_and_forbidden_points(client):
    legal = client.position(**DOUBLE_THREE_AT_H8).legal_moves()
    assert len(legal) == 15 * 15 - 8 - 1
    assert "h8" not in legal


def test_a_state_is_taken_as_a_position_and_arguments_override_it(client):
    state = client.position("a1 b2", width=7, height=9, rule="standard", first="white")
    assert client.position(state) == state
    assert client.position(state, size=19, moves="c3").stones() == {"c3": "white"}


def test_a_state_prints_as_a_board(client):
    assert str(client.position("a1 c2", size=5)).splitlines()[4:] == [
        " 2 . .(O). . 2",
        " 1 X . . . . 1",
        "   a b c d e",
    ]


def test_a_game_draws_itself_for_jupyter(client):
    game = client.new_game("a1 pass c2 e5", size=5, level=1)
    stones = ElementTree.fromstring(game._repr_svg_()).findall("{*}circle")
    assert [(s.get("cx"), s.get("cy"), s.get("fill")) for s in stones] == [
        ("1", "5", "#1b1b1b"),
        ("3", "4", "#1b1b1b"),
        ("5", "1", "#fafafa"),
    ]


def test_the_classic_trace_is_typed(client):
    result = client.analyze("h8", engine="classic", depth=1, trace=True)
    assert len(result.steps) == 24
    assert max(step.value for step in result.steps) == result.score


@pytest.mark.threaded
def test_tasks_play_many_games_on_one_connection(port):
    async def play(client, seed):
        async with await client.new_game(level=1, size=7, seed=seed) as game:
            while not game.state.over:
                state = await game.move(game.state.legal_moves()[0])
                assert state.game == game.id
            return game.id

    async def main():
        async with AsyncClient(port=port) as client:
            return await asyncio.gather(*(play(client, seed) for seed in range(20)))

    assert len(set(asyncio.run(main()))) == 20


def test_threads_that_share_a_client_get_their_own_replies(port):
    counts = {}

    def count(n):
        counts[n] = {client.count_queens(n).count for _ in range(20)}

    with Client(port=port) as client:
        threads = [threading.Thread(target=count, args=[n]) for n in (4, 5, 6, 7)]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
    assert counts == {4: {2}, 5: {10}, 6: {4}, 7: {40}}


@pytest.mark.parametrize(("blocking", "awaiting"), [(Client, AsyncClient), (Game, AsyncGame)])
def test_both_forms_have_the_same_methods(blocking, awaiting):
    def methods(cls):
        public = inspect.getmembers(cls, inspect.isfunction)
        return {name: list(inspect.signature(f).parameters) for name, f in public if name[0] != "_"}

    assert methods(blocking) == methods(awaiting)
    assert "close" in methods(blocking)
