"""Numbers that stand for dynamic sizes, so that planners need no algebra.

Each unknown size gets a huge prime. Products and equalities of sizes then work as they do for numbers, and a number can
be factored to get the size back. Nothing else may be worked out from one, such as a sum or a part of an axis.
"""

from collections.abc import Sequence
from math import prod

from mlir_passes.analysis.sizes.scope import Scope, Sizes, scope_at
from mlir_passes.analysis.sizes.symbolic import Size, terms_of
from mlir_passes.datatypes.types import Shape
from mlir_passes.ir.values import Op, Unsupported, Value

LEAST_STAND_IN = 2**30
_PRIMES = tuple(LEAST_STAND_IN + offset for offset in (3, 7, 9, 15, 19, 33, 67, 85, 115, 129, 145, 147, 163, 169, 213))
# A range cannot be longer.
_LARGEST = 2**63 - 1


class StandIns:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope
        self._primes: dict[Size, int] = {}

    def numbers(self, sizes: Sizes) -> Shape:
        return tuple(map(self._number, sizes))

    def sizes(self, numbers: Sequence[int]) -> Sizes | None:
        """None if they are all just numbers."""
        has_stand_in = self._primes and max(numbers, default=0) >= LEAST_STAND_IN
        return tuple(map(self._size, numbers)) if has_stand_in else None

    def _number(self, size: Size) -> int:
        if isinstance(size, int):
            return size
        terms = terms_of(size)
        factors, times = next(iter(terms.items())) if len(terms) == 1 else ((size,), 1)
        for factor in factors:
            if factor not in self._primes:
                if len(self._primes) == len(_PRIMES):
                    raise Unsupported("too many dynamic sizes differ")
                self._primes[factor] = _PRIMES[len(self._primes)]
        return times * prod(self._primes[factor] for factor in factors)

    def _size(self, number: int) -> Size:
        if number < LEAST_STAND_IN:
            return number
        for factor, prime in self._primes.items():
            if number % prime == 0:
                return self._scope.multiply(factor, self._size(number // prime))
        raise Unsupported("a dynamic axis would be cut or padded")


class _ByScope(dict[Scope, StandIns]):
    def __missing__(self, scope: Scope) -> StandIns:
        return self.setdefault(scope, StandIns(scope))


def stand_ins_at(op: Op) -> StandIns:
    found: StandIns = op.block.graph.analysis(_ByScope)[scope_at(op)]
    return found


def shape_of(x: Value) -> Shape:
    """Its shape, with stand-ins for the dynamic sizes."""
    if x.type.is_static:
        return x.type.shape
    end = getattr(x.block, "terminator", None)
    if end and x.type.is_plain and x.block.graph.largest_size < LEAST_STAND_IN:
        shape = stand_ins_at(end).numbers(scope_at(end).shape(x))
        if all(stated is not None or LEAST_STAND_IN <= size <= _LARGEST for stated, size in zip(x.shape, shape)):
            return shape
    raise Unsupported("the dynamic sizes cannot be followed")


def size_of(x: Value) -> int:
    size: int | None = x.type.size
    return prod(shape_of(x)) if size is None else size
