"""Old spellings of ops, into those that the other rules know."""

import re

from mlir_passes.datatypes.attributes import DotAxes, GatherAxes
from mlir_passes.ir.ops.deprecated import Broadcast, Dot, Einsum, TorchIndexSelect, UnaryEinsum
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Unsupported
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule

group("deprecated")


@rule("dot-to-dot-general", dynamic=True)
def dot_to_dot_general(op: Dot, b: Builder) -> Outcome:
    """dot(x, y) -> dot_general(x, y)"""
    return b.op(DotGeneral, op.operands, op.type, DotAxes((), (), (op.operands[0].rank - 1,), (0,)), op.precision)


@rule("broadcast-to-broadcast-in-dim")
def broadcast_to_broadcast_in_dim(op: Broadcast, b: Builder) -> Outcome:
    """broadcast(x) -> broadcast_in_dim(x)"""
    return b.broadcast(op.operand, op.shape, range(len(op.sizes), op.rank))


@rule("einsum-to-dot-general")
def einsum_to_dot_general(op: Einsum, b: Builder) -> Outcome:
    """einsum(x, y) -> transpose(dot_general(x, y)), when each label is in two of the three terms or in all"""
    lhs, rhs, result = _terms(op)
    if not set(lhs) ^ set(rhs) <= set(result):
        return Decline("it sums an axis of one operand alone")
    shared = [label for label in lhs if label in rhs]
    batch, summed = [label for label in shared if label in result], [label for label in shared if label not in result]
    axes = DotAxes(*(tuple(map(term.index, labels)) for labels in (batch, summed) for term in (lhs, rhs)))
    labels = batch + [label for label in lhs + rhs if label not in shared]
    return b.transpose(b.dot_general(op.operands[0], op.operands[1], axes, op.element), map(labels.index, result))


@rule("unary-einsum-to-reduce")
def unary_einsum_to_reduce(op: UnaryEinsum, b: Builder) -> Outcome:
    """unary_einsum(x) -> transpose(reduce(x))"""
    (source, result), x = _terms(op), op.operands[0]
    if x.element is not op.element:
        return Decline("it changes the element type")
    summed = [axis for axis, label in enumerate(source) if label not in result]
    if summed:
        x = b.reduce(x, b.scalar(0, x.element), summed, Add)
    return b.transpose(x, map([label for label in source if label in result].index, result))


@rule("index-select-to-gather")
def index_select_to_gather(op: TorchIndexSelect, b: Builder) -> Outcome:
    """torch_index_select(x, i) -> gather(x, i)"""
    x, indices = op.operands
    axis, batch = op.dim + x.rank * (op.dim < 0), op.batch_dims + indices.rank * (op.batch_dims < 0)
    if (
        not (0 <= batch <= axis < x.rank and x.size and indices.element.is_int and x.element is op.element)
        or x.shape[:batch] != indices.shape[:batch]
        or op.shape != x.shape[:axis] + indices.shape[batch:] + x.shape[axis + 1 :]
    ):
        return Decline("the types do not describe a selection")
    offsets, batched = (*range(batch, axis), *range(axis + indices.rank - batch, op.rank)), tuple(range(batch))
    axes = GatherAxes(offsets, (axis,), batched, batched, (axis,), indices.rank)
    sizes = tuple(1 if i < batch or i == axis else size for i, size in enumerate(x.shape))
    return b.op(Gather, op.operands, op.type, axes, sizes, False)


def _terms(op: Einsum | UnaryEinsum) -> list[str]:
    """The labels of the operands and of the result, which MLIR does not check against their shapes."""
    config, values = op.config.strip('"').replace(" ", ""), (*op.operands, op)
    terms = re.split(",|->", config)
    if not re.fullmatch("[A-Za-z,]*->[A-Za-z]*", config) or len(terms) != len(values):
        raise Unsupported("the equation is not plain labels with an explicit result")
    sizes = {label: size for term, x in zip(terms, op.operands) for label, size in zip(term, x.shape)}
    if any(len(set(term)) < len(term) or tuple(map(sizes.get, term)) != x.shape for term, x in zip(terms, values)):
        raise Unsupported("a label repeats, or stands for different sizes")
    return terms
