"""The shortest spelling of a chain of reshapes and transposes. No size is 0 or unknown."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from mlir_passes.shapes.permutation import argsort, inverse, permute
from mlir_passes.shapes.strided import Run, axes_of, merged, split

Ints = tuple[int, ...]


class Reordering(NamedTuple):
    """Reshape to `shape`, transpose by `permutation`, and reshape to the target."""

    shape: Ints
    permutation: Ints


def fuse_transposes(source: Ints, transposes: Iterable[tuple[Ints, Ints]], target: Ints) -> Reordering | None:
    """One transpose for several, each given as its operand's shape and its permutation, with reshapes between.

    It needs as few reshapes around it as can be. None if a reshape cuts across the axes that were moved.

    >>> fuse_transposes((2, 3, 4), [((2, 3, 4), (1, 2, 0)), ((12, 2), (1, 0))], (2, 12))
    Reordering(shape=(2, 3, 4), permutation=(0, 1, 2))
    """
    runs = merged([Run(prod(source), 1)])
    for shape, permutation in transposes:
        moved = merged(permute(axes_of(shape), permutation))
        order = argsort([-run.stride for run in moved])
        groups = split(runs, [moved[index].size for index in order])
        if groups is None:
            return None
        runs = merged(run for group in permute(groups, inverse(order)) for run in group)
    if len(runs) <= 1:
        return Reordering(source, tuple(range(len(source))))
    return _on_source_axes(runs, source, target) or _on_target_axes(runs, target) or _on_axes(runs)


def _on_source_axes(runs: list[Run], source: Ints, target: Ints) -> Reordering | None:
    axes = axes_of(source)
    permutation = [
        axis
        for run in runs
        for axis, (size, stride) in enumerate(axes)
        if size > 1 and run.stride <= stride < run.stride * run.size
    ]
    if merged(permute(axes, permutation)) != runs:
        return None
    # Unit axes go where the target has them, which may save the last reshape.
    places = [axis for axis, size in enumerate(target) if size == 1]
    for axis, size in enumerate(source):
        if size == 1:
            permutation.insert(places.pop(0) if places else len(permutation), axis)
    return Reordering(source, tuple(permutation))


def _on_target_axes(runs: list[Run], target: Ints) -> Reordering | None:
    groups = split(runs, target)
    if groups is None or any(len(group) > 1 for group in groups):
        return None
    return _on_axes([group[0] if group else Run(1, prod(target)) for group in groups])


def _on_axes(axes: list[Run]) -> Reordering:
    order = argsort([-axis.stride for axis in axes])
    return Reordering(tuple([axes[index].size for index in order]), inverse(order))
