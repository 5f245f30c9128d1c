"""Factorizations and triangular solves as loops over columns, whether they are StableHLO's ops or calls of LAPACK.

JAX writes those calls when it exports for the CPU.
"""

import re
from collections.abc import Callable
from math import nan

from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Maximum, Minimum, Sqrt
from mlir_passes.ir.values import Opaque, Unsupported, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_op

group("legal-linear-algebra", LEGALIZE)

_ROWS, _COLUMNS = -2, -1


@rule("expand-cholesky", named="stablehlo.cholesky", numerics=ROUNDING)
def expand_cholesky(op: Opaque, b: Builder) -> Outcome:
    """cholesky(a) -> a loop that takes one column at a time out of a"""
    if not lacks_op(b, op):
        return None
    m, is_lower = _Matrices(b, op), op.attributes.get("lower") == "true"
    factor = m.cholesky(m.flipped(op.operands[0], not is_lower))
    info = m.first_on_diagonal(b.compare("NE", factor, factor))
    succeeds = b.broadcast(b.compare("EQ", info, b.splat(0, info.type)), factor.shape, range(info.rank))
    triangle = b.select(m.is_lower(factor), factor, b.splat(0, factor.type))
    # As on XLA, a matrix that is not positive definite gives NaN throughout, which is how JAX's users find that out.
    return m.flipped(b.select(succeeds, triangle, b.splat(nan, factor.type)), not is_lower)


@rule("expand-triangular-solve", named="stablehlo.triangular_solve", numerics=ROUNDING)
def expand_triangular_solve(op: Opaque, b: Builder) -> Outcome:
    """triangular_solve(a, y) -> a loop that substitutes one row at a time"""
    if not lacks_op(b, op):
        return None
    given = op.attributes
    is_left, is_lower, is_unit = (given[key] == "true" for key in ("left_side", "lower", "unit_diagonal"))
    return _Matrices(b, op).solve(op, is_left, is_lower, is_unit, "NO_TRANSPOSE" not in given["transpose_a"])


@rule("expand-lapack-call", named="stablehlo.custom_call", numerics=ROUNDING)
def expand_lapack_call(op: Opaque, b: Builder) -> Outcome:
    """a call of LAPACK's potrf, trsm or getrf on real matrices -> a loop"""
    target = op.operation.attributes["call_target_name"].value
    found = re.fullmatch("lapack_[sd](potrf|trsm|getrf)_ffi", target)
    if not found or (b.profile and not b.profile.lacks_custom_call(target)):
        return None
    results = _lapack_results(op, found[1], b)
    if [x.type for x in results] != [x.type for x in op.results]:
        return Decline("the call states other results than LAPACK gives")
    return results


def _lapack_results(op: Opaque, routine: str, b: Builder) -> list[Value]:
    m, a = _Matrices(b, op), op.operands[0]
    config = op.attributes.get("mhlo.backend_config", "") + op.attributes.get("backend_config", "")
    letters = {key: chr(int(code)) for key, code in re.findall(r"(\w+) = (\d+) : ui8", config)}
    if routine == "getrf":
        factors, pivots = m.lu(a)
        return [factors, pivots, m.first_on_diagonal(b.compare("EQ", factors, b.splat(0, a.type)))]
    if routine == "potrf" and "uplo" in letters:
        factor = m.cholesky(m.flipped(a, letters["uplo"] == "U"))
        fails = b.not_(b.compare("GT", factor, b.splat(0, a.type)))
        return [m.flipped(factor, letters["uplo"] == "U"), m.first_on_diagonal(fails)]
    if letters.keys() != {"side", "uplo", "diag", "trans_x"} or len(op.operands) != 2:
        raise Unsupported("the call has an unknown form")
    is_left, is_lower = letters["side"] == "L", letters["uplo"] == "L"
    return [m.solve(op, is_left, is_lower, letters["diag"] == "U", letters["trans_x"] != "N")]


class _Matrices:
    """Each value is a batch of matrices. Shapes stay the same from trip to trip, and masks say what is done."""

    def __init__(self, b: Builder, op: Opaque) -> None:
        if not op.operands or not all(x.element.is_float and x.size and x.rank >= 2 for x in op.operands):
            raise Unsupported("the matrices are complex or empty")
        self.b = b

    def cholesky(self, a: Value) -> Value:
        """The factor takes the place of the lower triangle. The upper one is neither read nor changed."""
        b = self.b

        def step(j: Value, a: Value) -> list[Value]:
            column = self._line(a, _COLUMNS, j)
            column = b.divide(column, self._spread(b.elementwise(Sqrt, self._line(column, _ROWS, j)), column))
            rest = b.subtract(a, b.multiply(self._spread(column, a), self._spread(self.flipped(column), a)))
            changed = b.select(self._is("EQ", a, _COLUMNS, j), self._spread(column, a), rest)
            return [b.select(b.and_(self.is_lower(a), self._is("GE", a, _COLUMNS, j)), changed, a)]

        return self._loop(a.shape[-1], [a], step)[0]

    def solve(self, op: Opaque, is_left: bool, is_lower: bool, is_unit: bool, is_transposed: bool) -> Value:
        # x a = y is the same as a' x' = y'.
        b, flips = self.b, is_transposed == is_left
        a, size, goes_down = self.flipped(op.operands[0], flips), op.operands[0].shape[-1], is_lower != flips

        def step(trip: Value, y: Value) -> list[Value]:
            j = trip if goes_down else b.subtract(b.scalar(size - 1, I32), trip)
            column, row = self._line(a, _COLUMNS, j), self._line(y, _ROWS, j)
            if not is_unit:
                row = b.divide(row, self._spread(self._line(column, _ROWS, j), row))
            rest = b.subtract(y, b.multiply(self._spread(column, y), self._spread(row, y)))
            done = b.select(self._is("EQ", y, _ROWS, j), self._spread(row, y), y)
            return [b.select(self._is("GT" if goes_down else "LT", y, _ROWS, j), rest, done)]

        return self.flipped(self._loop(size, [self.flipped(op.operands[1], not is_left)], step)[0], not is_left)

    def lu(self, a: Value) -> list[Value]:
        """Both factors in one matrix, and the row, counted from 1, that each row was swapped with."""
        b, count = self.b, min(a.shape[-2:])

        def step(j: Value, a: Value, pivots: Value) -> list[Value]:
            pivot = self._pivot(self._line(a, _COLUMNS, j), j)
            is_pivot = b.compare("EQ", self._numbers(a, _ROWS), self._spread(pivot, a))
            nothing = b.splat(a.element.lowest, a.type)
            row = self._spread(self._reduced(b.select(is_pivot, a, nothing), Maximum), a)
            a = b.select(is_pivot, self._spread(self._line(a, _ROWS, j), a), a)
            a = b.select(self._is("EQ", a, _ROWS, j), row, a)
            column = self._line(a, _COLUMNS, j)
            divisor = self._spread(self._line(column, _ROWS, j), column)
            is_singular = b.compare("EQ", divisor, b.splat(0, column.type))
            column = self._spread(b.select(is_singular, column, b.divide(column, divisor)), a)
            changed = b.select(self._is("EQ", a, _COLUMNS, j), column, b.subtract(a, b.multiply(column, row)))
            a = b.select(b.and_(self._is("GT", a, _ROWS, j), self._is("GE", a, _COLUMNS, j)), changed, a)
            return [a, b.select(self._is("EQ", pivots, _COLUMNS, j), self._spread(pivot, pivots), pivots)]

        factors, pivots = self._loop(count, [a, b.splat(0, tensor_type((*a.shape[:-2], 1, count), I32))], step)
        return [factors, b.reshape(b.add(pivots, b.splat(1, pivots.type)), (*a.shape[:-2], count))]

    def _pivot(self, column: Value, j: Value) -> Value:
        """The first row from `j` on with the largest magnitude, or with a NaN in it."""
        b, rows = self.b, self._numbers(column, _ROWS)
        is_open = self._is("GE", column, _ROWS, j)
        sizes = b.select(is_open, b.abs(column), b.splat(0, column.type))
        is_largest = b.not_(b.compare("LT", sizes, self._spread(self._reduced(sizes, Maximum), sizes)))
        return self._reduced(b.select(b.and_(is_open, is_largest), rows, b.splat(I32.highest, rows.type)), Minimum)

    def first_on_diagonal(self, marks: Value) -> Value:
        """LAPACK's `info`: the first marked element of the diagonal, counted from 1, or else 0."""
        b, rows, none = self.b, self._numbers(marks, _ROWS), max(marks.shape[-2:])
        marks = b.and_(marks, b.compare("EQ", rows, self._numbers(marks, _COLUMNS)))
        places = b.select(marks, rows, b.splat(none, rows.type))
        first = b.reduce(places, b.scalar(none, I32), (rows.rank - 2, rows.rank - 1), Minimum)
        return b.remainder(b.add(first, b.splat(1, first.type)), b.splat(none + 1, first.type))

    def flipped(self, x: Value, is_wanted: bool = True) -> Value:
        return self.b.transpose(x, [*range(x.rank - 2), x.rank - 1, x.rank - 2]) if is_wanted else x

    def is_lower(self, x: Value) -> Value:
        return self.b.compare("GE", self._numbers(x, _ROWS), self._numbers(x, _COLUMNS))

    def _numbers(self, x: Value, axis: int) -> Value:
        return self.b.iota(tensor_type(x.shape, I32), x.rank + axis)

    def _is(self, direction: str, x: Value, axis: int, j: Value) -> Value:
        return self.b.compare(direction, self._numbers(x, axis), self.b.broadcast(j, x.shape))

    def _line(self, x: Value, axis: int, j: Value) -> Value:
        starts, sizes = [self.b.scalar(0, I32)] * x.rank, list(x.shape)
        starts[axis], sizes[axis] = j, 1
        return self.b.dynamic_slice(x, starts, sizes)

    def _spread(self, x: Value, like: Value) -> Value:
        return self.b.broadcast(x, like.shape, range(x.rank))

    def _reduced(self, x: Value, combiner: type[Maximum | Minimum]) -> Value:
        """One row for all."""
        init = self.b.scalar(x.element.lowest if combiner is Maximum else x.element.highest, x.element)
        return self.b.reshape(self.b.reduce(x, init, [x.rank - 2], combiner), (*x.shape[:-2], 1, x.shape[-1]))

    def _loop(self, trips: int, state: list[Value], step: Callable[..., list[Value]]) -> list[Value]:
        b, operands = self.b, [self.b.scalar(0, I32), *state]
        types = [x.type for x in operands]
        goes_on = types, lambda values: [b.compare("LT", values[0], b.scalar(trips, I32))]
        body = types, lambda values: [b.add(values[0], b.scalar(1, I32)), *step(*values)]
        return list(b.op(While, operands, types, regions=[goes_on, body]).results[1:])
