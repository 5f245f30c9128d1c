"""A trip's row that is read in parts, as the gates of a recurrent layer read their inputs."""

from mlir_passes.ir.ops.movement import DynamicSlice, Reshape, Slice
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.shapes.reshape import without_unit_dims

group("loops", OPTIMIZE)

_VECTOR = 8


@rule("dynamic-slice-by-parts")
def dynamic_slice_by_parts(op: DynamicSlice, b: Builder) -> Outcome:
    """slices of dynamic_slice(x) -> a dynamic_slice(x) for each, since XLA uses no vectors if they share one"""
    row = op.users[0] if op.has_one_user and isinstance(op.users[0], Reshape) else op
    parts = [user for user in row.users if isinstance(user, Slice) and _cuts_only_last_axis(user)]
    if len(parts) < 2 or len(parts) < len(row.users):
        return Decline("it is not only read in several long parts of its last axis")
    if without_unit_dims(row.shape) != without_unit_dims(op.shape) or row.shape[-1] != op.shape[-1]:
        return Decline("its axes are merged or split")
    if op.shape[-1] != op.operand.shape[-1] or op.shape[-1] > op.starts[-1].element.highest:
        return Decline("its start on the last axis is not known, or the type of that is too narrow")

    def read(part: Slice) -> Value:
        starts = [*op.starts[:-1], b.splat(part.starts[-1], op.starts[-1].type)]
        return b.reshape(b.dynamic_slice(op.operand, starts, (*op.shape[:-1], part.shape[-1])), part.shape)

    return Cheapest(lambda: {part: read(part) for part in parts}, may_tie=True)


def _cuts_only_last_axis(op: Slice) -> bool:
    return op.rank > 0 and op.shape[:-1] == op.operand.shape[:-1] and op.shape[-1] >= _VECTOR and op.strides[-1] == 1
