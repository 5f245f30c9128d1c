"""The steps of ops that move elements along an axis to places that are known."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod
from typing import Any

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.stand_ins import LEAST_STAND_IN, shape_of
from mlir_passes.ir.axes import differing
from mlir_passes.ir.ops import movement as mv
from mlir_passes.ir.ops.dynamic import DynamicReshape
from mlir_passes.rules.common.movement import place
from mlir_passes.rules.optimize.demand.parts import Indexed, Part, Pick, held_shape
from mlir_passes.rules.optimize.demand.steps import Shrunk, limited, step_for
from mlir_passes.shapes.permutation import other_axes
from mlir_passes.shapes.ranges import before_reshape, intersect, positions
from mlir_passes.shapes.reshape import reshape_groups


@step_for.register
def _reshape(op: mv.Reshape | DynamicReshape, part: Part) -> Shrunk | None:
    if not (op.is_static or factors_of(op)):
        return None
    old, new = shape_of(op.operand), shape_of(op)
    made: list[Pick] = []
    need: list[Pick] = []
    for sources, targets in reshape_groups(old, new):
        source, target = [old[i] for i in sources], [new[i] for i in targets]
        before, after = _across_reshape(source, target, [part[i] for i in targets])
        need += before
        made += after
    shape = held_shape(tuple(made))
    return Shrunk(tuple(made), [(op.operand, tuple(need))], lambda b, operands: [b.reshape(operands[0], shape)])


def _across_reshape(source: list[int], target: list[int], picks: list[Any]) -> tuple[Sequence[Pick], Sequence[Pick]]:
    """Picks before and after a reshape that hold the same elements, and at least those of `picks`."""
    if len(source) == len(target) == 1:
        return picks, picks
    if prod(source) >= LEAST_STAND_IN:
        return list(map(range, source)), list(map(range, target))
    if source and len(picks) == 1 and isinstance(lookup := picks[0], Indexed) and lookup.indices is not None:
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


@step_for.register
def _slice(op: mv.Slice, part: Part) -> Shrunk:
    spanned = other_axes(op.rank, differing(op.shape, op.operand.shape))
    made = limited(op, part, spanned, range(op.rank))
    need = [
        pick if axis in spanned else outer[pick.start : pick.stop : pick.step]
        for axis, (pick, outer) in enumerate(zip(made, op.ranges))
    ]
    return Shrunk(tuple(made), [(op.operand, tuple(need))], lambda b, operands: operands)


@step_for.register
def _reverse(op: mv.Reverse, part: Part) -> Shrunk:
    made = limited(op, part, other_axes(op.rank, op.dims), op.dims)
    need = made[:]
    for axis in op.dims:
        need[axis] = range(op.shape[axis] - 1 - made[axis][-1], op.shape[axis] - made[axis][0], made[axis].step)
    return Shrunk(tuple(made), [(op.operand, tuple(need))], lambda b, operands: [b.reverse(operands[0], op.dims)])


@step_for.register
def _concatenate(op: mv.Concatenate, part: Part) -> Shrunk:
    axis = op.dimension
    made = limited(op, part, other_axes(op.rank, (axis,)), (axis,))
    needs = []
    for x, offset in zip(op.operands, op.offsets):
        own = range(offset, offset + x.shape[axis])
        if shared := intersect(made[axis], own):
            needs.append((x, (*made[:axis], positions(shared, own), *made[axis + 1 :])))
    return Shrunk(tuple(made), needs, lambda b, operands: [b.concatenate(operands, axis)])


@step_for.register
def _pad(op: mv.Pad, part: Part) -> Shrunk:
    padded = [axis for axis in range(op.rank) if op.low[axis] or op.high[axis] or op.interior[axis]]
    made = limited(op, part, other_axes(op.rank, padded), padded)
    shape = held_shape(tuple(made))
    need, box = made[:], list(map(range, shape))
    for axis in padded:
        step = op.interior[axis] + 1
        landing = range(op.low[axis], op.low[axis] + op.operand.shape[axis] * step, step)
        shared = intersect(made[axis], landing)
        if not shared:
            return Shrunk(tuple(made), [(op.fill, ())], lambda b, operands: [b.broadcast(operands[0], shape)])
        need[axis], box[axis] = positions(shared, landing), positions(shared, made[axis])
    needs = [(op.operand, tuple(need)), (op.fill, ())]
    return Shrunk(tuple(made), needs, lambda b, operands: [place(b, operands[0], operands[1], box, shape)])
