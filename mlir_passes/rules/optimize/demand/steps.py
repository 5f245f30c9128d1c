"""For each kind of op, which parts of its operands a part of its result needs, and how to compute it from them."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import singledispatch
from math import prod
from typing import Any, NamedTuple

from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.arranging import arranged
from mlir_passes.rules.common.rebuilding import rebuilt
from mlir_passes.rules.optimize.demand.parts import Lookup, Part, Pick, layout, shape_of
from mlir_passes.shapes.permutation import inverse, other_axes
from mlir_passes.shapes.ranges import before_reshape
from mlir_passes.shapes.reshape import reshape_groups


class Step(NamedTuple):
    """`build` gives the part `made` of each result from the parts in `needs`. `made` covers what was asked for."""

    made: Part
    needs: Sequence[tuple[Value, Part]]
    build: Callable[[Builder, list[Value]], Sequence[Value]]


# For each axis of an operand, the axis of the result that runs along with it, or None if all of it is needed.
Link = Sequence[int | None]


@singledispatch
def step_for(op: Op, part: Part) -> Step | None:
    """None for an op that can only be computed whole."""
    return None


def pulled(x: Value, link: Link, part: Part) -> tuple[Value, Part]:
    return x, tuple(range(size) if axis is None else part[axis] for size, axis in zip(x.shape, link))


def _labels(need: Part, names: Sequence[Any]) -> list[Any]:
    """The axes that hold the part of an operand, with those of the whole operand renamed."""
    return [names[label] if isinstance(label, int) else label for label in layout(need)]


@step_for.register
def _elementwise(op: Elementwise, part: Part) -> Step:
    needs = [(x, part if x.rank else ()) for x in op.operands]
    return Step(part, needs, lambda b, operands: [b.like(op, operands, shape_of(part))])


@step_for.register
def _transpose(op: Transpose, part: Part) -> Step:
    link = inverse(op.permutation)
    x, need = pulled(op.operand, link, part)
    return Step(part, [(x, need)], lambda b, operands: [arranged(b, operands[0], _labels(need, link), layout(part))])


@step_for.register
def _broadcast(op: BroadcastInDim, part: Part) -> Step:
    link = [None if size == 1 else axis for axis, size in zip(op.dims, op.operand.shape)]
    x, need = pulled(op.operand, link, part)

    def build(b: Builder, operands: list[Value]) -> list[Value]:
        sizes = {label: size for label, size in zip(_labels(need, link), operands[0].shape) if label is not None}
        return [arranged(b, b.reshape(operands[0], sizes.values()), list(sizes), layout(part))]

    return Step(part, [(x, need)], build)


@step_for.register
def _reduce(op: Reduce, part: Part) -> Step:
    kept = other_axes(op.operand.rank, op.dims)
    link = [kept.index(axis) if axis in kept else None for axis in range(op.operand.rank)]
    needs = [pulled(x, link, part) for x in op.operands]
    dims = tuple(place for place, label in enumerate(_labels(needs[0][1], link)) if label is None)
    return Step(part, needs, lambda b, operands: rebuilt(b, op, operands, shape_of(part), dims=dims))


@step_for.register
def _dot(op: DotGeneral, part: Part) -> Step:
    lhs_batch, rhs_batch, lhs_summed, rhs_summed = op.axes
    own, summed = len(lhs_batch) + len(op.lhs_free), range(-len(lhs_summed), 0)
    # The axes of the result, and negative numbers for those that are summed.
    lhs_names = dict(zip(lhs_batch + op.lhs_free + lhs_summed, [*range(own), *summed]))
    rhs_names = dict(zip(rhs_batch + op.rhs_free + rhs_summed, [*range(len(rhs_batch)), *range(own, op.rank), *summed]))
    names = [[each[axis] for axis in sorted(each)] for each in (lhs_names, rhs_names)]
    needs = [pulled(x, [None if i < 0 else i for i in each], part) for x, each in zip(op.operands, names)]

    def build(b: Builder, operands: list[Value]) -> list[Value]:
        left, right = (_labels(need, each) for (_, need), each in zip(needs, names))
        batch = [label for label in layout(part) if label in left and label in right]
        axes = DotAxes(*(tuple(map(side.index, labels)) for labels in (batch, summed) for side in (left, right)))
        free = [label for label in left + right if (label in left) != (label in right)]
        product = b.dot_general(operands[0], operands[1], axes, op.element, op.precision)
        return [arranged(b, product, batch + free, layout(part))]

    return Step(part, needs, build)


@step_for.register
def _reshape(op: Reshape, part: Part) -> Step:
    made: list[Pick] = []
    need: list[Pick] = []
    for sources, targets in reshape_groups(op.operand.shape, op.shape):
        source, target = [op.operand.shape[i] for i in sources], [op.shape[i] for i in targets]
        before, after = _across_reshape(source, target, [part[i] for i in targets])
        need += before
        made += after
    shape = shape_of(tuple(made))
    return Step(tuple(made), [(op.operand, tuple(need))], lambda b, operands: [b.reshape(operands[0], shape)])


def _across_reshape(source: list[int], target: list[int], picks: list[Any]) -> tuple[Sequence[Pick], Sequence[Pick]]:
    """Picks before and after a reshape that hold the same elements, and at least those of `picks`."""
    if len(source) == len(target) == 1:
        return picks, picks
    if source and len(picks) == 1 and isinstance(lookup := picks[0], Lookup) and lookup.indices is not None:
        extent, stride = lookup.digit or (target[0], 1)
        strides = [stride * prod(source[axis + 1 :]) for axis in range(len(source))]
        return [
            range(1) if n == 1 else replace(lookup, digit=(extent, each)) for n, each in zip(source, strides)
        ], picks
    box = [pick if isinstance(pick, range) else range(size) for pick, size in zip(picks, target)]
    # With more of the inner axes whole, the elements are likelier to form a box.
    for kept in range(len(box) if source else 0, 0, -1):
        box[kept:] = map(range, target[kept:])
        if before := before_reshape(source, target, box):
            return before, box
    return list(map(range, source)), list(map(range, target))
