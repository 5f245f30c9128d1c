"""XLA fuses cheap ops into each kernel that reads them, however many they are and however much they read."""

from typing import Any

from mlir_passes.analysis.cost.ops import TRANSCENDENTAL, element_bytes, stored_bytes
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, Divide, Elementwise, Multiply
from mlir_passes.ir.ops.movement import BroadcastInDim, Pad, Reshape, Slice
from mlir_passes.ir.ops.products import Convolution, DotGeneral, Product
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import FUSE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import only_user, stored

group("tune-images", FUSE)

_COSTLY, _MOST_OPS = (Divide, *TRANSCENDENTAL), 512
# A kernel runs out of registers with so many taps that have a weight for each feature, or that have one weight.
_MANY_TAPS, _MANY_PLAIN_TAPS, _TAPS_IN_PART = 20, 32, 10
_FEWEST_TAPS = 9


@rule("store-shared-layer", enabled=False)
def store_shared_layer(op: Elementwise, b: Builder) -> Outcome:
    """a residual sum or a depthwise layer that several kernels read -> the same, stored once"""
    if op.use_count < 2 or _is_small(op, b):
        return None
    if not any(isinstance(user, Elementwise) for user in op.users) or shardings_of(b.graph):
        return Decline("nothing would compute it again, or the program is sharded")
    fused, read = _kernel_of(op)
    if any(isinstance(user, Reduce | Product) for user in op.users) and sum(map(_is_tap, fused)) >= _FEWEST_TAPS:
        return stored(b, b.copy(op, {}), apart=True)
    layers = [x for x in read if isinstance(x, Product) and x.size >= op.size]
    if len(layers) < 2 or not any(_multiplies_matrices(user) for user in op.users):
        return Decline("it takes little to compute again, or no product needs it in memory")
    return stored(b, b.copy(op, {}), apart=True)


def _is_small(x: Value, b: Builder) -> bool:
    """Whether its elements are narrow, or one op on it takes less time than the loop that would store it."""
    return bool(x.element.bits < 32 or x.size / b.figures.elementwise_rate < 2 * b.figures.kernel)


def _multiplies_matrices(op: Op) -> bool:
    return isinstance(op, Convolution) or (isinstance(op, DotGeneral) and bool(op.lhs_free and op.rhs_free))


def _kernel_of(root: Op) -> tuple[list[Op], list[Value]]:
    """The ops that XLA would compute again with `root`, and the values that they read."""
    fused, read, seen = [root], list[Value](), set[Value]([root])
    for op in fused:
        for x in op.operands:
            if x not in seen and len(fused) < _MOST_OPS:
                seen.add(x)
                if isinstance(x, Elementwise | Reshape) and not isinstance(x, _COSTLY) and x.block is root.block:
                    fused.append(x)
                else:
                    read.append(x)
    return fused, read


def _is_tap(x: Value) -> bool:
    """A shifted image times one weight for each of its features."""
    if not isinstance(x, Multiply):
        return False
    image, weights = x.operands
    is_by_feature = isinstance(weights, BroadcastInDim) and sum(size > 1 for size in weights.operand.shape) == 1
    return is_by_feature and isinstance(image, Slice | Pad)


def _is_shifted(x: Value) -> bool:
    """A tap, which may also have one weight or none."""
    if isinstance(x, Multiply) and (x.rhs.splat is not None or stored_bytes(x.rhs) == element_bytes(x)):
        x = x.lhs
    return _is_tap(x) or (isinstance(x, Slice) and 2 * x.size > x.operand.size)


@rule("store-between-taps", enabled=False)
def store_between_taps(op: Add, b: Builder) -> Outcome:
    """slice(x) * w[0] + slice(x) * w[1] + ... -> the same with the sum stored after every few taps, if they are many"""
    if not _is_shifted(op.rhs) or (isinstance(user := only_user(op), Add) and _is_shifted(user.rhs)):
        return None
    total: Any = op
    terms: list[Value] = []
    while isinstance(total, Add) and isinstance(total.rhs, Multiply | Slice) and (total is op or total.use_count == 1):
        total, terms = total.lhs, [total.rhs, *terms]
    if (
        sum(map(_is_shifted, terms)) < (_MANY_TAPS if any(map(_is_tap, terms)) else _MANY_PLAIN_TAPS)
        or _is_small(op, b)
        or shardings_of(b.graph)
    ):
        return Decline("the taps or the elements are few, or the program is sharded")
    parts = -(-(len(terms) + 1) // _TAPS_IN_PART)
    length = -(-(len(terms) + 1) // parts)
    for count, term in enumerate(terms, 1):
        total = b.add(total if count % length else stored(b, total, apart=True), term)
    return total
