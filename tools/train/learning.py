"""The training loop that the pattern weights and the network share."""

import itertools
from collections.abc import Callable, Iterator
from typing import Protocol

import numpy as np
import torch
from games import Games
from samples import Array, Samples

BATCH_SIZE = 2048
MOVE_LOSS_WEIGHT = 0.3
REPORTS = 4

Losses = tuple[float, float]  # the summed cross-entropies of the value and of the best move
Reader = Callable[[bytes], Samples]


class Model(Protocol):
    def run(self, samples: Samples, batch: Array, learns: bool) -> Losses:
        """If it learns, it also adds the gradient of the mean loss to its parameters'."""

    def parameter_groups(self) -> list[dict[str, object]]:
        """The tensors to learn, with their peak learning rates and decays, for the optimiser."""


def batches(samples: Samples, seed: int) -> list[Array]:
    order = np.random.default_rng(seed).permutation(len(samples.rows))
    return np.array_split(order, len(order) // BATCH_SIZE + 1) if len(order) else []


def report(games: Games, read: Reader, model: Model, label: str) -> None:
    """Prints the losses on the held-out games."""
    totals, counts = np.zeros(2), np.zeros(2)
    for samples in map(read, games.pieces(games.held_out, 0)):
        counts += np.array([len(samples.rows), np.count_nonzero(samples.rows["candidate_count"])])
        for batch in batches(samples, 0):
            totals += model.run(samples, batch, learns=False)
    value, move = totals / counts
    print(f"{label}: held-out value loss {value:.4f}, move loss {move:.4f}", flush=True)


def stream(games: Games, read: Reader) -> Iterator[tuple[float, Samples, Array]]:
    """Batches without end, each with the number of passes over the games that lie before it."""
    passes = 0.0
    for seed in itertools.count():
        for piece in games.pieces(games.training, seed):
            samples = read(piece)
            share = piece.count(b"\n") / len(games.training)
            piece_batches = batches(samples, seed)
            for number, batch in enumerate(piece_batches):
                yield passes + share * number / len(piece_batches), samples, batch
            passes += share


def learn(games: Games, read: Reader, model: Model, epochs: float) -> None:
    """Runs AdamW, with a learning rate that rises briefly and then falls to nothing."""
    optimiser = torch.optim.AdamW(model.parameter_groups(), betas=(0.9, 0.99), weight_decay=0)
    peaks = [group["lr"] for group in optimiser.param_groups]
    positions = reported = 0
    for passes, samples, batch in stream(games, read):
        progress = passes / epochs
        if int(progress * REPORTS) > reported:
            reported += 1
            report(games, read, model, f"{positions} positions")
        if progress >= 1:
            return
        for group, peak in zip(optimiser.param_groups, peaks, strict=True):
            group["lr"] = peak * min(30 * progress, 1 - progress)
        optimiser.zero_grad(set_to_none=False)
        model.run(samples, batch, learns=True)
        optimiser.step()
        positions += len(batch)
