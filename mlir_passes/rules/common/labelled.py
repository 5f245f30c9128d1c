"""Tensors whose axes have labels, and the fewest movements that bring them into another arrangement."""

from collections.abc import Collection, Mapping, Sequence
from math import prod
from typing import Any, NamedTuple

from mlir_passes.ir.axes import Labels
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder

# Every back end takes this many axes.
USUAL_RANK = 4


class Labelled(NamedTuple):
    """A value whose elements, whatever its shape, lie in the row-major order of `labels`."""

    value: Value
    labels: Labels
    sizes: Mapping[Any, int]

    def among(self, labels: Collection[Any]) -> Labels:
        return tuple([label for label in self.labels if label in labels])

    def without(self, labels: Collection[Any]) -> Labels:
        return tuple([label for label in self.labels if label not in labels])

    def count(self, labels: Labels) -> int:  # type: ignore[override]
        return prod([self.sizes[label] for label in labels])


def numbered(x: Value) -> Labelled:
    return Labelled(x, tuple(range(x.rank)), dict(enumerate(x.shape)))


def arranged(x: Labelled, groups: Sequence[Labels], b: Builder) -> Value:
    """The tensor with one axis for each group. It repeats along the labels that it lacks."""
    places = {label: place for place, label in enumerate(x.labels)}
    runs = [run for group in groups for run in _runs(group, places)]
    if len(runs) > max(USUAL_RANK, len(groups)):
        runs = _runs(sum(groups, ()), places)
    own = [run for run in runs if run[0] in places]
    lying = sorted(own, key=lambda run: places[run[0]])
    value = x.value
    if lying != runs:
        value = b.transpose(b.reshape(value, map(x.count, lying)), map(lying.index, own))
        value = b.broadcast(value, map(x.count, runs), map(runs.index, own))
    return b.reshape(value, map(x.count, groups))


def arranged_in_steps(x: Labelled, groups: Sequence[Labels], b: Builder) -> Value:
    """As `arranged`, for the same labels. If one transpose would raise the program's rank, blocks swap in turn."""
    wanted = sum(groups, ())
    while len(runs := _runs(wanted, {label: place for place, label in enumerate(x.labels)})) > max(
        USUAL_RANK, b.graph.largest_rank
    ):
        done = runs[0] if x.labels[: len(runs[0])] == runs[0] else ()
        moved = runs[bool(done)]
        order = (*done, *moved, *x.without(done + moved))
        x = Labelled(arranged(x, [order], b), order, x.sizes)
    return arranged(x, groups, b)


def laid_out(b: Builder, x: Value, labels: Sequence[Any], wanted: Mapping[Any, int]) -> Value:
    """`x` with one axis for each wanted label."""
    return arranged(Labelled(x, tuple(labels), wanted), [(label,) for label in wanted], b)


def with_axis_moved(b: Builder, x: Value, source: int, target: int) -> Value:
    order = [axis for axis in range(x.rank) if axis != source]
    order.insert(target, source)
    return b.transpose(x, order)


def _runs(labels: Labels, places: Mapping[Any, int]) -> list[Labels]:
    """The labels, cut wherever neighbours are not also neighbours in `places` or both absent from it."""
    runs: list[Labels] = []
    for label in labels:
        last = runs[-1][-1] if runs else label
        if runs and (places.get(last, -2) + 1 == places[label] if label in places else last not in places):
            runs[-1] += (label,)
        else:
            runs.append((label,))
    return runs


def grouped(order: Labels, *sets: Collection[Any]) -> list[Labels]:
    """An axis for each label. If those are too many, neighbours that are in the same sets share one."""
    if len(order) <= USUAL_RANK:
        return [(label,) for label in order]
    groups: list[Labels] = []
    for label in order:
        if groups and all((label in each) == (groups[-1][0] in each) for each in sets):
            groups[-1] += (label,)
        else:
            groups.append((label,))
    return groups


def diagonal(x: Labelled, one: Any, other: Any, b: Builder) -> Labelled:
    """The elements at which two labels are equal, under the first."""
    rest, both = x.without((one, other)), x.among((one, other))
    rows = b.slice(arranged(x, [rest, both], b), (0, 0), (x.count(rest), x.count(both)), (1, x.sizes[one] + 1))
    return Labelled(rows, (*rest, one), x.sizes)
