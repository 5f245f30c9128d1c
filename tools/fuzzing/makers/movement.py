"""Makers of ops that move elements."""

import math
from itertools import pairwise

from mlir_passes.datatypes.elements import INT, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, is_static, maker, replaced
from tools.fuzzing.literals import literal, nested


@maker(dynamic=None, weight=5)
def transpose(d: Draft, shape: Shape, element: Element) -> Value:
    order = d.order(len(shape))
    operand = d.value([shape[order.index(axis)] for axis in range(len(shape))], element)
    return d.op("transpose", [operand], shape, element, f"{{permutation = {array(order)}}}")


@maker(dynamic=None, weight=2)
def reverse(d: Draft, shape: Shape, element: Element) -> Value:
    return d.op(
        "reverse", [d.value(shape, element)], shape, element, f"{{dimensions = {array(d.some_axes(len(shape)))}}}"
    )


def regrouped(d: Draft, shape: Shape) -> Shape:
    """Another shape of as many elements."""
    sizes = list(shape)
    for _ in range(d.rng.randint(1, 3)):
        at, how = d.rng.randrange(len(sizes) + 1), d.rng.randrange(5)
        if how == 0:
            sizes.insert(at, 1)
        elif how == 1 and 1 in sizes:
            sizes.remove(1)
        elif how == 2:
            sizes[at : at + 2] = [math.prod(sizes[at : at + 2])]
        elif how == 3 and at < len(sizes) and sizes[at] > 1:
            factor = d.rng.choice([k for k in range(2, sizes[at] + 1) if sizes[at] % k == 0])
            sizes[at : at + 1] = [factor, sizes[at] // factor]
        elif d.chance(0.3):
            d.rng.shuffle(sizes)
    return tuple(sizes)


@maker(weight=6)
def reshape(d: Draft, shape: Shape, element: Element) -> Value:
    return d.op("reshape", [d.value(regrouped(d, shape), element)], shape, element)


@maker(dynamic=None, weight=6)
def broadcast(d: Draft, shape: Shape, element: Element) -> Value:
    axes = [axis for axis in d.order(len(shape), 0.7) if d.chance(0.6)]
    operand = d.value([1 if d.chance(0.2) else shape[axis] for axis in axes], element)
    attributes = f"{{broadcast_dimensions = {array(axes)}}}"
    if is_static(shape) and not (shape and d.symbols):
        return d.op("broadcast_in_dim", [operand], shape, element, attributes)
    return d.op("dynamic_broadcast_in_dim", [operand, d.size_vector(shape)], shape, element, attributes)


def sliced(d: Draft, operand: Value, shape: Shape, starts: list[int], strides: list[int]) -> Value:
    limits = [
        min(whole, start + max(0, size * stride - d.rng.randrange(stride)))
        for whole, start, size, stride in zip(operand.shape, starts, shape, strides)
    ]
    attributes = f"{{start_indices = {array(starts)}, limit_indices = {array(limits)}, strides = {array(strides)}}}"
    return d.op("slice", [operand], shape, operand.element, attributes)


def _margin(d: Draft) -> int:
    return d.rng.choice([0, 0, 0, 1, 1, 2])


def _larger(d: Draft, shape: Shape, element: Element) -> Value:
    """A value that is at least as large on every axis."""
    found = [
        value
        for value in (*d.arguments, *d.visible)
        if value.element is element and len(value.shape) == len(shape) and is_static(value.shape)
        if all(whole >= size for whole, size in zip(value.shape, shape))
    ]
    if found and d.chance(0.5):
        return d.rng.choice(found)
    return d.value([size + d.rng.choice([0, 0, 1, 2, size, size + 2]) for size in shape], element)


@maker(weight=6)
def slice_(d: Draft, shape: Shape, element: Element) -> Value:
    operand = _larger(d, shape, element)
    strides = [
        d.rng.choice([k for k in (1, 1, 2, 3) if (size - 1) * k < whole]) for size, whole in zip(shape, operand.shape)
    ]
    spans = [max(0, (size - 1) * stride + 1) for size, stride in zip(shape, strides)]
    starts = [d.rng.randint(0, whole - span) for whole, span in zip(operand.shape, spans)]
    return sliced(d, operand, shape, starts, strides)


def filler(d: Draft, element: Element) -> Value:
    if d.chance(0.5):
        return d.splat(literal(0, element), (), element)
    return (d.chance(0.5) and d.existing((), element)) or d.leaf((), element)


@maker(weight=4)
def pad(d: Draft, shape: Shape, element: Element) -> Value:
    inner, lows, highs, gaps = [], [], [], []
    for size in shape:
        gap = d.rng.choice([0, 0, 0, 0, 1, 2])
        count = max(0, (size + gap) // (gap + 1) - d.rng.choice([0, 0, 0, 1, 1, 2, -1]))
        room = size - max(0, count + (count - 1) * gap)
        low = d.rng.randint(min(0, room), max(0, room)) + d.rng.choice([0] * 10 + [-1, 1])
        inner.append(count)
        lows.append(low)
        highs.append(room - low)
        gaps.append(gap)
    amounts = f"edge_padding_low = {array(lows)}, edge_padding_high = {array(highs)}, interior_padding = {array(gaps)}"
    return d.op("pad", [d.value(inner, element), filler(d, element)], shape, element, f"{{{amounts}}}")


@maker(dynamic=None, weight=5)
def concatenate(d: Draft, shape: Shape, element: Element) -> Value | None:
    axes = [axis for axis, size in enumerate(shape) if isinstance(size, int)]
    if not axes:
        return None
    axis = d.rng.choice(axes)
    cuts = sorted(d.rng.randint(0, shape[axis]) for _ in range(d.rng.choice([0, 1, 1, 2, 3])))
    cuts = list(range(1, shape[axis])) if shape[axis] < 5 and d.chance(0.3) else cuts
    pieces = [(start, replaced(shape, axis, limit - start)) for start, limit in pairwise([0, *cuts, shape[axis]])]
    if is_static(shape) and d.chance(0.3):
        whole, origin = _larger(d, shape, element), (0,) * len(shape)
        operands = [sliced(d, whole, part, list(replaced(origin, axis, at)), [1] * len(shape)) for at, part in pieces]
        operands = [operands[i] for i in d.order(len(operands), 0.6)]
    else:
        operands = [d.value(part, element) for _, part in pieces]
    return d.op("concatenate", operands, shape, element, f"{{dimension = {axis} : i64}}")


def indices(d: Draft, shape: Shape, element: Element) -> Value:
    """Mostly small numbers, some of them out of range."""
    if d.chance(0.4):
        return (d.chance(0.5) and d.existing(shape, element)) or d.value(shape, element)
    first, step, noise = d.rng.randint(-1, 3), d.rng.choice([0, 1, 1, 2, -1]), d.rng.choice([0, 0, 3])
    numbers = (first + i * step + d.rng.randint(0, noise) for i in range(math.prod(shape)))
    return d.splat(nested(shape, lambda: literal(next(numbers), element)), shape, element)


def _starts(d: Draft, rank: int) -> list[Value]:
    earlier = [value.element for value in d.visible if not value.shape and value.element.is_int]
    element = earlier[-1] if earlier else d.element(INT)
    return [indices(d, (), element) for _ in range(rank)]


@maker(weight=3)
def dynamic_slice(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not shape:
        return None
    operands = [_larger(d, shape, element), *_starts(d, len(shape))]
    return d.op("dynamic_slice", operands, shape, element, f"{{slice_sizes = {array(shape)}}}")


@maker(weight=3)
def dynamic_update_slice(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not shape:
        return None
    operand = d.value(shape, element)
    update = d.value([max(min(size, 1), size - _margin(d)) for size in shape], element)
    return d.op("dynamic_update_slice", [operand, update, *_starts(d, len(shape))], shape, element)
