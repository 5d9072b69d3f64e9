"""What is learnt of the network, and how it adds up to the weights that kernels.c runs."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
import weights_file
from learning import MOVE_LOSS_WEIGHT, Losses
from samples import KINDS, SIDES, Array, Samples
from weights_file import FEATURES, HEAD, HIDDEN, LARGEST_GATE, STRETCHES, WIDTH, Weights

BLACK, WHITE, EMPTY, WALL = range(4)
REACH = 4

# Training that goes on from weights must not shake them loose, least of all for rare shapes.
WARM_COARSE_PACE = 0.4
WARM_FINE_PACE = 0.2


def structure(*fields: int | Array | torch.Tensor) -> "ctypes.Array[ctypes.c_int64]":
    """A C structure of 64-bit counts and addresses. The caller keeps the arrays alive."""
    return (ctypes.c_int64 * len(fields))(
        *(field if isinstance(field, int) else address(field).value or 0 for field in fields)
    )


def address(array: Array | torch.Tensor) -> ctypes.c_void_p:
    numbers = array.detach().numpy() if isinstance(array, torch.Tensor) else array
    assert numbers.flags.c_contiguous
    return ctypes.c_void_p(numbers.ctypes.data)


def classes(lines: Array) -> torch.Tensor:
    """Numbers the distinct lines, taking a line and its mirror image as one."""
    place = 4 ** np.arange(lines.shape[1])
    codes = np.minimum(lines @ place, lines[:, ::-1] @ place)
    return torch.from_numpy(np.unique(codes, return_inverse=True)[1])


def seen_by(cells: Array, color: int) -> Array:
    """Each line as far as one colour can use it: a wall from the first obstacle on."""
    blocked = (cells != color) & (cells != EMPTY)
    blocked[:, REACH:] = np.logical_or.accumulate(blocked[:, REACH:], axis=1)
    blocked[:, REACH::-1] = np.logical_or.accumulate(blocked[:, REACH::-1], axis=1)
    return np.where(blocked, WALL, cells)


def find_lines(cells: Array, wanted: Array) -> Array:
    """The shape of each wanted line."""
    place = 4 ** np.arange(cells.shape[1])
    shape_of = np.zeros(4 * place[-1], np.int64)
    shape_of[cells @ place] = np.arange(len(cells))
    return np.asarray(shape_of[wanted @ place])


@dataclass
class Part:
    """One term of every line's features: a row for each class of line."""

    classes: torch.Tensor  # of each shape
    learning_rate: float
    decay: float

    def steps(self, counts: torch.Tensor) -> torch.Tensor:
        """A row that counts hundreds of times in a position must move in smaller steps."""
        size = int(self.classes.max()) + 1
        return (torch.zeros(size).index_add(0, self.classes, counts) / 2 + 1).rsqrt()


def make_parts(lines: Array, coarse_pace: float, fine_pace: float) -> list[Part]:
    """From coarse to fine. The finer a part, the faster it decays."""
    cells = lines[:, :-2].astype(np.int64)
    black_kind, white_kind = torch.from_numpy(lines[:, -2:].astype(np.int64)).T
    return [
        Part(black_kind, 0.022 * coarse_pace, 0.003),
        Part(white_kind, 0.022 * coarse_pace, 0.003),
        Part(black_kind * KINDS + white_kind, 0.022 * coarse_pace, 0.003),
        Part(classes(np.where(cells == WALL, WALL, EMPTY)), 0.011 * coarse_pace, 0.03),
        Part(classes(cells[:, 2:-2]), 0.011 * coarse_pace, 0.03),
        Part(classes(seen_by(cells, BLACK)), 0.014 * fine_pace, 0.025),
        Part(classes(seen_by(cells, WHITE)), 0.014 * fine_pace, 0.025),
        Part(classes(cells[:, 1:-1]), 0.006 * fine_pace, 0.25),
        Part(classes(cells), 0.005 * fine_pace, 0.45),
    ]


def random_weights(lines: Array) -> Weights:
    """Where training starts when it has no weights to go on from."""
    random = np.random.default_rng(0)
    spread = 0.04 * (np.arange(KINDS)[:, None] / 3 + 0.2)
    by_kind = random.normal(size=(2, KINDS, FEATURES)) * spread
    head = np.zeros(1, HEAD)
    for name, scale in (("hidden", 0.1), ("query", 0.02), ("move", 0.3), ("value", 0.05)):
        head[f"{name}_weights"] = random.normal(0, scale, HEAD[f"{name}_weights"].shape)
    rows = by_kind[0, lines[:, -2]] + by_kind[1, lines[:, -1]]
    gates = np.zeros((KINDS, KINDS, STRETCHES, WIDTH))
    return Weights(np.tile(rows, 2), np.repeat(head, len(SIDES)), gates)


def within_norm(heads: torch.Tensor) -> torch.Tensor:
    """Scales down a hidden unit's weights for the summed features, which lie first in a head."""
    summed, rest = heads.tensor_split([(WIDTH + 2) * HIDDEN], dim=1)
    summed = summed.reshape(len(SIDES), -1, HIDDEN)
    excess = summed.abs().sum(dim=1, keepdim=True) / weights_file.LARGEST_NORM
    return torch.cat([(summed / excess.clamp(min=1)).flatten(1), rest], dim=1)


class NetworkModel:
    """Each weight is where it started, plus terms that it shares with ever fewer others.

    So rare shapes and rare rules borrow from common ones, and decay leads back to the start.
    """

    def __init__(self, samples: Samples, kernels: Path, start: Path | None) -> None:
        self.kernels = ctypes.CDLL(str(kernels.resolve()))
        weights = weights_file.read(start) if start else random_weights(samples.lines)
        self.pace = WARM_COARSE_PACE if start else 1
        self.parts = make_parts(samples.lines, self.pace, WARM_FINE_PACE if start else 1)
        self.start_rows = torch.tensor(weights.rows[:, :FEATURES]).float().contiguous()
        self.start_heads = torch.tensor(weights.heads.view("f4").reshape(len(SIDES), -1))
        self.start_gates = torch.tensor(weights.gates).float()
        self.prepare_rows(samples)
        self.shared_head = torch.zeros_like(self.start_heads[0], requires_grad=True)
        self.own_heads = torch.zeros_like(self.start_heads, requires_grad=True)
        self.gate_terms = [
            torch.zeros(own, other, stretches, WIDTH, requires_grad=True)
            for stretches in (1, STRETCHES)
            for own, other in ((KINDS, 1), (1, KINDS), (KINDS, KINDS))
        ]

    def prepare_rows(self, samples: Samples) -> None:
        """The parts' terms lie end to end, for the kernels."""
        cells = samples.lines[:, :-2].astype(np.int64)
        seen = sum(np.bincount(column, minlength=len(cells)) for column in samples.points.T[:4])
        counts = torch.tensor(seen / len(samples.rows)).float()
        steps = [part.steps(counts) for part in self.parts]
        sizes = [len(step) for step in steps]
        shifted = [part.classes + sum(sizes[:i]) for i, part in enumerate(self.parts)]
        swapped = find_lines(cells, np.where(cells < EMPTY, 1 - cells, cells)).astype(np.int32)
        self.classes = len(self.parts), torch.stack(shifted, dim=1).int(), swapped, torch.cat(steps)
        self.terms, self.term_slopes = torch.zeros(2, sum(sizes), FEATURES)
        self.part_terms = self.terms.split(sizes)
        for terms, slopes in zip(self.part_terms, self.term_slopes.split(sizes), strict=True):
            terms.grad = slopes
        self.rows, self.row_slopes = torch.zeros(2, len(cells), WIDTH)

    def parameter_groups(self) -> list[dict[str, object]]:
        return [
            *(
                {"params": [terms], "lr": part.learning_rate, "weight_decay": part.decay}
                for part, terms in zip(self.parts, self.part_terms, strict=True)
            ),
            {"params": [self.shared_head], "lr": 0.008 * self.pace, "weight_decay": 0.02},
            {"params": [self.own_heads], "lr": 0.002 * self.pace, "weight_decay": 1.0},
            {"params": self.gate_terms, "lr": 0.001, "weight_decay": 0.1},
        ]

    def weights(self) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        """The rows, the heads and the gates."""
        arrays = map(address, (self.start_rows, self.terms, self.rows))
        self.kernels.compose_rows(structure(*self.classes), *arrays)
        gates = sum(self.gate_terms, self.start_gates).clamp(-LARGEST_GATE, LARGEST_GATE)
        return self.rows, within_norm(self.start_heads + self.shared_head + self.own_heads), gates

    def run(self, samples: Samples, batch: Array, learns: bool) -> Losses:
        rows, *others = self.weights()
        slopes = [torch.zeros_like(tensor) for tensor in others]
        positions = np.sort(batch).astype(np.int64)
        arrays = samples.rows, samples.points, samples.candidates, samples.bare_points
        losses = np.zeros(2)
        self.kernels.run_batch(
            structure(len(batch), positions, *arrays, samples.first_point, samples.first_candidate),
            structure(rows, *others),
            structure(self.row_slopes, *slopes) if learns else None,
            ctypes.c_double(MOVE_LOSS_WEIGHT),
            address(losses),
        )
        if learns:
            torch.autograd.backward(others, slopes)
            self.kernels.decompose_slopes(
                structure(*self.classes), address(self.row_slopes), address(self.term_slopes)
            )
        return losses[0], losses[1]

    def save(self, path: Path) -> None:
        rows, heads, gates = (tensor.detach().numpy() for tensor in self.weights())
        weights_file.write(path, Weights(rows, heads.view(HEAD)[:, 0], gates))
