"""Arithmetic with one constant operand. New constants are computed here, so no rule waits for a fold."""

from collections.abc import Callable
from math import frexp

import numpy as np

from mlir_passes.bindings.dense import compact
from mlir_passes.datatypes.elements import COMPLEX, FLOAT, INT, NUMBER, Element
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.declarative import is_foldable
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule

group("arithmetic")

MaybeConstant = Constant | BroadcastInDim

_ON_BITS = {ew.And: np.bitwise_and, ew.Or: np.bitwise_or, ew.Xor: np.bitwise_xor}


@rule("constant-to-right", priority=-2)
def constant_to_right(op: ew.Commutative, lhs: MaybeConstant, b: Builder) -> Outcome:
    """c + x -> x + c, and likewise for each commutative op"""
    rhs = op.rhs
    if not lhs.is_constant or rhs.is_constant:
        return None
    b.set_operand(op, 0, rhs)
    b.set_operand(op, 1, lhs)
    return DONE


@rule("sub-constant-to-add", on=NUMBER, at=1)
def sub_constant_to_add(op: ew.Subtract, c: MaybeConstant, b: Builder) -> Outcome:
    """x - c -> x + (-c)"""
    if not c.is_constant or op.lhs.is_constant:
        return None
    return b.add(op.lhs, _constant(_computed(np.negative, b, c), op, b))


@rule("div-by-constant", on=FLOAT, at=1, dynamic=True)
def div_by_constant(op: ew.Divide, c: MaybeConstant | DynamicBroadcastInDim, b: Builder) -> Outcome:
    """x / c -> x * (1 / c), when both c and 1 / c are normal numbers; at `exact`, for powers of two"""
    if (c.splat is None and not c.is_constant) or op.lhs.is_constant:
        return None
    element = op.element
    divisors = _computed(np.unique, b, c).astype(np.float64).tolist() if c.splat is None else [c.splat]
    if not all(element.is_normal(divisor) and element.is_normal(1 / divisor) for divisor in divisors):
        return Decline("the divisor or its reciprocal is not a normal number")
    if (b.numerics < ROUNDING or element.bits < 16) and any(abs(frexp(divisor)[0]) != 0.5 for divisor in divisors):
        return Decline("the reciprocal is rounded")
    if c.splat is not None:
        return b.multiply(op.lhs, b.splat_for(op, 1 / c.splat, element))
    return b.multiply(op.lhs, _constant(_computed(np.reciprocal, b, c), op, b))


@rule("merge-factors", on=NUMBER, numerics={FLOAT: ROUNDING, COMPLEX: FAST}, at=EITHER, any_operand=MaybeConstant)
def merge_factors(op: ew.Multiply, inner: ew.Multiply, b: Builder) -> Outcome:
    """(x * c1) * c2 -> x * (c1 * c2); below `fast`, when the factors do not pull in opposite ways"""
    x, first, second = _chain(op, inner)
    if x is None:
        return None
    product = _computed(np.multiply, b, first, second)
    if op.element.is_inexact:
        if not _all_normal(product, op.element):
            return Decline("the product is not a normal number")
        if b.numerics < FAST and _computed(_pull_apart, b, first, second).any():
            return Decline("the first product may overflow or underflow where the whole does not")
    return b.multiply(x, _constant(product, op, b))


def _pull_apart(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    return (np.abs(first) - 1) * (np.abs(second) - 1) < 0


@rule("merge-terms", on=NUMBER, numerics=FAST, at=EITHER, any_operand=MaybeConstant)
def merge_terms(op: ew.Add | ew.Subtract, inner: ew.Add | ew.Subtract, b: Builder) -> Outcome:
    """(x + c1) + c2 -> x + (c1 + c2), and likewise where either op subtracts"""
    x, first, second = _chain(op, inner)
    if x is None:
        return None
    inner_sign = op.sign_of(inner)
    first_sign, second_sign = inner_sign * inner.sign_of(first), op.sign_of(second)
    total = _computed(lambda u, v: (u if first_sign > 0 else -u) + (v if second_sign > 0 else -v), b, first, second)
    if op.element.is_inexact and not np.isfinite(total).all():
        return Decline("the sum is not finite")
    constant = _constant(total, op, b)
    return b.add(x, constant) if inner_sign * inner.sign_of(x) > 0 else b.subtract(constant, x)


@rule("merge-masks", on=INT, at=EITHER, any_operand=MaybeConstant)
def merge_masks(op: ew.And | ew.Or | ew.Xor, inner: ew.And | ew.Or | ew.Xor, b: Builder) -> Outcome:
    """(x & c1) & c2 -> x & (c1 & c2), and likewise for or and xor"""
    x, first, second = _chain(op, inner)
    if x is None or type(inner) is not type(op):
        return None
    return b.like(op, (x, _constant(_computed(_ON_BITS[type(op)], b, first, second), op, b)))


@rule("negate-into-constant", on=INT | FLOAT, at=EITHER, any_operand=MaybeConstant)
def negate_into_constant(op: ew.Multiply | ew.Divide, negated: ew.Negate, b: Builder) -> Outcome:
    """(-x) * c -> x * (-c), and likewise for a quotient of floats"""
    c, x = op.other(negated), negated.operand
    if not c.is_constant or (isinstance(op, ew.Divide) and op.element.is_int):
        return None
    opposite = _constant(_computed(np.negative, b, c), op, b)
    return b.like(op, (x, opposite) if negated is op.lhs else (opposite, x))


@rule("negate-of-scaled", on=INT | FLOAT)
def negate_of_scaled(op: ew.Negate, inner: ew.Multiply | ew.Divide, b: Builder) -> Outcome:
    """-(x * c) -> x * (-c), and likewise for a quotient of floats"""
    if not any(v.is_constant for v in inner.operands) or (isinstance(inner, ew.Divide) and op.element.is_int):
        return None
    if not inner.has_one_user:
        return Decline("the product has other users")
    operands, index = inner.operands[:], int(inner.rhs.is_constant)
    operands[index] = _constant(_computed(np.negative, b, operands[index]), op, b)
    return b.like(inner, operands)


@rule("negate-part-into-constant", on=INT | FLOAT, at=EITHER, any_operand=MaybeConstant)
def negate_part_into_constant(op: ew.Multiply, joined: Concatenate, b: Builder) -> Outcome:
    """concatenate(-x, y) * c -> concatenate(x, y) * c', where c' is c negated over x, as in a rotary embedding"""
    c, axis = op.other(joined), joined.dimension
    negated = [type(part) is ew.Negate and part.use_count == 1 for part in joined.operands]
    if not c.is_constant or not any(negated) or joined.use_count != 1:
        return None
    flips = np.repeat(negated, [part.shape[axis] for part in joined.operands])
    factors = _computed(np.copy, b, c)
    if factors.shape[axis] != flips.size:
        return Decline("the constant repeats along the joined axis, so it would grow")
    along_axis = np.moveaxis(factors, axis, 0)
    along_axis[flips] = -along_axis[flips]
    parts = [part.operands[0] if flip else part for part, flip in zip(joined.operands, negated)]  # type: ignore[attr-defined]
    return b.multiply(b.concatenate(parts, axis), _constant(factors, op, b))


def _chain(op: ew.Binary, inner: ew.Binary) -> tuple[Value | None, Value, Value]:
    """The x, c1 and c2 of `op(inner(x, c1), c2)`, in any order of operands. x is None if there are no such."""
    x, first = inner.operands if inner.rhs.is_constant else inner.operands[::-1]
    second = op.other(inner)
    return x if first.is_constant and second.is_constant and not x.is_constant else None, first, second


def _computed(function: Callable[..., np.ndarray], b: Builder, *constants: Value) -> np.ndarray:
    """`function` of the constants' elements, with each axis along which all of them repeat cut to size 1."""
    if not all(is_foldable(c, b.fold_limit) for c in constants):
        raise Unsupported("a constant is too large to fold")
    arrays = [compact(c.array) for c in constants]
    with np.errstate(all="ignore"):
        if len(arrays) > 1 and np.broadcast(*arrays).size > max(array.size for array in arrays):
            raise Unsupported("the merged constant would be larger")
        return np.asarray(function(*arrays))


def _constant(stored: np.ndarray, like: Op, b: Builder) -> Value:
    if stored.size == 1:
        return b.dense(stored.astype(like.element.dtype, copy=False), like.type)
    return b.constant(np.broadcast_to(stored, like.shape), like.element)


def _all_normal(array: np.ndarray, element: Element) -> bool:
    sizes = np.abs(array)
    return not sizes.size or (element.is_normal(float(sizes.min())) and element.is_normal(float(sizes.max())))
