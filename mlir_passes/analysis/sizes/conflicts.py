"""Ops that cannot run with the sizes that they are known to get."""

from collections.abc import Iterable, Sequence
from typing import Any

from mlir_passes.analysis.sizes.contents import aligned_sizes
from mlir_passes.analysis.sizes.scope import Scope
from mlir_passes.analysis.sizes.symbolic import Size, are_numbers
from mlir_passes.ir.ops import dynamic, shape, tensor
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op


def conflict_at(op: Op, scope: Scope) -> str | None:
    """Why `op` is sure to fail, if it is."""
    if dynamic.is_shape_assertion(op):
        return _assertion_text(op, scope) if scope.contents(op.operands[0]) == (0,) else None
    if isinstance(op, shape.CstrRequire):
        return op.message if scope.scalar(op.operand) == 0 else None
    if isinstance(op, shape.CstrBroadcastable | shape.BroadcastShapes | shape.CstrEq):
        free = () if isinstance(op, shape.CstrEq) else (1,)
        if any(_differ(size for size in sizes if size not in free) for sizes in aligned_sizes(scope, op) or ()):
            return f"{op.name} gets the shapes {_listed(map(scope.contents, op.operands))}"
    elif (not op.is_static or isinstance(op, dynamic.TakesSizes)) and not _sizes_fit(op, scope):
        told = [op.operands[index] for index in getattr(op, "size_operands", ())]
        given = [scope.contents(x) if x in told else scope.shape(x) for x in op.operands if x.rank]
        return f"{op.name} cannot make a {op.type} from {_listed(given)}"
    return None


def _sizes_fit(op: Op, scope: Scope) -> bool:
    if op.several_results is not None or not op.type.is_plain:
        return True
    sizes = scope.shape(op)
    if scope.contradicts_type(op) or any(isinstance(size, int) and size < 0 for size in sizes):
        return False
    if isinstance(op, Elementwise):
        return not any(map(_differ, zip(*(scope.shape(x) for x in op.operands if x.rank))))
    if isinstance(op, DotGeneral):
        lhs, rhs, axes = scope.shape(op.lhs), scope.shape(op.rhs), op.axes
        return not any(_differ((lhs[i], rhs[j])) for i, j in zip(axes[0] + axes[2], axes[1] + axes[3]))
    if isinstance(op, dynamic.DynamicBroadcastInDim):
        return not any(size != 1 and _differ((size, sizes[i])) for size, i in zip(scope.shape(op.operand), op.dims))
    if isinstance(op, dynamic.DynamicReshape | tensor.TensorReshape | tensor.ExpandShape | Reshape):
        return not _differ((scope.product(sizes), scope.product(scope.shape(op.operand))))
    if isinstance(op, dynamic.RealDynamicSlice):
        starts, limits = (scope.contents(x) or () for x in op.operands[1:3])
        axes_of_box: Any = filter(are_numbers, zip(starts, limits, scope.shape(op.operand)))
        return all(0 <= start <= limit <= size for start, limit, size in axes_of_box)
    return True


def _differ(sizes: Iterable[Size]) -> bool:
    return len({size for size in sizes if isinstance(size, int)}) > 1


def _shown(size: Size) -> str:
    return str(size) if isinstance(size, int) else "?"


def _listed(shapes: Iterable[Sequence[Size] | None]) -> str:
    return " and ".join(f"[{', '.join(map(_shown, sizes or ()))}]" for sizes in shapes)


def _assertion_text(op: Op, scope: Scope) -> str:
    text = dynamic.assertion_message(op)
    for index, value in enumerate(op.operands[1:]):
        text = text.replace(f"{{{index}}}", ", ".join(map(_shown, scope.contents(value) or ())))
    return text
