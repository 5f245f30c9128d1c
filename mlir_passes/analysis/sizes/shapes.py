"""The shape of each op's result, from the sizes of its operands. None stands for whatever cannot be told.

Where an op is undefined unless two sizes are equal, its result may be given either.
"""

from collections.abc import Sequence
from functools import singledispatch
from typing import Any

from mlir_passes.analysis.sizes.facts import Facts
from mlir_passes.analysis.sizes.symbolic import Size, age
from mlir_passes.ir.ops import combining, dynamic, tensor
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.elementwise import BitcastConvert, Elementwise
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.ops.shape import Assuming
from mlir_passes.ir.values import VIEWS, Opaque, Result, Value
from mlir_passes.shapes.permutation import other_axes

Found = Sequence[Size | None] | None

_SHAPED_LIKE_FIRST_OPERAND = frozenset(
    f"stablehlo.{name}"
    for name in ("batch_norm_grad", "batch_norm_inference", "batch_norm_training", "cholesky", "select_and_scatter")
)


def shape_of(scope: Facts, value: Any) -> Found:
    op, index = (value.owner, value.index) if type(value) is Result else (value, 0)
    return _shape.dispatch(type(op))(op, index, scope)


@singledispatch
def _shape(op: Any, index: int, scope: Facts) -> Found:
    return None


_of: Any = _shape.register


def _common(shapes: list[Any]) -> Any:
    first = shapes[0]
    if shapes.count(first) == len(shapes):
        return first
    return [min(sizes, key=age) for sizes in zip(*shapes)]


@_of(Elementwise | tensor.Cast)
def _like_operands(op: Any, index: int, scope: Facts) -> Found:
    shapes = [scope.shape(x) for x in op.operands if x.type.shape]
    return _common(shapes) if shapes else None


@_of(Opaque)
def _by_name(op: Opaque, index: int, scope: Facts) -> Found:
    """An op is also opaque for its attributes, or because its types differ in which sizes they state."""
    view = VIEWS.get(op.name)
    if view and issubclass(view, Elementwise) and view is not BitcastConvert and op.name.startswith("stablehlo."):
        return _like_operands(op, index, scope)
    if op.name in _SHAPED_LIKE_FIRST_OPERAND and index == 0:
        return scope.shape(op.operands[0])
    return scope.shape(op.operands[index]) if op.name == "stablehlo.optimization_barrier" else None


@_of(mv.Reverse | mv.DynamicUpdateSlice | combining.Scatter | combining.Sort | combining.Map)
def _like_first_operand(op: Any, index: int, scope: Facts) -> Found:
    return scope.shape(op.operands[0])


@_of(Assuming)
def _yielded(op: Assuming, index: int, scope: Facts) -> Found:
    return scope.shape(op.body.returned[index])


@_of(mv.Transpose)
def _transpose(op: mv.Transpose, index: int, scope: Facts) -> Found:
    sizes = scope.shape(op.operand)
    return [sizes[axis] for axis in op.permutation]


@_of(combining.Reduce)
def _reduce(op: combining.Reduce, index: int, scope: Facts) -> Found:
    return [size for axis, size in enumerate(scope.shape(op.operand)) if axis not in op.dims]


@_of(mv.Concatenate | tensor.Concat)
def _concatenate(op: Any, index: int, scope: Facts) -> Found:
    shapes = [scope.shape(x) for x in op.operands]
    sizes = list(_common(shapes))
    sizes[op.dimension] = scope.sum(shape[op.dimension] for shape in shapes)
    return sizes


@_of(DotGeneral)
def _dot(op: DotGeneral, index: int, scope: Facts) -> Found:
    lhs, rhs, axes = scope.shape(op.lhs), scope.shape(op.rhs), op.axes
    batch = [min(lhs[i], rhs[j], key=age) for i, j in zip(axes.lhs_batching_dimensions, axes.rhs_batching_dimensions)]
    return [*batch, *(lhs[axis] for axis in op.lhs_free), *(rhs[axis] for axis in op.rhs_free)]


@_of(mv.Gather | dynamic.DynamicGather)
def _gather(op: Any, index: int, scope: Facts) -> Found:
    axes = op.axes
    sizes = op.sizes if isinstance(op, mv.Gather) else scope.contents(op.operands[2])
    if sizes is None:
        return None
    dropped = axes.collapsed_slice_dims + axes.operand_batching_dims
    offsets = (sizes[axis] for axis in other_axes(len(sizes), dropped))
    batch = (size for axis, size in enumerate(scope.shape(op.indices)) if axis != axes.index_vector_dim)
    return [next(offsets if axis in axes.offset_dims else batch) for axis in range(op.rank)]


def _padded(scope: Facts, size: Size, low: Size, high: Size, interior: Size = 0) -> Size:
    if interior != 0:
        size = scope.add(size, scope.multiply(scope.maximum(scope.subtract(size, 1), 0), interior))
    return scope.sum((size, low, high))


@_of(mv.Pad | dynamic.DynamicPad | tensor.TensorPad)
def _pad(op: Any, index: int, scope: Facts) -> Found:
    amounts: list[Any]
    if isinstance(op, tensor.TensorPad):
        amounts = [scope.sizes(edge) for edge in op.edges]
    else:
        amounts = [op.low, op.high, op.interior] if isinstance(op, mv.Pad) else [*map(scope.contents, op.operands[2:])]
    return None if None in amounts else [_padded(scope, *axis) for axis in zip(scope.shape(op.operand), *amounts)]


def _windows(scope: Facts, sizes: Sequence[Size], windows: Sequence[Size], *attributes: Any) -> list[Size | None]:
    """How many windows fit on each axis. The attributes are the padding, strides, and base and window dilations."""
    defaults = ((0, 0), 1, 1, 1)
    columns = [given or [default] * len(sizes) for given, default in zip(attributes, defaults)]
    counts = []
    for size, window, (low, high), stride, base_dilation, dilation in zip(sizes, windows, *columns):
        room = scope.subtract(
            _padded(scope, size, low, high, base_dilation - 1), _padded(scope, window, 0, 0, dilation - 1)
        )
        steps = scope.floor_divide(room, stride)
        # A padded axis of size 0 holds no window, even an empty one; so the window must be known not to be.
        is_told = steps is not None and isinstance(window, int) and window > 0
        counts.append(scope.maximum(scope.add(steps, 1), 0) if is_told and steps is not None else None)
    return counts


@_of(combining.ReduceWindow)
def _reduce_window(op: combining.ReduceWindow, index: int, scope: Facts) -> Found:
    sizes = scope.shape(op.operand)
    return _windows(scope, sizes, op.window, op.padding, op.strides, op.base_dilations, op.window_dilations)


@_of(Convolution | dynamic.DynamicConv)
def _convolution(op: Any, index: int, scope: Facts) -> Found:
    lhs, rhs, axes = scope.shape(op.operands[0]), scope.shape(op.operands[1]), op.axes
    sizes: list[Size | None] = [None] * op.rank
    sizes[axes.output_batch] = scope.floor_divide(lhs[axes.input_batch], op.batch_groups)
    sizes[axes.output_feature] = rhs[axes.kernel_output_feature]
    if isinstance(op, Convolution):
        if all(op.shape[axis] is not None for axis in axes.output_spatial):
            return sizes
        padding: Any = op.padding
    elif (flat := scope.contents(op.operands[2])) is not None:
        padding = list(zip(flat[::2], flat[1::2]))
    else:
        return sizes
    spatial, kernel = [lhs[axis] for axis in axes.input_spatial], [rhs[axis] for axis in axes.kernel_spatial]
    counts = _windows(scope, spatial, kernel, padding, op.strides, op.lhs_dilation, op.rhs_dilation)
    for axis, count in zip(axes.output_spatial, counts):
        sizes[axis] = count
    return sizes


@_of(dynamic.DynamicBroadcastInDim | dynamic.DynamicIota)
def _as_told(op: Any, index: int, scope: Facts) -> Found:
    return scope.contents(op.target)


@_of(dynamic.DynamicReshape | tensor.TensorReshape)
def _reshape(op: Any, index: int, scope: Facts) -> Found:
    told = scope.contents(op.target)
    if told is None or len(told) != op.rank:
        return None
    sizes = [size if stated is None else stated for size, stated in zip(told, op.shape)]
    free = [axis for axis, size in enumerate(sizes) if not isinstance(size, int)]
    if len(free) == 1:
        # The number of elements stays, which fixes the last size whatever the operand says.
        others = scope.product(size for size in sizes if isinstance(size, int))
        implied = scope.exact_quotient(scope.product(scope.shape(op.operand)), others)
        if implied is not None:
            sizes[free[0]] = implied
    return sizes


@_of(dynamic.RealDynamicSlice)
def _real_dynamic_slice(op: dynamic.RealDynamicSlice, index: int, scope: Facts) -> Found:
    box: list[Any] = [*map(scope.contents, op.operands[1:])]
    if None in box:
        return None
    return [scope.ceil_divide(scope.subtract(limit, start), stride) for start, limit, stride in zip(*box)]


@_of(tensor.CollapseShape)
def _collapse(op: tensor.CollapseShape, index: int, scope: Facts) -> Found:
    sizes = scope.shape(op.operand)
    return [scope.product(sizes[axis] for axis in group) for group in op.groups]


@_of(tensor.ExpandShape)
def _expand(op: tensor.ExpandShape, index: int, scope: Facts) -> Found:
    sizes = list(scope.sizes(op.sizes))
    for whole, group in zip(scope.shape(op.operand), op.groups):
        wide = [axis for axis in group if sizes[axis] != 1]
        if len(wide) == 1 and not isinstance(sizes[wide[0]], int):
            sizes[wide[0]] = whole
    return sizes


@_of(tensor.Filled)
def _filled(op: tensor.Filled, index: int, scope: Facts) -> Found:
    return scope.sizes(op.sizes)


@_of(tensor.InsertSlice)
def _insert_slice(op: tensor.InsertSlice, index: int, scope: Facts) -> Found:
    return scope.shape(op.destination)


@_of(tensor.ExtractSlice)
def _extract_slice(op: tensor.ExtractSlice, index: int, scope: Facts) -> Found:
    # Only axes of static size 1 are dropped, so the dynamic sizes keep their order.
    given = iter(scope.sizes([size for size in op.box[1] if isinstance(size, Value)]))
    return [next(given, None) if size is None else size for size in op.shape]
