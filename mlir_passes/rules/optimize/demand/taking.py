"""Building a part of a tensor from the tensor, or from a larger part of it."""

from collections.abc import Mapping, Sequence

from mlir_passes.analysis.ranges.values import range_of
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.datatypes.attributes import GatherAxes
from mlir_passes.datatypes.elements import I32, I64, Element
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.movement import Gather
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.labelled import laid_out
from mlir_passes.rules.common.movement import take
from mlir_passes.rules.optimize.demand.parts import Indexed, Label, Neighbours, Part, Pick, Point, layout
from mlir_passes.shapes.ranges import positions


def taken(b: Builder, x: Value, held: Part, wanted: Part) -> Value:
    """The `wanted` part of a tensor of which `x` holds a part that covers it."""
    if held == wanted:
        return x
    labels = list(layout(held))
    picks = [_relative(label, size, held, wanted) for label, size in zip(labels, shape_of(x))]
    x = take(b, x, [pick if isinstance(pick, range) else range(size) for pick, size in zip(picks, shape_of(x))])
    if windows := {axis: pick for axis, pick in enumerate(picks) if isinstance(pick, Neighbours)}:
        x = windowed(b, x, {axis: (start_of(b, each), each.size) for axis, each in windows.items()})
    x, labels = _looked_up(b, x, labels, {axis: pick for axis, pick in enumerate(picks) if isinstance(pick, Indexed)})
    return laid_out(b, x, labels, layout(wanted))


def start_of(b: Builder, window: Neighbours) -> Value:
    """Before the last clamp, which the dynamic slice makes."""
    start = window.start
    for last, back in window.moves:
        start = b.subtract(clamped(b, start, last), b.splat(back, start.type))
    return start


def clamped(b: Builder, start: Value, last: int) -> Value:
    return b.clamp(b.splat(0, start.type), start, b.splat(last, start.type))


def windowed(b: Builder, x: Value, windows: Mapping[int, tuple[Value, int]]) -> Value:
    """The dynamic slice with a start and a size on some axes."""
    zero = b.splat(0, next(iter(windows.values()))[0].type)
    starts, sizes = zip(*(windows.get(axis, (zero, size)) for axis, size in enumerate(shape_of(x))))
    return b.dynamic_slice(x, starts, sizes)


def _relative(label: Label, size: int, held: Part, wanted: Part) -> Pick:
    if isinstance(label, Point):
        return Indexed(None, (label,))
    have, want = held[label], wanted[label]
    if have == want:
        return range(size)
    return positions(want, have) if isinstance(have, range) and isinstance(want, range) else want


def _looked_up(b: Builder, x: Value, labels: list[Label], lookups: dict[int, Indexed]) -> tuple[Value, list[Label]]:
    counted = [each.points[0] for each in lookups.values() if each.indices is None]
    moving = {point for each in lookups.values() if each.indices is not None for point in each.points}
    for axis, lookup in list(lookups.items()):
        # An axis that only counts, and alone, is in place already.
        if lookup.indices is None and lookup.points[0] not in moving and counted.count(lookup.points[0]) == 1:
            labels[axis] = lookups.pop(axis).points[0]
    if not lookups:
        return x, labels
    points = {point: point.size for each in lookups.values() for point in each.points}
    element = _index_element([each.indices.element for each in lookups.values() if each.indices is not None])
    columns = [
        b.reshape(laid_out(b, _index(b, each, shape_of(x)[axis], element), each.points, points), [*points.values(), 1])
        for axis, each in lookups.items()
    ]
    first, rest = min(lookups), [axis for axis in range(x.rank) if axis not in lookups]
    shape = [shape_of(x)[axis] for axis in rest]
    shape[first:first] = points.values()
    labels = [labels[axis] for axis in rest]
    labels[first:first] = points
    offsets = (*range(first), *range(first + len(points), len(shape)))
    axes = GatherAxes(offsets, tuple(lookups), (), (), tuple(lookups), len(points))
    sizes = tuple(1 if axis in lookups else size for axis, size in enumerate(shape_of(x)))
    indices = b.concatenate(columns, len(points))
    return b.op(Gather, (x, indices), tensor_type(shape, x.element), axes, sizes, False), labels


def _index_element(elements: Sequence[Element]) -> Element:
    """A type for the indices that can also count along any axis."""
    for candidate in (I32, *elements, I64):
        if candidate.bits >= 32 and all(map(candidate.holds_all_of, elements)):
            return candidate
    raise Unsupported("no one type holds all the indices")


def _index(b: Builder, lookup: Indexed, size: int, element: Element) -> Value:
    type_ = tensor_type([point.size for point in lookup.points], element)
    if lookup.indices is None:
        return b.iota(type_, 0)
    index = lookup.indices
    if lookup.component:
        axis, place = lookup.component
        index = b.slice_axis(index, axis, place, place + 1)
    index = b.convert(b.reshape(index, type_.shape), element)
    extent, stride = lookup.digit or (size, 1)
    bounds = range_of(lookup.indices)
    # Not every back end clamps the indices of a gather, and this one reads other memory than the old one did.
    if bounds.low < 0 or bounds.high >= extent:
        index = b.clamp(b.scalar(0, element), index, b.scalar(min(extent - 1, element.highest), element))
    if lookup.digit is None:
        return index
    return b.remainder(b.divide(index, b.splat(stride, type_)), b.splat(size, type_))
