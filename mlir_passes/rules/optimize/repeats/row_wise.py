"""Which ops treat each position along some axes alike and by itself, so that they give copies when given copies."""

from mlir_passes.datatypes.attributes import Ints
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow
from mlir_passes.ir.ops.elementwise import BitcastConvert, Divide, Elementwise, Remainder
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Reshape, Slice, Transpose
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op
from mlir_passes.rules.optimize.products.labels import of_movement, of_product, of_reduce
from mlir_passes.rules.optimize.products.structures import is_pointwise, pooled_axes
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.reshape import unmodified_dims

# For each operand, the axis of the result that runs along each of its axes, for those that have one.
Links = list[dict[int, int]]


def links_of(op: Op) -> Links | None:
    if not op.is_static or not op.size or op.several_results is not None or isinstance(op, BitcastConvert):
        return None
    if isinstance(op, Elementwise):
        # A row that nothing looks up could hold a zero divisor.
        may_trap = isinstance(op, Divide | Remainder) and op.element.is_int and not op.rhs.splat
        return None if may_trap else [_alike(range(x.rank)) for x in op.operands]
    if isinstance(op, Transpose | BroadcastInDim):
        return [_from_labels(of_movement(op), op)]
    if isinstance(op, Reshape):
        return [unmodified_dims(op.operand.shape, op.shape)]
    if isinstance(op, Slice):
        return [_alike([axis for axis, size in enumerate(op.shape) if size == op.operand.shape[axis]])]
    if isinstance(op, Concatenate):
        return [_alike(other_axes(op.rank, (op.dimension,)))] * len(op.operands)
    if isinstance(op, Reduce):
        return [_from_labels(of_reduce(op), op), {}]
    if isinstance(op, ReduceWindow):
        return [_alike(other_axes(op.rank, pooled_axes(op))), {}]
    if isinstance(op, DotGeneral) or (isinstance(op, Convolution) and is_pointwise(op)):
        return [_from_labels(labels, op) for labels in of_product(op)]
    if isinstance(op, Convolution) and op.batch_groups == 1:
        return [{op.axes.input_batch: op.axes.output_batch}, {}]
    return None


def _alike(axes: Ints | range | list[int]) -> dict[int, int]:
    return {axis: axis for axis in axes}


def _from_labels(labels: Ints, op: Op) -> dict[int, int]:
    return {axis: label for axis, label in enumerate(labels) if label < op.rank}
