import contextlib
import subprocess
import sys
import warnings

import pytest

from harness import ROOT

gymnasium = pytest.importorskip("gymnasium", reason="Gymnasium is optional; .ci/run gym has it")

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


def test_each_game_of_a_vector_is_the_single_game_of_its_seed(make):
    options = {"num_envs": 3, "size": 7, "color": "random"}
    ours = make(gymnasium.make_vec, **options)
    theirs = make(gymnasium.make_vec, vectorization_mode="sync", **options)
    assert type(ours).__name__ == "GomokuVectorEnv"
    (_, info), _ = ours.reset(seed=5), theirs.reset(seed=5)
    endings = 0
    for _ in range(60):
        actions = first_legal(info)
        (*got, info), (*wanted, their_info) = ours.step(actions), theirs.step(actions)
        assert [array.tolist() for array in got] == [array.tolist() for array in wanted]
        assert info["action_mask"].tolist() == their_info["action_mask"].tolist()
        endings += got[2].sum()
    assert endings >= 3


def test_the_examples_run(environment):
    page = (ROOT / "docs/python.md").read_text()
    for arguments in (
        ["-c", page.split("```py\n")[1].split("```")[0]],
        [ROOT / "clients/python/examples/gym_random.py", "200"],
    ):
        subprocess.run([sys.executable, *arguments], env=environment, check=True)
