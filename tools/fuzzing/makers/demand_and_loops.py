"""Makers of work of which little is read, and of loops, rolled or unrolled, whose trips can be batched."""

from mlir_passes.datatypes.elements import ELEMENTS, FLOAT, I1, I32, INT, Element
from tools.fuzzing.draft import Draft, Shape, Value, array, maker, replaced
from tools.fuzzing.makers.elementwise import compared
from tools.fuzzing.makers.movement import indices, sliced

# The interpreter would take minutes over deeper nests of loops.
_DEEPEST_NEST = 2


def _costly(d: Draft, shape: Shape, element: Element) -> Value:
    """Any value, plus enough products that computing only a part is estimated to pay."""
    axes = list(range(len(shape)))
    operands = [d.argument((*shape, 24), element) for _ in range(2)]
    numbers = ", ".join(
        f"{side}_{kind}_dimensions = {dims}"
        for kind, dims in (("batching", axes), ("contracting", [len(shape)]))
        for side in ("lhs", "rhs")
    )
    product = d.op("dot_general", operands, shape, element, f"{{dot_dimension_numbers = #stablehlo.dot<{numbers}>}}")
    d.fuel += 2
    return d.op("maximum", [product, d.value(shape, element)], shape, element)


@maker(on=INT | FLOAT)
def little_read(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not 0 < len(shape) < 4 or 0 in shape:
        return None
    axis = d.rng.randrange(len(shape))
    larger = replaced(shape, axis, shape[axis] * d.rng.randint(3, 6) + 4)
    x = _costly(d, larger, element)

    def read() -> Value:
        if d.chance(0.4):
            stride = d.rng.choice([1, 1, 2])
            start = d.rng.randint(0, larger[axis] - shape[axis] * stride)
            rank = len(shape)
            return sliced(d, x, shape, [*replaced((0,) * rank, axis, start)], [*replaced((1,) * rank, axis, stride)])
        if d.chance(0.4):
            starts = [d.argument((), I32) for _ in shape]
            return d.op("dynamic_slice", [x, *starts], shape, element, f"{{slice_sizes = {array(shape)}}}")
        return _looked_up(d, x, shape, axis)

    return d.op("minimum", [read(), read()], shape, element) if d.chance(0.3) else read()


def _looked_up(d: Draft, x: Value, shape: Shape, axis: int) -> Value:
    """Whole slices along one axis, or single elements with an index on every axis."""
    every = list(range(len(shape)))
    picked, batch = ([axis], (shape[axis],)) if d.chance(0.6) else (every, shape)
    numbers = (
        f"offset_dims = {[each for each in every if each not in picked]}, collapsed_slice_dims = {picked}, "
        f"start_index_map = {picked}, index_vector_dim = {len(batch)}"
    )
    sizes = array([1 if each in picked else size for each, size in enumerate(shape)])
    attributes = f"{{dimension_numbers = #stablehlo.gather<{numbers}>, slice_sizes = {sizes}}}"
    return d.op("gather", [x, indices(d, (*batch, len(picked)), I32)], shape, x.element, attributes)


@maker(on=INT | FLOAT)
def end_of_sort(d: Draft, shape: Shape, element: Element) -> Value | None:
    if not 0 < len(shape) < 3 or 0 in shape or max(shape) > 8:
        return None
    axis, key = d.rng.randrange(len(shape)), ELEMENTS[d.rng.choice(["f32", "f32", "f16", "i8"])]
    long = replaced(shape, axis, 36)
    operands = [d.argument(long, key), d.leaf(long, element)]
    scalars = [d.fresh((), each) for each in (key, key, element, element)]

    def standardized(x: Value) -> Value:
        zero, nan = d.splat(0.0, (), key), d.splat("0x7FC00000" if key.bits == 32 else "0x7E00", (), key)
        number = d.op("select", [compared(d, "EQ", x, zero), zero, x], (), key)
        return d.op("select", [compared(d, "NE", x, x), nan, number], (), key)

    def test() -> list[Value]:
        direction = d.rng.choice(["LT", "GT"])
        if key.is_int:
            return [compared(d, direction, *scalars[:2])]
        left, right = (standardized(x).name for x in scalars[:2])
        pair = f"({scalars[0].type}, {scalars[0].type})"
        return [d.write(f"stablehlo.compare {direction}, {left}, {right}, TOTALORDER : {pair} -> $", (), I1)]

    rest = f"({d.region(scalars, test)}) {{dimension = {axis} : i64, is_stable = true}}"
    visible = d.visible[:]
    ordered = d.op_with_results("sort", operands, [(long, key), (long, element)], rest)[1]
    d.visible = visible
    start = d.rng.choice([0, 1, 35 - shape[axis], 36 - shape[axis]])
    return sliced(d, ordered, shape, [*replaced((0,) * len(shape), axis, start)], [1] * len(shape))


def _layer(d: Draft, shape: Shape, element: Element) -> tuple[str, list[Value]]:
    """A new function with this result, and its arguments."""
    caller = d.lines, d.visible, d.arguments
    d.lines, d.visible, d.arguments = [], [], []
    name = f"@f{d.fresh((), element).name[2:]}"
    d.fuel += 2
    d.repeating += 1
    result = d.op("maximum", [d.argument(shape, element), d.value(shape, element)], shape, element)
    d.repeating -= 1
    d.functions.append(d.function(f"private {name}", [result]))
    wanted = d.arguments
    d.lines, d.visible, d.arguments = caller
    return name, wanted


def _inputs(d: Draft, wanted: list[Value], count: int) -> list[tuple[Value, int | None]]:
    """For each argument a value that all trips share, or one that has theirs side by side along an axis."""
    found: list[tuple[Value, int | None]] = []
    for index, x in enumerate(wanted):
        axis = d.rng.randint(0, len(x.shape)) if not index or d.chance(0.6) else None
        shape = x.shape if axis is None else (*x.shape[:axis], count + 1, *x.shape[axis:])
        found.append((d.argument(shape, x.element), axis))
    return found


def _starts(d: Draft, rank: int, axis: int, index: Value) -> list[Value]:
    return [index if each == axis else d.splat(0, (), I32) for each in range(rank)]


def _call(d: Draft, name: str, wanted: list[Value], inputs: list, index: Value, result: Value) -> Value:
    operands = []
    for x, (source, axis) in zip(wanted, inputs):
        if axis is not None:
            window = replaced(source.shape, axis, 1)
            starts = _starts(d, len(window), axis, index)
            row = d.op("dynamic_slice", [source, *starts], window, x.element, f"{{slice_sizes = {array(window)}}}")
            source = d.op("reshape", [row], x.shape, x.element)
        operands.append(source)
    return d.op("func.call", operands, result.shape, result.element, f"{{callee = {name}}}")


@maker(on=INT | FLOAT)
def loop_over_rows(d: Draft, shape: Shape, element: Element) -> Value | None:
    """A map or a scan, which writes its results side by side or combines them."""
    if d.symbols or len(shape) > 3 or d.repeating == _DEEPEST_NEST:
        return None
    axis = d.rng.randrange(len(shape)) if shape and d.chance(0.6) else None
    lane = shape if axis is None else replaced(shape, axis, 1)
    count = d.rng.randint(3, 7) if axis is None else max(shape[axis] + d.rng.choice([0, 0, 0, -1, 1]), 0)
    name, wanted = _layer(d, lane, element)
    inputs = _inputs(d, wanted, count)
    carried = [((), I32), (lane, element), (shape, element)]
    starts = [d.splat(0, (), I32), d.leaf(lane, element), d.leaf(shape, element)]
    tested, (counter, carry, output) = ([d.fresh(*each) for each in carried] for _ in range(2))

    def position() -> Value:
        other = d.splat(d.rng.choice([count - 1, count - 1, count]), (), I32)
        return d.op("subtract", [other, counter], (), I32) if d.chance(0.25) else counter

    def body() -> list[Value]:
        made = following = _call(d, name, wanted, inputs, position(), carry)
        if d.chance(0.5):
            made = d.op("minimum", [made, carry], lane, element)
            following = d.rng.choice([following, made])
        if d.chance(0.4):
            made = _call(d, name, wanted, [(made, None), *inputs[1:]], position(), carry)
        if axis is None:
            kept = d.op(d.rng.choice(["add", "subtract", "maximum"]), [output, made], shape, element)
        elif shape[axis]:
            kept = d.op(
                "dynamic_update_slice", [output, made, *_starts(d, len(shape), axis, position())], shape, element
            )
        else:
            kept = output
        return [d.op("add", [counter, d.splat(1, (), I32)], (), I32), following, kept]

    condition = d.region(tested, lambda: [compared(d, "LT", tested[0], d.splat(count, (), I32))])
    return d.op_with_results("while", starts, carried, f"({condition}, {d.region([counter, carry, output], body)})")[2]


@maker(on=INT | FLOAT)
def unrolled_rows(d: Draft, shape: Shape, element: Element) -> Value | None:
    if d.symbols or len(shape) > 3 or d.repeating == _DEEPEST_NEST:
        return None
    axis = next((axis for axis, size in enumerate(shape) if 4 <= size <= 8), None)
    lane, count = (shape, d.rng.randint(4, 6)) if axis is None else (replaced(shape, axis, 1), shape[axis])
    name, wanted = _layer(d, lane, element)
    inputs, rows = _inputs(d, wanted, count), d.order(count, sorted_chance=0.8)
    lanes = [_call(d, name, wanted, inputs, d.splat(row, (), I32), wanted[0]) for row in rows]
    if axis is not None:
        return d.op("concatenate", lanes, shape, element, f"{{dimension = {axis} : i64}}")
    result, combiner = lanes[0], d.rng.choice(["add", "minimum"])
    for term in lanes[1:]:
        result = d.op(combiner, [result, term], shape, element)
    return result
