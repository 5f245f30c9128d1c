"""`cumsum` and its kin, for a back end that combines many elements for each result."""

from math import inf, prod

import numpy as np

from mlir_passes.analysis.cost.ops import element_bytes, size_in_bytes
from mlir_passes.analysis.structure.guards import is_fallback
from mlir_passes.analysis.structure.running import Running, is_logaddexp, running_of
from mlir_passes.analysis.sum_lengths import LONGEST_NEW_SUM
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import FLOAT, I32
from mlir_passes.ir.combiners import Combiner, is_identity, is_order_free
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.guarding import FALLBACK, if_finite
from mlir_passes.rules.common.labelled import with_axis_moved
from mlir_passes.rules.common.looping import counted_loop
from mlir_passes.rules.common.sums import FULL_PRECISION, may_regroup
from mlir_passes.rules.optimize.loops.trips import ops_behind

group("tune-running-totals", TUNE)

_CACHE_LINE_BYTES = 64
# A dot with a triangle of this side takes about as long as reading its other operand.
_BLOCK = 32
# XLA makes one kernel of a loop with small trips, which the estimate does not know. On shorter rows it gains nothing.
_LONG_ROW = 512


@rule("running-total-as-loop", enabled=False, priority=1)
def running_total_as_loop(op: ReduceWindow, b: Builder) -> Outcome:
    """cumsum(x) -> a loop that adds one slice of x in each trip, and so for any other commutative op"""
    running, combiner = _read(op, b)
    axis, is_strided = running.axis, _is_strided(op, running.axis)
    if is_strided and combiner is Add and op.element.is_float:
        return Decline("its slices are strided, so a dot is faster")
    at = 0 if is_strided else axis
    _check_move(op, axis, at, b)

    def loop() -> Value:
        x = with_axis_moved(b, op.operand, axis, at)
        totals = _along(b, op, x, running._replace(axis=at), b.broadcast(op.init, x.shape))
        return with_axis_moved(b, totals, at, axis)

    return Cheapest(loop)


@rule("running-total-by-rows", enabled=False, priority=-1)
def running_total_by_rows(op: ReduceWindow, b: Builder) -> Outcome:
    """cumsum(x) -> a loop along each row in turn, and so for any other commutative op"""
    running, _ = _read(op, b)
    rows, length = prod(op.shape[: running.axis]), op.shape[running.axis]
    width = op.size // rows // length
    if length < _LONG_ROW:
        return Decline("its rows are short")
    x = b.reshape(op.operand, (rows, length, width))
    (totals,) = counted_loop(
        b, rows, [b.broadcast(op.init, x.shape)], lambda row, y: [_along(b, op, x, running._replace(axis=1), y, row)]
    )
    return b.reshape(totals, op.shape)


def _along(b: Builder, op: ReduceWindow, x: Value, running: Running, totals: Value, row: Value | None = None) -> Value:
    """`totals` with those of `x` written into it: all of them, or one `row` of the first axis."""
    (axis, is_reversed), length = running, x.shape[running.axis]
    sizes = [1 if each == axis or (row and not each) else size for each, size in enumerate(x.shape)]
    # One by one, so many floats would lose digits. So the total of a block joins that of those before at its end.
    in_blocks = length > LONGEST_NEW_SUM and not (op.combiner and is_order_free(op.combiner, op.element))
    if in_blocks and length > LONGEST_NEW_SUM**2:
        raise Unsupported("even in blocks, so many floats would lose digits")
    block, start = 1 << (length.bit_length() + 1) // 2, b.broadcast(op.init, sizes)

    def step(trip: Value, totals: Value, total: Value, *before: Value) -> list[Value]:
        starts = [row or b.scalar(0, I32), *[b.scalar(0, I32)] * (x.rank - 1)]
        starts[axis] = b.subtract(b.scalar(length - 1, I32), trip) if is_reversed else trip
        total = _combined(b, op, total, b.dynamic_slice(x, starts, sizes))
        if not before:
            return [b.dynamic_update_slice(totals, total, starts), total]
        whole, last = _combined(b, op, before[0], total), b.scalar(block - 1, I32)
        ends = b.compare("EQ", b.and_(trip, last), last)
        kept = b.select(ends, b.broadcast(op.init, sizes), total), b.select(ends, whole, before[0])
        return [b.dynamic_update_slice(totals, whole, starts), *kept]

    return counted_loop(b, length, [totals, start, *[start] * in_blocks], step)[0]


def _combined(b: Builder, op: ReduceWindow, x: Value, y: Value) -> Value:
    """The body of `op`, on each pair of elements."""
    copies: dict[Value, Value] = dict(zip(op.body.arguments, (x, y)))
    for inner in ops_behind(op.body.returned, op.body):
        copies[inner] = b.like(inner, [copies[each] for each in inner.operands])
    return copies[op.body.returned[0]]


@rule("running-sum-as-dot", on=FLOAT, numerics=ROUNDING, enabled=False)
def running_sum_as_dot(op: ReduceWindow, b: Builder) -> Outcome:
    """cumsum(x) -> dot(blocks of x, a triangle of ones) + cumsum(the blocks before), if those are finite"""
    running, combiner = _read(op, b)
    if combiner is not Add:
        return Decline("it is no sum")
    _check_move(op, running.axis, op.rank - 1, b)
    return Cheapest(lambda: _by_blocks(op, running, b))


def _read(op: ReduceWindow, b: Builder) -> tuple[Running, Combiner | None]:
    """No combiner stands for `logaddexp`, which rounds as a sum does."""
    running, combiner = running_of(op), op.combiner
    is_total = is_identity(op.init, combiner) if combiner else is_logaddexp(op.body) and op.init.splat == -inf
    if running is None or not is_total or not op.size or op.operand.element is not op.element:
        raise Unsupported("it is no running total")
    if not may_regroup(combiner or Add, op.element, b):
        raise Unsupported("its terms may not be regrouped")
    if is_fallback(op):
        raise Unsupported(FALLBACK)
    return running, combiner


def _check_move(op: ReduceWindow, source: int, target: int, b: Builder) -> None:
    passed = op.shape[source + 1 : target + 1] + op.shape[target:source]
    if prod(passed) > 1 and size_in_bytes(op) > 2 * b.figures.cache_bytes:
        raise Unsupported("outside the cache, transposing it and back would use up the gain")


def _is_strided(op: ReduceWindow, axis: int) -> bool:
    return prod(op.shape[axis + 1 :]) * element_bytes(op) < _CACHE_LINE_BYTES


def _by_blocks(op: ReduceWindow, running: Running, b: Builder) -> Value:
    """A zero of the triangle times an infinity is NaN, so the sum of each block has to be finite."""
    length, is_reversed = op.shape[running.axis], running.is_reversed
    x = with_axis_moved(b, op.operand, running.axis, op.rank - 1)
    block = length if length <= 2 * _BLOCK else _BLOCK
    rows, count = op.size // length, -(-length // block)
    padded = b.pad(b.reshape(x, (rows, length)), op.init, (0, 0), (0, count * block - length))
    triangle = b.constant(np.tri(block) if is_reversed else np.tri(block).T, op.element)
    blocks = b.reshape(padded, (rows * count, block))
    totals = b.reshape(b.reduce(blocks, op.init, [1], Add), (rows, count))

    def joined() -> Value:
        sums = b.dot_general(blocks, triangle, DotAxes((), (), (1,), (0,)), op.element, FULL_PRECISION)
        whole = b.reshape(sums, (rows, count, block))
        if count > 1:
            whole = b.add(whole, b.broadcast(_sums_before(op, totals, is_reversed, b), whole.shape, (0, 1)))
        result = b.reshape(b.slice_axis(b.reshape(whole, padded.shape), 1, 0, length), x.shape)
        return with_axis_moved(b, result, op.rank - 1, running.axis)

    return if_finite(b, totals, joined, op)


def _sums_before(op: ReduceWindow, totals: Value, is_reversed: bool, b: Builder) -> Value:
    """For each element of a row, the sum of those that come before it."""
    count, order = totals.shape[1], -1 if is_reversed else 1
    shifted = b.pad(totals, op.init, (0, order), (0, -order))
    plain = dict.fromkeys(("strides", "base_dilations", "window_dilations"))
    padding = (0, 0), (count - 1, 0)[::order]
    return b.like(op, [shifted, op.init], totals.shape, window=(1, count), padding=padding, **plain)
