"""Tensors addressed by indices, and the fewest movements that bring them into another arrangement."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mlir_passes.ir.values import Value
from mlir_passes.planning.products.terms import Indices, count
from mlir_passes.rewrite.builder import Builder

# Every back end takes this many axes.
USUAL_RANK = 4


class Held(NamedTuple):
    """A value whose elements, whatever its shape, lie in the row-major order of `indices`."""

    value: Value
    indices: Indices
    sizes: Mapping[int, int]

    def among(self, indices: Sequence[int] | set[int]) -> Indices:
        return tuple([index for index in self.indices if index in indices])

    def without(self, indices: Sequence[int] | set[int]) -> Indices:
        return tuple([index for index in self.indices if index not in indices])


def arranged(held: Held, groups: Sequence[Indices], b: Builder) -> Value:
    """The tensor with one axis for each group. It repeats along the indices that it lacks."""
    places = {index: place for place, index in enumerate(held.indices)}
    runs = [run for group in groups for run in _runs(group, places)]
    if len(runs) > USUAL_RANK:
        runs = _runs(sum(groups, ()), places)
    own = [run for run in runs if run[0] in places]
    lying = sorted(own, key=lambda run: places[run[0]])
    x = held.value
    if lying != runs:
        x = b.transpose(b.reshape(x, [count(run, held.sizes) for run in lying]), map(lying.index, own))
        x = b.broadcast(x, [count(run, held.sizes) for run in runs], map(runs.index, own))
    return b.reshape(x, [count(group, held.sizes) for group in groups])


def _runs(indices: Indices, places: Mapping[int, int]) -> list[Indices]:
    """The indices, cut wherever neighbours are not also neighbours in `places` or both absent from it."""
    runs: list[Indices] = []
    for index in indices:
        last = runs[-1][-1] if runs else index
        if runs and (places.get(last, -2) + 1 == places[index] if index in places else last not in places):
            runs[-1] += (index,)
        else:
            runs.append((index,))
    return runs


def grouped(order: Indices, *sets: Sequence[int] | set[int]) -> list[Indices]:
    """An axis for each index. If those are too many, neighbours that are in the same sets share one."""
    if len(order) <= USUAL_RANK:
        return [(index,) for index in order]
    groups: list[Indices] = []
    for index in order:
        if groups and all((index in each) == (groups[-1][0] in each) for each in sets):
            groups[-1] += (index,)
        else:
            groups.append((index,))
    return groups


def diagonal(held: Held, one: int, other: int, b: Builder) -> Held:
    """The elements at which two indices are equal, under the first."""
    rest, size = held.without((one, other)), held.sizes[one]
    x = arranged(held, [rest, held.among((one, other))], b)
    return Held(b.slice(x, (0, 0), x.shape, (1, size + 1)), (*rest, one), held.sizes)
