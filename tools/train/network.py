"""The network of engine/gomoku/eval/network.h in floating point, and its export to integers."""

import ctypes
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from learning import Guess
from samples import KINDS, MOVE_SCORE_PER_LOGIT, SCORE_PER_LOGIT, SIDES, Array, Samples, starts

# These mirror engine/gomoku/eval/network.h and network.c.
FEATURES = 32
WIDTH = 2 * FEATURES
HIDDEN = 32
FEATURE_UNIT = 32
INPUT_UNIT = 256
QUERY_UNIT = 64
ALIGNMENT = 64
HIDDEN_UNIT = 256
WEIGHT_UNIT = 4096
POOL_DIVISOR = INPUT_UNIT // FEATURE_UNIT

BLACK, WHITE, EMPTY, WALL = range(4)
REACH = 4
LARGEST_BOARD = 26


class KernelBatch(ctypes.Structure):
    """`Batch` in kernels.c."""

    _fields_ = [("size", ctypes.c_int64)] + [
        (name, ctypes.c_void_p)
        for name in ("shapes", "first_point", "point_count", "table", "gradient")
    ]


def address(tensor: torch.Tensor) -> ctypes.c_void_p:
    assert tensor.is_contiguous()
    return ctypes.c_void_p(tensor.data_ptr())


class Points:
    """Some empty points of each position in a batch, for the kernels to work on."""

    def __init__(self, kernels: ctypes.CDLL, shapes: Array, *columns: Array) -> None:
        """The columns are each position's first point and its count of points."""
        self.kernels = kernels
        self.arrays = [shapes, *(np.ascontiguousarray(column, np.int64) for column in columns)]
        self.size = len(columns[0])

    def run(self, kernel: str, table: torch.Tensor, gradient: torch.Tensor, *rest: Any) -> None:
        arrays = (array.ctypes.data for array in self.arrays)
        batch = KernelBatch(self.size, *arrays, address(table), address(gradient))
        rest = tuple(ctypes.c_int64(x) if isinstance(x, int) else address(x) for x in rest)
        getattr(self.kernels, kernel)(ctypes.byref(batch), *rest)


class Pool(torch.autograd.Function):  # type: ignore[misc]
    """Sums the points' features over each position."""

    @staticmethod
    def forward(context: Any, table: torch.Tensor, points: Points) -> torch.Tensor:
        context.inputs = table, points
        pooled = torch.empty(points.size, WIDTH)
        points.run("pool_forward", table, table, pooled)
        return pooled

    @staticmethod
    def backward(context: Any, upstream: torch.Tensor) -> tuple[torch.Tensor, None]:
        table, points = context.inputs
        gradient = torch.zeros_like(table)
        points.run("pool_backward", table, gradient, upstream.contiguous())
        return gradient, None


class Moves(torch.autograd.Function):  # type: ignore[misc]
    """Multiplies each point's features by its position's query."""

    @staticmethod
    def forward(
        context: Any, table: torch.Tensor, query: torch.Tensor, points: Points, columns: int
    ) -> torch.Tensor:
        context.inputs = table, query, points, columns
        logits = torch.zeros(points.size, columns)
        points.run("moves_forward", table, table, query, columns, logits)
        return logits

    @staticmethod
    def backward(context: Any, upstream: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        table, query, points, columns = context.inputs
        gradient, query_gradient = torch.zeros_like(table), torch.zeros_like(query)
        upstream = upstream.contiguous()
        points.run("moves_backward", table, gradient, query, columns, upstream, query_gradient)
        return gradient, query_gradient, None, None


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


def empty_board_shapes(cells: Array, side: int) -> Array:
    steps = np.array([(1, 0), (0, 1), (1, 1), (1, -1)])[:, None, :]
    offsets = steps * np.arange(-REACH, REACH + 1)[:, None]
    reached = np.indices((side, side)).reshape(2, -1).T[:, None, None, :] + offsets
    inside = ((reached >= 0) & (reached < side)).all(axis=-1)
    return find_lines(cells, np.where(inside, EMPTY, WALL)).astype(np.uint16)


@dataclass
class Part:
    """One term of every line's features: a row for each class of line."""

    classes: torch.Tensor  # of each shape
    rows: torch.Tensor
    step: torch.Tensor  # scales each row
    learning_rate: float
    decay: float

    @staticmethod
    def of(classes: torch.Tensor, counts: torch.Tensor, rate: float, decay: float) -> "Part":
        """A row that counts hundreds of times in a position must move in smaller steps."""
        size = int(classes.max()) + 1
        step = (torch.zeros(size).index_add(0, classes, counts) / 2 + 1).rsqrt()
        rows = torch.zeros(size, FEATURES, requires_grad=True)
        return Part(classes, rows, step[:, None], rate, decay)

    def features(self) -> torch.Tensor:
        return (self.rows * self.step).index_select(0, self.classes)


def make_parts(samples: Samples) -> list[Part]:
    """From coarse to fine. The finer a part, the faster it decays."""
    cells = samples.lines[:, :-2].astype(np.int64)
    black_kind, white_kind = torch.from_numpy(samples.lines[:, -2:].astype(np.int64)).T
    positions = min(len(samples.rows) - 1, 20000)
    seen = np.bincount(
        samples.shapes[: samples.first_point[positions]].ravel(), minlength=len(cells)
    )
    counts = torch.from_numpy(seen / positions).float()
    parts = [
        Part.of(black_kind, counts, 0.022, 0.003),
        Part.of(white_kind, counts, 0.022, 0.003),
        Part.of(black_kind * KINDS + white_kind, counts, 0.022, 0.003),
        Part.of(classes(np.where(cells == WALL, WALL, EMPTY)), counts, 0.011, 0.03),
        Part.of(classes(cells[:, 2:-2]), counts, 0.011, 0.03),
        Part.of(classes(seen_by(cells, BLACK)), counts, 0.014, 0.025),
        Part.of(classes(seen_by(cells, WHITE)), counts, 0.014, 0.025),
        Part.of(classes(cells[:, 1:-1]), counts, 0.006, 0.25),
        Part.of(classes(cells), counts, 0.005, 0.45),
    ]
    spread = 0.04 * (torch.arange(KINDS)[:, None] / 3 + 0.2)
    for part in parts[:2]:
        part.rows.data += torch.randn_like(part.rows) * spread / part.step
    return parts


class Layer:
    """A linear layer for each side: shared weights plus the side's own, which decay."""

    def __init__(self, inputs: int, outputs: int, spread: float) -> None:
        self.shared = (torch.randn(inputs, outputs) * spread).requires_grad_()
        self.own = torch.zeros(len(SIDES), inputs, outputs, requires_grad=True)
        self.bias = torch.zeros(len(SIDES), outputs, requires_grad=True)

    def weights(self) -> torch.Tensor:
        return self.shared + self.own

    def apply(self, inputs: torch.Tensor, counts: list[int]) -> torch.Tensor:
        """The inputs are sorted by side, with `counts` of each."""
        parts = zip(inputs.split(counts), self.weights(), self.bias, strict=True)
        return torch.cat([torch.addmm(bias, part, weights) for part, weights, bias in parts])


class NetworkModel:
    """A line's features are a sum over ever finer classes of line, so rare shapes borrow."""

    def __init__(self, samples: Samples, kernels: Path) -> None:
        torch.manual_seed(0)
        self.samples = samples
        self.kernels = ctypes.CDLL(str(kernels.resolve()))
        cells = samples.lines[:, :-2].astype(np.int64)
        self.parts = make_parts(samples)
        self.swapped = torch.from_numpy(
            find_lines(cells, np.where(cells < EMPTY, 1 - cells, cells))
        )

        boards = [empty_board_shapes(cells, side) for side in range(1, LARGEST_BOARD + 1)]
        self.empty_shapes = np.concatenate(boards)
        self.empty_counts = np.array([len(board) for board in boards])

        self.hidden = Layer(WIDTH + 2, HIDDEN, 0.1)
        self.value = Layer(HIDDEN, 1, 0.05)
        self.query = Layer(HIDDEN, WIDTH, 0.02)

    def parameter_groups(self) -> list[dict[str, object]]:
        layers = (self.hidden, self.value, self.query)
        common = [t for layer in layers for t in (layer.shared, layer.bias)]
        return [
            *(
                {"params": [part.rows], "lr": part.learning_rate, "weight_decay": part.decay}
                for part in self.parts
            ),
            {"params": common, "lr": 0.008, "weight_decay": 0.02},
            {"params": [layer.own for layer in layers], "lr": 0.002, "weight_decay": 1.0},
        ]

    def features(self) -> torch.Tensor:
        """Each shape's features from black's side, within what a byte can hold."""
        total = sum(part.features() for part in self.parts)
        total = torch.clamp(total, -127 / FEATURE_UNIT, 127 / FEATURE_UNIT)
        # Rounded as in the engine, since a common shape's error would be summed many times over.
        return total + ((total * FEATURE_UNIT).round() / FEATURE_UNIT - total).detach()

    def guess(self, batch: Array) -> Guess:
        order = np.argsort(self.samples.rows["mover"][batch], kind="stable")
        guess = self.guess_sorted(batch[order])
        back = np.argsort(order)
        where = torch.from_numpy(back)
        return Guess(guess.value[where], guess.moves.index_select(0, where), guess.real[back])

    def guess_sorted(self, batch: Array) -> Guess:
        samples, rows = self.samples, self.samples.rows[batch]
        counts = np.bincount(rows["mover"], minlength=len(SIDES)).tolist()
        features = self.features()
        table = torch.cat([features, features.index_select(0, self.swapped)], dim=1)
        white_moves = torch.from_numpy(rows["turn"] == WHITE)[:, None]

        def points(count: str) -> Points:
            return Points(self.kernels, samples.shapes, samples.first_point[batch], rows[count])

        def mover_first(halves: torch.Tensor) -> torch.Tensor:
            return torch.where(white_moves, halves.roll(FEATURES, dims=1), halves)

        pooled = Pool.apply(table, points("point_count")) - self.pool_empty(table, rows)
        pattern = torch.from_numpy(rows["pattern_score"] / np.float32(SCORE_PER_LOGIT))
        inputs = [mover_first(pooled) / POOL_DIVISOR, pattern[:, None], torch.zeros(len(batch), 1)]
        hidden = torch.relu(self.hidden.apply(torch.cat(inputs, dim=1), counts))

        indexes, real = samples.padded_candidates(batch)
        query = mover_first(self.query.apply(hidden, counts).clamp(-2, 127 / QUERY_UNIT))
        moves = Moves.apply(table, query, points("candidate_count"), real.shape[1])
        prior = samples.candidates[indexes, 2] / np.float32(MOVE_SCORE_PER_LOGIT)
        value = self.value.apply(hidden, counts)[:, 0]
        return Guess(value + pattern, moves + torch.from_numpy(prior), real)

    def pool_empty(self, table: torch.Tensor, rows: Array) -> torch.Tensor:
        """The pooled features of each position's board without its stones."""
        counts = self.empty_counts
        points = Points(self.kernels, self.empty_shapes, starts(counts), counts)
        board = torch.from_numpy(rows["board_side"].astype(np.int64) - 1)
        return Pool.apply(table, points).index_select(0, board)

    def save(self, path: Path) -> None:
        """Writes a `NetworkWeights`, little-endian."""

        def pack(tensor: torch.Tensor, unit: int, dtype: str) -> bytes:
            numbers = (tensor * unit).round().detach().numpy()
            if np.abs(numbers).max() > np.iinfo(dtype).max:
                raise OverflowError("a weight is too large for the engine; train with more decay")
            return bytes(numbers.astype(dtype).tobytes())

        features = self.features()
        data = pack(torch.cat([features, features[self.swapped]], dim=1), FEATURE_UNIT, "i1")
        layers = ((self.hidden, INPUT_UNIT), (self.query, HIDDEN_UNIT), (self.value, HIDDEN_UNIT))
        for side in range(len(SIDES)):
            for layer, _ in layers:
                weights = layer.weights()[side]
                data += pack(weights.view(-1, 2, weights.shape[1]).mT, WEIGHT_UNIT, "<i2")
            for layer, input_unit in layers:
                data += pack(layer.bias[side], WEIGHT_UNIT * input_unit, "<i4")
            data += bytes(-len(data) % ALIGNMENT)
        path.write_bytes(data)
