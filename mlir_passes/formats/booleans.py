"""Large constants of booleans as text. MLIR wrote their hex with a bit for each until February 2026, and a byte since.

Each version refuses the other's form, and both read a list of ones and zeros.
"""

import re
from math import prod

import numpy as np

_IN_HEX = re.compile(rb'dense<"0x([0-9A-Fa-f]+)">(\s*:\s*tensor<((?:\d+x)+)i1>)')


def with_booleans_listed(text: bytes) -> bytes:
    return _IN_HEX.sub(_listed, text) if b"xi1>" in text else text


def _listed(constant: re.Match[bytes]) -> bytes:
    digits, type_, sizes = constant.groups()
    shape = [int(size) for size in sizes.split(b"x")[:-1]]
    size, stored = prod(shape), len(digits) / 2
    if not size or stored not in (size, -(-size // 8)):
        return constant[0]
    data = np.frombuffer(bytes.fromhex(digits.decode()), np.uint8)
    bits = data != 0 if stored == size else np.unpackbits(data, count=size, bitorder="little")
    return b"dense<" + _nested((bits.astype(np.uint8) + ord("0")).reshape(*shape, 1)) + b">" + type_


def _nested(items: np.ndarray) -> bytes:
    """The last axis holds the characters of each item."""
    while items.ndim > 1:
        edges = [(0, 0)] * (items.ndim - 1)
        row = np.pad(items, [*edges, (0, 1)], constant_values=ord(",")).reshape(*items.shape[:-2], -1)
        items = np.pad(row, [*edges[1:], (1, 0)], constant_values=ord("["))
        items[..., -1] = ord("]")
    return items.tobytes()
