"""Steps 64 games at once with random legal moves, and says how fast. Needs Gymnasium.

Usage: gym_random.py [STEPS]
"""

import sys
import time

import gymnasium
import numpy as np

steps = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
dice = np.random.default_rng(0)
envs = gymnasium.make_vec("queenstone.gym:Queenstone/Gomoku-v0", num_envs=64, level=1)
observations, info = envs.reset(seed=0)

moves = games = 0
ended = np.zeros(envs.num_envs, bool)
start = time.perf_counter()
while moves < steps:
    moves += int(np.sum(~ended))  # a game that has ended spends this step on its reset
    mask = info["action_mask"]
    observations, rewards, ended, _, info = envs.step((dice.random(mask.shape) * mask).argmax(1))
    games += int(np.sum(ended))
print(f"{moves} steps in {games} games: {moves / (time.perf_counter() - start):.0f} steps a second")
envs.close()
