"""The names of an op's result dimensions, from those of its operands."""

from collections.abc import Mapping, Sequence
from functools import reduce
from operator import attrgetter
from typing import Any

from mlir_passes.ir.axes import Factors
from mlir_passes.ir.dim_names import Names
from mlir_passes.ir.ops import dynamic, tensor
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Reduce, Scatter
from mlir_passes.ir.ops.memory import Copy
from mlir_passes.ir.ops.products import BatchNormInference, Convolution, DotGeneral
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.shapes import DimNameError, names
from mlir_passes.shapes.names import WILDCARD
from mlir_passes.shapes.permutation import other_axes

_LIKE_FIRST_OPERAND = (
    Copy,
    dynamic.RealDynamicSlice,
    dynamic.DynamicPad,
    tensor.Cast,
    tensor.ExtractSlice,
    tensor.TensorPad,
)
_ACTIONS: dict[Any, str] = {
    mv.DynamicUpdateSlice: "update",
    Reduce: "reduce",
    Scatter: "scatter into",
    mv.Gather | dynamic.DynamicGather: "gather from",
    DotGeneral: "multiply",
    Convolution: "convolve",
}
_RESHAPES = (mv.Reshape, dynamic.DynamicReshape, tensor.TensorReshape, tensor.CollapseShape, tensor.ExpandShape)
_BROADCASTS = (mv.BroadcastInDim, dynamic.DynamicBroadcastInDim)
# Each result is its operand, as far as dimensions go.
_PASSING = {"sdy.sharding_constraint", "sdy.reshard"} | {
    f"stablehlo.{name}" for name in ("optimization_barrier", "all_reduce", "all_gather", "reduce_scatter", "fft")
}


def unnamed(value: Value) -> Names:
    return (WILDCARD,) * value.rank


def result_names(op: Op, known: Mapping[Value, Names]) -> list[Names]:
    """For any op but a call and control flow. Raises DimNameError if the operands' names conflict."""
    inputs = [known[value] for value in op.operands]
    if op.name in _PASSING:
        found = inputs
    elif all(value.type.is_plain for value in (*op.operands, *op.results)) and op.operands:
        found = [_names(op, inputs, known)] * len(op.results)
    else:
        found = [()] * len(op.results)
    return [each if len(each) == result.rank else unnamed(result) for each, result in zip(found, op.results)]


def _names(op: Op, inputs: list[Names], known: Mapping[Value, Names]) -> Names:
    if isinstance(op, _RESHAPES + _BROADCASTS) and (kept := _kept_dimensions(op, known)):
        return kept
    if isinstance(op, _LIKE_FIRST_OPERAND):
        return inputs[0]
    if isinstance(op, _BROADCASTS):
        return _placed(dict(zip(op.dims, inputs[0])), op.rank)
    if isinstance(op, _RESHAPES):
        return names.reshape(inputs[0], op.operands[0].shape, op.shape)
    if isinstance(op, mv.Concatenate | tensor.Concat):
        return names.cat(inputs)
    if factors := not isinstance(op, Opaque) and op.factors(attrgetter("shape")):
        return _along_factors(op, factors, inputs)
    if op.name == "stablehlo.dot":
        return names.matmul(*inputs)
    is_numpy_style = op.name.startswith("chlo.broadcast_") and "broadcast_dimensions" not in op.operation.attributes
    return _unified(inputs, "broadcast") if is_numpy_style else ()


def _along_factors(op: Op, factors: Factors, inputs: list[Names]) -> Names:
    """Axes that share a factor share a name. What is written into a tensor, or only scales it, names nothing."""
    action = next((verb for view, verb in _ACTIONS.items() if isinstance(op, view)), "combine")
    count = len(op.results) if isinstance(op, Scatter | BatchNormInference) else len(inputs)
    if isinstance(op, Reduce):
        _unified(inputs, action)
    placed = [_placed(dict(zip(own, each)), factors.rank) for own, each in zip(factors.operands, inputs[:count])]
    if not (factors.apart or factors.keeps_rank) or count == 1:
        return _unified(placed, action)
    try:
        return names.validate([_unified([(each,) for each in choices], "pair")[0] for choices in zip(*placed)])
    except DimNameError as error:
        reason = error if str(error).startswith("cannot") else f"the result has a {error}"
        raise DimNameError(f"cannot {action} {list(inputs[0])} and {list(inputs[1])}: {reason}") from None


def _unified(inputs: Sequence[Names], action: str) -> Names:
    return reduce(lambda lhs, rhs: names.unify_from_right(lhs, rhs, action), inputs)


def _placed(by_axis: Mapping[int, str], rank: int) -> Names:
    return tuple(by_axis.get(axis, WILDCARD) for axis in range(rank))


def _kept_dimensions(op: Op, known: Mapping[Value, Names]) -> Names | None:
    """Exporters spell `keepdims` as a reduction and an op that puts the reduced axes back with size 1."""
    source = op.operands[0]
    if not isinstance(source, Reduce) or not source.operand.type.is_plain:
        return None
    before, remaining = source.operand, other_axes(source.operand.rank, source.dims)
    if op.shape != tuple(1 if axis in source.dims else size for axis, size in enumerate(before.shape)):
        return None
    if isinstance(op, _BROADCASTS) and op.dims != remaining:
        return None
    return _unified([known[before], _placed(dict(zip(remaining, known[source])), op.rank)], "restore")
