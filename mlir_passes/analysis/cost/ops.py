"""What one op costs, apart from its neighbours: its arithmetic, the bytes that it reads, and whether it fuses."""

from collections.abc import Sequence
from itertools import islice
from math import prod

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.routines import (
    fourier_time,
    matrices_time,
    misses_cache,
    pooling_time,
    sort_time,
    window_time,
)
from mlir_passes.analysis.structure.matrices import routine_of
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter, Sort
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value

# These are computed inside the kernel of a user that takes them, and are never in memory.
FUSIBLE = (
    *(ew.Elementwise, Iota, mv.BroadcastInDim, DynamicBroadcastInDim),
    *(mv.Slice, mv.DynamicSlice, mv.Reverse, mv.Transpose, mv.Pad),
)
# These take fusible operands.
FUSING = (*FUSIBLE, Reduce, mv.Concatenate, mv.DynamicUpdateSlice)
TRANSCENDENTAL = (
    *(ew.Exponential, ew.ExponentialMinusOne, ew.Log, ew.LogPlusOne, ew.Logistic, ew.Tanh, ew.Power),
    *(ew.Sine, ew.Cosine, ew.Tan, ew.Atan2, ew.Cbrt),
)
# A compiler keeps the result of these for several readers, and copies the other ops.
COSTLY = (*TRANSCENDENTAL, ew.Divide, ew.Sqrt, ew.Rsqrt)
_DIVIDING = (ew.Divide, ew.Remainder, ew.Sqrt, ew.Rsqrt)
_DIVISION_IN_ADDS, _REMAINDER_IN_EXPONENTIALS = 4, 10
_PICKING = (mv.Slice, mv.DynamicSlice, mv.Gather)
# A shorter axis does not fill a vector, and fewer elements take as long.
_VECTOR = 8
_SHORT = 16
# In multiplications. XLA writes a smaller product as a sum, however its matrices lie.
_LEAST_FOR_A_LIBRARY = 64
_MOST_SEARCHED = 16


def count(shape: Sequence[int | None]) -> int:
    """The elements of a shape. A dynamic size counts as 1."""
    return prod([1 if size is None else size for size in shape])


def element_bytes(x: Value) -> int:
    return -(-x.type.element.bits // 8)


def size_in_bytes(x: Value) -> int:
    type_ = x.type
    return (count(type_.shape) if type_.size is None else type_.size) * -(-type_.element.bits // 8)


def stored_bytes(x: Value) -> int:
    """What a kernel reads to get all of `x`, when it can repeat elements itself."""
    while isinstance(x, mv.BroadcastInDim | DynamicBroadcastInDim):
        x = x.operands[0]
    return 0 if isinstance(x, Iota) or (isinstance(x, Constant) and x.splat is not None) else size_in_bytes(x)


def bytes_read(op: Op, index: int) -> int:
    """How much of this operand the op reads, if the operand is in memory."""
    x = op.operands[index]
    if index == 0 and isinstance(op, _PICKING):
        return min(stored_bytes(x), size_in_bytes(op))
    if index == 0 and isinstance(op, mv.DynamicUpdateSlice):
        return 0
    return stored_bytes(x) if isinstance(op, FUSING) else size_in_bytes(x)


def bytes_written(op: Op) -> int:
    """An update is made in place."""
    return size_in_bytes(op.update) if isinstance(op, mv.DynamicUpdateSlice) else sum(map(size_in_bytes, op.results))


def arithmetic_time(op: Op, figures: Figures) -> float:
    elements = count(op.type.shape)
    if isinstance(op, TRANSCENDENTAL):
        return elements / figures.transcendental_rate
    if isinstance(op, ew.Remainder) and op.element.is_float:
        return elements * _REMAINDER_IN_EXPONENTIALS / figures.transcendental_rate
    if isinstance(op, mv.Pad | mv.Concatenate) and _places_on_short_axis(op):
        # A piece of several elements is placed faster than those one by one.
        share = max(len(op.operands) / (op.shape[op.dimension] or 1), 1 / 4) if isinstance(op, mv.Concatenate) else 1
        return elements * max(figures.placed_element * share, isinstance(op, mv.Pad) / figures.elementwise_rate)
    if isinstance(op, ew.Elementwise | mv.Pad | Iota):
        return (
            max(elements, _VECTOR) * (_DIVISION_IN_ADDS if isinstance(op, _DIVIDING) else 1) / figures.elementwise_rate
        )
    if isinstance(op, mv.Transpose):
        wide = [axis for axis in op.permutation if op.operand.shape[axis] != 1]
        return elements / figures.transpose_rate if wide and wide[-1] != max(wide) else 0
    if isinstance(op, Reduce):
        rows = elements if count(op.operand.shape) >= figures.library_sum else 0
        is_along_rows = _last_run(op.operand.shape, max(op.dims, default=0) + 1) < _VECTOR
        starting = rows * figures.sum_row / (1 if is_along_rows else _VECTOR / 2)
        return starting + sum(count(x.shape) for x in op.inputs) / figures.reduction_rate
    if isinstance(op, ReduceWindow):
        return pooling_time(op, elements, figures)
    if isinstance(op, Convolution):
        per_output = count(op.rhs.shape) // max(op.rhs.shape[op.axes.kernel_output_feature] or 1, 1)
        if op.batch_groups > 1 or (op.feature_groups > 1 and op.rhs.shape[op.axes.kernel_input_feature] == 1):
            return 2 * elements * per_output / figures.depthwise_rate
        return 2 * elements * per_output / figures.convolution_rate + window_time(op, elements, figures)
    if isinstance(op, mv.Gather):
        return elements / max(prod(op.sizes), 1) * figures.gather_slice
    if isinstance(op, Scatter):
        return count(op.operands[-1].shape) * (
            figures.spread_element if misses_cache(op, figures) else figures.scatter_element
        )
    if isinstance(op, Sort):
        return sort_time(op, elements, figures)
    if op.name == "stablehlo.fft":
        return fourier_time(op, max(elements, count(op.operands[0].shape)), figures)
    if routine_of(op):
        return matrices_time(op, figures)
    return elements / figures.transcendental_rate if op.name.startswith("chlo.") else 0


def _last_run(shape: Sequence[int | None], axis: int) -> int:
    return count(shape[axis:])


def _places_on_short_axis(op: mv.Pad | mv.Concatenate) -> bool:
    """Whether the pieces that it puts side by side are too short for vectors."""
    changed = [axis for axis, size in enumerate(op.shape) if size != op.operands[0].shape[axis]]
    return bool(changed) and max(_last_run(x.shape, changed[-1]) for x in op.operands if x.rank) <= _SHORT


def dot_sizes(op: DotGeneral) -> list[int]:
    """How many products it makes, with their rows, their columns and the terms of each sum."""
    sizes = [(op.lhs, op.axes[0]), (op.lhs, op.lhs_free), (op.rhs, op.rhs_free), (op.lhs, op.axes[2])]
    return [count([x.shape[axis] for axis in axes]) for x, axes in sizes]


def dot_time(op: DotGeneral, figures: Figures) -> float:
    lhs, rhs, (lhs_batch, rhs_batch, lhs_summed, rhs_summed) = op.lhs, op.rhs, op.axes
    batch, rows, columns, summed = dot_sizes(op)
    time = figures.dot(batch, rows, columns, summed, element_bytes(lhs))
    if not op.element.is_inexact:
        # A product with a vector is made in the order of memory, and takes half as long.
        operations = batch * rows * columns * summed * (2 if min(rows, columns) > 1 else 1)
        time = max(time, figures.kernel + operations / figures.integer_dot_rate)
    if min(rows, columns) == 1:
        time += (
            op.size * figures.sum_row * (batch > 1 and batch * rows * columns * summed >= figures.library_sum)
            if op.size
            else 0
        )
    elif batch * rows * columns * summed > _SHORT**2:
        time += batch * max(rows, _SHORT) * figures.dot_row
    if min(rows, columns) > 1 and max(rows, columns, summed) < figures.library_dot and op.element.is_float:
        time -= batch * figures.dot_batch * (1 - figures.tiny_dot_batch)
    time += turning_time(op, figures)
    for x, batch_axes, summed_axes in (lhs, lhs_batch, lhs_summed), (rhs, rhs_batch, rhs_summed):
        if not is_stack_of_matrices(x.shape, batch_axes, summed_axes):
            time += figures.copy(count(x.shape), element_bytes(x))
        elif _is_made_without_vectors(x, summed_axes):
            time += count(x.shape) / figures.transpose_rate
    return time


def turning_time(op: DotGeneral, figures: Figures) -> float:
    """What a library takes longer, for each matrix, than the code for rows times columns."""
    batch, *sides = dot_sizes(op)
    if min(sides) == 1 or prod(sides) < _LEAST_FOR_A_LIBRARY or not op.element.is_float:
        return 0
    is_lhs_turned, is_rhs_turned = max(op.axes[2]) < max(op.lhs_free), max(op.axes[3]) > max(op.rhs_free)
    if max(sides) < figures.library_dot:
        return batch * figures.tiny_turned_matrix * (is_lhs_turned or is_rhs_turned)
    return batch * figures.turned_matrix * is_lhs_turned


def _is_made_without_vectors(x: Value, summed: Sequence[int]) -> bool:
    """XLA merges the summed axes in the kernel that makes `x`. A broadcast over some of them then has to divide."""
    if isinstance(x, mv.Reshape) and x.rank - 1 in summed:
        x, length = x.operand, count(x.shape[-1:])
        summed = [axis for axis in range(x.rank) if _last_run(x.shape, axis) <= length]
    merged = {axis for axis in summed if x.shape[axis] != 1}
    if len(merged) < 2 or x.rank - 1 not in merged or not isinstance(x, ew.Elementwise):
        return False
    values: list[Value] = [x]
    for each in islice(values, _MOST_SEARCHED):
        if isinstance(each, mv.BroadcastInDim) and 0 < len(merged.intersection(each.dims)) < len(merged):
            return True
        values += each.operands if isinstance(each, ew.Elementwise) else ()
    return False


def is_copied_to_flatten(op: DotGeneral, side: int) -> bool:
    """XLA transposes an operand whose summed axes lie on the other end than it likes, unless it is one matrix."""
    x, batch, summed = op.operands[side], op.axes[side], op.axes[2 + side]
    roles = [axis in summed for axis, size in enumerate(x.shape) if size != 1 and axis not in batch]
    is_flat = roles in (sorted(roles), sorted(roles, reverse=True))
    return len(roles) > 2 and is_flat and roles != sorted(roles, reverse=bool(side))


def is_stack_of_matrices(shape: Sequence[int | None], batch: Sequence[int], summed: Sequence[int]) -> bool:
    """Whether a matrix kernel can read the operand of a dot as it lies, with no copy into another order.

    >>> is_stack_of_matrices((2, 3, 4), (0,), (1,)), is_stack_of_matrices((2, 3, 4), (1,), (2,))
    (True, False)
    """
    roles = ["b" if axis in batch else "s" if axis in summed else "f" for axis, size in enumerate(shape) if size != 1]
    rest = "".join(roles).lstrip("b")
    return not rest.lstrip("s").lstrip("f") or not rest.lstrip("f").lstrip("s")
