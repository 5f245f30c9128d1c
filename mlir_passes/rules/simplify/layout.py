"""Data movement that moves no memory. This group runs only with --layout-sensitive."""

from typing import Any

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.ops.memory import Bitcast, Copy
from mlir_passes.ir.ops.movement import Reshape, Transpose
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.base import Decline, Outcome, Trait
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes import ArrayShape, reshape_is_bitcast, transpose_is_bitcast

group("layout", traits=Trait.AFTER_LAYOUTS)

MOVES_MEMORY = Decline("it moves memory")
# Other rules cannot see through a bitcast, so they go first.
LAST = -10
# Copies and reshapes merge with their like, so a longer chain is rare.
LONGEST_CHAIN = 4


@rule("copy-to-bitcast", priority=LAST)
def copy_to_bitcast(op: Copy, b: Builder) -> Outcome:
    """copy(x) -> bitcast(x), when memory ends in the order of x or of what x is a reshape or copy of"""
    return bitcast_of_chain(op, b)


@rule("reshape-to-bitcast", priority=LAST)
def reshape_to_bitcast(op: Reshape, b: Builder) -> Outcome:
    """reshape(x) -> bitcast(x), when memory ends in the order of x or of what x is a reshape or copy of"""
    return bitcast_of_chain(op, b)


@rule("transpose-to-bitcast", priority=LAST)
def transpose_to_bitcast(op: Transpose, b: Builder) -> Outcome:
    """transpose(x) -> bitcast(x), when the two layouts cancel it"""
    if not transpose_is_bitcast(in_memory(op.operand, b), in_memory(op, b), op.permutation):
        return MOVES_MEMORY
    return bitcast(op.operand, op.type, in_memory(op, b), b)


@rule("copy-of-reshape", priority=LAST - 1)
def copy_of_reshape(op: Copy, inner: Reshape, b: Builder) -> Outcome:
    """copy(reshape(x)) -> reshape(x) in the layout of the copy, when the copy moves no memory"""
    if not inner.has_one_user:
        return Decline("the reshape has other users")
    if not reshape_is_bitcast(in_memory(inner, b), in_memory(op, b)):
        return MOVES_MEMORY
    return b.op(Reshape, [inner.operand], op.type)


@rule("bitcast-identity")
def bitcast_identity(op: Bitcast, b: Builder) -> Outcome:
    """bitcast(x) -> x, when the type and the layout stay"""
    if in_memory(op.operand, b) != in_memory(op, b) or not reads_as_stored(op, b):
        return Decline("the type or the layout changes")
    return op.operand


@rule("merge-bitcasts")
def merge_bitcasts(op: Bitcast, inner: Bitcast, b: Builder) -> Outcome:
    """bitcast(bitcast(x)) -> bitcast(x)"""
    if not (reads_as_stored(op, b) and reads_as_stored(inner, b)):
        return Decline("a source layout is not that of the operand")
    return bitcast(inner.operand, op.type, in_memory(op, b), b)


@rule("pointwise-convolution-to-bitcast-dot")
def pointwise_convolution_to_bitcast_dot(op: Convolution, b: Builder) -> Outcome:
    """convolution with a 1x1 kernel -> bitcast(dot(bitcast(x), bitcast(w))), when features are innermost in memory"""
    axes, (x, w, out) = op.axes, (in_memory(value, b).layout.minor_to_major for value in (op.lhs, op.rhs, op))
    steps = (*(op.strides or ()), *(op.lhs_dilation or ()), op.feature_groups, op.batch_groups)
    if {*steps, *(op.rhs.shape[axis] for axis in axes.kernel_spatial)} != {1} or any(map(any, op.padding or ())):
        return Decline("the kernel slides, or there are strides, padding or groups")
    outputs = dict(zip((axes.input_batch, *axes.input_spatial), (axes.output_batch, *axes.output_spatial)))
    if x[0] != axes.input_feature or out != (axes.output_feature, *(outputs[axis] for axis in x[1:])):
        return Decline("features are not innermost, or the other axes change their order in memory")
    if w.index(axes.kernel_output_feature) > w.index(axes.kernel_input_feature) or not op.size * op.lhs.size:
        return Decline("the kernel stores input features inside output features, or is empty")
    inner, outer = op.lhs.shape[axes.input_feature], op.shape[axes.output_feature]
    rows, kernel = matrix(op.lhs, op.lhs.size // inner, inner, b), matrix(op.rhs, inner, outer, b)
    product = b.dot_general(rows, kernel, DotAxes((), (), (1,), (0,)), op.element, op.precision)
    return bitcast(product, op.type, in_memory(op, b), b)


def bitcast_of_chain(op: Copy | Reshape, b: Builder) -> Outcome:
    target, source = in_memory(op, b), op.operand
    chain = [source]
    while len(chain) < LONGEST_CHAIN and keeps_element_order(chain[-1], b):
        chain.append(chain[-1].operand)  # type: ignore[attr-defined]
    for source in reversed(chain):
        stored = b.layouts.shape_of(source)
        if stored is not None and reshape_is_bitcast(stored, target):
            return bitcast(source, op.type, target, b)
    return MOVES_MEMORY


def keeps_element_order(value: Value, b: Builder) -> bool:
    """Whether, layouts aside, the value is a reshape of its operand."""
    if not isinstance(value, Bitcast):
        return isinstance(value, Copy | Reshape)
    source, target = b.layouts.shape_of(value.operand), b.layouts.shape_of(value)
    same_elements = source and target and value.element is value.operand.element and value.size == value.operand.size
    return bool(same_elements and reads_as_stored(value, b) and reshape_is_bitcast(source, target))


def reads_as_stored(op: Bitcast, b: Builder) -> bool:
    return op.source_layout in (None, in_memory(op.operand, b).layout.minor_to_major)


def in_memory(value: Value, b: Builder) -> ArrayShape:
    shape = b.layouts.shape_of(value)
    if shape is None:
        raise Unsupported("a layout is unknown, or has tiles or a memory space")
    return shape


def matrix(x: Value, rows: int, columns: int, b: Builder) -> Value:
    shape = ArrayShape(in_memory(x, b).element_type, (rows, columns))
    return bitcast(x, tensor_type((rows, columns), x.element), shape, b)


def bitcast(x: Value, type_: Type, target: ArrayShape, b: Builder) -> Any:
    order = target.layout.minor_to_major
    # XLA's import states the whole shape only for a layout that is not the default.
    text = None if list(order) == sorted(order, reverse=True) else f'"{target}"'
    return b.op(Bitcast, [x], type_, in_memory(x, b).layout.minor_to_major, order, text)
