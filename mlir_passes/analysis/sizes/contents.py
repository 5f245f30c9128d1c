"""The elements of each op's small integer result, from those of its operands. None stands for what cannot be told."""

from collections.abc import Callable, Sequence
from functools import reduce, singledispatch
from typing import Any

from mlir_passes.analysis.sizes.facts import Facts
from mlir_passes.analysis.sizes.symbolic import Size, Unknown, bounds, is_made_of_sizes
from mlir_passes.datatypes.elements import F64, I32
from mlir_passes.ir.ops import arith, shape, tensor
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.constant import Constant, Iota
from mlir_passes.ir.ops.dynamic import GetDimensionSize
from mlir_passes.ir.values import Op, Unsupported

Found = Sequence[Size | None] | None


def contents_of(scope: Facts, op: Op) -> Found:
    return _contents.dispatch(type(op))(op, scope)


@singledispatch
def _contents(op: Any, scope: Facts) -> Found:
    return None


_of: Any = _contents.register


@_of(Constant | arith.ArithConstant)
def _constant(op: Any, scope: Facts) -> Found:
    try:
        data = op.array if isinstance(op, Constant) else op.data
    except Unsupported:
        return None
    if data is None or (op.element.is_float and op.element is not F64):
        return None
    return [int(x) if not op.element.is_float or x.is_integer() else None for x in data.ravel().tolist()]


@_of(shape.ConstShape)
def _const_shape(op: shape.ConstShape, scope: Facts) -> Found:
    return op.sizes


@_of(Iota)
def _iota(op: Iota, scope: Facts) -> Found:
    return range(op.size) if op.rank == 1 and op.element.is_int and op.size <= op.element.highest else None


@_of(shape.ShapeOf)
def _shape_of(op: shape.ShapeOf, scope: Facts) -> Found:
    return scope.shape(op.operand)


@_of(GetDimensionSize)
def _get_dimension_size(op: GetDimensionSize, scope: Facts) -> Found:
    size = scope.shape(op.operand)[op.dimension]
    if isinstance(size, int):
        return (size,) if size <= I32.highest else None
    if isinstance(size, Unknown):
        # The op has no meaning for a size that does not fit its result.
        size.high = min(size.high, I32.highest)
    return (size,)


def _pick(sizes: Sequence[Size] | None, index: Size) -> Found:
    return (sizes[index],) if sizes and isinstance(index, int) and 0 <= index < len(sizes) else None


@_of(tensor.Dim)
def _dim(op: tensor.Dim, scope: Facts) -> Found:
    return _pick(scope.shape(op.operand), scope.scalar(op.axis))


@_of(tensor.Extract | shape.GetExtent)
def _extract(op: Any, scope: Facts) -> Found:
    if op.operand.rank > 1:
        return None
    return _pick(scope.contents(op.operand), scope.scalar(op.operands[1]) if op.operand.rank else 0)


@_of(shape.NumElements)
def _num_elements(op: shape.NumElements, scope: Facts) -> Found:
    sizes = scope.contents(op.operand)
    return None if sizes is None else (scope.wrap(scope.product(sizes), op.element.lowest, op.element.highest),)


def aligned_sizes(scope: Facts, op: Op) -> list[list[Size]] | None:
    """For operands that are shapes, the sizes that meet on each axis when they are broadcast."""
    shapes: list[Any] = [*map(scope.contents, op.operands)]
    if None in shapes:
        return None
    return [[sizes[axis] for sizes in shapes if len(sizes) >= -axis] for axis in range(-max(map(len, shapes)), 0)]


@_of(shape.BroadcastShapes)
def _broadcast_shapes(op: shape.BroadcastShapes, scope: Facts) -> Found:
    axes = aligned_sizes(scope, op)
    return None if axes is None else [reduce(scope.broadcast, sizes) for sizes in axes]


@_of(mv.Reshape | tensor.Cast | tensor.CollapseShape | tensor.ExpandShape)
def _same_elements(op: Any, scope: Facts) -> Found:
    return scope.contents(op.operand)


@_of(mv.BroadcastInDim)
def _broadcast(op: mv.BroadcastInDim, scope: Facts) -> Found:
    sizes = scope.contents(op.operand)
    return sizes * op.size if sizes and len(sizes) == 1 else None


@_of(mv.Slice)
def _slice(op: mv.Slice, scope: Facts) -> Found:
    sizes = scope.contents(op.operand) if op.rank == 1 else None
    return sizes and sizes[op.starts[0] : op.limits[0] : op.strides[0]]


@_of(mv.Pad)
def _pad(op: mv.Pad, scope: Facts) -> Found:
    sizes, fill = scope.contents(op.operand), scope.contents(op.fill)
    if op.rank != 1 or sizes is None or fill is None or op.interior[0] or min(op.low + op.high) < 0:
        return None
    return fill * op.low[0] + sizes + fill * op.high[0]


@_of(mv.Concatenate | tensor.FromElements | tensor.Concat)
def _joined(op: Any, scope: Facts) -> Found:
    if any(size != 1 for size in op.shape[: getattr(op, "dimension", 0)]):
        return None
    parts: list[Any] = [*map(scope.contents, op.operands)]
    return None if None in parts else [size for part in parts for size in part]


@_of(ew.Ceil | ew.Floor)
def _rounded(op: Any, scope: Facts) -> Found:
    """PyTorch counts the elements of `arange` as the ceiling of a quotient of doubles."""
    quotient = op.operand
    if not isinstance(quotient, ew.Divide):
        return scope.contents(quotient)
    tops, bottoms = scope.contents(quotient.lhs), scope.contents(quotient.rhs)
    if tops is None or bottoms is None:
        return None
    divide = scope.ceil_divide if isinstance(op, ew.Ceil) else scope.floor_divide
    return [
        divide(a, b) if is_made_of_sizes(a) and isinstance(b, int) and 0 < b < 2**16 else None
        for a, b in zip(tops, bottoms)
    ]


@_of(ew.Convert)
def _convert(op: ew.Convert, scope: Facts) -> Found:
    sizes, element = scope.contents(op.operand), op.element
    if sizes is None or element.is_bool:
        return sizes and [scope.compare("NE", size, 0) for size in sizes]
    if element.is_float:
        return [size if element is F64 and is_made_of_sizes(size) else None for size in sizes]
    wrapped = [scope.wrap(size, element.lowest, element.highest) for size in sizes]
    # A float that is out of range does not wrap.
    return None if op.operand.element.is_float and wrapped != list(sizes) else wrapped


def _quotient(op: Op, scope: Facts, a: Size, b: Size) -> Size | None:
    # StableHLO gives some value for a zero divisor, while arith leaves the program undefined.
    if not isinstance(op, arith.Upstream) and bounds(b)[0] < 1:
        return None
    exact = scope.exact_quotient(a, b)
    if bounds(a)[0] >= 0 or isinstance(op, arith.FloorDivSI):
        return scope.floor_divide(a, b)
    return None if isinstance(op, arith.DivUI | arith.RemUI) else exact


def _remainder(op: Op, scope: Facts, a: Size, b: Size) -> Size | None:
    quotient = _quotient(op, scope, a, b)
    if quotient is None:
        return None
    rest = scope.subtract(a, scope.multiply(quotient, b))
    return rest if isinstance(rest, int) else scope.unknown(("remainder", a, b), 0, bounds(b)[1], is_made_of_sizes(a))


def _compare(op: Any, scope: Facts, a: Size, b: Size) -> Size | None:
    if isinstance(op, arith.CmpI) and (
        op.operand.element.is_bool or (op.is_unsigned and min(bounds(a) + bounds(b)) < 0)
    ):
        return None
    return scope.compare(op.direction, a, b)


def _sign(op: Op, scope: Facts, a: Size) -> Size:
    return scope.subtract(scope.compare("GT", a, 0), scope.compare("LT", a, 0))


_ON_INTEGERS: dict[Any, Callable[..., Size | None]] = {
    ew.Add | arith.AddI: lambda op, scope, a, b: scope.add(a, b),
    ew.Subtract | arith.SubI: lambda op, scope, a, b: scope.subtract(a, b),
    ew.Multiply | arith.MulI: lambda op, scope, a, b: scope.multiply(a, b),
    ew.Negate: lambda op, scope, a: scope.subtract(0, a),
    ew.Divide | arith.DivSI | arith.DivUI | arith.FloorDivSI: _quotient,
    ew.Remainder | arith.RemSI | arith.RemUI: _remainder,
    ew.Maximum | arith.MaxSI: lambda op, scope, a, b: scope.maximum(a, b),
    ew.Minimum | arith.MinSI: lambda op, scope, a, b: scope.minimum(a, b),
    ew.Clamp: lambda op, scope, low, a, high: scope.minimum(scope.maximum(a, low), high),
    ew.Sign: _sign,
    ew.Select | arith.ArithSelect: lambda op, scope, *sizes: scope.select(*sizes),
    arith.IndexCast | arith.ExtSI | arith.TruncI: lambda op, scope, a: None if op.operand.element.is_bool else a,
}
_ON_BOOLEANS: dict[Any, Callable[..., Size | None]] = {
    ew.Compare | arith.CmpI: _compare,
    ew.And | arith.AndI: lambda op, scope, a, b: scope.minimum(a, b),
    ew.Or | arith.OrI: lambda op, scope, a, b: scope.maximum(a, b),
    ew.Not: lambda op, scope, a: scope.subtract(1, a),
}


def _register_elementwise(views: Any, function: Callable[..., Size | None], on_booleans: bool) -> None:
    @_of(views)
    def apply(op: Op, scope: Facts) -> Found:
        element = op.type.element
        if element.is_bool != on_booleans or any(x.type.element.is_inexact for x in op.operands):
            return None
        operands: list[Any] = [*map(scope.contents, op.operands)]
        if None in operands:
            return None
        rows = zip(*(sizes if len(sizes) == op.size else sizes * op.size for sizes in operands))
        found = [function(op, scope, *row) for row in rows]
        return [None if size is None else scope.wrap(size, element.lowest, element.highest) for size in found]


for _table in (_ON_INTEGERS, _ON_BOOLEANS):
    for _views, _function in _table.items():
        _register_elementwise(_views, _function, _table is _ON_BOOLEANS)
