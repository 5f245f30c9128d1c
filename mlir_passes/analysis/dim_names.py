"""The names of an op's result dimensions, from those of its operands."""

from collections.abc import Mapping, Sequence
from functools import reduce

from mlir_passes.ir.dim_names import Names
from mlir_passes.ir.ops import dynamic, tensor
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.combining import Map, Reduce, ReduceWindow, Scatter, Sort
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.memory import Copy
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.shapes import DimNameError, names
from mlir_passes.shapes.names import WILDCARD
from mlir_passes.shapes.permutation import other_axes, permute

_LIKE_FIRST_OPERAND = (
    *(mv.Slice, mv.DynamicSlice, mv.Pad, mv.Reverse, Copy, dynamic.RealDynamicSlice, dynamic.DynamicPad),
    *(tensor.Cast, tensor.ExtractSlice, tensor.TensorPad),
)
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
    if isinstance(op, mv.Transpose):
        return names.transpose(inputs[0], op.permutation)
    if isinstance(op, mv.Concatenate | tensor.Concat):
        return names.cat(inputs)
    if isinstance(op, mv.DynamicUpdateSlice):
        return _unified(inputs[:2], "update")
    if isinstance(op, Reduce):
        return names.reduce(_unified(inputs, "reduce"), op.dims)
    if isinstance(op, Scatter):
        return _unified(inputs[: len(op.results)], "scatter into")
    if isinstance(op, mv.Gather | dynamic.DynamicGather):
        return _gathered(op, inputs[0], inputs[1])
    if isinstance(op, DotGeneral):
        return _dot(op, *inputs)
    if isinstance(op, Convolution):
        return _convolved(op, *inputs)
    if op.name == "stablehlo.dot":
        return names.matmul(*inputs)
    is_numpy_style = op.name.startswith("chlo.broadcast_") and "broadcast_dimensions" not in op.operation.attributes
    if isinstance(op, Elementwise | Map | Sort | ReduceWindow) or is_numpy_style:
        return _unified(inputs, "broadcast" if is_numpy_style else "combine")
    return ()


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


def _gathered(op: mv.Gather | dynamic.DynamicGather, operand: Names, indices: Names) -> Names:
    axes = op.axes
    windows = permute(operand, other_axes(len(operand), axes.collapsed_slice_dims + axes.operand_batching_dims))
    batch = permute(indices, other_axes(len(indices), (axes.index_vector_dim,)))
    by_axis = dict(zip(axes.offset_dims, windows)) | dict(zip(other_axes(op.rank, axes.offset_dims), batch))
    return _distinct(_placed(by_axis, op.rank), "gather from", operand, indices)


def _dot(op: DotGeneral, lhs: Names, rhs: Names) -> Names:
    try:
        sides = permute(lhs, op.axes.lhs_batching_dimensions), permute(rhs, op.axes.rhs_batching_dimensions)
        batch = _unified(sides, "pair the batch axes")
    except DimNameError as error:
        raise DimNameError(f"cannot multiply {list(lhs)} and {list(rhs)}: {error}") from None
    return _distinct(batch + permute(lhs, op.lhs_free) + permute(rhs, op.rhs_free), "multiply", lhs, rhs)


def _convolved(op: Convolution, lhs: Names, rhs: Names) -> Names:
    axes = op.axes
    by_axis = dict(
        zip((axes.output_batch, *axes.output_spatial), permute(lhs, (axes.input_batch, *axes.input_spatial)))
    )
    by_axis[axes.output_feature] = rhs[axes.kernel_output_feature]
    return _distinct(_placed(by_axis, op.rank), "convolve", lhs, rhs)


def _distinct(result: Names, action: str, lhs: Names, rhs: Names) -> Names:
    try:
        return names.validate(result)
    except DimNameError as error:
        raise DimNameError(f"cannot {action} {list(lhs)} and {list(rhs)}: the result has a {error}") from None
