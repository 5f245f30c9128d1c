"""The sizes at which a dynamic program is run."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlir_passes.verify.protocol import Port, Sizes


def candidate_sizes(rng: np.random.Generator, ports: Sequence[Port], size_arguments: frozenset[int]) -> Iterator[Sizes]:
    """Guesses at sizes that the program allows, the most telling first. A static program has one."""

    def guess(size: Any) -> Sizes:
        shapes = tuple(tuple(size(dim) if s is None else s for dim, s in enumerate(port.shape)) for port in ports)
        values = ((i, tuple(size(k) for k in range(math.prod(shapes[i])))) for i in sorted(size_arguments))
        return Sizes(shapes, tuple(values))

    def at_random(choices: Sequence[int]) -> Sizes:
        return guess(lambda _: int(rng.choice(choices)))

    guesses = [guess(lambda dim: (2, 3, 5, 4)[dim % 4]), guess(lambda _: 1)]
    if guesses[0] != guesses[1]:
        guesses += [at_random([2, 3, 4, 5]), guess(lambda dim: (6, 4)[dim % 2]), guess(lambda _: 0), at_random([1, 3])]
        static = sorted({size for port in ports for size in port.shape if size and size <= 64})
        guesses += [guess(lambda _, size=size: size) for size in (4, 3, 2, 8, 6, *static, 12, 16, 32)]
        guesses += [at_random([0, 1, 1, 2, 2, 3, 4, 6]) for _ in range(40)]
    return iter(dict.fromkeys(guesses))
