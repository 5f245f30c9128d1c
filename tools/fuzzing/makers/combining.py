"""Makers of ops that combine elements, or pick them by index."""

from collections.abc import Sequence
from typing import Any

from mlir_passes.datatypes.elements import BOOL, ELEMENTS, FLOAT, I32, INT, NUMBER, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, element_count, maker
from tools.fuzzing.literals import literal
from tools.fuzzing.makers.elementwise import compared
from tools.fuzzing.makers.movement import indices

_NARROWER = {"f32": "bf16", "f64": "f32", "i32": "i8", "ui32": "ui8"}


def _combiner(d: Draft, element: Element) -> tuple[str, Any]:
    """An op whose order does not matter, and its identity."""
    choices: list[tuple[str, Any]] = [("add", 0), ("add", 0), ("add", "-0.0"), ("add", 0), ("multiply", 1)]
    if not element.is_complex:
        choices += [("maximum", element.lowest), ("minimum", element.highest)]
    if not element.is_inexact:
        choices += [("and", element.all_ones), ("or", 0), ("xor", 0)]
    return d.rng.choice(choices)


def _body(d: Draft, ops: Sequence[str], elements: Sequence[Element]) -> str:
    """The op "" keeps the new element."""
    old, new = ([d.fresh((), element) for element in elements] for _ in range(2))

    def combined() -> list[Value]:
        return [d.op(op, d.rng.sample([a, b], 2), (), a.element) if op else b for op, a, b in zip(ops, old, new)]

    return f"({d.region([*old, *new], combined)})"


def _fold(d: Draft, name: str, inner: Shape, shape: Shape, element: Element, attributes: str) -> Value:
    elements = [element, d.element()] if d.chance(0.15) else [element]
    ops, identities = zip(*(_combiner(d, each) for each in elements))
    operands = [d.value(inner, each) for each in elements]
    for identity, each in zip(identities, elements):
        operands.append(d.leaf((), each) if d.chance(0.15) else d.splat(literal(identity, each), (), each))
    rest = f"{_body(d, ops, elements)} {{{attributes}}}"
    return d.op_with_results(name, operands, [(shape, each) for each in elements], rest)[0]


@maker(dynamic=None, weight=6)
def reduce(d: Draft, shape: Shape, element: Element) -> Value:
    rank = len(shape) + d.rng.choice([0, 1, 1, 1, 1, 2, 2])
    axes = d.rng.sample(range(rank), rank - len(shape))
    kept = iter(shape)
    inner = tuple(d.any_size() if axis in axes else next(kept) for axis in range(rank))
    return _fold(d, "reduce", inner, shape, element, f"dimensions = {array(axes)}")


def _window_axis(d: Draft, size: int, plain: bool) -> tuple[int, int, int, int, int, list[int]]:
    """The input size, window, stride, input dilation, window dilation and padding that give `size` windows."""
    if plain:
        return size, 1, 1, 1, 1, [0, 0]
    window = d.rng.randint(1, 3)
    stride, spread, dilation = (d.rng.choice([1, 1, 1, 2]) for _ in range(3))
    needed = (size - 1) * stride + (window - 1) * dilation + 1 + d.rng.randrange(stride)
    count = max(1, (needed + spread - 1) // spread - d.rng.choice([0, 0, 1, 2, size - 1]))
    room = needed - ((count - 1) * spread + 1)
    low = d.rng.randint(0, room) - d.chance(0.1)
    return count, window, stride, spread, dilation, [low, room - low]


def _padding(pairs: Sequence[list[int]]) -> str:
    return f"padding = dense<{list(pairs) or ''}> : tensor<{len(pairs)}x2xi64>"


@maker(weight=2)
def reduce_window(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not 0 < element_count(shape) <= 16 or not shape:
        return None
    inner, windows, strides, spreads, dilations, pairs = zip(*(_window_axis(d, n, d.chance(0.4)) for n in shape))
    attributes = (
        f"window_dimensions = {array(windows)}, window_strides = {array(strides)}, base_dilations = {array(spreads)}, "
        f"window_dilations = {array(dilations)}, {_padding(pairs)}"
    )
    return _fold(d, "reduce_window", inner, shape, element, attributes)


def _factor_type(d: Draft, element: Element) -> Element:
    return ELEMENTS[_NARROWER.get(element.name, element.name)] if d.chance(0.15) else element


@maker(dynamic=None, weight=6)
def dot(d: Draft, shape: Shape, element: Element) -> Value:
    batch = d.rng.choice([0, d.rng.randint(0, len(shape))])
    split = d.rng.randint(batch, len(shape))
    summed = [d.any_size() for _ in range(d.rng.choice([0, 1, 1, 1, 2]))]
    source, operands, numbers = _factor_type(d, element), [], []
    for side, free in (("lhs", shape[batch:split]), ("rhs", shape[split:])):
        order = d.order(batch + len(summed) + len(free), 0.3)
        batching, contracting = order[:batch], order[batch : batch + len(summed)]
        places = [*batching, *contracting, *sorted(order[batch + len(summed) :])]
        operands.append(d.value([size for _, size in sorted(zip(places, [*shape[:batch], *summed, *free]))], source))
        numbers += [f"{side}_batching_dimensions = {batching}", f"{side}_contracting_dimensions = {contracting}"]
    attributes = f"{{dot_dimension_numbers = #stablehlo.dot<{', '.join(numbers)}>}}"
    return d.op("dot_general", operands, shape, element, attributes)


@maker(NUMBER, weight=3)
def convolution(d: Draft, shape: Shape, element: Element) -> Value | None:
    if len(shape) < 2 or not 0 < element_count(shape) <= 24:
        return None
    spatial = [str(axis) for axis in range(len(shape) - 2)]
    inputs, kernel, outputs = (d.rng.sample([*roles, *spatial], len(shape)) for roles in ("bf", "io", "bf"))
    sizes, plain = dict(zip(outputs, shape)), d.chance(0.25)
    axes = [_window_axis(d, sizes[axis], plain) for axis in spatial]
    inner, windows, strides, spreads, dilations, pairs = zip(*axes) if axes else [()] * 6
    groups = d.rng.choice([k for k in (1, 1, 1, 2, 3) if sizes["f"] % k == 0])
    feature_groups, batch_groups = (groups, 1) if d.chance(0.7) else (1, groups)
    features, source = d.rng.randint(1, 2), _factor_type(d, element)
    input_sizes = {"b": sizes["b"] * batch_groups, "f": features * feature_groups, **dict(zip(spatial, inner))}
    kernel_sizes = {"i": features, "o": sizes["f"], **dict(zip(spatial, windows))}
    operands = [d.value([input_sizes[r] for r in inputs], source), d.value([kernel_sizes[r] for r in kernel], source)]
    attributes = [
        f"dimension_numbers = #stablehlo.conv<[{', '.join(inputs)}]x[{', '.join(kernel)}]->[{', '.join(outputs)}]>",
        f"feature_group_count = {feature_groups} : i64, batch_group_count = {batch_groups} : i64",
        f"window_strides = {array(strides)}, lhs_dilation = {array(spreads)}, rhs_dilation = {array(dilations)}",
        _padding(pairs),
    ]
    if spatial and d.chance(0.2):
        attributes.append(f"window_reversal = array<i1: {', '.join(d.rng.choice(['true', 'false']) for _ in spatial)}>")
    return d.op("convolution", operands, shape, element, f"{{{', '.join(attributes)}}}")


def _index_tensor(d: Draft, batch: list[int], addressed: list[int]) -> tuple[Value, int]:
    """The indices, and the axis along which each of them lies."""
    if len(addressed) == 1 and d.chance(0.4):
        return indices(d, tuple(batch), d.element(INT)), len(batch)
    axis = len(batch) if d.chance(0.7) else d.rng.randint(0, len(batch))
    return indices(d, (*batch[:axis], len(addressed), *batch[axis:]), d.element(INT)), axis


@maker(weight=4)
def gather(d: Draft, shape: Shape, element: Element) -> Value | None:
    offsets = d.some_axes(len(shape))
    batch = [size for axis, size in enumerate(shape) if axis not in offsets]
    paired = [d.rng.randrange(len(batch))] if batch and all(batch) and d.chance(0.2) else []
    rank = len(offsets) + len(paired) + d.rng.randint(0 if offsets else 1, 2)
    dropped = d.rng.sample(range(rank), rank - len(offsets))
    batching, collapsed = dropped[: len(paired)], sorted(dropped[len(paired) :])
    kept = iter(offsets)
    window = [1 if axis in dropped else shape[next(kept)] for axis in range(rank)]
    sizes = [batch[paired[0]] if a in batching else n + d.rng.choice([0, 0, 1, 3, 4]) for a, n in enumerate(window)]
    addressed = [axis for axis in d.order(rank, 0.6) if axis not in batching][: d.rng.choice([1, 1, 2, 3])]
    operand = d.value(sizes, element)
    index, vector_axis = _index_tensor(d, batch, addressed)
    numbers = (
        f"offset_dims = {offsets}, collapsed_slice_dims = {collapsed}, operand_batching_dims = {batching}, "
        f"start_indices_batching_dims = {[axis + (axis >= vector_axis) for axis in paired]}, "
        f"start_index_map = {addressed}, index_vector_dim = {vector_axis}"
    )
    attributes = f"{{dimension_numbers = #stablehlo.gather<{numbers}>, slice_sizes = {array(window)}}}"
    return d.op("gather", [operand, index], shape, element, attributes)


@maker(weight=4)
def scatter(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not shape or not all(shape):
        return None
    inserted = d.some_axes(len(shape))
    batching = [inserted.pop()] if inserted and len(shape) > 1 and d.chance(0.2) else []
    window = [d.rng.choice([n, d.rng.randint(1, n)]) for a, n in enumerate(shape) if a not in inserted + batching]
    batch = [shape[axis] for axis in batching] + [d.size() for _ in range(d.rng.choice([0, 1, 1, 2]))]
    addressed = [axis for axis in d.order(len(shape), 0.6) if axis not in batching][: d.rng.choice([1, 1, 2, 3])]
    rank = len(window) + len(batch)
    window_axes = sorted(d.rng.sample(range(rank), len(window)))
    windows, batches = iter(window), iter(batch)
    operand = d.value(shape, element)
    updates = d.value([next(windows if axis in window_axes else batches) for axis in range(rank)], element)
    index, vector_axis = _index_tensor(d, batch, addressed)
    numbers = (
        f"update_window_dims = {window_axes}, inserted_window_dims = {inserted}, input_batching_dims = {batching}, "
        f"scatter_indices_batching_dims = {[int(vector_axis == 0) for _ in batching]}, "
        f"scatter_dims_to_operand_dims = {addressed}, index_vector_dim = {vector_axis}"
    )
    body = _body(d, ["" if d.chance(0.5) else _combiner(d, element)[0]], [element])
    rest = f"{body} {{scatter_dimension_numbers = #stablehlo.scatter<{numbers}>}}"
    return d.op("scatter", [operand, index, updates], shape, element, rest)


@maker(BOOL | INT | FLOAT)
def sort(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not shape:
        return None
    # Floats with NaN have no order, so they are never the key.
    elements = [I32, element] if element.is_float or d.chance(0.4) else [element]
    operands = [d.value(shape, each) for each in elements]
    pairs = [d.fresh((), each) for each in elements for _ in range(2)]
    body = d.region(pairs, lambda: [compared(d, d.rng.choice(["LT", "GT"]), pairs[0], pairs[1])])
    rest = f"({body}) {{dimension = {d.rng.randrange(-1, len(shape))} : i64, is_stable = true}}"
    return d.op_with_results("sort", operands, [(shape, each) for each in elements], rest)[-1]
