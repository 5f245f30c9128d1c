"""A norm over groups of features, without the reshapes that would tie a network's images to one layout."""

from typing import Any

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Add, BitcastConvert, Convert, Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Reshape
from mlir_passes.ir.ops.products import Convolution
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import FAST, ROUNDING
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import SIMPLIFY
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier, varying_axes

# It comes before all that chooses a layout.
group("tune-group-norms", SIMPLIFY)

_FEWEST_FEATURES, _FEWEST_PLACES, _MOST_OPS = 16, 64, 64


@rule("group-sums-by-features", on=FLOAT, numerics=ROUNDING, enabled=False)
def group_sums_by_features(op: Reshape, b: Builder) -> Outcome:
    """a norm of reshape(image) into groups -> the same on the image, with each sum over places first; adds ops"""
    image = op.operand
    if image.rank != 4 or op.rank < 3 or op.shape[0] != image.shape[0] or not op.size:
        return None
    features, rows, columns = image.shape[1:]
    if op.shape[1] == features or features % op.shape[1] or not any(isinstance(user, Reduce) for user in op.users):
        return None
    if features < _FEWEST_FEATURES or rows * columns < _FEWEST_PLACES or not _follows_a_layer(image):
        return Decline("the features or places are few, or no convolution with its features first makes them")
    if is_narrow(op.element) or shardings_of(b.graph) or b.layouts:
        return Decline("the floats are narrow, or the program is sharded or has layouts of its own")
    return _Ungrouping(op, b).replacements()


def _follows_a_layer(image: Value) -> bool:
    near = [image]
    for x in near:
        if isinstance(x, Elementwise | Concatenate) and len(near) < _MOST_OPS:
            near += x.operands
    return any(isinstance(x, Convolution) and x.axes.output_feature == 1 for x in near)


class _Ungrouping:
    """Builds all the elementwise work on the groups again, in the shape of the image."""

    def __init__(self, root: Reshape, b: Builder) -> None:
        self._root, self._b, self._shape = root, b, root.operand.shape
        self._groups = (*root.shape[:2], self._shape[1] // root.shape[1])
        self._new: dict[Value, Value] = {root: root.operand}

    def replacements(self) -> dict[Value, Value]:
        b, replaced = self._b, dict[Value, Value]()
        for op in sorted(self._readers(), key=lambda op: op.position):
            with b.before(op):
                if isinstance(op, Reduce):
                    replaced[op] = self._sum(op)
                elif isinstance(op, Reshape):
                    replaced[op] = b.reshape(self._new[op.operand], op.shape)
                else:
                    self._new[op] = b.like(op, [self._as_image(x) for x in op.operands], self._shape)
        return replaced

    def _readers(self) -> list[Op]:
        found: list[Any] = self._root.users
        for op in found:
            is_known = isinstance(op, Elementwise | Reduce | Reshape) and not isinstance(op, BitcastConvert)
            if not is_known or op.block is not self._root.block or len(found) > _MOST_OPS:
                raise Unsupported("something else reads the groups")
            if (
                isinstance(op, Convert)
                and op.element.bits > op.operand.element.bits
                and self._b.allows(FAST, op.element)
            ):
                raise Unsupported("a variance in wider floats has yet to be narrowed")
            if isinstance(op, Elementwise):
                found += [user for user in op.users if user not in found]
        return found

    def _sum(self, op: Reduce) -> Value:
        if op.combiner is not Add or op.init.splat != 0 or sorted(op.dims) != [*range(2, op.operand.rank)]:
            raise Unsupported("a reduction is not the sum of each group")
        b = self._b
        totals = b.reduce(self._new[op.operand], op.init, (2, 3), Add)
        return b.reduce(b.reshape(behind_barrier(b, totals), self._groups), op.init, (2,), Add)

    def _as_image(self, x: Value) -> Value:
        b = self._b
        if x in self._new or not x.rank:
            return self._new.get(x, x)
        if x.splat is not None or not isinstance(x, BroadcastInDim):
            return b.reshape(x, self._shape)
        varying = varying_axes(x)
        if any(dim > 2 or x.shape[dim] != self._groups[dim] for dim in varying):
            return b.reshape(x, self._shape)
        by_feature = b.broadcast(b.reshape(x.operand, [x.shape[dim] for dim in varying]), self._groups, varying)
        return b.broadcast(b.reshape(by_feature, self._shape[:2]), self._shape, (0, 1))
