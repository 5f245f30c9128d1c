"""Transposed convolutions, for a back end that would multiply the zeros between the input's elements."""

from functools import reduce
from math import prod
from typing import NamedTuple

import numpy as np

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier
from mlir_passes.rules.tune.windows import (
    NOT_FASTER,
    Passage,
    check_ungrouped_batch,
    in_output_order,
    sweeps_of,
    unreversed_kernel,
)

group("tune-transposed", OPTIMIZE)

# So many features pay for interleaving the results. A convolution whose outputs fill no vector takes longer.
_FEWEST_IN_SIGNAL, _FEWEST_IN_IMAGE, _VECTOR, _MOST_OVERLAPS, _MOST_CACHES = 16, 64, 8, 3, 8


class _Spreading(NamedTuple):
    """Along one axis, each element of the input adds to `blocks` blocks of `step` results."""

    sweep: Passage
    step: int

    @property
    def blocks(self) -> int:
        return -(-self.sweep.taps // self.step)

    @property
    def start(self) -> int:
        """Where the result begins, among all places that a tap reaches."""
        return self.sweep.taps - 1 - self.sweep.padding[0]


@rule("transposed-convolution-as-dot", on=FLOAT, numerics=ROUNDING, enabled=False)
def transposed_convolution_as_dot(op: Convolution, b: Builder) -> Outcome:
    """convolution(dilated x, w) -> dot(w, x) for all taps at once, whose shifted parts are added and interleaved"""
    if max(op.lhs_dilation or (1,)) == 1:
        return None
    sweeps, axes = sweeps_of(op, b), op.axes
    check_ungrouped_batch(op)
    spreads = list(map(_Spreading, sweeps, op.lhs_dilation or ()))
    if op.feature_groups > 1 or any(each.stride > 1 or each.dilation > 1 for each in sweeps) or shardings_of(b.graph):
        return Decline("it has groups, strides or a dilated kernel, or the program is sharded")
    # An infinite weight times one of the zeros that are left out is NaN.
    if not (b.allows(FAST, op.element) or (op.rhs.is_constant and np.isfinite(op.rhs.array).all())):
        return Decline("a weight may not be finite")
    features, outputs = op.lhs.shape[axes.input_feature], op.shape[axes.output_feature]
    fewest = _FEWEST_IN_SIGNAL if op.rank == 3 else _FEWEST_IN_IMAGE // (2 if outputs < _VECTOR else 1)
    if op.rank > 4 or features < fewest or any(each.blocks > _MOST_OVERLAPS for each in spreads):
        return NOT_FASTER
    products = op.lhs.size * op.rhs.size // features**2
    if op.rank == 4 and products * op.element.bits / 8 > _MOST_CACHES * b.figures.cache_bytes:
        return Decline("the products for all taps would take too long to write and read")
    # IREE multiplies slowly in a kernel that also interleaves.
    y = behind_barrier(b, _products(op, b))
    for spread in spreads:
        y = _overlapped(y, spread, op.rank, b)
    return in_output_order(op, y, (1, 0, *range(2, op.rank)), b)


def _products(op: Convolution, b: Builder) -> Value:
    """Taps x outputs x batch x places, with the taps in the order of the results that they add to."""
    axes = op.axes
    kernel = b.reverse(unreversed_kernel(op, b), axes.kernel_spatial)
    kernel = b.transpose(kernel, (*axes.kernel_spatial, axes.kernel_output_feature, axes.kernel_input_feature))
    x = b.transpose(op.lhs, (axes.input_feature, axes.input_batch, *axes.input_spatial))
    features, rows, columns = x.shape[0], kernel.shape[:-1], x.shape[1:]
    flat = b.reshape(kernel, (prod(rows), features)), b.reshape(x, (features, prod(columns)))
    precision = op.precision and op.precision[::-1]
    return b.reshape(b.dot_general(*flat, DotAxes((), (), (1,), (0,)), op.element, precision), (*rows, *columns))


def _overlapped(y: Value, spread: _Spreading, axis: int, b: Builder) -> Value:
    """Adds up the taps on the first axis of `y`, along `axis`."""
    step, blocks, zero = spread.step, spread.blocks, b.scalar(0, y.element)

    def padded(x: Value, along: int, low: int, high: int) -> Value:
        lows, highs = ([size if each == along else 0 for each in range(x.rank)] for size in (low, high))
        return b.pad(x, zero, lows, highs, [0] * x.rank)

    y = padded(padded(y, 0, 0, blocks * step - y.shape[0]), axis, blocks - 1, blocks - 1)
    length = y.shape[axis] - blocks + 1
    phases = [b.slice_axis(y, 0, block * step, (block + 1) * step) for block in range(blocks)]
    y = reduce(b.add, [b.slice_axis(x, axis, at, at + length) for at, x in enumerate(reversed(phases))])
    y = b.transpose(y, (*range(1, axis + 1), 0, *range(axis + 1, y.rank)))
    y = b.reshape(y, (*y.shape[: axis - 1], length * step, *y.shape[axis + 1 :]))
    end = spread.start + spread.sweep.steps
    y = padded(y, axis - 1, max(-spread.start, 0), max(end - length * step, 0))
    return b.slice_axis(y, axis - 1, max(spread.start, 0), max(spread.start, 0) + spread.sweep.steps)
