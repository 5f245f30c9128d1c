"""Regrouping sums and products, so that a common factor is applied once and repeated operands meet while small."""

from collections.abc import Iterator
from itertools import pairwise
from math import prod
from typing import Any

import numpy as np

from mlir_passes.datatypes.elements import FLOAT, INT
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add, Multiply, Negate, Subtract
from mlir_passes.ir.ops.movement import BroadcastInDim
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.declarative import is_foldable
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.simplify.propagation.broadcasts import common_source, fits, narrowed

group("arithmetic")

Sum = Add | Subtract
Repeated = Constant | BroadcastInDim

# How many ops deep a repeated operand looks for another.
_REACH = 3


@rule("factor-across-sum", on=INT | FLOAT, numerics=FAST, at=EITHER, any_operand=Multiply)
def factor_across_sum(op: Sum, inner: Sum, b: Builder) -> Outcome:
    """x * z + (y * z + w) -> (x + y) * z + w, with any signs and in any order"""
    first = op.other(inner)
    if first.use_count != 1 or inner.use_count != 1:
        return None
    assert isinstance(first, Multiply)
    for second in inner.operands:
        if type(second) is not Multiply or second.use_count != 1:
            continue
        for z in first.operands:
            if z in second.operands:
                w, sign, inner_sign = inner.other(second), op.sign_of(first), op.sign_of(inner)
                terms, sign = _sum(first.other(z), sign, second.other(z), inner_sign * inner.sign_of(second), b)
                return _sum(b.multiply(terms, z), sign, w, inner_sign * inner.sign_of(w), b)[0]
    return None


def _sum(x: Value, x_sign: int, y: Value, y_sign: int, b: Builder) -> tuple[Value, int]:
    """The signed sum of two terms, as a value and its sign, which is negative only if both are."""
    if x_sign == y_sign:
        return b.add(x, y), x_sign
    return b.subtract(x, y) if x_sign > 0 else b.subtract(y, x), 1


@rule("merge-repeated-operands", on=INT | FLOAT, numerics=FAST, at=EITHER, any_operand=Repeated, priority=-1)
def merge_repeated_operands(op: Add | Multiply, inner: Add | Multiply, b: Builder) -> Outcome:
    """(x + broadcast(u) + y) + broadcast(v) -> x + y + broadcast(u + v), and likewise for a product"""
    second = op.other(inner)
    if not _is_repeated(second):
        return None
    for path in _paths_to_repeated(inner, type(op), _REACH):
        *between, holder, first = path
        source = None if first.is_constant and second.is_constant else _small_form(op, [first, second], b)
        if source is not None:
            rest = holder.other(first)
            for outer, replaced in reversed(list(pairwise([*between, holder]))):
                rest = b.like(op, (outer.other(replaced), rest))
            small = b.like(op, [narrowed(value, *source, b) for value in (first, second)])
            return b.like(op, (rest, b.broadcast(small, op.shape, source[1])))
    return None


def _paths_to_repeated(op: Value, view: type[Add | Multiply], reach: int) -> Iterator[list[Any]]:
    """Each chain of `view` ops with no other users from `op` to a repeated operand, with that operand at its end."""
    if not isinstance(op, view) or op.use_count != 1:
        return
    if (repeated := _split(op)[1]) is not None:
        yield [op, repeated]
    for operand in op.operands if reach > 1 else ():
        yield from ([op, *path] for path in _paths_to_repeated(operand, view, reach - 1))


@rule("merge-offsets-across-factor", on=INT | FLOAT, numerics=FAST, at=EITHER, any_operand=Repeated)
def merge_offsets_across_factor(op: Add, product: Multiply, b: Builder) -> Outcome:
    """(x + u) * v + w -> x * v + (u * v + w), when u, v and w are splats or broadcasts along the same axes"""
    total, factor = _split(product)
    if factor is None or not isinstance(total, Sum) or total.use_count != 1 or product.use_count != 1:
        return None
    x, offset = _split(total)
    if offset is None or total.sign_of(x) < 0:
        return None
    last = op.other(product)
    source = _small_form(op, [offset, factor, last], b)
    if source is None:
        return Decline("the operands repeat along different axes, or have other users")
    if op.element.is_float and _drowns(last.splat, total.sign_of(offset), offset, factor):
        return Decline("the merged offset would lose the last bits of w")
    u, v, w = (narrowed(value, *source, b) for value in (offset, factor, last))
    merged = _sum(w, 1, b.multiply(u, v), total.sign_of(offset), b)[0]
    return b.add(b.multiply(x, factor), b.broadcast(merged, op.shape, source[1]))


def _drowns(last: Any, sign: int, offset: Value, factor: Value) -> bool:
    """Those bits may keep the result off a pole, as when random bits are scaled to lie just above -1."""
    if last is None or offset.splat is None or factor.splat is None:
        return False
    merged = sign * offset.splat * factor.splat + last
    with np.errstate(over="ignore"):
        return bool(abs(merged) > 2 * abs(last) and float(np.asarray(merged, offset.element.dtype)) != merged)


@rule("add-broadcast-neg", at=EITHER)
def add_broadcast_neg(op: Sum, repeated: BroadcastInDim, b: Builder) -> Outcome:
    """x + broadcast(-y) -> x - broadcast(y); x - broadcast(-y) -> x + broadcast(y)"""
    negated = repeated.operands[0]
    if type(negated) is not Negate or op.sign_of(op.other(repeated)) < 0:
        return None
    if repeated.use_count != 1:
        return Decline("the broadcast has other users")
    return _sum(op.other(repeated), 1, b.like(repeated, negated.operands), -op.sign_of(repeated), b)[0]


def _is_repeated(value: Value) -> bool:
    return type(value) is BroadcastInDim or value.splat is not None


def _split(op: Sum | Multiply) -> tuple[Value, Value | None]:
    """The operand that does not repeat, and the one that does if there is exactly one."""
    x, repeated = op.operands if _is_repeated(op.rhs) else op.operands[::-1]
    return x, repeated if _is_repeated(repeated) and not _is_repeated(x) else None


def _small_form(op: Value, values: list[Value], b: Builder) -> tuple[tuple[int, ...], tuple[int, ...]] | None:
    """The shape and dims from which all `values` are broadcast, if work in that shape adds no op."""
    broadcasts = [value for value in values if isinstance(value, BroadcastInDim) and value.splat is None]
    if not op.size or not all(map(_is_repeated, values)):
        return None
    if not broadcasts:
        return (), ()
    shape, dims = common_source(broadcasts)
    if prod(shape) == op.size or not all(fits(value, shape, dims) for value in broadcasts):
        return None
    kept = [value for value in broadcasts if value.use_count > 1 and not is_foldable(value, b.fold_limit)]
    is_large = any(value.is_constant and not is_foldable(value, b.fold_limit) for value in broadcasts)
    # Two operands take one op on the small shape, which a single broadcast that goes pays for.
    may_keep = len(values) == 2 and not any(value.is_constant for value in values)
    return None if is_large or len(kept) > may_keep else (shape, dims)
