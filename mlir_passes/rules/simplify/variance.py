"""The variance as PyTorch's decompositions write it, with both of its passes in f64."""

from typing import Any

from mlir_passes.datatypes.elements import F32, F64, FLOAT
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicReshape
from mlir_passes.ir.values import Op, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import stored_elements
from mlir_passes.rules.common.hidden_views import seen_as

group("convert")

_Reshaping = mv.Reshape | DynamicReshape | tensor.Cast | tensor.CollapseShape | tensor.ExpandShape
_Moving = _Reshaping | mv.Transpose | mv.BroadcastInDim | DynamicBroadcastInDim
_Scaling = ew.Multiply | ew.Divide
_Arithmetic = _Scaling | _Moving | ew.Subtract | ew.Convert | Constant
_MOST_OPS = 48


@rule("variance-in-f32", on=FLOAT, numerics=FAST, dynamic=True)
def variance_in_f32(op: ew.Convert, wide: _Scaling | _Moving | Reduce, b: Builder) -> Outcome:
    """convert(mean((convert(x) - mean(convert(x)))^2)) -> the same in f32, when f64 is only the type in between"""
    if wide.element is not F64 or not op.element.is_float or op.element.bits > 32:
        return None
    if not _is_variance(wide):
        return Decline("it is not a mean of the squares of deviations from a mean")
    ops = _from_narrower(wide)
    if ops is None:
        return Decline("a value is given in f64, or a constant is out of the range of f32")
    narrow: dict[Value, Value] = {}
    for each in ops:
        operands = [narrow.get(x, x) for x in each.operands]
        if isinstance(each, Constant):
            narrow[each] = b.constant(each.array, F32)
        elif isinstance(each, ew.Convert):
            narrow[each] = b.convert(operands[0], F32)
        elif _is_sum(each):
            narrow[each] = b.reduce(operands[0], operands[1], seen_as(Reduce, each).dims, ew.Add)
        else:
            narrow[each] = b.op(type(each), operands, tensor_type(each.shape, F32), *each.attrs)
    return b.convert(narrow[wide], op.element)


def _summed_by(mean: Any) -> Value | None:
    while isinstance(mean, _Scaling | _Moving):
        mean = mean.operands[0]
    return mean.operands[0] if _is_sum(mean) else None


def _is_sum(x: Any) -> bool:
    """A sum over a dynamic axis, with a static result, has no view."""
    return getattr(x, "name", None) == Reduce.name and seen_as(Reduce, x).combiner is ew.Add


def _unmoved(x: Value | None) -> Value | None:
    while isinstance(x, _Moving):
        x = x.operands[0]
    return x


def _is_variance(x: Value) -> bool:
    squares = _unmoved(_summed_by(x))
    deviations = _unmoved(squares.lhs) if isinstance(squares, ew.Multiply) and squares.lhs is squares.rhs else None
    return isinstance(deviations, ew.Subtract) and _unmoved(_summed_by(deviations.rhs)) is _unmoved(deviations.lhs)


def _from_narrower(root: Op) -> list[Op] | None:
    """The ops in f64 that lead to `root`, in order, if all start from constants and other types."""
    ops: list[Any] = [root]
    for op in ops:
        if len(ops) > _MOST_OPS or not (isinstance(op, _Arithmetic) or _is_sum(op)):
            return None
        if isinstance(op, Constant) and not all(x == 0 or F32.is_normal(x) for x in stored_elements(op).flat):
            return None
        ops += [x for x in dict.fromkeys(op.operands) if x.element is F64 and x not in ops]
    return sorted(ops, key=lambda op: (op.block.depth, op.position))
