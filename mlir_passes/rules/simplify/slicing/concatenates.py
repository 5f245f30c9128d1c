"""Concatenates."""

from math import prod
from typing import Any

from mlir_passes.ir.ops.elementwise import Elementwise
from mlir_passes.ir.ops.movement import BroadcastInDim, Concatenate, Reshape, Slice
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.rules.common.movement import EMPTY, SHARED, WIDE, hides_its_pieces, only_user, take, varying_axes
from mlir_passes.rules.common.strided_views import find_view
from mlir_passes.shapes.ranges import join
from mlir_passes.shapes.strided import merged, runs_of_box, runs_of_indices, split

group("slicing")


@rule("concatenate-drop-empty")
def concatenate_drop_empty(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(x, empty, y) -> concatenate(x, y), and concatenate(x) -> x"""
    kept = [x for x in op.operands if x.type.size] or op.operands
    if len(kept) == len(op.operands) > 1:
        return Decline("every operand counts")
    return b.concatenate(kept, op.dimension)


@rule("concatenate-of-concatenate", any_operand=Concatenate)
def concatenate_of_concatenate(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(concatenate(x, y), z) -> concatenate(x, y, z), when the axis is the same"""
    axis, user = op.dimension, only_user(op)
    if isinstance(user, Concatenate) and user.dimension == axis and user.is_static:
        return Decline("the last concatenate of a chain absorbs all at once")
    flat, waiting, widest = [], op.operands[::-1], max(WIDE, len(op.operands))
    while waiting:
        x = waiting.pop()
        if isinstance(x, Concatenate) and x.dimension == axis and x.use_count == 1 and len(x.operands) <= widest:
            waiting += x.operands[::-1]
        else:
            flat.append(x)
    return Decline("none is aligned, unshared and narrow") if flat == op.operands else b.concatenate(flat, axis)


@rule("concatenate-of-slices", any_operand=Slice)
def concatenate_of_slices(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(slice(x), slice(x)) -> slice(x), for neighbours whose indices continue each other"""
    if not all(x.type.size for x in op.operands):
        return EMPTY
    runs = _adjacent_slices(op.operands, op.dimension)
    pieces: list[Value] = []
    for members, box in runs:
        # A longer slice pays if it replaces the concatenate, or a slice that nothing else needs.
        if len(members) > 1 and (len(runs) == 1 or any(x.has_one_user for x in members)):
            pieces.append(take(b, members[0].operand, box))
        else:
            pieces += members
    return b.concatenate(pieces, op.dimension) if len(pieces) < len(op.operands) else Decline("no slices continue")


def _adjacent_slices(operands: list[Value], axis: int) -> list[tuple[list[Any], list[range]]]:
    """The operands in runs, each with the box that it takes from one value. The box of any other operand is []."""
    runs: list[tuple[list[Any], list[range]]] = []
    for x in operands:
        box = x.ranges if isinstance(x, Slice) else []
        if isinstance(x, Slice) and runs and runs[-1][1] and runs[-1][0][0].operand is x.operand:
            members, so_far = runs[-1]
            joined = join(so_far[axis], box[axis])
            if joined and box[:axis] == so_far[:axis] and box[axis + 1 :] == so_far[axis + 1 :]:
                members.append(x)
                so_far[axis] = joined
                continue
        runs.append(([x], box))
    return runs


@rule("concatenate-of-repeats")
def concatenate_of_repeats(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(x, x, ...) -> broadcast(x), when x has size 1 or only repeats along the joined axis"""
    axis, repeated = op.dimension, _repeated(op.operands[0], op.dimension)
    if repeated is None or any(_repeated(x, axis) != repeated for x in op.operands[1:]):
        return Decline("the operands differ")
    return b.broadcast(repeated[0], op.shape, repeated[1])


def _repeated(x: Value, axis: int) -> tuple[Value, tuple[int, ...]] | None:
    """The operand and dims of a broadcast that equals `x` and could be stretched along `axis`."""
    if isinstance(x, BroadcastInDim) and axis not in varying_axes(x):
        return x.operand, x.dims
    return (x, tuple(range(x.rank))) if x.type.shape[axis] == 1 else None


@rule("concatenate-of-reshapes", all_operands=Reshape)
def concatenate_of_reshapes(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(reshape(x), reshape(y)) -> reshape(concatenate(x, y)), when x and y have an axis to join"""
    reshapes = [x for x in op.operands if isinstance(x, Reshape)]
    if not op.size or len(reshapes) != len(op.operands):
        return Decline("it is empty, or not every operand is a reshape")
    if sum(x.has_one_user for x in set(reshapes)) < 2:
        return SHARED
    sources, outer = [x.operand for x in reshapes], prod(op.shape[: op.dimension])
    shapes = {x.shape for x in sources}
    first = sources[0].shape
    for axis in range(len(first)):
        if prod(first[:axis]) == outer and all(
            len(shape) == len(first) and shape[:axis] == first[:axis] and shape[axis + 1 :] == first[axis + 1 :]
            for shape in shapes
        ):
            if hides_its_pieces(op, sum(x.shape[axis] for x in sources)):
                return Decline("a transpose interleaves the pieces, which is fast only while they have an axis")
            return b.reshape(b.concatenate(sources, axis), op.shape)
    return Decline("the sources have no axis to join")


@rule("concatenate-rearranges", all_operands=Slice | Reshape)
def concatenate_rearranges(op: Concatenate, b: Builder) -> Outcome:
    """concatenate(reshape(slice(x)), ...) -> a reshape, transpose or reverse of x, when the slices are evenly spaced"""
    sources = [x.operand if isinstance(x, Reshape) else x for x in op.operands]
    slices = [x for x in sources if isinstance(x, Slice)]
    piece = op.operands[0].type
    if len(slices) != len(sources) or not op.size or any(x.type is not piece for x in op.operands):
        return Decline("the operands are not slices of one shape")
    x = slices[0].operand
    if any(other.operand is not x for other in slices):
        return Decline("the slices read different values")
    firsts, runs = zip(*[runs_of_box(x.shape, each.ranges) for each in slices])
    between, axes = runs_of_indices(firsts), split(runs[0], piece.shape)
    if between is None or axes is None or any(other != runs[0] for other in runs):
        return Decline("the slices are not evenly spaced")
    axes[op.dimension] = merged(between + axes[op.dimension])
    view = find_view(x.shape, firsts[0], axes)
    dying = {each for each in op.operands if each.has_one_user}
    dying |= {each for each, outer in zip(slices, op.operands) if outer in dying and each.has_one_user}
    if view is None or view.op_count > len(dying):
        return Decline("no fewer ops pick these elements")
    return view.read(b, x)


@rule("concatenate-of-elementwise")
def concatenate_of_elementwise(op: Concatenate, first: Elementwise, b: Builder) -> Outcome:
    """concatenate(f(x, c), f(y, c)) -> f(concatenate(x, y), c), when f has one operand that is not a splat"""
    x, *splats = first.operands
    alike = [each for each in op.operands if isinstance(each, type(first)) and each.attrs == first.attrs]
    if len(alike) != len(op.operands) or len(splats) > 1 or x.type is not first.type:
        return Decline("the operands are not made alike")
    if any(each.use_count > 1 or each.block is not op.block for each in alike):
        return SHARED
    if any(each.operands[0].type is not each.type for each in alike):
        return Decline("the op changes the type")
    if splats:
        constants = [each.operands[1] for each in alike]
        if any(c.splat is None for c in constants) or len({repr(c.splat) for c in constants}) > 1:
            return Decline("the second operands are not one splat")
        splats = [splat_like(splats[0], op.type, b)]
    return b.like(first, [b.concatenate([each.operands[0] for each in alike], op.dimension), *splats])
