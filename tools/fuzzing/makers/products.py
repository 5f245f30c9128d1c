"""Makers of regions of linear ops. Their inner sizes are large, so that another order is worth its cost."""

from collections.abc import Callable
from math import prod

from mlir_passes.datatypes.elements import I1, I32, NUMBER, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, maker, replaced
from tools.fuzzing.literals import literal

_INNER_SIZES = (2, 4, 6, 12, 24, 96, 96)
_MOST_INSIDE = 96 * 96

Way = Callable[[Draft, Shape, Element, int], Value | None]


@maker(NUMBER, weight=3)
def contraction(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not 0 < prod(shape) <= 24 or len(shape) > 2:
        return None
    return d.rng.choice([_dot, _dot, _dot, _sum, _diagonal, _segments])(d, shape, element, d.rng.randint(2, 4))


def linear(d: Draft, shape: Shape, element: Element, depth: int) -> Value:
    if d.chance(0.15) and (shared := d.existing(shape, element)):
        return shared
    for way in d.rng.sample(_WAYS, 4) if depth > 0 else ():
        if made := way(d, shape, element, depth - 1):
            return made
    return number(d, d.rng.choice([1, 2, 3]), shape, element) if d.chance(0.05) else d.argument(shape, element)


def number(d: Draft, value: int, shape: Shape, element: Element) -> Value:
    return d.splat(literal(value, element), shape, element)


def broadcast(d: Draft, x: Value, shape: Shape, dims: list[int]) -> Value:
    return d.op("broadcast_in_dim", [x], shape, x.element, f"{{broadcast_dimensions = {array(dims)}}}")


def row_numbers(d: Draft, shape: Shape, rows: int) -> Value:
    """Mostly in bounds."""
    remainder = d.op("remainder", [d.argument(shape, I32), number(d, rows + 2, shape, I32)], shape, I32)
    return d.op("abs", [remainder], shape, I32) if d.chance(0.7) else remainder


def summing(d: Draft, element: Element) -> str:
    pair = [d.fresh((), element) for _ in range(2)]
    return f"({d.region(pair, lambda: [d.op('add', pair, (), element)])})"


def dot_of(d: Draft, lhs: Value, rhs: Value, shape: Shape, batch: int, summed: tuple[int, int]) -> Value:
    numbers = [
        f"{side}_batching_dimensions = {list(range(batch))}, {side}_contracting_dimensions = [{axis}]"
        for side, axis in zip(("lhs", "rhs"), summed)
    ]
    attributes = f"{{dot_dimension_numbers = #stablehlo.dot<{', '.join(numbers)}>}}"
    return d.op("dot_general", [lhs, rhs], shape, lhs.element, attributes)


def gather_of(d: Draft, x: Value, indices: Value, shape: Shape, indexed: list[int], axis: int) -> Value:
    """`indices` has a column for each indexed axis, and its rows lie along `axis` of the result."""
    offsets = [each for each in range(len(shape)) if each != axis]
    numbers = f"offset_dims = {offsets}, collapsed_slice_dims = {indexed}, start_index_map = {indexed}"
    sizes = array([1 if each in indexed else size for each, size in enumerate(x.shape)])
    attributes = f"{{dimension_numbers = #stablehlo.gather<{numbers}, index_vector_dim = 1>, slice_sizes = {sizes}}}"
    return d.op("gather", [x, indices], shape, x.element, attributes)


def _inner_size(d: Draft, beside: Shape) -> int:
    return d.rng.choice([size for size in _INNER_SIZES if size * prod(beside) <= _MOST_INSIDE] or [2])


def _inserted(shape: Shape, axis: int, size: int) -> Shape:
    return (*shape[:axis], size, *shape[axis:])


def _some_axis(d: Draft, shape: Shape) -> int | None:
    wide = [axis for axis, size in enumerate(shape) if size > 1]
    return d.rng.choice(wide) if wide else None


def _dot(d: Draft, shape: Shape, element: Element, depth: int) -> Value:
    batch = int(bool(shape) and d.chance(0.2))
    split = d.rng.randint(batch, len(shape))
    sides = shape[:split], shape[:batch] + shape[split:]
    size = _inner_size(d, max(sides, key=prod))
    first, second = (d.rng.randint(batch, len(side)) for side in sides)
    lhs, rhs = (linear(d, _inserted(side, axis, size), element, depth) for side, axis in zip(sides, (first, second)))
    return dot_of(d, lhs, rhs, shape, batch, (first, second))


def _sum(d: Draft, shape: Shape, element: Element, depth: int) -> Value:
    axis = d.rng.randint(0, len(shape))
    operands = [linear(d, _inserted(shape, axis, _inner_size(d, shape)), element, depth), number(d, 0, (), element)]
    return d.op("reduce", operands, shape, element, f"{summing(d, element)} {{dimensions = {array([axis])}}}")


def _arithmetic(d: Draft, shape: Shape, element: Element, depth: int) -> Value:
    operands = [linear(d, shape, element, depth) for _ in range(2)]
    return d.op(d.rng.choice(["add", "subtract", "multiply"]), operands, shape, element)


def _spread(d: Draft, shape: Shape, element: Element, depth: int) -> Value:
    dims = d.rng.sample(range(len(shape)), d.rng.randint(max(len(shape) - 1, 0), len(shape)))
    return broadcast(d, linear(d, tuple(shape[axis] for axis in dims), element, depth), shape, dims)


def _outer(d: Draft, shape: Shape, element: Element, depth: int) -> Value:
    operands = [_spread(d, shape, element, depth - 1) for _ in range(2)]
    result = d.op(d.rng.choice(["multiply", "multiply", "subtract"]), operands, shape, element)
    return d.op("multiply", [result, result], shape, element) if d.chance(0.2) else result


def _merged(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    if (axis := _some_axis(d, shape)) is None or len(shape) > 3:
        return None
    part = d.rng.choice([size for size in range(1, shape[axis] + 1) if shape[axis] % size == 0])
    split = _inserted(replaced(shape, axis, shape[axis] // part), axis, part)
    x = d.rng.choice([_outer, _spread, linear])(d, split if d.chance(0.8) else (prod(shape),), element, depth)
    return d.op("reshape", [x], shape, element)


def _joined(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    if (axis := _some_axis(d, shape)) is None:
        return None
    cut = d.rng.choice([shape[axis] // 2, d.rng.randrange(1, shape[axis])])
    pieces = [replaced(shape, axis, size) for size in (cut, shape[axis] - cut)]
    parts = [number(d, 0, each, element) if d.chance(0.3) else linear(d, each, element, depth) for each in pieces]
    return d.op("concatenate", parts, shape, element, f"{{dimension = {axis} : i64}}")


def _masked(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    """By a band of the identity matrix or by one-hot rows."""
    if len(shape) < 2:
        return None
    rows, columns = d.rng.sample(range(len(shape)), 2)
    counters = [d.write(f"stablehlo.iota dim = {axis} : $", shape, I32) for axis in (rows, columns)]
    if d.chance(0.5):
        counters[0] = broadcast(d, row_numbers(d, (shape[rows],), shape[columns]), shape, [rows])
    elif d.chance(0.4):
        counters[0] = d.op("add", [counters[0], number(d, d.rng.randint(-3, 3), shape, I32)], shape, I32)
    mask = d.op("compare", counters, shape, I1, "{comparison_direction = #stablehlo<comparison_direction EQ>}")
    if d.chance(0.5):
        return d.op("convert", [mask], shape, element)
    return d.op("select", [mask, linear(d, shape, element, depth), number(d, 0, shape, element)], shape, element)


def _looked_up(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    if (axis := _some_axis(d, shape)) is None:
        return None
    rows = max(shape[axis] // 6, 1)
    table = linear(d, replaced(shape, axis, rows), element, depth)
    return gather_of(d, table, row_numbers(d, (shape[axis], 1), rows), shape, [axis], axis)


def _diagonal(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    if not shape or prod(shape) * shape[0] > _MOST_INSIDE:
        return None
    skipped = d.rng.choice([0, 0, 2])
    x = linear(d, (shape[0] + skipped, *shape), element, depth)
    pairs = [[row + skipped, row] for row in range(shape[0])]
    return gather_of(d, x, d.splat(pairs, (shape[0], 2), I32), shape, [0, 1], 0)


def _segments(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    if not shape:
        return None
    count = _inner_size(d, shape[1:])
    updates = linear(d, (count, *shape[1:]), element, depth)
    operands = [number(d, 0, shape, element), row_numbers(d, (count, 1), shape[0]), updates]
    numbers = f"update_window_dims = {list(range(1, len(shape)))}, inserted_window_dims = [0]"
    numbers += ", scatter_dims_to_operand_dims = [0], index_vector_dim = 1"
    rest = f"{summing(d, element)} {{scatter_dimension_numbers = #stablehlo.scatter<{numbers}>}}"
    return d.op("scatter", operands, shape, element, rest)


def _pooled(d: Draft, shape: Shape, element: Element, depth: int) -> Value | None:
    if (axis := _some_axis(d, shape)) is None or 3 * prod(shape) > _MOST_INSIDE:
        return None
    window, edge = replaced((1,) * len(shape), axis, 3), d.rng.randint(0, 1)
    operands = [linear(d, replaced(shape, axis, 3 * shape[axis] - edge), element, depth), number(d, 0, (), element)]
    padding = f"dense<{[[edge * (size > 1), 0] for size in window]}> : tensor<{len(shape)}x2xi64>"
    attributes = f"window_dimensions = {array(window)}, window_strides = {array(window)}, padding = {padding}"
    return d.op("reduce_window", operands, shape, element, f"{summing(d, element)} {{{attributes}}}")


_WAYS: list[Way] = [_dot, _dot, _dot, _sum, _arithmetic, _arithmetic, _spread, _outer, _merged, _merged]
_WAYS += [_joined, _masked, _masked, _looked_up, _diagonal, _segments, _pooled]
