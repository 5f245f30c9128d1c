"""Whether a rewrite does no more arithmetic whatever the dynamic sizes turn out to be."""

from collections.abc import Collection
from itertools import product
from math import prod

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.symbolic import Size, Unknown, bounds, terms_of
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op

_MOST_UNKNOWNS, _HUGE = 4, 2**20
# In multiply-adds: about what it takes to start a kernel.
_NEGLIGIBLE = 20_000


def never_multiplies_more(old: Collection[Op], new: Collection[Op]) -> bool:
    """It is tried with each size at its least and at its greatest."""
    before, after = ([_sizes(op) for op in ops if isinstance(op, DotGeneral)] for ops in (old, new))
    unknowns = list({x: None for sizes in before + after for size in sizes for term in terms_of(size) for x in term})
    if len(unknowns) > _MOST_UNKNOWNS:
        return False
    for values in product(*[(max(low, 1), min(high, _HUGE)) for low, high in map(bounds, unknowns)]):
        at = dict(zip(unknowns, values))
        old_work, new_work = (sum(prod(_value(x, at) for x in sizes) for sizes in dots) for dots in (before, after))
        if new_work > old_work + _NEGLIGIBLE:
            return False
    return True


def _sizes(op: DotGeneral) -> list[Size]:
    factors, shape = factors_of(op), scope_at(op).shape
    labelled = zip(op.operands, factors.operands if factors else ())
    return list({factor: size for x, own in labelled for factor, size in zip(own, shape(x))}.values())


def _value(size: Size, at: dict[Unknown, int]) -> int:
    return sum(times * prod(at[x] for x in term) for term, times in terms_of(size).items())
