"""Makers of dynamic shapes, and of ops of the tensor and shape dialects."""

from collections.abc import Callable
from operator import add, mul
from typing import Any

from mlir_passes.datatypes.elements import FLOAT, INDEX, NUMBER, SIGNED, Element
from tools.fuzzing.draft import DYNAMIC_RUNS, Draft, Shape, Value, in_run, maker, replaced, type_text
from tools.fuzzing.makers.movement import filler


def _combined(how: Callable[[int, int], int], a: Any, b: Any) -> Any:
    if isinstance(a, int) and isinstance(b, int):
        return how(a, b)
    return tuple(how(*in_run((a, b), run)) for run in range(DYNAMIC_RUNS))


def _scalar(d: Draft, text: str) -> str:
    name = d.fresh((), INDEX).name
    d.lines.append(f"{name} = {text}")
    return name


def _index(d: Draft, size: Any) -> str:
    if isinstance(size, int):
        return _scalar(d, f"arith.constant {size} : index")
    source, axis = d.with_size(size)
    return _scalar(d, f"tensor.dim {source.name}, {_index(d, axis)} : {source.type}")


def _mixed(d: Draft, shape: Shape) -> str:
    return f"[{', '.join(str(size) if isinstance(size, int) else _index(d, size) for size in shape)}]"


def _sizes(d: Draft, shape: Shape) -> Value:
    """As JAX, torch-mlir or the shape dialect would compute them."""
    if d.chance(0.5):
        return d.size_vector(shape)
    type_ = type_text((len(shape),), INDEX)
    like = [value for value in (*d.arguments, *d.visible) if value.shape == shape]
    if like and d.chance(0.6):
        source = d.rng.choice(like)
        text = f"shape.shape_of {source.name} : {source.type} -> {type_}"
    else:
        text = f"tensor.from_elements {', '.join(_index(d, size) for size in shape)} : {type_}"
    return Value(_scalar(d, text), (len(shape),), INDEX)


def _other_shape(d: Draft, shape: Shape) -> Shape:
    at, how = d.rng.randrange(len(shape)), d.rng.randrange(4)
    if how == 0 and at:
        return (*shape[: at - 1], _combined(mul, shape[at - 1], shape[at]), *shape[at + 1 :])
    if how == 1:
        return (*shape[:at], 1, *shape[at:])
    return tuple(shape[axis] for axis in d.order(len(shape), 0.4))


@maker(dynamic=True, weight=8)
def dynamic_reshape(d: Draft, shape: Shape, element: Element) -> Value:
    return d.op("dynamic_reshape", [d.value(_other_shape(d, shape), element), _sizes(d, shape)], shape, element)


@maker(dynamic=True, weight=4)
def stretched(d: Draft, shape: Shape, element: Element) -> Value:
    """A broadcast of axes that have size 1 in some runs only."""
    inner = [(size[0], 1, size[2]) if not isinstance(size, int) and d.chance(0.5) else size for size in shape]
    attributes = f"{{broadcast_dimensions = array<i64: {', '.join(map(str, range(len(shape))))}>}}"
    return d.op("dynamic_broadcast_in_dim", [d.value(inner, element), _sizes(d, shape)], shape, element, attributes)


@maker(NUMBER, dynamic=True, weight=2)
def dynamic_iota(d: Draft, shape: Shape, element: Element) -> Value:
    attributes = f"{{iota_dimension = {d.rng.randrange(len(shape))} : i64}}"
    return d.op("dynamic_iota", [_sizes(d, shape)], shape, element, attributes)


def _window(d: Draft, shape: Shape) -> tuple[Shape, Shape]:
    """Starts, and the shape of a tensor that holds the window."""
    starts = tuple(d.rng.choice([0, 0, 1]) for _ in shape)
    return starts, tuple(_combined(add, size, start + d.chance(0.3)) for size, start in zip(shape, starts))


@maker(dynamic=True, weight=3)
def real_dynamic_slice(d: Draft, shape: Shape, element: Element) -> Value:
    starts, whole = _window(d, shape)
    operand, low = d.value(whole, element), d.size_vector(starts)
    high = d.op("add", [low, d.size_vector(shape)], low.shape, low.element)
    return d.op("real_dynamic_slice", [operand, low, high, d.size_vector((1,) * len(shape))], shape, element)


@maker(dynamic=True, weight=2)
def dynamic_pad(d: Draft, shape: Shape, element: Element) -> Value:
    starts, whole = _window(d, shape)
    highs = [size - outer + start for size, outer, start in zip(in_run(shape, 0), in_run(whole, 0), starts)]
    amounts = [d.size_vector(tuple(each)) for each in ([-start for start in starts], highs, [0] * len(shape))]
    return d.op("dynamic_pad", [d.value(whole, element), filler(d, element), *amounts], shape, element)


@maker(dynamic=True, weight=2)
def join(d: Draft, shape: Shape, element: Element) -> Value:
    axis = d.rng.choice([axis for axis, size in enumerate(shape) if not isinstance(size, int)])
    first = tuple(size // 2 for size in shape[axis])
    parts = (first, tuple(size - half for size, half in zip(shape[axis], first)))
    operands = [d.value(replaced(shape, axis, part), element) for part in parts]
    return d.op("concatenate", operands, shape, element, f"{{dimension = {axis} : i64}}")


@maker(SIGNED | FLOAT, dynamic=None, weight=2)
def tensor_op(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not d.symbols or not shape or 0 in shape:
        return None
    how, at, ones = d.rng.randrange(5), d.rng.randrange(len(shape)), [1] * len(shape)
    if how == 0:
        x = d.value(
            replaced(
                shape, at, in_run(shape, 0)[at : at + 1] * DYNAMIC_RUNS if isinstance(shape[at], int) else shape[at]
            ),
            element,
        )
        return d.write(f"tensor.cast {x.name} : {x.type} to $", shape, element)
    if how == 1:
        x = d.value((*shape[:at], 1, *shape[at:]), element)
        return d.write(f"tensor.collapse_shape {x.name} {_groups(len(shape), at)} : {x.type} into $", shape, element)
    if how == 2 and at:
        x = d.value((*shape[: at - 1], _combined(mul, shape[at - 1], shape[at]), *shape[at + 1 :]), element)
        text = f"tensor.expand_shape {x.name} {_groups(len(x.shape), at - 1)} output_shape {_mixed(d, shape)}"
        return d.write(f"{text} : {x.type} into $", shape, element)
    if how == 3:
        x = d.value(_other_shape(d, shape), element)
        return d.op("tensor.reshape", [x, _sizes(d, shape)], shape, element)
    starts, whole = _window(d, shape)
    x = d.value(whole, element)
    text = f"tensor.extract_slice {x.name}{list(starts)} {_mixed(d, shape)} {ones} : {x.type} to $"
    return d.write(text, shape, element)


def _groups(count: int, pair: int) -> list[list[int]]:
    return [[axis, axis + 1] if axis == pair else [axis + (axis > pair)] for axis in range(count)]
