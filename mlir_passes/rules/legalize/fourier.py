"""Fourier transforms as products with small matrices, on the real and the imaginary parts."""

from collections.abc import Callable
from math import isqrt
from typing import NamedTuple

import numpy as np

from mlir_passes.backends.forms.fourier import general_fft
from mlir_passes.datatypes.attributes import INTS, DotAxes
from mlir_passes.ir.ops.elementwise import Complex, Convert, Imag, Real
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents
from mlir_passes.rules.common.lacking import lacks_form, lacks_op
from mlir_passes.rules.common.movement import behind_barrier
from mlir_passes.rules.common.sums import FULL_PRECISION

group("legal-fourier", LEGALIZE)

# A longer transform is made of shorter ones, so that neither the work nor the constants grow with its square.
_LONGEST_MATRIX = 128


class _Signal(NamedTuple):
    real: Value
    # None if it is zero.
    imag: Value | None

    def each(self, function: Callable[[Value], Value]) -> "_Signal":
        return _Signal(function(self.real), self.imag and function(self.imag))


@rule("expand-fft", named="stablehlo.fft", numerics=ROUNDING, dynamic=True)
def expand_fft(op: Opaque, b: Builder) -> Outcome:
    """fft(x) -> dots with matrices of roots of unity, one axis at a time"""
    if not (lacks_op(b, op) or lacks_form(b, op, general_fft)):
        return None
    x, lengths = op.operands[0], INTS.decode(op.attributes["fft_length"])
    if None in x.shape[-len(lengths) :] or 0 in lengths:
        return Decline("a length is dynamic or 0")
    is_inverse, transforms = " I" in op.attributes["fft_type"], _Transforms(b)
    signal = _parts(x, b)
    # A real transform halves the last axis, so that comes first on the way there and last on the way back.
    axes = range(x.rank - len(lengths), x.rank)
    for axis in axes if is_inverse else reversed(axes):
        length, order = lengths[axis - x.rank], list(range(x.rank))
        order[axis], order[-1] = order[-1], order[axis]
        weights = np.full(x.shape[axis] if is_inverse else length, 1 / length if is_inverse else 1.0)
        if axis == x.rank - 1 and not op.element.is_complex:
            # Each of these also stands for its mirror image.
            weights[1 : (length + 1) // 2] *= 2
        count = op.shape[axis] or length
        signal = transforms.transposed(signal, order)
        signal = transforms.transposed(transforms.of(signal, length, 1 if is_inverse else -1, weights, count), order)
    result = b.elementwise(Complex, signal.real, signal.imag) if signal.imag and op.element.is_complex else signal.real
    return transforms.e.cast(result, op.type)


def _parts(x: Value, b: Builder) -> _Signal:
    if not x.element.is_complex:
        return _Signal(x, None)
    # This halves the first product, and IREE cannot compile the zeros that `imag` would give.
    is_real = isinstance(x, Convert) and not x.operand.element.is_complex
    return _Signal(b.elementwise(Real, x), None if is_real else b.elementwise(Imag, x))


class _Transforms:
    """All work on the last axis."""

    def __init__(self, b: Builder) -> None:
        self.b, self.e = b, Extents(b)

    def of(self, x: _Signal, length: int, sign: int, weights: np.ndarray, count: int) -> _Signal:
        """The first `count` terms of the transform of `x * weights`, filled up with zeros to `length`."""
        if length <= _LONGEST_MATRIX:
            return self._times_matrix(x, weights[:, None] * _roots(len(weights), count, length, sign))
        rows = next(factor for factor in range(isqrt(length), 0, -1) if length % factor == 0)
        if rows == 1:
            return self._as_convolution(x, length, sign, weights, count)
        if (weights != 1).any():
            x = self._scaled(x, weights)
        return self._resized(self._in_two_steps(self._resized(x, length), rows, length // rows, sign), count)

    def transposed(self, x: _Signal, order: list[int]) -> _Signal:
        return x.each(lambda part: self.b.transpose(part, order))

    def _whole(self, x: _Signal, sign: int) -> _Signal:
        length = x.real.shape[-1]
        return self.of(x, length, sign, np.ones(length), length)

    def _in_two_steps(self, x: _Signal, rows: int, columns: int, sign: int) -> _Signal:
        """Cooley and Tukey's split: transform the columns of a matrix, turn each element, and transform the rows."""
        e, outer = self.e, x.real.rank - 1
        swap = [*range(outer), outer + 1, outer]
        x = x.each(lambda part: e.split(part, [*([size] for size in e.of(part)[:-1]), [rows, columns]]))
        x = self._scaled(self._whole(self.transposed(x, swap), sign), _roots(columns, rows, rows * columns, sign))
        x = self.transposed(self._whole(self.transposed(x, swap), sign), swap)
        return x.each(lambda part: e.join(part, [1] * outer + [2]))

    def _as_convolution(self, x: _Signal, length: int, sign: int, weights: np.ndarray, count: int) -> _Signal:
        """Bluestein's way for a prime length: a convolution with a chirp, by transforms of a power of two."""
        size = 1 << (2 * length - 2).bit_length()
        chirp = np.exp(sign * 1j * np.pi * (np.arange(length) ** 2 % (2 * length)) / length)
        kernel = np.concatenate([chirp, np.zeros(size - 2 * length + 1), chirp[:0:-1]]).conj()
        x = self._resized(self._scaled(x, weights * chirp[: len(weights)]), size)
        x = self._whole(self._scaled(self._whole(x, -1), np.fft.fft(kernel) / size), 1)
        return self._scaled(self._resized(x, count), chirp[:count])

    def _resized(self, x: _Signal, length: int) -> _Signal:
        b, last = self.b, x.real.rank - 1
        extra = length - x.real.shape[last]
        if extra <= 0:
            return x.each(lambda part: self.e.slice_axis(part, last, 0, length))
        # IREE cannot compile a kernel that writes both parts into their padded tensors.
        x = x.each(lambda part: behind_barrier(b, part))
        return x.each(lambda part: b.pad(part, b.scalar(0, part.element), [0] * (last + 1), [0] * last + [extra]))

    def _times_matrix(self, x: _Signal, matrix: np.ndarray) -> _Signal:
        axes = DotAxes((), (), (x.real.rank - 1,), (0,))
        return self._product(x, matrix, lambda y, w: self.b.dot_general(y, w, axes, y.element, FULL_PRECISION))

    def _scaled(self, x: _Signal, factors: np.ndarray) -> _Signal:
        dims = range(x.real.rank - factors.ndim, x.real.rank)
        return self._product(x, factors, lambda y, w: self.b.multiply(y, self.e.broadcast(w, self.e.of(y), dims)))

    def _product(self, x: _Signal, array: np.ndarray, times: Callable[[Value, Value], Value]) -> _Signal:
        b, real = self.b, self.b.constant(array.real, x.real.element)
        if not np.iscomplexobj(array):
            return x.each(lambda part: times(part, real))
        imag = b.constant(array.imag, x.real.element)
        if x.imag is None:
            return _Signal(times(x.real, real), times(x.real, imag))
        return _Signal(
            b.subtract(times(x.real, real), times(x.imag, imag)), b.add(times(x.real, imag), times(x.imag, real))
        )


def _roots(rows: int, columns: int, length: int, sign: int) -> np.ndarray:
    """Rounded, so that a part that should be zero is."""
    return np.exp(sign * 2j * np.pi * (np.outer(range(rows), range(columns)) % length) / length).round(15)
