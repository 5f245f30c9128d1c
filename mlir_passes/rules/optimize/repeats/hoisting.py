"""Moving whole layers from after an op that copies rows to before it."""

from itertools import islice

from mlir_passes.analysis.cost.ops import TRANSCENDENTAL
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.ir.ops.combining import Combining, Scatter, Sort
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, DynamicGather, DynamicReshape
from mlir_passes.ir.ops.elementwise import Divide, Elementwise, Remainder, Select
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Reshape, Slice, Transpose
from mlir_passes.ir.ops.products import Product
from mlir_passes.ir.ops.top_k import TopK
from mlir_passes.ir.values import Op, Opaque, Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.along import Along, Broadcast, is_same_along
from mlir_passes.rules.optimize.repeats.copies import Copying, Gathering, copying_of

group("repeats", OPTIMIZE)

_MOST_OPS, _MOST_USERS = 256, 16
_COSTLY = (Product, Combining, Sort, TopK, Opaque, *TRANSCENDENTAL)
_MOVEMENT = (BroadcastInDim, DynamicBroadcastInDim, Reshape, DynamicReshape, Slice, Transpose)


@rule("work-before-copies", dynamic=True)
def work_before_copies(op: Gather | Select | Reshape | DynamicReshape | Broadcast, b: Builder) -> Outcome:
    """f(repeat(x)) -> repeat(f(x)), and so for a broadcast, a tile or a gather that enlarges, for any row-wise ops f"""
    if not 0 < op.use_count <= _MOST_USERS or (isinstance(op, Broadcast) and isinstance(op.uses[0][0], Elementwise)):
        return None
    if not (found := copying_of(op)):
        return None
    copying, axes = found
    along = Along(op, axes, _MOST_USERS)
    for each in islice(along.candidates(), _MOST_OPS):
        if not (isinstance(copying, Gathering) and _may_trap(each, along)):
            along.take(each, lambda x, axes: is_same_along(x, axes) or copying_of(x) == (copying, axes))
    for each in reversed(list(along.ops)):
        if isinstance(each, _MOVEMENT) and not any(user in along.ops for user, _ in each.uses):
            del along.ops[each]
    if not any(isinstance(each, _COSTLY) for each in along.ops):
        return Decline("no costly op treats the copies alike")
    return Cheapest(lambda: _hoisted(along, copying, b))


def _may_trap(op: Op, along: Along) -> bool:
    """A row that nothing looks up could hold a zero divisor, or an index that a back end does not check."""
    if isinstance(op, Divide | Remainder):
        return op.element.is_int and not op.rhs.splat
    return isinstance(op, Gather | DynamicGather | Scatter) and op.operands[len(op.results)] in along.axes


def _hoisted(along: Along, copying: Copying, b: Builder) -> dict[Value, Value]:
    originals: dict[Value, Value] = {}
    replacements: dict[Value, Value] = {}

    def original(x: Value, axes: Ints) -> Value:
        return copying.original(x, axes, b)

    for op in along.ops:
        with b.before(op):
            along.build(op, copying.sizes, originals, original, b)
            for x in filter(along.is_read_outside, op.results):
                replacements[x] = copying.copied(originals[x], along.axes[x], b)
    return replacements
