"""The bounds and sign of any value. Rules ask `range_of`; none walks the graph itself."""

import math
from collections.abc import Sequence
from typing import cast

import numpy as np

from mlir_passes.analysis.ranges import intervals as iv
from mlir_passes.analysis.ranges.elementwise import ON_FLOATS, ON_INTEGERS, Transfer
from mlir_passes.analysis.ranges.intervals import Range, fitted, whole
from mlir_passes.ir.declarations import is_declared_positive
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce, Sort
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.dynamic import (
    DynamicBroadcastInDim,
    DynamicGather,
    DynamicIota,
    DynamicReshape,
    GetDimensionSize,
    RealDynamicSlice,
)
from mlir_passes.ir.values import Argument, Op, Opaque, Result, Unsupported, Value

# Larger constants are not read. Floats are mostly weights, and integers mostly indices.
_MOST_FLOATS_READ, _MOST_INTEGERS_READ = 256, 1 << 16

# Ops that only pick elements, and the operands that they pick from.
_PICKS_FROM: dict[type, slice] = {
    **dict.fromkeys((mv.Reshape, mv.Transpose, mv.BroadcastInDim, mv.Reverse), slice(1)),
    **dict.fromkeys((mv.Slice, mv.DynamicSlice, mv.Gather), slice(1)),
    **dict.fromkeys((mv.Pad, mv.DynamicUpdateSlice), slice(2)),
    **dict.fromkeys((DynamicBroadcastInDim, DynamicReshape, RealDynamicSlice, DynamicGather), slice(1)),
    mv.Concatenate: slice(None),
}

# The values whose ranges are needed, and a function of the value and those ranges.
Plan = tuple[Sequence[Value], Transfer]


def range_of(value: Value) -> Range:
    """What is known of every element of `value`. All questions together take time linear in the program."""
    known: dict[Value, Range] = value.block.graph.analysis(_KnownRanges)
    found = known.get(value)
    if found is not None:
        return found
    pending = [(value, *_plan(value))]
    while pending:
        current, inputs, transfer = pending[-1]
        missing = [(x, *_plan(x)) for x in inputs if x not in known]
        if missing:
            pending += missing
            continue
        pending.pop()
        if current not in known:
            known[current] = transfer(current, *[known[x] for x in inputs])
    return known[value]


class _KnownRanges(dict[Value, Range]):
    """A rewrite keeps what each value holds, so an entry stays true."""


def _plan(value: Value) -> Plan:
    element = value.type.element
    if not value.type.is_plain or element.is_complex:
        return (), _from_type
    transfer = (ON_FLOATS if element.is_float else ON_INTEGERS).get(type(value))
    if transfer and isinstance(value, ew.Elementwise):
        return value.operands, transfer
    if isinstance(value, Constant):
        return (), _of_constant
    if isinstance(value, Argument):
        return _plan_loop_counter(value) or ((), _as_declared)
    op, index = (value.owner, value.index) if isinstance(value, Result) else (cast(Op, value), 0)
    if type(op) in _PICKS_FROM:
        return op.operands[_PICKS_FROM[type(op)]], _any_of
    if isinstance(op, Iota):
        return (), _of_iota
    if isinstance(op, GetDimensionSize) or (isinstance(op, DynamicIota) and element.bits == 64 and element.is_int):
        return (), lambda _: Range(0, element.highest)
    if isinstance(op, Sort):
        return (op.operands[index],), _any_of
    if isinstance(op, Reduce) and op.inputs[index].element is element:
        if op.combiner is ew.Add and op.is_static and not element.is_bool:
            return op.operands, _of_sum
        if _only_picks(op, index):
            return (op.inputs[index], op.inits[index]), _any_of
    return (), _as_declared if isinstance(op, Opaque) else _from_type


def _from_type(value: Value) -> Range:
    return whole(value.element)


def _as_declared(value: Value) -> Range:
    element = value.element
    if not is_declared_positive(value):
        return whole(element)
    return Range(math.ulp(0.0) if element.is_float else 1, element.highest)


def _any_of(value: Value, *ranges: Range) -> Range:
    return ranges[0] if len(ranges) == 1 else iv.union(*ranges)


def _of_constant(op: Constant) -> Range:
    is_float, splat = op.element.is_float, op.splat
    if splat is not None:
        if not is_float:
            return Range(int(splat), int(splat))
        low = high = splat
        has_sign = math.copysign(1, splat) < 0
    elif 0 < op.size <= (_MOST_FLOATS_READ if is_float else _MOST_INTEGERS_READ):
        try:
            array = op.array
        except Unsupported:
            return whole(op.element)
        if not is_float:
            return Range(int(array.min()), int(array.max()))
        array = array.astype(np.float64)
        low, high, has_sign = float(array.min()), float(array.max()), bool(np.signbit(array).any())
    else:
        return whole(op.element)
    return iv.ANY_FLOAT if math.isnan(low) else Range(iv.BELOW_ZERO if low == 0 and has_sign else low, high)


def _of_iota(op: Iota) -> Range:
    number = float if op.element.is_float else int
    return fitted(Range(number(0), number(max(op.shape[op.dimension] - 1, 0))), op.element)


def _of_sum(op: Reduce, term: Range, init: Range) -> Range:
    if op.element.is_float:
        is_non_negative = term.low >= 0 and init.low >= 0
        return Range(0.0, math.inf, term.may_be_nan or init.may_be_nan) if is_non_negative else iv.ANY_FLOAT
    # A back end may add the initial value any number of times.
    if init != (0, 0, False):
        return whole(op.element)
    count = math.prod(op.operand.shape[axis] for axis in op.dims)
    return fitted(Range(term.low * count, term.high * count), op.element)


def _only_picks(op: Reduce, index: int) -> bool:
    """Whether the body gives one of its two arguments for this result, as in a maximum or an argmax."""
    body = op.body
    result, choices = body.returned[index], body.arguments[index :: len(op.inputs)]
    picks = isinstance(result, ew.Select | ew.Extremum) or (
        isinstance(result, ew.And | ew.Or) and result.element.is_bool
    )
    return picks and all(operand in choices for operand in result.operands[-2:])  # type: ignore[attr-defined]


def _plan_loop_counter(counter: Argument) -> Plan | None:
    """For the `i` in the body of `while i < limit: i += step`."""
    loop = counter.block.owner
    if not (isinstance(loop, While) and counter.block is loop.body and counter.element.is_int and not counter.rank):
        return None
    following, tested = loop.body.returned[counter.index], loop.cond.arguments[counter.index]
    if not (isinstance(following, ew.Add) and counter in following.operands):
        return None
    step, condition = following.other(counter).splat, loop.cond.returned[0]
    if step is None or step < 0:
        return None

    def between(_: Value, start: Range, limit: Range) -> Range:
        last = max(limit.high - 1, start.low)
        return Range(start.low, last) if last + step <= counter.element.highest else whole(counter.element)

    for test in condition.operands if isinstance(condition, ew.And) else (condition,):
        if isinstance(test, ew.Compare) and test.direction == "LT" and test.lhs is tested:
            return (loop.operands[counter.index], test.rhs), between
    return None
