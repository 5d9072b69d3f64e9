"""The training loop that the pattern weights and the network share."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
import torch
from samples import Array, Samples
from torch.nn import functional

BATCH_SIZE = 2048
MOVE_LOSS_WEIGHT = 0.15
NEVER = -1e4  # the logit of a move that is not there


@dataclass
class Guess:
    """What a model makes of a batch of positions."""

    value: torch.Tensor  # the logit of the mover's expected result
    moves: torch.Tensor  # the logits of the candidates, padded
    real: Array  # which of those are not padding


class Model(Protocol):
    def guess(self, batch: Array) -> Guess: ...

    def parameter_groups(self) -> list[dict[str, object]]:
        """The tensors to learn, with their peak learning rates and decays, for the optimiser."""


def losses(samples: Samples, batch: Array, guess: Guess) -> tuple[torch.Tensor, torch.Tensor]:
    """The cross-entropy of the value, and that of the best move."""
    target = torch.from_numpy(samples.rows["target"][batch])
    value_loss = functional.binary_cross_entropy_with_logits(guess.value, target)
    real = torch.from_numpy(guess.real)
    surprise = -torch.log_softmax(guess.moves.masked_fill(~real, NEVER), dim=1)[:, 0]
    return value_loss, (surprise * real[:, 0]).sum() / real[:, 0].sum().clamp(min=1)


def report(samples: Samples, model: Model, label: str) -> None:
    """Prints the losses on the held-out games."""
    batches = np.array_split(samples.held_out, len(samples.held_out) // BATCH_SIZE + 1)
    with torch.no_grad():
        found = torch.tensor([losses(samples, batch, model.guess(batch)) for batch in batches])
    value, move = found.mean(dim=0)
    print(f"{label}: held-out value loss {value:.4f}, move loss {move:.4f}", flush=True)


def learn(samples: Samples, model: Model, steps: int) -> None:
    """Runs AdamW, with a learning rate that rises briefly and then falls to nothing."""
    optimiser = torch.optim.AdamW(model.parameter_groups(), betas=(0.9, 0.99), weight_decay=0)
    warm_up = steps / 30
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / warm_up, (steps - step) / (steps - warm_up))
    )
    for step, batch in enumerate(samples.batches(steps, BATCH_SIZE), start=1):
        value_loss, move_loss = losses(samples, batch, model.guess(batch))
        optimiser.zero_grad()
        (value_loss + MOVE_LOSS_WEIGHT * move_loss).backward()
        optimiser.step()
        schedule.step()
        if step * 4 // steps > (step - 1) * 4 // steps:
            report(samples, model, f"step {step}")
