"""Narrow weights stay narrow in memory, and are widened inside the kernel of their product."""

from functools import reduce
from math import ceil

from mlir_passes.analysis.cost.ops import FUSIBLE
from mlir_passes.analysis.structure.narrow_weights import is_narrow_matrix, is_times_one_row
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.elementwise import Add, Convert, Divide
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier
from mlir_passes.rules.simplify.dot.sides import in_order, rebuild, sides_of

group("tune-weights", TUNE)

# XLA fuses only if the row is under 16 KiB.
_SHORTEST_ROW, _LONGEST_ROW, _FEWEST_WEIGHTS = 128, 4095, 1 << 17
_NOT_NARROW = Decline("the operand is not a large matrix, widened to f32 for this dot alone")


@rule("widen-inside-dot", at=EITHER, on=FLOAT, enabled=False)
def widen_inside_dot(op: DotGeneral, wide: Convert, b: Builder) -> Outcome:
    """dot(row, convert(w)) -> dot(row, transpose(convert(w))), which XLA fuses; a constant w goes behind a barrier"""
    if not is_narrow_matrix(wide) or not wide.has_one_user:
        return _NOT_NARROW
    if not is_times_one_row(op, wide):
        return Decline("the other operand is more than one row")
    w, (side, row) = wide.operand, sides_of(op, wide)
    if isinstance(w, Constant) and not w.has_one_user:
        return Decline("the weights have other users, and would be stored twice")
    if side.summed != (1,) and not isinstance(w, Constant):
        return Decline("the weights are given with their summed axis first")
    length = row.value.size
    if isinstance(w, Constant) and (length < _SHORTEST_ROW or wide.size < _FEWEST_WEIGHTS):
        return Decline("the sums are short, or the floats would stay in the cache")
    part = ceil(length / ceil(length / _LONGEST_ROW))
    if part < length and not b.allows(ROUNDING, op.element):
        return Decline("so long a sum has to be taken in parts")
    precision = op.precision[::-1] if op.precision and not side.is_rhs else op.precision
    x, terms = b.reshape(row.value, (1, length)), []
    for start in range(0, length, part):
        limit = min(start + part, length)
        if isinstance(w, Constant):
            # Without the barrier, XLA would fold the conversion, and then read four bytes for each weight.
            rows = w.array.transpose(side.free + side.summed)[:, start:limit]
            narrow = behind_barrier(b, b.constant(rows, w.element))
        else:
            narrow = behind_barrier(b, b.slice_axis(w, 1, start, limit)) if part < length else w
        matrix, axes = b.transpose(b.convert(narrow, op.element), (1, 0)), DotAxes((), (), (1,), (0,))
        piece = b.slice_axis(x, 1, start, limit)
        # XLA would compute the row again for each result, and would rather fuse an add than the conversion.
        term = b.dot_general(_apart(piece, b) if _is_fused(piece) else piece, matrix, axes, op.element, precision)
        terms.append(_apart(term, b) if part < length or _is_added(op) else term)
    return b.reshape(reduce(b.add, terms), op.shape)


def _is_fused(x: Value) -> bool:
    while isinstance(x, Reshape):
        x = x.operand
    is_apart = isinstance(x, Divide) and getattr(x.rhs, "name", None) == "stablehlo.optimization_barrier"
    return isinstance(x, FUSIBLE) and not is_apart


def _is_added(x: Value) -> bool:
    return any(isinstance(user, Add) or (isinstance(user, Reshape) and _is_added(user)) for user in x.users)


def _apart(x: Value, b: Builder) -> Value:
    """XLA fuses across a barrier, but keeps a division out of a dot's kernel. To divide by 1 changes no bit."""
    return b.divide(x, behind_barrier(b, b.splat(1, x.type)))


@rule("narrow-weights-summed-first", at=EITHER, on=FLOAT, enabled=False)
def narrow_weights_summed_first(op: DotGeneral, wide: Convert, b: Builder) -> Outcome:
    """dot(x, convert(w)) -> dot(x, convert(w with its summed axis first)), for a narrow constant w"""
    if not is_narrow_matrix(wide) or not wide.has_one_user or op.lhs is op.rhs:
        return _NOT_NARROW
    w, (side, other) = wide.operand, sides_of(op, wide)
    if not isinstance(w, Constant) or not w.has_one_user:
        return Decline("the weights are not a constant of its own")
    if side.batch or side.summed != (1,) or not (side.is_rhs or is_times_one_row(op, wide)):
        return Decline("the summed axis is first already, or the free axis is not the last of the result")
    moved = b.convert(b.constant(w.array.T, w.element), wide.element)
    return rebuild(b, op, *in_order(side.reading(moved, (1, 0)), other))
