"""Other arrangements of a tensor's elements, and where each of its axes goes in them. No size is 0 or dynamic."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import prod
from typing import NamedTuple

from mlir_passes.shapes.permutation import inverse, is_identity, other_axes, permute
from mlir_passes.shapes.reshape import reshape_groups

Ints = tuple[int, ...]
# For each axis, the axes that it becomes: one, several if it is split, or none if it has size 1 and is dropped.
Places = tuple[Ints, ...]

# The layers of a model ask the same questions.
_cached = lru_cache(maxsize=4096)


class Arrangement(NamedTuple):
    """What a transpose makes of a tensor or, without a permutation, a reshape. `None` stands for no change."""

    shape: Ints
    permutation: Ints | None = None


class Move(NamedTuple):
    """A form in which no axes are merged."""

    form: Arrangement | None
    places: Places

    def of(self, axes: Sequence[int]) -> Ints:
        """The axes that `axes` become."""
        return tuple([place for axis in axes for place in self.places[axis]])


def reshaped(shape: Ints, target: Ints) -> Arrangement | None:
    return None if shape == target else Arrangement(target)


def transposed(shape: Ints, permutation: Ints) -> Arrangement | None:
    return None if is_identity(permutation) else Arrangement(permute(shape, permutation), permutation)


@_cached
def move_to(shape: Ints, form: Arrangement | None) -> Move | None:
    """Where the axes go, unless the form merges some or adds one.

    >>> move_to((6, 1, 4), Arrangement((2, 3, 4))).places
    ((0, 1), (), (2,))
    """
    if form is None or form.permutation:
        order = inverse(form.permutation) if form and form.permutation else range(len(shape))
        return Move(form, tuple([(axis,) for axis in order]))
    groups = reshape_groups(shape, form.shape)
    if any(len(source) != 1 for source, _ in groups):
        return None
    return Move(form, tuple([tuple(target) for _, target in groups]))


@_cached
def follow(move: Move, links: tuple[tuple[int, int], ...], shape: Ints) -> Move:
    """How a tensor of `shape` goes along with the move of another. A link is an axis of that one and one of this.

    >>> follow(move_to((6, 5), Arrangement((2, 3, 5))), ((0, 1),), (4, 6)).form.shape
    (4, 2, 3)
    """
    assert move.form
    if move.form.permutation:
        order = list(range(len(shape)))
        by_place = sorted(links, key=lambda link: move.places[link[0]])
        for slot, (_, axis) in zip(sorted(axis for _, axis in links), by_place):
            order[slot] = axis
        return Move(transposed(shape, tuple(order)), tuple([(axis,) for axis in inverse(order)]))
    parts: list[Ints] = [(size,) for size in shape]
    for source, axis in links:
        if len(move.places[source]) != 1:
            parts[axis] = permute(move.form.shape, move.places[source])
    sizes: list[int] = []
    places = []
    for part in parts:
        places.append(tuple(range(len(sizes), len(sizes) + len(part))))
        sizes += part
    return Move(reshaped(shape, tuple(sizes)), tuple(places))


@_cached
def across_reshape(permutation: Ints, shape: Ints, other: Ints) -> Ints | None:
    """The permutation of `other`, a reshape of `shape`, that moves the elements alike. Merged axes must stay together.

    >>> across_reshape((1, 0), (6, 5), (2, 3, 5))
    (2, 0, 1)
    """
    places, groups = inverse(permutation), reshape_groups(shape, other)
    if any(places[axis] + 1 != places[axis + 1] for source, _ in groups for axis in source[:-1]):
        return None
    moved = sorted((places[source[0]], tuple(target)) for source, target in groups if source)
    order = [axis for _, target in moved for axis in target]
    for axis in other_axes(len(other), order):  # A new axis of size 1 keeps its place.
        order.insert(axis, axis)
    return tuple(order)


def _row_major(shape: Ints) -> Ints:
    return tuple([prod(shape[axis + 1 :]) if size != 1 else 0 for axis, size in enumerate(shape)])


def strides_in(form: Arrangement | None, shape: Ints, strides: Ints) -> Ints | None:
    """The strides of a strided view in another form, unless that takes a copy. An axis of size 1 has stride 0.

    >>> strides_in(Arrangement((2, 3, 20)), (6, 4, 5), (1, 0, 0))
    (3, 1, 0)
    """
    if form is None:
        return strides
    if form.permutation:
        return permute(strides, form.permutation)
    result: list[int] = []
    for source, target in reshape_groups(shape, form.shape):
        wide = [axis for axis in source if shape[axis] != 1]
        if any(strides[major] != strides[minor] * shape[minor] for major, minor in pairwise(wide)):
            return None
        step = strides[wide[-1]] if wide else 0
        result += [step * stride for stride in _row_major(permute(form.shape, target))]
    return tuple(result)


@_cached
def counting_axis(shape: Ints, dimension: int, form: Arrangement) -> int | None:
    """The axis along which an iota counts in another form, if it is still an iota."""
    strides = strides_in(form, shape, tuple([int(axis == dimension) for axis in range(len(shape))]))
    return strides.index(1) if strides and sum(strides) == 1 else None


class Spread(NamedTuple):
    """A broadcast from the shape `source` to the shape `target`."""

    source: Ints
    target: Ints
    dims: Ints

    def strides(self, form: Arrangement | None) -> Ints | None:
        """How far a step along each axis of the result, in `form`, goes in the operand."""
        by_axis = dict(zip(self.dims, _row_major(self.source)))
        return strides_in(form, self.target, tuple([by_axis.get(axis, 0) for axis in range(len(self.target))]))


@_cached
def spread_dims(spread: Spread, source: Arrangement | None, target: Arrangement | None) -> Ints | None:
    """The dims of the same broadcast between other forms of its operand and its result, if there are any.

    >>> spread_dims(Spread((5, 1), (5, 6), (0, 1)), Arrangement((5,)), Arrangement((5, 2, 3)))
    (0,)
    """
    shape, sizes = source.shape if source else spread.source, target.shape if target else spread.target
    wanted, strides = strides_in(source, spread.source, _row_major(spread.source)), spread.strides(target)
    if wanted is None or strides is None or len(shape) > len(sizes):
        return None
    varying = {(stride, sizes[axis]): axis for axis, stride in enumerate(strides) if stride}
    if varying.keys() != {key for key in zip(wanted, shape) if key[0]}:
        return None
    # An axis of size 1 may go to any axis that repeats, and keeps its place in the order if it can.
    spare = [axis for axis, stride in enumerate(strides) if not stride]
    dims: list[int] = []
    for key in zip(wanted, shape):
        if key[0]:
            dims.append(varying[key])
        else:
            dims.append(next((axis for axis in spare if not dims or axis > dims[-1]), spare[0]))
            spare.remove(dims[-1])
    return tuple(dims)


@_cached
def spread_source(spread: Spread, target: Arrangement) -> Arrangement | None:
    """The reshape of the operand that has one axis for each along which `target` varies, if one will do."""
    strides = spread.strides(target)
    if strides is None:
        return None
    axes = sorted(((stride, size) for stride, size in zip(strides, target.shape) if stride), reverse=True)
    return reshaped(spread.source, tuple([size for _, size in axes]))


@_cached
def joined_axis(shapes: tuple[Ints, ...], axis: int, known: Ints, target: Ints) -> tuple[int, tuple[Ints, ...]] | None:
    """The axis and the shapes of a concatenate, once its operand or result of shape `known` is reshaped to `target`.

    >>> joined_axis(((4, 1, 8), (4, 1, 8), (4, 2, 8)), 1, (4, 2, 8), (4, 16))
    (1, ((4, 8), (4, 8), (4, 16)))
    """
    outer = prod(known[:axis])
    for place in range(len(target)):
        head, tail = target[:place], target[place + 1 :]
        rest = outer * prod(tail)
        if prod(head) == outer and all(prod(shape) % rest == 0 for shape in shapes):
            return place, tuple([(*head, prod(shape) // rest, *tail) for shape in shapes])
    return None
