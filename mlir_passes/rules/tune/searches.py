"""Searches in a table whose entries are so evenly spaced that arithmetic finds the nearest."""

import numpy as np

from mlir_passes.analysis.structure.guards import is_fallback
from mlir_passes.analysis.structure.searches import Search, search_of
from mlir_passes.datatypes.elements import F32, F64, I32, Element
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Sqrt
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.guarding import FALLBACK, if_finite
from mlir_passes.rules.common.lookups import looked_up

group("tune-grids", OPTIMIZE)

# In steps of the grid, with what rounding may add. A guess is right to one entry as long as it is off by under a half.
_MOST_ERROR, _ROUNDINGS = 0.25, 8
# The check of a table takes about this many kernels. If it fails, it may have wasted this share of the search.
_KERNELS_TO_CHECK, _MOST_WASTED = 6, 0.02


@rule("search-in-even-grid", enabled=False)
def search_in_even_grid(op: While, b: Builder) -> Outcome:
    """a binary search in an evenly spaced table -> arithmetic for the nearest entry, and one comparison with it"""
    search = search_of(op)
    if search is None or any(x.use_count for x in op.results if x is not search.result):
        return Decline("it is no binary search, or more than its result is read")
    if is_fallback(op):
        return FALLBACK
    table, figures = search.table, b.figures
    if table.size < 2 or not (table.element.is_int or table.element.is_float):
        return Decline("the table has one entry, or holds no real numbers")
    if table.is_constant and not _is_even(table):
        return Decline("the table is not evenly spaced, or too fine for its floats")
    searching = search.queries.size * table.size.bit_length() * figures.gather_slice
    if not table.is_constant and _KERNELS_TO_CHECK * figures.copy(table.size) > _MOST_WASTED * searching:
        return Decline("the search is too short to make up for checking the table")
    return Cheapest(lambda: {search.result: _by_arithmetic(search, b)})


def _wide_enough(table: Value) -> Element:
    return F64 if table.element is F64 else F32


def _is_even(table: Value) -> bool:
    info = _wide_enough(table).finfo
    points = table.array.astype(info.dtype)
    with np.errstate(all="ignore"):
        scale = (len(points) - 1) / (points[-1] - points[0])
        errors = abs((points - points[0]) * scale - np.arange(len(points))) + _ROUNDINGS * info.eps * abs(
            points * scale
        )
    # A back end may take a subnormal scale or difference for zero.
    return bool(info.smallest_normal < scale < info.eps / info.smallest_normal and (errors <= _MOST_ERROR).all())


def _by_arithmetic(search: Search, b: Builder) -> Value:
    """A table that is no constant gets the test of `_is_even` when the program runs."""
    table = b.convert(search.table, _wide_enough(search.table))
    first, last = (b.reshape(b.slice_axis(table, 0, place, place + 1), ()) for place in (0, table.size - 1))
    scale = b.divide(b.scalar(table.size - 1, table.element), b.abs(b.subtract(last, first)))

    def in_steps(x: Value) -> Value:
        return b.multiply(b.subtract(x, b.broadcast(first, x.shape)), b.broadcast(scale, x.shape))

    def counted() -> Value:
        return _counted(search, in_steps(b.convert(search.queries, table.element)), b)

    if search.table.is_constant:
        return counted()
    rounding = b.multiply(scale, b.scalar(_ROUNDINGS * float(table.element.finfo.eps), table.element))
    errors = b.abs(b.subtract(in_steps(table), b.iota(table.type, 0)))
    errors = b.add(errors, b.multiply(b.abs(table), b.broadcast(rounding, table.shape)))
    return if_finite(
        b, b.elementwise(Sqrt, b.subtract(b.splat(_MOST_ERROR, table.type), errors)), counted, search.result
    )


def _counted(search: Search, steps: Value, b: Builder) -> Value:
    """A NaN is taken for the last entry, and compares as beyond it."""
    last, zero = b.splat(search.table.size - 1, steps.type), b.splat(0, steps.type)
    within = b.select(b.compare("LT", steps, last), b.maximum(steps, zero), last)
    nearest = b.convert(b.add(within, b.splat(0.5, steps.type)), I32)
    # This shows a back end that does not check indices that it need not.
    nearest = b.clamp(b.splat(0, nearest.type), nearest, b.splat(search.table.size - 1, nearest.type))
    is_before = b.compare(search.direction, search.queries, looked_up(b, search.table, nearest))
    return b.convert(b.select(is_before, nearest, b.add(nearest, b.splat(1, nearest.type))), search.result.element)
