"""The pattern weights: values by logistic regression, move scores by softmax on the best move."""

from pathlib import Path

import numpy as np
import torch
from learning import MOVE_LOSS_WEIGHT, Losses
from samples import (
    COMBOS,
    MOVE_SCORE_PER_LOGIT,
    SCORE_PER_LOGIT,
    SIDES,
    TERMS,
    VALUE_PER_SCORE,
    Array,
    Samples,
)
from torch.nn import functional

NEVER = -1e4  # the logit of a move that is not there
FIELDS = ("to_move", "waiting", "attack", "defence")
HEADER = """\
// Fitted to self-play games by `tools/train/train.py patterns`. Do not edit by hand.
#include "engine/gomoku/board/pattern_values.h"

const PatternWeights PATTERN_WEIGHTS[SIDE_COUNT] = {
"""


class PatternModel:
    """Every side's weights are shared ones plus its own, which decay: rare rules borrow."""

    def __init__(self, samples: Samples) -> None:
        self.shared = torch.zeros(len(FIELDS), 1, TERMS, requires_grad=True)
        self.own = torch.zeros(len(FIELDS), len(SIDES), TERMS, requires_grad=True)
        self.tempo = torch.zeros(len(SIDES), requires_grad=True)
        self.terms = torch.from_numpy(samples.terms.astype(np.int64)).flatten(1)
        # A term that counts hundreds of times in a position must move in smaller steps.
        counts = samples.counts[:: len(samples.rows) // 20000 + 1].astype(np.float32)
        value_step = 0.15 / (torch.from_numpy(counts).pow(2).mean(dim=(0, 1)).sqrt() + 0.3)
        move_step = torch.full((TERMS,), 0.5)
        self.step = torch.stack([value_step, value_step, move_step, move_step])[:, None]

    def parameter_groups(self) -> list[dict[str, object]]:
        return [
            {"params": [self.shared, self.tempo], "lr": 0.03},
            {"params": [self.own], "lr": 0.01, "weight_decay": 0.3},
        ]

    def weights(self) -> torch.Tensor:
        """In logits, by field, side and term."""
        return (self.shared + self.own) * self.step

    def run(self, samples: Samples, batch: Array, learns: bool) -> Losses:
        rows = samples.rows[batch]
        to_move, waiting, attack, defence = self.weights()
        mover, waiter = (torch.from_numpy(rows[n].astype(np.int64)) for n in ("mover", "waiter"))
        counts = torch.from_numpy(samples.counts[batch].astype(np.float32))
        value = (counts[:, 0] * to_move[mover] + counts[:, 1] * waiting[waiter]).sum(dim=1)

        indexes, real = samples.padded_candidates(batch)
        combos = torch.from_numpy(samples.candidates[indexes].astype(np.int64))
        moves = self.move_scores(attack, mover, combos[..., 0])
        moves = moves + self.move_scores(defence, waiter, combos[..., 1])

        value_loss = functional.binary_cross_entropy_with_logits(
            value + self.tempo[mover], torch.from_numpy(rows["target"].copy()), reduction="sum"
        )
        chances = torch.log_softmax(moves.masked_fill(torch.from_numpy(~real), NEVER), dim=1)
        move_loss = -(chances[:, 0] * torch.from_numpy(real[:, 0])).sum()
        if learns:
            ((value_loss + MOVE_LOSS_WEIGHT * move_loss) / len(batch)).backward()
        return value_loss.item(), move_loss.item()

    def move_scores(
        self, weights: torch.Tensor, side: torch.Tensor, combos: torch.Tensor
    ) -> torch.Tensor:
        table = weights.gather(1, self.terms).view(len(SIDES) * COMBOS, -1).sum(dim=1)
        return table.gather(0, (side[:, None] * COMBOS + combos).flatten()).view(combos.shape)

    def save(self, path: Path) -> None:
        """Writes the weights as C, one row of the triangle of pairs after another."""
        value_unit = SCORE_PER_LOGIT * VALUE_PER_SCORE
        units = torch.tensor([value_unit] * 2 + [MOVE_SCORE_PER_LOGIT] * 2)
        weights = (self.weights() * units[:, None, None]).round().int()
        text = HEADER
        for index, side in enumerate(SIDES):
            tempo = round(self.tempo[index].item() * SCORE_PER_LOGIT)
            text += f"[SIDE_{side}] = {{.tempo = {tempo},\n"
            for field, numbers in zip(FIELDS, weights[:, index].tolist(), strict=True):
                text += f".{field} = {{{', '.join(map(str, numbers))}}},\n"
            text += "},\n"
        path.write_text(text + "};\n")
