"""A computation as it was written, and its expansion into a sum of terms.

Nodes are numbered by their place in a list, operands first. A node that is *closed* is read as a given tensor.
"""

from collections.abc import Collection, Sequence
from enum import IntEnum
from itertools import product
from typing import Any, NamedTuple

from mlir_passes.planning.products.algebra import contracted, placed, reshaped
from mlir_passes.planning.products.terms import Indices, Inexpressible, Sum, Term, canonical, whole

MOST_TERMS, MOST_FACTORS = 16, 10


class Squaring(IntEnum):
    """Multiplying out the square of a difference loses the digits that the subtraction kept."""

    FREE = 0
    LOSSY = 1
    BARRED = 2


class Given(NamedTuple):
    """A tensor, or with a `map` a `Lookup` or a `Pool`."""

    map: Any = None


class Einsum(NamedTuple):
    """With no operand it is a constant, or an identity matrix if a label comes twice."""

    inputs: tuple[Indices, ...]
    output: Indices
    scale: Any = 1


class Regrouped(NamedTuple):
    """A reshape."""


class Added(NamedTuple):
    """The weighted sum of the operands, each moved by its offsets. Pads, slices and concatenations are such sums."""

    weights: tuple[Any, ...]
    offsets: tuple[tuple[int, ...], ...]
    squaring: Squaring = Squaring.FREE


class Node(NamedTuple):
    how: Given | Einsum | Regrouped | Added
    operands: tuple[int, ...]
    shape: tuple[int, ...]
    # Whether the program has its value, so that it may be closed.
    exists: bool = True
    # Whether a dot that reads it has it written out, although it has a structure.
    is_structured: bool = False


class Expanded(NamedTuple):
    terms: tuple[Term, ...]
    # The sums that were multiplied out and are not free to be squared, and whether one was squared.
    sums: frozenset[int] = frozenset()
    squares: bool = False
    # Whether such a sum was taken out of a contraction, so that its terms now cancel after that, not before.
    cancels: bool = False


class MustClose(Exception):
    """The expansion fails unless the node `args[0]` is closed. That is None if no node would help."""


class Expander:
    """Remembers the expansion of each node for the choices beneath it."""

    def __init__(self, nodes: Sequence[Node]) -> None:
        self.nodes = nodes
        self.beneath: list[frozenset[int]] = []
        for node in nodes:
            self.beneath.append(frozenset(node.operands).union(*[self.beneath[each] for each in node.operands]))
        self._known: dict[tuple[int, frozenset[int]], Expanded] = {}

    def expand(self, number: int, closed: Collection[int]) -> Expanded:
        key = number, self.beneath[number].intersection(closed)
        if key not in self._known:
            node = self.nodes[number]
            parts = [self._given(each) if each in closed else self.expand(each, closed) for each in node.operands]
            try:
                self._known[key] = self._combined(number, parts)
            except Inexpressible:
                raise MustClose(self._most_involved(node, parts, closed)) from None
        return self._known[key]

    def _given(self, number: int) -> Expanded:
        how, _, shape, *_ = self.nodes[number]
        return Expanded((whole((isinstance(how, Given) and how.map) or number, shape),))

    def _combined(self, number: int, parts: list[Expanded]) -> Expanded:
        how, operands, shape, *_ = self.nodes[number]
        if isinstance(how, Given):
            return self._given(number)
        sums = frozenset().union(*[part.sums for part in parts])
        squares = any(part.squares for part in parts)
        cancels = any(part.cancels for part in parts)
        terms: list[Term | None]
        if isinstance(how, Regrouped):
            terms = [reshaped(term, self.nodes[operands[0]].shape, shape) for term in parts[0].terms]
        elif isinstance(how, Added):
            moves = zip(parts, how.weights, how.offsets)
            terms = [placed(term, weight, offsets, shape) for part, weight, offsets in moves for term in part.terms]
            sums |= {number} if how.squaring else set()
        else:
            for twice in parts[0].sums & parts[1].sums if len(parts) == 2 else ():
                if self.nodes[twice].how.squaring is Squaring.BARRED:  # type: ignore[union-attr]
                    raise MustClose(twice)
                squares = True
            cancels |= bool(sums) and not set(how.output).issuperset(sum(how.inputs, ()))
            choices = product(*[part.terms for part in parts])
            terms = [contracted(chosen, how.inputs, how.output, shape, how.scale) for chosen in choices]
        kept = tuple([term for term in terms if term and term.scale])
        if len(kept) > MOST_TERMS or any(len(term.factors) > MOST_FACTORS for term in kept):
            raise Inexpressible
        return Expanded(kept, sums, squares, cancels)

    def _most_involved(self, node: Node, parts: list[Expanded], closed: Collection[int]) -> int | None:
        """The open operand with the most factors."""
        weights = {
            operand: sum(len(term.factors) + 1 for term in part.terms)
            for operand, part in zip(node.operands, parts)
            if operand not in closed and self.nodes[operand].exists and not isinstance(self.nodes[operand].how, Given)
        }
        return max(weights, key=weights.__getitem__, default=None)


def collected(terms: Sequence[Term], shape: tuple[int, ...]) -> Sum:
    """The sum with like terms merged. Terms that cancel were written for their rounding, so they are refused."""
    scales: dict[Term, Any] = {}
    for scale, factors, axes, sizes in terms:
        like = canonical(1, factors, axes, sizes)
        scales[like] = scales.get(like, 0) + scale
    if not all(scales.values()):
        raise Inexpressible
    return Sum(shape, tuple([term._replace(scale=scale) for term, scale in scales.items()]))
