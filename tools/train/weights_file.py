"""network_weights.bin: a line of text with its shape and hash, then a `NetworkWeights`."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from samples import KINDS, SIDES, Array

# These mirror engine/gomoku/eval/network.h and network.c.
SHAPES = 121 * 121
FEATURES = 32
WIDTH = 2 * FEATURES
INPUTS = 2 * WIDTH + 2
PARTS = WIDTH // 2
HIDDEN = 32
STRETCHES = 2
FEATURE_UNIT = 32
WEIGHT_UNIT = 4096
BIAS_UNIT = 256 * WEIGHT_UNIT
GATE_UNIT = 128
LARGEST_GATE = 64 / GATE_UNIT
LARGEST_NORM = 30  # of a hidden unit's weights for the summed features; at 32 its sum could wrap
ALIGNMENT = 64
HEADER_BYTES = 3 * ALIGNMENT

# `Head` in kernels.c. The engine's has the same fields, as integers.
HEAD = np.dtype(
    [
        ("hidden_weights", "f4", (INPUTS, HIDDEN)),
        ("query_weights", "f4", (HIDDEN, WIDTH)),
        ("context_weights", "f4", (HIDDEN, HIDDEN)),
        ("move_weights", "f4", (PARTS, HIDDEN)),
        ("value_weights", "f4", (HIDDEN, 1)),
        ("score_weights", "f4", (HIDDEN, 1)),
        ("hidden_bias", "f4", (HIDDEN,)),
        ("query_bias", "f4", (WIDTH,)),
        ("context_bias", "f4", (HIDDEN,)),
        ("value_bias", "f4", (1,)),
    ]
)
HEAD_FIELDS = HEAD.names or ()


@dataclass
class Weights:
    """In floating point."""

    rows: Array  # by shape
    heads: Array  # a HEAD for each side
    gates: Array  # by the mover's kind, the other's, and the stretch


def header(body: bytes) -> bytes:
    """The hash is of the body in hexadecimal, which is how CMake can read it."""
    text = (
        f"queenstone-network shapes={SHAPES} features={FEATURES} hidden={HIDDEN} "
        f"sides={len(SIDES)} kinds={KINDS} stretches={STRETCHES} "
        f"sha256={hashlib.sha256(body.hex().encode()).hexdigest()}"
    )
    return text.ljust(HEADER_BYTES - 1).encode() + b"\n"


def pack(numbers: Array, unit: int, dtype: str) -> bytes:
    whole = np.round(numbers * unit)
    if not np.abs(whole).max() <= np.iinfo(dtype).max:
        raise OverflowError("a weight is too large for the engine; train with more decay")
    return bytes(whole.astype(dtype).tobytes())


def write(path: Path, weights: Weights) -> None:
    body = pack(weights.rows, FEATURE_UNIT, "i1")
    for head in weights.heads:
        for name in HEAD_FIELDS:
            numbers = head[name]
            if name.endswith("bias"):
                body += pack(numbers, BIAS_UNIT, "<i4")
            else:
                in_pairs = numbers.reshape(-1, 2, numbers.shape[1]).swapaxes(1, 2)
                body += pack(in_pairs, WEIGHT_UNIT, "<i2")
        body += bytes(-len(body) % ALIGNMENT)
    body += pack(weights.gates, GATE_UNIT, "i1")
    path.write_bytes(header(body) + body)


def read(path: Path) -> Weights:
    data = path.read_bytes()
    if data[:HEADER_BYTES] != header(data[HEADER_BYTES:]):
        raise SystemExit(f"{path} is damaged, or has another shape: --fresh starts without it")
    offset = HEADER_BYTES

    def take(shape: tuple[int, ...], unit: int, dtype: str) -> Array:
        nonlocal offset
        numbers = np.frombuffer(data, dtype, int(np.prod(shape)), offset)
        offset += numbers.nbytes
        return numbers.reshape(shape) / unit

    rows = take((SHAPES, WIDTH), FEATURE_UNIT, "i1")
    heads = np.zeros(len(SIDES), HEAD)
    for head in heads:
        for name in HEAD_FIELDS:
            shape = HEAD[name].shape
            if name.endswith("bias"):
                head[name] = take(shape, BIAS_UNIT, "<i4")
            else:
                in_pairs = take((shape[0] // 2, shape[1], 2), WEIGHT_UNIT, "<i2")
                head[name] = in_pairs.swapaxes(1, 2).reshape(shape)
        offset += -offset % ALIGNMENT
    return Weights(rows, heads, take((KINDS, KINDS, STRETCHES, WIDTH), GATE_UNIT, "i1"))
