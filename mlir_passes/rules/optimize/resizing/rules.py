"""A resize along one axis after the other, and after the products that mix its features."""

from dataclasses import replace
from functools import reduce

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import FLOAT
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.elementwise import Add, Multiply, Subtract
from mlir_passes.ir.ops.movement import Concatenate, Gather, Reshape
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import NARROW_SUM, SHARDED_SUM
from mlir_passes.rules.optimize.products.structures import is_pointwise
from mlir_passes.rules.optimize.resizing.taps import Resampling, resampling_of, wide_axes
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of

group("resizing", OPTIMIZE)

_MOST_PARTS = 16


@rule("resize-by-axes", on=FLOAT, numerics=FAST, all_operands=Add | Subtract | Multiply | Gather | Reshape)
def resize_by_axes(op: Add | Subtract, b: Builder) -> Outcome:
    """a weighted sum of gathers from x -> such a sum along each axis in turn, or a dot along a short last axis"""
    found = resampling_of(op)
    if found is None:
        return None
    return _objection(op, b) or Cheapest(lambda: b.reshape(found.built(b), op.shape))


@rule("mix-before-resize", at=EITHER, on=FLOAT, numerics=FAST, priority=4)
def mix_before_resize(op: DotGeneral | Convolution, x: Add | Subtract | Concatenate, b: Builder) -> Outcome:
    """product(resize(x), w) -> resize(product(x, w)), for a dot or a 1x1 convolution, and for each part of a join"""
    mixing = _Mixing.of(op, x)
    if mixing is None:
        return None
    is_joined = isinstance(x, Concatenate) and x.dimension == mixing.features and len(x.operands) <= _MOST_PARTS
    parts = [(part, mixing.resampling_of(part)) for part in (x.operands if is_joined else [x])]
    if not any(found for _, found in parts):
        return Decline("nothing is resized along the axes that the product keeps")

    def mixed_first() -> Value:
        terms, start = [], 0
        for part, found in parts:
            terms.append(mixing.resized(part, found, start, b) if found else mixing.applied(part, start, b))
            start += part.shape[mixing.features]
        return reduce(b.add, terms)

    return _objection(op, b) or Cheapest(mixed_first)


def _objection(op: Value, b: Builder) -> Decline | None:
    return NARROW_SUM if is_narrow(op.element) else SHARDED_SUM if shardings_of(b.graph) else None


class _Mixing:
    """A product that sums one axis of `x`, its features, and keeps the axes in `places` apart."""

    def __init__(self, op: DotGeneral | Convolution, x: Value, summed: tuple[int, int], places: dict[int, int]) -> None:
        self._op, self._x, self._places = op, x, places
        self.features, self._weight_axis = summed

    @classmethod
    def of(cls, op: DotGeneral | Convolution, x: Value) -> "_Mixing | None":
        if op.lhs is op.rhs or not op.lhs.element is op.rhs.element is op.element or op.size == 0:
            return None
        if isinstance(op, Convolution):
            axes = op.axes
            places = dict(zip((axes.input_batch, *axes.input_spatial), (axes.output_batch, *axes.output_spatial)))
            summed = axes.input_feature, axes.kernel_input_feature
            return cls(op, x, summed, places) if x is op.lhs and is_pointwise(op) else None
        side, other = sides_of(op, x)
        places = {axis: place for axis, place in result_axes(op, side).items() if axis in side.free}
        return cls(op, x, (side.summed[0], other.summed[0]), places) if len(side.summed) == 1 else None

    def resampling_of(self, part: Value) -> Resampling | None:
        found = resampling_of(part)
        return found if found and all(wide_axes(part)[axis] in self._places for axis in found.taps) else None

    def applied(self, part: Value, start: int, b: Builder) -> Value:
        """The product of the features from `start` on, at the sizes of `part`."""
        op, shape = self._op, list(self._op.shape)
        weights = b.slice_axis(op.other(self._x), self._weight_axis, start, start + part.shape[self.features])
        for axis, place in self._places.items():
            shape[place] = part.shape[axis]
        return b.like(op, [part if operand is self._x else weights for operand in op.operands], shape)

    def resized(self, part: Value, found: Resampling, start: int, b: Builder) -> Value:
        sizes = iter(found.source.shape[axis] for axis in wide_axes(found.source))
        small = self.applied(
            b.reshape(found.source, [1 if size == 1 else next(sizes) for size in part.shape]), start, b
        )
        taps = {wide_axes(small).index(self._places[wide_axes(part)[axis]]): each for axis, each in found.taps.items()}
        return b.reshape(replace(found, source=small, taps=taps).built(b), self._op.shape)
