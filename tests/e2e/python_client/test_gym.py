import contextlib
import subprocess
import sys
import warnings

import pytest

from harness import ROOT
from queenstone import QueenstoneError

gymnasium = pytest.importorskip("gymnasium", reason="Gymnasium is optional; .ci/run gym has it")
np = pytest.importorskip("numpy")

NAME = "queenstone.gym:Queenstone/Gomoku-v0"


def first_legal(info):
    return info["action_mask"].argmax(-1)


@pytest.fixture
def make(port):
    with contextlib.ExitStack() as stack:

        def make(maker=gymnasium.make, **options):
            return stack.enter_context(contextlib.closing(maker(NAME, port=port, **options)))

        yield make


@pytest.mark.parametrize("options", [{}, {"color": "random", "rule": "renju", "size": 9}])
def test_gymnasiums_checker_finds_nothing(make, options):
    from gymnasium.utils.env_checker import check_env

    with warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(make(render_mode="ansi", **options).unwrapped)


def test_observations_and_masks_match_the_servers_state(make):
    env = make(rule="renju", color="random", size=9)
    env.action_space.seed(1)
    colors = set()
    for seed in range(20):
        (planes, info), ended = env.reset(seed=seed), False
        while not ended:
            state = env.unwrapped.state
            colors.add(state.you)
            names = [f"{'abcdefghi'[action % 9]}{action // 9 + 1}" for action in range(81)]
            owners = [state.stones().get(name) for name in names]
            assert list(planes[0].flat) == [owner == state.you for owner in owners]
            assert list(planes[1].flat) == [owner not in (None, state.you) for owner in owners]
            assert planes[2].min() == planes[2].max() == (state.you == "black")
            assert list(info["action_mask"]) == [name in state.legal_moves() for name in names]
            action = env.action_space.sample(mask=info["action_mask"])
            planes, reward, ended, _, info = env.step(action)
        winner = env.unwrapped.state.winner
        assert reward == (0 if winner is None else 1 if winner == state.you else -1)
    assert colors == {"black", "white"}


def test_a_win_is_rewarded(make, blocking):
    env = make(level=1)
    env.reset(seed=1)
    ended = False
    while not ended:
        move = blocking.analyze(env.unwrapped.state, level=6, seed=1).move
        _, reward, ended, _, _ = env.step((int(move[1:]) - 1) * 15 + ord(move[0]) - ord("a"))
    assert reward == 1


def test_an_illegal_action_loses(make):
    env = make()
    env.reset()
    env.step(0)
    _, reward, ended, _, info = env.step(0)
    assert (reward, ended, info["illegal"]) == (-1, True, True)


def as_lists(arrays):
    return [array.tolist() for array in arrays]


def last_legal(_, mask):
    return len(mask) - 1 - mask[::-1].argmax()


def opening_from_a_book(dice):
    return ["d4 d5", "c3", "a1 b2 c3"][dice.integers(3)]


@pytest.mark.parametrize(
    "options",
    [{}, {"max_episode_steps": 3}, {"opponent": last_legal}, {"opening": opening_from_a_book}],
)
def test_each_game_of_a_vector_is_the_single_game_of_its_seed(make, options):
    options = {"num_envs": 3, "size": 7, "color": "random", **options}
    ours = make(gymnasium.make_vec, **options)
    theirs = make(gymnasium.make_vec, vectorization_mode="sync", **options)
    assert type(ours).__name__ == "GomokuVectorEnv"
    (_, info), _ = ours.reset(seed=np.int64(5)), theirs.reset(seed=5)
    endings = 0
    for step in range(60):
        actions = first_legal(info)
        (*got, info), (*wanted, their_info) = ours.step(actions), theirs.step(actions)
        assert as_lists(got) == as_lists(wanted)
        assert info["action_mask"].tolist() == their_info["action_mask"].tolist()
        endings += (got[2] | got[3]).sum()
        if step % 20 == 1:
            some = {"reset_mask": np.array([False, True, False]), "moves": "g7 f6"}
            planes, info = ours.reset(seed=np.arange(3), options=some)
            assert planes.tolist() == theirs.reset(seed=[0, 1, 2], options=some)[0].tolist()
            assert planes[0].tolist() == got[0][0].tolist()
    assert endings >= 3


@pytest.mark.parametrize("opponent", [None, last_legal])
def test_an_episode_starts_from_an_opening_or_a_position(make, blocking, opponent):
    env = make(opponent=opponent, opening="h8 i9")
    state = env.unwrapped
    planes, info = env.reset()
    assert (planes[0, 7, 7], planes[1, 8, 8], info["action_mask"].sum()) == (1, 1, 223)

    planes, _ = env.reset(seed=np.int32(1), options={"moves": ["a1"]})
    assert (state.state.moves[0], planes[:2].sum((1, 2)).tolist()) == ("a1", [1, 1])
    env.reset(options={"black": "a1 b1 c1 d1", "white": "o15"})
    assert env.step(4)[1:3] == (1, True)
    env.reset(options={"opening": blocking.position(white="a1 b1 c1 d1")})
    assert state.state.white == ["a1", "b1", "c1", "d1"]
    env.reset(seed=1, options={"opening": "swap2"})
    assert len(state.state.moves) == 4
    env.reset()
    assert state.state.moves == ["h8", "i9"]
    assert blocking.stats().games == (opponent is None)


def test_an_opening_that_the_opponent_wins_at_once_is_a_loss(make):
    env = make(color="white", opening={"black": "a1 b1 c1 d1"})
    env.reset()
    assert env.step(100)[1:3] == (-1, True)


def test_what_reset_cannot_use_is_not_ignored_in_silence(make, blocking):
    env = make()
    env.reset()
    with pytest.warns(UserWarning, match="'move'"):
        env.reset(options={"move": "h8"})
    for options, cause in [
        ({"moves": "h8 h8"}, "already"),
        ({"black": "a1 b1 c1 d1 e1"}, "over"),
        ({"opening": blocking.position(rule="renju")}, "board"),
        ({"opening": "h8", "moves": "h9"}, "either"),
    ]:
        with pytest.raises(QueenstoneError, match=cause):
            env.reset(options=options)
    assert env.reset()[0][:2].sum() == 0


def test_a_function_sees_the_game_from_its_own_side(make):
    seen = []

    def opponent(planes, mask):
        seen.append((planes, mask))
        return 15 + len(seen)

    env = make(opponent=opponent)
    env.reset()
    rewards = [env.step(action)[1] for action in (0, 2, 4, 6, 8)]
    assert rewards == [0, 0, 0, 0, -1]
    planes, mask = seen[1]
    assert as_lists(map(np.flatnonzero, (*planes, 1 - mask))) == [[16], [0, 2], [], [0, 2, 16]]

    env = make(opponent=lambda *_: 0)
    env.reset()
    with pytest.raises(QueenstoneError, match="opponent chose action 0"):
        env.step(0)


def test_the_examples_run(environment):
    page = (ROOT / "docs/python.md").read_text()
    for arguments in (
        ["-c", page.split("```py\n")[1].split("```")[0]],
        [ROOT / "clients/python/examples/gym_random.py", "200"],
    ):
        subprocess.run([sys.executable, *arguments], env=environment, check=True)
