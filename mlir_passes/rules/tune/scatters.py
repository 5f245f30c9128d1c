"""Scatters to places that are known beforehand."""

from math import prod

import numpy as np

from mlir_passes.analysis.cost.routines import misses_cache
from mlir_passes.datatypes.elements import I1, I32
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lookups import looked_up
from mlir_passes.rules.simplify.indexing.addresses import known_starts
from mlir_passes.shapes.permutation import argsort, other_axes

group("tune-grids", OPTIMIZE)

# The table of a gather may have this many entries for each of the scatter's indices.
_MOST_GROWTH = 4


@rule("scatter-as-gather", enabled=False)
def scatter_as_gather(op: Scatter, b: Builder) -> Outcome:
    """scatter(x, constant places, u) -> select(mask, gather(u, where each place comes from), x), when none repeats"""
    if not misses_cache(op, b.figures):
        return Decline("it writes side by side or within the cache, which is as fast")
    if not op.overwrites and op.combiner is None:
        return Decline("its body is more than one op")
    windows, starts = window_dims(op), known_starts(op)
    if starts is None or not op.updates.size:
        return Decline("its places are not known")
    is_whole = all(op.updates.shape[dim] == op.shape[axis] and not starts[axis].any() for axis, dim in windows.items())
    indexed = other_axes(op.rank, tuple(windows))
    if not is_whole or not indexed:
        return Decline("its windows are not whole rows")
    listed = other_axes(op.updates.rank, op.axes.update_window_dims)
    sizes, count = [op.shape[axis] for axis in indexed], prod(op.updates.shape[dim] for dim in listed)
    if prod(sizes) > _MOST_GROWTH * count:
        return Decline("it changes too little of its operand")
    each_window = [size if dim in listed else 1 for dim, size in enumerate(op.updates.shape)]
    sources = _sources(np.array([np.broadcast_to(starts[axis], each_window).ravel() for axis in indexed]), sizes)
    if sources is None:
        return Decline("a place repeats")

    def gathered() -> Value:
        # The axes of the table stand side by side, where the first of them belongs.
        at, rows = indexed[0], list(windows)
        updates = b.transpose(
            op.updates, [*map(windows.__getitem__, rows[:at]), *listed, *map(windows.__getitem__, rows[at:])]
        )
        updates = b.reshape(updates, [*updates.shape[:at], count, *updates.shape[at + len(listed) :]])
        found = looked_up(b, updates, b.constant(np.maximum(sources, 0), I32), at)
        found = b.transpose(found, argsort([*rows[:at], *indexed, *rows[at:]]))
        changed = b.elementwise(op.combiner, op.operand, found) if op.combiner else found
        return b.select(b.broadcast(b.constant(sources >= 0, I1), op.shape, indexed), changed, op.operand)

    return Cheapest(gathered)


def _sources(places: np.ndarray, sizes: list[int]) -> np.ndarray | None:
    """For each place, the number of the one update that goes there, or -1. An update out of range is dropped."""
    kept = np.flatnonzero(((places >= 0) & (places < np.array(sizes)[:, None])).all(0))
    sources = np.full(sizes, -1)
    sources[tuple(places[:, kept])] = kept
    return sources if np.count_nonzero(sources >= 0) == len(kept) else None
