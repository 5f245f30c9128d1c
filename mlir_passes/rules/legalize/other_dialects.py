"""Ops of the tensor, shape and arith dialects, for a back end that takes only StableHLO.

A rule cannot change a type, so each starts at a tensor of numbers and restates the sizes and scalars that lead to it.
"""

from collections.abc import Sequence

from mlir_passes.datatypes.elements import INDEX
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.ops import tensor
from mlir_passes.ir.ops.arith import Upstream
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicReshape, RealDynamicSlice, TakesSizes
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.values import Op, Opaque, Unsupported, Value, producer_of
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_op
from mlir_passes.rules.legalize.size_arithmetic import ARITH_NAMES, SizeArithmetic

group("legal-dialects", LEGALIZE)


@rule("size-operands-to-stablehlo", dynamic=True)
def size_operands_to_stablehlo(op: TakesSizes, b: Builder) -> Outcome:
    """dynamic_op(x, a tensor of index) -> dynamic_op(x, the same sizes computed in StableHLO)"""
    makers = [producer_of(x) for x in op.operands if x.element is INDEX]
    if not any(maker and lacks_op(b, maker) for maker in makers):
        return None
    return b.like(op, [*map(SizeArithmetic(b).tensor_of, op.operands)])


@rule("upstream-op-to-stablehlo", dynamic=True, named=ARITH_NAMES)
def upstream_op_to_stablehlo(op: Upstream | Opaque, b: Builder) -> Outcome:
    """a tensor or arith op that gives a tensor of numbers -> StableHLO ops, and so for the scalars that it reads"""
    if not op.type.is_tensor or op.element is INDEX or op.regions or not lacks_op(b, op):
        return None
    result = _restated(op, SizeArithmetic(b))
    return result if result.type is op.type else b.op(Convert, (result,), op.type)


def _restated(op: Op, sizes: SizeArithmetic) -> Value:
    b = sizes.b
    match op:
        case tensor.Cast():
            return op.operand
        case tensor.Concat():
            return b.concatenate(op.operands, op.dimension)
        case tensor.TensorReshape():
            return b.op(DynamicReshape, (op.operand, sizes.tensor_of(op.target)), op.type)
        case tensor.CollapseShape():
            old = sizes.sizes(op.operand)
            return _reshaped(op.operand, [sizes.product([old[i] for i in part]) for part in op.groups], op.type, sizes)
        case tensor.ExpandShape():
            return _reshaped(op.operand, [*map(sizes.entry, op.sizes)], op.type, sizes)
        case tensor.Filled():
            fill = b.scalar(0, op.element) if isinstance(op, tensor.Empty) else sizes.tensor_of(op.operand)
            if op.type.is_static:
                return b.broadcast(fill, op.shape)
            target = sizes.vector([*map(sizes.entry, op.sizes)])
            return b.op(DynamicBroadcastInDim, (b.convert(fill, op.element), target), op.type, (), None, None)
        case tensor.Window():
            return _window(op, sizes)
    return sizes.restated(op)


def _reshaped(x: Value, extents: Sequence[Value], type_: Type, sizes: SizeArithmetic) -> Value:
    if x.type is type_ or (x.type.is_static and type_.is_static):
        return x if x.type is type_ else sizes.b.reshape(x, type_.shape)
    return sizes.b.op(DynamicReshape, (x, sizes.vector(extents)), type_)


def _window(op: tensor.Window, sizes: SizeArithmetic) -> Value:
    b, (_, lengths, steps) = sizes.b, op.box
    offsets, extents, strides = ([*map(sizes.entry, part)] for part in op.box)
    box = tensor_type([length if isinstance(length, int) else None for length in lengths], op.element)
    is_dense = all(step == 1 for step in steps)
    if isinstance(op, tensor.InsertSlice):
        if not is_dense:
            raise Unsupported("the box has gaps")
        return b.dynamic_update_slice(op.destination, _reshaped(op.operand, extents, box, sizes), offsets)
    if is_dense and box.is_static:
        return b.reshape(b.dynamic_slice(op.operand, offsets, box.shape), op.shape)
    ends = map(b.add, offsets, map(b.multiply, extents, strides))
    limits = [*map(b.minimum, ends, sizes.sizes(op.operand))]
    part = b.op(RealDynamicSlice, (op.operand, *map(sizes.vector, (offsets, limits, strides))), box)
    computed = (extent for extent, size in zip(extents, box.shape) if size is None)
    return _reshaped(part, [next(computed) if size is None else sizes.entry(size) for size in op.shape], op.type, sizes)
