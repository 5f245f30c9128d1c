"""Cholesky, LU and triangular solves, element by element. They fail where LAPACK does, and give its `info`.

Like LAPACK, they multiply by the reciprocal of a pivot.
"""

from math import nan

import numpy as np

from mlir_passes.analysis.structure.matrices import CHOLESKY, LU, Routine
from mlir_passes.datatypes.elements import I32
from mlir_passes.ir.values import Value
from mlir_passes.rules.tune.scalars.algebra import Algebra


def results_of(routine: Routine, a: np.ndarray, y: np.ndarray, s: Algebra) -> list[np.ndarray]:
    """For one matrix `a`, and the right sides `y` of a solve."""
    if routine.name == LU:
        return _lu(a.copy(), s)
    if routine.name != CHOLESKY:
        return [_solve(routine, a, y, s)]
    # The upper triangle of a matrix is the lower one of its transpose, whose factor is the transpose too.
    factor, info = _cholesky((a if routine.is_lower else a.T).copy(), s)
    if not routine.is_lapack:
        succeeds, element = s.compare("EQ", info, 0), a[0, 0].element
        for (row, column), x in np.ndenumerate(factor):
            factor[row, column] = s.select(
                succeeds, x if row >= column else s.number(0, element), s.number(nan, element)
            )
    return [factor if routine.is_lower else factor.T, np.array(info)][: 1 + routine.is_lapack]


def _cholesky(a: np.ndarray, s: Algebra) -> tuple[np.ndarray, Value]:
    failures = []
    for j in range(len(a)):
        square = _real(_less_products(a[j, j], a[j, :j], _conjugates(a[j, :j], s), s), s)
        failures.append(s.compare("LE", square, 0))
        root = s.sqrt(square)
        scale = _like(_reciprocal(root, s), a[j, j], s)
        a[j, j] = _like(root, a[j, j], s)
        for i in range(j + 1, len(a)):
            a[i, j] = s.multiply(_less_products(a[i, j], a[i, :j], _conjugates(a[j, :j], s), s), scale)
    return a, _first(failures, s)


def _lu(a: np.ndarray, s: Algebra) -> list[np.ndarray]:
    (rows, columns), pivots, failures = a.shape, [], []
    for j in range(min(rows, columns)):
        pivot = _swap_pivot_up(a, j, s)
        pivots.append(s.add(pivot, s.number(1, I32)))
        failures.append(s.compare("EQ", a[j, j], 0))
        scale = _reciprocal(s.select(failures[-1], s.number(1, a[j, j].element), a[j, j]), s)
        for i in range(j + 1, rows):
            a[i, j] = s.multiply(a[i, j], scale)
            for k in range(j + 1, columns):
                a[i, k] = s.subtract(a[i, k], s.multiply(a[i, j], a[j, k]))
    return [a, np.array(pivots), np.array(_first(failures, s))]


def _swap_pivot_up(a: np.ndarray, j: int, s: Algebra) -> Value:
    """Swaps row `j` with the first row from there on that is largest in column `j`, and gives that row's number."""
    pivot, largest = s.number(j, I32), _magnitude(a[j, j], s)
    for i in range(j + 1, len(a)):
        is_larger = s.compare("GT", _magnitude(a[i, j], s), largest)
        pivot = s.select(is_larger, s.number(i, I32), pivot)
        largest = s.select(is_larger, _magnitude(a[i, j], s), largest)
    old = a[j].copy()
    for i in range(j + 1, len(a)):
        is_pivot = s.compare("EQ", pivot, i)
        a[j] = [s.select(is_pivot, x, y) for x, y in zip(a[i], a[j])]
        a[i] = [s.select(is_pivot, x, y) for x, y in zip(old, a[i])]
    return pivot


def _solve(routine: Routine, a: np.ndarray, y: np.ndarray, s: Algebra) -> np.ndarray:
    a, x = a.T if routine.flips else a, (y if routine.is_left else y.T).copy()
    if routine.is_conjugated:
        a = np.array([_conjugates(row, s) for row in a])
    order = list(routine.order_of_rows(len(a)))
    for done, i in enumerate(order):
        for k in range(x.shape[1]):
            rest = _less_products(x[i, k], a[i, order[:done]], x[order[:done], k], s)
            x[i, k] = rest if routine.is_unit else s.multiply(rest, _reciprocal(a[i, i], s))
    return x if routine.is_left else x.T


def _less_products(total: Value, xs: np.ndarray, ys: np.ndarray, s: Algebra) -> Value:
    for x, y in zip(xs, ys):
        total = s.subtract(total, s.multiply(x, y))
    return total


def _first(failures: list[Value], s: Algebra) -> Value:
    """Counted from 1, or else 0."""
    info = s.number(0, I32)
    for number, fails in reversed(list(enumerate(failures, 1))):
        info = s.select(fails, s.number(number, I32), info)
    return info


def _reciprocal(x: Value, s: Algebra) -> Value:
    return s.divide(s.number(1, x.element), x)


def _magnitude(x: Value, s: Algebra) -> Value:
    return s.add(s.abs(s.real(x)), s.abs(s.imag(x))) if x.element.is_complex else s.abs(x)


def _real(x: Value, s: Algebra) -> Value:
    return s.real(x) if x.element.is_complex else x


def _like(real: Value, other: Value, s: Algebra) -> Value:
    return s.complex(real, s.number(0, real.element)) if other.element.is_complex else real


def _conjugates(xs: np.ndarray, s: Algebra) -> np.ndarray:
    return np.array([s.complex(s.real(x), s.negate(s.imag(x))) if x.element.is_complex else x for x in xs], object)
