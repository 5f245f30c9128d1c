"""Makers of work on copies. It is large, so that moving it is worth the cost, and is cut down to the wanted shape."""

from math import prod

from mlir_passes.datatypes.elements import FLOAT, I1, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, maker
from tools.fuzzing.makers.products import broadcast, dot_of, gather_of, number, row_numbers, summing


@maker(FLOAT)
def layers_on_copies(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not 0 < prod(shape) <= 24:
        return None
    rows, width = 2 * prod(shape) * max(96 // prod(shape), 1), d.rng.randint(4, 8)
    x = _copies(d, rows, width, element)
    for _ in range(d.rng.randint(1, 3)):
        other = d.rng.choice([_copies(d, rows, width, element), broadcast(d, _along(d, x, "maximum"), x.shape, [0])])
        x = d.op(d.rng.choice(["add", "maximum"]), [x, other], x.shape, element) if d.chance(0.4) else x
        x = dot_of(d, x, d.argument((width, width), element), x.shape, 0, (1, 0)) if d.chance(0.6) else x
        x = d.op("tanh", [x], x.shape, element)
    return _cut_down(d, x, shape)


@maker(FLOAT)
def convolution_of_copies(d: Draft, shape: Shape, element: Element) -> Value | None:
    """Along one spatial axis, of an input that is repeated or partly uniform, and perhaps pooled."""
    if not 0 < prod(shape) <= 12:
        return None
    times, window, features, outputs = d.rng.randint(3, 6), d.rng.randint(3, 7), 32, 2 * prod(shape)
    full, kind = (1, 12 * times, features), d.rng.randrange(3)
    x = d.argument(full, element)
    if kind == 0:
        spread = broadcast(d, d.argument((1, 12, features), element), (1, 12, times, features), [0, 1, 3])
        x = d.op("reshape", [spread], full, element)
    elif kind == 1:
        uniform = broadcast(d, d.argument((features - 2,), element), (*full[:2], features - 2), [2])
        parts = d.rng.sample([uniform, d.argument((*full[:2], 2), element)], 2)
        x = d.op("concatenate", parts, full, element, "{dimension = 2 : i64}")
    edges = [d.rng.randint(-1, window) for _ in range(2)]
    places = full[1] + sum(edges) - window + 1
    attributes = "dimension_numbers = #stablehlo.conv<[b, 0, f]x[0, i, o]->[b, 0, f]>, feature_group_count = 1 : i64"
    attributes += f", batch_group_count = 1 : i64, padding = dense<{[edges]}> : tensor<1x2xi64>"
    kernel = d.argument((window, features, outputs), element)
    y = d.op("convolution", [x, kernel], (1, places, outputs), element, f"{{{attributes}}}")
    if kind == 2:
        width = d.rng.choice([times, places])
        rest = f"{{window_dimensions = {array([1, width, 1])}, window_strides = {array([1, width, 1])}}}"
        operands = [y, number(d, 0, (), element)]
        y = d.op("reduce_window", operands, (1, places // width, outputs), element, f"{summing(d, element)} {rest}")
    return _cut_down(d, y, shape)


def _copies(d: Draft, rows: int, width: int, element: Element) -> Value:
    shape, table = (rows, width), d.argument((2, width), element)
    if d.chance(0.5):
        split, dims = d.rng.choice([((2, rows // 2, width), [0, 2]), ((rows // 2, 2, width), [1, 2])])
        return d.op("reshape", [broadcast(d, table, split, dims)], shape, element)
    found = gather_of(d, table, row_numbers(d, (rows, 1), 2), shape, [0], 0)
    if d.chance(0.6):
        return found
    mask = broadcast(d, d.argument((rows,), I1), shape, [0])
    return d.op("select", [mask, found, number(d, 3, shape, element)], shape, element)


def _along(d: Draft, x: Value, combiner: str) -> Value:
    """Reduces the last axis."""
    pair = [d.fresh((), x.element) for _ in range(2)]
    body = d.region(pair, lambda: [d.op(combiner, pair, (), x.element)])
    rest = f"({body}) {{dimensions = {array([len(x.shape) - 1])}}}"
    return d.op("reduce", [x, number(d, 0, (), x.element)], x.shape[:-1], x.element, rest)


def _cut_down(d: Draft, x: Value, shape: Shape) -> Value:
    """Each element counts with a weight of its own, so that one out of place shows."""
    rows = (*shape, prod(x.shape) // prod(shape))
    flat = d.op("reshape", [x], rows, x.element)
    return _along(d, d.op("multiply", [flat, d.argument(rows, x.element)], rows, x.element), "add")
