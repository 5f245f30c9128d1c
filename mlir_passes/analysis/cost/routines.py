"""The arithmetic of ops that a back end gives to a routine of its own, whose work is not in step with their size."""

from math import log2, prod

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.structure.matrices import QR, TIMES_Q, routine_of
from mlir_passes.analysis.structure.orders import plain_key
from mlir_passes.analysis.structure.running import running_of
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.combining import ReduceWindow, Scatter, Sort
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Op

# To start on a row takes about as long as this many comparisons of each of its elements.
ROW_IN_COMPARISONS = 2
# A few large windows that reach into an image's padding, as in a kernel's gradient, are copied so much more slowly.
_PADDED_IN_PLAIN = 10
# Fewer than this do not fill a vector.
FEW_FEATURES = 8


def sort_time(op: Sort, elements: int, figures: Figures) -> float:
    comparisons = log2(max(op.operands[0].shape[op.dimension] or 1, 1)) + ROW_IN_COMPARISONS
    return elements * comparisons * (figures.plain_comparison if plain_key(op) else figures.sort_comparison)


def window_time(op: Convolution, elements: int, figures: Figures) -> float:
    """To copy the windows of a convolution that sums few features."""
    axes, kernel = op.axes, [size or 1 for size in op.rhs.shape]
    features, taps = kernel[axes.kernel_input_feature], [kernel[axis] for axis in axes.kernel_spatial]
    if features >= FEW_FEATURES or prod(taps) == 1:
        return 0
    windows = elements / kernel[axes.kernel_output_feature] * op.feature_groups
    # No other form reads spaced elements any faster, and none is charged for that.
    is_dense = max((op.strides or ()) + (op.lhs_dilation or ()), default=1) == 1
    is_slow = any(map(any, op.padding or ())) and prod(taps) > max(windows, taps[-1])
    each = is_dense * figures.window_element * (_PADDED_IN_PLAIN if is_slow else 1)
    return windows * (features * prod(taps) * each + prod(taps[:-1]) * figures.window_row)


def fourier_time(op: Op, elements: int, figures: Figures) -> float:
    return elements * log2(max(prod(op.operation.attributes["fft_length"]), 1)) * figures.fourier_step


def pooling_time(op: ReduceWindow, elements: int, figures: Figures) -> float:
    is_wide = sum(size > 1 for size in op.window) > 1
    each = prod(op.window) * max(1 / figures.reduction_rate, is_wide * figures.pooled_element)
    each = min(each, figures.running_element) if figures.running_element and running_of(op) else each
    return elements * each * (len(op.body.operations) - 1)


def misses_cache(op: Scatter, figures: Figures) -> bool:
    """Whether each window has lone elements all over a large operand, as when a batch shares its indices."""
    x, updates = op.operand, op.operands[-1]
    wide = [axis for axis, dim in window_dims(op).items() if updates.shape[dim] != 1]
    is_spread = bool(wide) and any(size != 1 for size in x.shape[wide[-1] + 1 :])
    return is_spread and (x.size or 0) * x.element.bits / 8 > figures.cache_bytes / 2


def matrices_time(op: Op, figures: Figures) -> float:
    """A factorization or a solve. Its steps wait for each other, so it is slower than a product."""
    a, last = op.operands[0], op.operands[-1]
    matrices, side = prod(a.shape[:-2]), min(a.shape[-2:])
    arithmetic = last.size * side * (4 if a.element.is_complex else 1) / (figures.dot_rate / 4)
    routine = routine_of(op)
    # Each reflection is several calls of BLAS.
    starts = side * 3 if routine and routine.name in (QR, TIMES_Q) else max(side / 3, 1)
    return figures.lapack_call + matrices * figures.lapack_matrix * starts + arithmetic
