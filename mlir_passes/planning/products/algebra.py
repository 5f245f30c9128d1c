"""What products, reshapes, pads and slices do to terms."""

from collections.abc import Sequence
from math import prod
from typing import Any

from mlir_passes.planning.products.terms import Axis, Factor, Indices, Inexpressible, Term, count, indices_of
from mlir_passes.shapes.reshape import reshape_groups


def contracted(
    terms: Sequence[Term], inputs: Sequence[Indices], output: Indices, shape: Sequence[int], scale: Any = 1
) -> Term | None:
    """`einsum` on terms, or None if that is zero. A label that is only in `output` repeats the result."""
    draft = _Draft(terms)
    places: dict[int, int] = {}
    for place, label in enumerate([label for labels in inputs for label in labels]):
        if places.setdefault(label, place) != place and not draft.identify(places[label], place):
            return None
    for label, size in zip(output, shape):
        if label not in places:
            places[label] = draft.new_axis(size)
    return draft.term([draft.axes[places[label]] for label in output], scale)


def reshaped(term: Term, old_shape: Sequence[int], shape: Sequence[int]) -> Term:
    draft, places = _Draft([term]), []
    for sources, targets in reshape_groups(old_shape, shape):
        if len(sources) == len(targets) == 1:
            places.append(sources[0])
            continue
        # Only the outermost axis of a group may be padded, and by whole steps of the new outermost one.
        if any(count(draft.axes[place].indices, draft.sizes) != old_shape[place] for place in sources[1:]):
            raise Inexpressible
        merged, rest = indices_of([draft.axes[place] for place in sources]), len(draft.axes)
        start = draft.axes[sources[0]].start * prod([old_shape[place] for place in sources[1:]]) if sources else 0
        extent, inner = count(merged, draft.sizes), [shape[axis] for axis in targets[1:]]
        if start % prod(inner) or extent % prod(inner):
            raise Inexpressible
        draft.axes.append(Axis(merged))
        if targets:
            places.append(draft.take(rest, extent // prod(inner), start // prod(inner)))
            places += [draft.take(rest, size) for size in inner]
    return draft.term([draft.axes[place] for place in places])


def placed(term: Term, weight: Any, offsets: Sequence[int], shape: Sequence[int]) -> Term | None:
    """The term moved by `offsets` within zeros of `shape`, or None if nothing of it is then inside."""
    draft = _Draft([term])
    draft.axes = [Axis(axis.indices, axis.start + offset) for axis, offset in zip(term.axes, offsets)]
    if not all(draft.clip(place, 0, size) for place, size in enumerate(shape)):
        return None
    return draft.term(draft.axes, weight)


class _Draft:
    """The product of some terms, while its indices are being split, narrowed and identified."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.scale = prod([term.scale for term in terms])
        self.sizes: list[int] = []
        self.axes: list[Axis] = []
        self.factors: list[Factor] = []
        for term in terms:
            shift = len(self.sizes)
            self.sizes += term.sizes
            self.axes += _shifted(term.axes, shift)
            self.factors += [Factor(source, _shifted(axes, shift)) for source, axes in term.factors]

    def term(self, axes: Sequence[Axis], scale: Any = 1) -> Term:
        """The term with these axes. Summing over an index that no factor has only counts copies."""
        present = {*indices_of(axes), *[index for factor in self.factors for index in factor.indices]}
        copies = count(set(indices_of(self.axes)) - present, self.sizes)
        return Term(self.scale * scale * copies, tuple(self.factors), tuple(axes), tuple(self.sizes))

    def new_axis(self, size: int) -> int:
        self.axes.append(Axis(self._new_index(size)))
        return len(self.axes) - 1

    def identify(self, one: int, other: int) -> bool:
        """Keep the elements whose positions on two axes are equal. Returns whether there are any."""
        if self.axes[one] == self.axes[other]:
            return True
        if not (self.clip(one, *self._span(other)) and self.clip(other, *self._span(one))):
            return False
        if self._span(one) != self._span(other):
            raise Inexpressible
        while self.axes[one] != self.axes[other]:
            pair = next(pair for pair in zip(self.axes[one].indices, self.axes[other].indices) if pair[0] != pair[1])
            small, large = sorted(pair, key=self.sizes.__getitem__)
            if self.sizes[small] == self.sizes[large]:
                self._replace(max(pair), (min(pair),))
            else:
                self._split(large, self.sizes[small])
        return True

    def clip(self, place: int, low: int, high: int) -> bool:
        """Keep the positions from `low` up to `high` on an axis. Returns whether there are any."""
        start, stop = self._span(place)
        low, high = max(low, start), min(high, stop)
        if low >= high or (low, high) == (start, stop):
            return low < high
        index, *minor = self.axes[place].indices
        step = count(minor, self.sizes)
        if (low - start) % step or (high - start) % step:
            raise Inexpressible
        if any(factor.is_map and index in factor.indices for factor in self.factors):
            raise Inexpressible
        narrower, skipped = self._new_index((high - low) // step), (low - start) // step

        def clipped(axis: Axis) -> Axis:
            if index in axis.indices[1:]:
                raise Inexpressible
            rest = axis.indices[1:]
            return Axis(narrower + rest, axis.start + skipped * count(rest, self.sizes))

        self._change(index, clipped)
        return True

    def take(self, place: int, size: int, start: int = 0) -> int:
        """Move the leading indices of an axis, which together count to `size`, to a new axis. Returns its place."""
        taken = len(self.axes)
        self.axes.append(Axis((), start))
        while size > 1:
            if self.sizes[self.axes[place].indices[0]] > size:
                self._split(self.axes[place].indices[0], size)
            index, *rest = self.axes[place].indices
            if size % self.sizes[index]:
                raise Inexpressible
            size //= self.sizes[index]
            self.axes[place], self.axes[taken] = Axis(tuple(rest)), Axis((*self.axes[taken].indices, index), start)
        return taken

    def _span(self, place: int) -> tuple[int, int]:
        indices, start = self.axes[place]
        return start, start + count(indices, self.sizes)

    def _new_index(self, size: int) -> Indices:
        if size == 1:
            return ()
        self.sizes.append(size)
        return (len(self.sizes) - 1,)

    def _split(self, index: int, major: int) -> None:
        if self.sizes[index] % major:
            raise Inexpressible
        self._replace(index, self._new_index(major) + self._new_index(self.sizes[index] // major))

    def _replace(self, index: int, parts: Indices) -> None:
        def replaced(axis: Axis) -> Axis:
            return Axis(tuple([new for old in axis.indices for new in (parts if old == index else (old,))]), axis.start)

        self._change(index, replaced)

    def _change(self, index: int, change: Any) -> None:
        """Apply `change` to every axis that has the index."""
        self.axes = [change(axis) if index in axis.indices else axis for axis in self.axes]
        self.factors = [
            Factor(source, tuple([change(axis) if index in axis.indices else axis for axis in axes]))
            for source, axes in self.factors
        ]


def _shifted(axes: tuple[Axis, ...], shift: int) -> tuple[Axis, ...]:
    return tuple([Axis(tuple([index + shift for index in own]), start) for own, start in axes]) if shift else axes
