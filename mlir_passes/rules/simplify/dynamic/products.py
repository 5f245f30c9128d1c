"""Dots between the reshapes with which PyTorch brings every product down to two or three axes."""

from typing import Any

from mlir_passes.analysis.sizes.scope import Scope
from mlir_passes.analysis.sizes.symbolic import are_numbers
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicReshape
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.ops.tensor import CollapseShape, ExpandShape, Groups
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rewrite.sizing import Sizing
from mlir_passes.shapes.regrouping import joined_groups

group("dynamic")

Reshaping = DynamicReshape | ExpandShape | CollapseShape


def _before_join(x: Value, scope: Scope) -> tuple[Value, Groups]:
    """The tensor whose axes `x` joins and the groups of them, or `x` itself."""
    if isinstance(x, CollapseShape | DynamicReshape) and 0 < x.rank < x.operand.rank:
        groups = joined_groups(scope.shape(x.operand), scope.shape(x), scope.multiply)
        if groups is not None:
            return x.operand, groups
    return x, tuple((axis,) for axis in range(x.rank))


def _without_joins(dot: DotGeneral, sizing: Sizing, b: Builder) -> tuple[Value, list[int]]:
    """The dot of the operands as they were before their axes were joined, and how many axes each old one became."""
    scope, axes = sizing.scope, dot.axes
    sides: list[Any] = [_before_join(x, scope) for x in dot.operands]
    if sides[0][0] is dot.lhs and sides[1][0] is dot.rhs:
        raise Unsupported("no operand joins axes")
    if not dot.has_one_user:
        raise Unsupported("the dot has other users")
    lhs, rhs = ([[scope.shape(x)[axis] for axis in group] for group in groups] for x, groups in sides)
    for i, j in zip(axes[0] + axes[2], axes[1] + axes[3]):
        # Splitting a static operand to match moves no data.
        if len(rhs[j]) == 1 and dot.rhs.type.is_static and are_numbers(lhs[i]):
            rhs[j] = lhs[i]
        elif len(lhs[i]) + len(rhs[j]) > 2 and lhs[i] != rhs[j]:
            raise Unsupported("the operands are not known to join the same sizes")
    operands = [sides[0][0], sizing.reshape(sides[1][0], tuple(size for part in rhs for size in part))]
    places = [_places([*map(len, side)]) for side in (lhs, rhs)]
    split_axes = [tuple(place for axis in old for place in places[side % 2][axis]) for side, old in enumerate(axes)]
    widths = [len(lhs[axis]) for axis in axes[0] + dot.lhs_free] + [len(rhs[axis]) for axis in dot.rhs_free]
    return b.dot_general(operands[0], operands[1], DotAxes(*split_axes), dot.element, dot.precision), widths


def _places(widths: list[int]) -> list[range]:
    ends = [sum(widths[: axis + 1]) for axis in range(len(widths))]
    return [range(end - width, end) for width, end in zip(widths, ends)]


def _reshaped(x: Value, op: Reshaping, sizing: Sizing) -> Value:
    return sizing.reshape(x, sizing.scope.shape(op), op.type, op.target if isinstance(op, DynamicReshape) else None)


@rule("dot-between-dynamic-reshapes", dynamic=True)
def dot_between_dynamic_reshapes(op: Reshaping, dot: DotGeneral, b: Builder) -> Outcome:
    """reshape(dot(join(x), y)) -> reshape(dot(x, y)), where the last reshape is often left with nothing to do"""
    sizing = Sizing(op, b, in_stablehlo=True)
    return _reshaped(_without_joins(dot, sizing, b)[0], op, sizing)


@rule("linear-between-dynamic-reshapes", dynamic=True)
def linear_between_dynamic_reshapes(op: Reshaping, total: Add, b: Builder) -> Outcome:
    """reshape(dot(join(x), w) + dynamic_broadcast(bias)) -> reshape(dot(x, w) + dynamic_broadcast(bias))"""
    dot, bias = total.operands if isinstance(total.lhs, DotGeneral) else total.operands[::-1]
    if not isinstance(dot, DotGeneral) or not isinstance(bias, DynamicBroadcastInDim):
        return None
    if not total.has_one_user:
        return Decline("the sum has other users")
    sizing = Sizing(op, b, in_stablehlo=True)
    product, widths = _without_joins(dot, sizing, b)
    if any(widths[axis] != 1 for axis in bias.dims):
        return Decline("the bias varies along a joined axis")
    dims = [_places(widths)[axis][0] for axis in bias.dims]
    spread = sizing.broadcast(bias.operand, sizing.scope.shape(product), dims, product.type)
    return _reshaped(b.add(product, spread), op, sizing)
