"""Programs on drawn constants give the same results on the reference interpreter before and after folding."""

import math

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import mlir_passes
from mlir_passes.datatypes.elements import ELEMENTS, I1, UNTRUSTED
from mlir_passes.formats.reading import read_module
from mlir_passes.formats.writing import to_text
from mlir_passes.verify import compare

TYPES = [element for element in ELEMENTS.values() if element not in UNTRUSTED and element.name != "index"]
FLOATS = [0.0, -0.0, 0.5, -0.5, 1.0, -1.0, 1.5, 2.5, -2.5, 3.0, 1 / 3, 127.5, -129.0, 1e-7, 1e-40, 2.0**31, 1e38]
FLOATS += [math.inf, -math.inf, math.nan, 1 + 2**-8, 1 + 2**-11 + 2**-30]

ANY = ["add 2", "multiply 2", "maximum 2", "minimum 2", "clamp 3"]
BITS = ["and 2", "or 2", "xor 2", "not 1"]
NUMBER = ["subtract 2", "divide 2", "power 2", "negate 1"]
INTEGER = ["remainder 2", "shift_left 2", "shift_right_logical 2", "shift_right_arithmetic 2", "popcnt 1"]
INTEGER += ["count_leading_zeros 1"]
INEXACT = ["sign 1", "sqrt 1", "rsqrt 1", "exponential 1", "log 1", "sine 1", "cosine 1", "tanh 1"]
FLOAT = ["abs 1", "remainder 2", "floor 1", "ceil 1", "round_nearest_even 1", "round_nearest_afz 1", "atan2 2"]
FLOAT += ["cbrt 1", "tan 1", "exponential_minus_one 1", "log_plus_one 1"]


def drawn(examples):
    """Runs the test with a seeded source of choices, `rng`."""
    chosen = settings(
        max_examples=examples, derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
    )
    return lambda test: chosen(given(rng=st.randoms(use_true_random=True))(test))


def tensor(shape, element):
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def listed(values):
    return ", ".join(map(str, values))


def array(values):
    return f"array<i64: {listed(values)}>" if len(values) else "array<i64>"


class Program:
    def __init__(self, rng):
        self.rng, self.lines, self.types, self.results = rng, [], {}, []

    def literal(self, element, pool=None):
        rng = self.rng
        if element.is_complex:
            return f"({self.literal(element.part, pool)}, {self.literal(element.part, pool)})"
        if element.is_float:
            with np.errstate(all="ignore"):
                value = np.array(rng.choice(pool or [*FLOATS, rng.uniform(-9, 9)])).astype(element.dtype)
            return f"0x{int(value.view(f'u{element.dtype.itemsize}')):X}"
        low, high = element.lowest, element.highest
        value = rng.choice(pool or [low, high, 0, 1, -1, 2, 3, element.bits, element.bits - 1, rng.randint(low, high)])
        return str(min(max(int(value), low), high))

    def add(self, text, type_):
        name = f"%{len(self.lines)}"
        self.lines.append(f"{name} = {text}")
        self.types[name] = type_
        return name

    def constant(self, shape, element, pool=None):
        """A dense constant, a splat, or a broadcast in any order."""
        dims = self.rng.sample(range(len(shape)), self.rng.choice([len(shape), self.rng.randint(0, len(shape))]))
        stored = [shape[axis] for axis in dims]

        def nested(sizes):
            return f"[{listed(nested(sizes[1:]) for _ in range(sizes[0]))}]" if sizes else self.literal(element, pool)

        type_ = tensor(stored, element)
        source = self.add(f"stablehlo.constant dense<{nested(stored) if all(stored) else ''}> : {type_}", type_)
        if dims == list(range(len(shape))):
            return source
        return self.op("broadcast_in_dim", [source], shape, element, f"broadcast_dimensions = {array(dims)}")

    def op(self, name, operands, shape, element, attributes="", region=""):
        type_, inputs = tensor(shape, element), listed(self.types[x] for x in operands)
        return self.add(
            f'"stablehlo.{name}"({listed(operands)}) {region} {{{attributes}}} : ({inputs}) -> {type_}', type_
        )

    def result(self, *arguments, **keywords):
        self.results.append(self.op(*arguments, **keywords))

    def shape(self, least_rank=0):
        return [self.rng.randint(1, 3) for _ in range(self.rng.randint(least_rank, 3))]

    def check(self, numerics, *rules):
        types = listed(self.types[x] for x in self.results)
        body = "\n".join([*self.lines, f"return {listed(self.results)} : {types}"])
        text = f"func.func @main() -> ({types}) {{\n{body}\n}}"
        module = read_module(text)
        fired = mlir_passes.simplify(module, only=["fold"], numerics=numerics).fired
        assert fired.keys() >= set(rules) and fired.keys()
        verdict = compare(text, to_text(module), numerics=numerics)
        assert verdict, f"{verdict}\n{text}"


def body(combiner, element):
    scalar = tensor((), element)
    steps = f"%c = stablehlo.{combiner} %a, %b : {scalar}\nstablehlo.return %c" if combiner else "stablehlo.return %b"
    return f"({{\n^bb0(%a: {scalar}, %b: {scalar}):\n{steps} : {scalar}\n}})"


def elementwise_ops(element):
    if element.is_bool:
        return ANY + BITS
    if element.is_int:
        return ANY + BITS + NUMBER + INTEGER + ["abs 1", "sign 1"] * element.is_signed
    return ANY + NUMBER + INEXACT + FLOAT * element.is_float


def add_elementwise(program, element, pool=None):
    for name, arity in map(str.split, elementwise_ops(element)):
        shape = program.rng.choice([[], [2], [2, 2]])
        program.result(name, [program.constant(shape, element, pool) for _ in range(int(arity))], shape, element)


@pytest.mark.parametrize("element", TYPES, ids=str)
@drawn(2)
def test_exact_elementwise(element, rng):
    program = Program(rng)
    add_elementwise(program, element)
    for direction in ("EQ", "NE") if element.is_complex else ("EQ", "NE", "LT", "LE", "GT", "GE"):
        operands = [program.constant([3], element) for _ in range(2)]
        program.result(
            "compare", operands, [3], I1, f"comparison_direction = #stablehlo<comparison_direction {direction}>"
        )
    choices = [program.constant([3], element) for _ in range(2)]
    program.result("select", [program.constant(rng.choice([[], [3]]), I1), *choices], [3], element)
    for target in TYPES:
        program.result("convert", [program.constant([2], element)], [2], target)
        if target.bits == element.bits and not (target.is_complex or element.is_complex):
            program.result("bitcast_convert", [program.constant([2], element)], [2], target)
    if element.is_inexact:
        for name in ("real", "imag"):
            program.result(name, [program.constant([2], element)], [2], element.part)
    if element.is_complex:
        program.result("complex", [program.constant([2, 2], element.part) for _ in range(2)], [2, 2], element)
    if element.is_float:
        program.result("is_finite", [program.constant([3], element)], [3], I1)
        bits = f"exponent_bits = {rng.randint(1, 11)} : i32, mantissa_bits = {rng.randint(0, 12)} : i32"
        program.result("reduce_precision", [program.constant([2], element)], [2], element, bits)
    program.check("exact", "fold-elementwise")


@pytest.mark.parametrize("element", [element for element in TYPES if element.is_inexact and element.bits > 8], ids=str)
@drawn(2)
def test_approximate_elementwise(element, rng):
    program = Program(rng)
    add_elementwise(program, element, [0.0, 0.5, -1.0, 2.5, -3.25] if element.is_complex else None)
    program.check("rounding", "fold-approximate")


@drawn(15)
def test_movement(rng):
    program, element = Program(rng), rng.choice(TYPES)
    index = ELEMENTS[rng.choice(["i32", "ui8", "i64"])]
    shape = program.shape(least_rank=1)
    rank, x = len(shape), program.constant(shape, element)
    order, target = rng.sample(range(rank), rank), rng.sample([math.prod(shape[:2]), *shape[2:], 1], max(rank, 2))
    program.result("reshape", [x], target, element)
    program.result("transpose", [x], [shape[axis] for axis in order], element, f"permutation = {array(order)}")
    program.result("reverse", [x], shape, element, f"dimensions = {array(order[: rng.randint(0, rank)])}")

    spans = [range(rng.randrange(size), size, rng.randint(1, 2)) for size in shape]
    starts, strides = array([span.start for span in spans]), array([span.step for span in spans])
    sizes = list(map(len, spans))
    program.result(
        "slice", [x], sizes, element, f"start_indices = {starts}, limit_indices = {array(shape)}, strides = {strides}"
    )
    starts = [program.constant([], index, range(-1, 5)) for _ in shape]
    program.result("dynamic_slice", [x, *starts], sizes, element, f"slice_sizes = {array(sizes)}")
    program.result("dynamic_update_slice", [x, program.constant(sizes, element), *starts], shape, element)

    axis, extra = order[0], rng.randint(0, 2)
    other, joined = ([*shape[:axis], size, *shape[axis + 1 :]] for size in (extra, 2 * shape[axis] + extra))
    program.result("concatenate", [x, program.constant(other, element), x], joined, element, f"dimension = {axis}")

    low, interior = ([rng.choice(choices) for _ in shape] for choices in ([0, 0, -1, -3, 2], [0, 0, 1, 2]))
    ends = [before + size + (size - 1) * gap for before, size, gap in zip(low, shape, interior)]
    high = [max(rng.choice([0, 0, -2, 1]), 1 - end) for end in ends]
    padding = (
        f"edge_padding_low = {array(low)}, edge_padding_high = {array(high)}, interior_padding = {array(interior)}"
    )
    program.result("pad", [x, program.constant([], element)], list(map(sum, zip(ends, high))), element, padding)
    program.check("exact", "fold-concatenate", "fold-pad", "fold-dynamic-update-slice")


@drawn(15)
def test_gather_and_scatter(rng):
    program, element = Program(rng), rng.choice(TYPES)
    shape = program.shape(least_rank=1)
    axes = rng.sample(range(len(shape)), len(shape))
    batched, free = (axes[:1], axes[1:]) if len(axes) > 1 and rng.random() < 0.5 else ([], axes)
    indexed = free[: rng.randint(1, len(free))]
    dropped = sorted(rng.sample(free, rng.randint(0, len(free))))
    sizes = [1 if axis in dropped + batched else rng.randint(1, size) for axis, size in enumerate(shape)]
    windows = [size for axis, size in enumerate(sizes) if axis not in dropped + batched]
    batch = [rng.randint(1, 3) for _ in range(rng.randint(0, 1))] + [shape[axis] for axis in batched]
    vector = rng.randint(0, len(batch))
    is_implicit = vector == len(batch) and len(indexed) == 1 and rng.random() < 0.5
    index_shape = batch if is_implicit else [*batch[:vector], len(indexed), *batch[vector:]]
    paired = [len(batch) - (vector == len(batch))] * len(batched)
    offsets = sorted(rng.sample(range(len(batch) + len(windows)), len(windows)))
    picked = list(batch)
    for axis, size in zip(offsets, windows):
        picked.insert(axis, size)
    x, indices = (
        program.constant(shape, element),
        program.constant(index_shape, ELEMENTS["i32"], [-1, 0, 0, 1, 1, 2, 7]),
    )

    def numbers(names):
        return listed(f"{n} = {v}" for n, v in zip(names.split(), [offsets, dropped, batched, paired, indexed, vector]))

    names = "offset_dims collapsed_slice_dims operand_batching_dims start_indices_batching_dims start_index_map"
    attributes = f"dimension_numbers = #stablehlo.gather<{numbers(names + ' index_vector_dim')}>"
    program.result("gather", [x, indices], picked, element, f"{attributes}, slice_sizes = {array(sizes)}")
    names = "update_window_dims inserted_window_dims input_batching_dims scatter_indices_batching_dims"
    names += " scatter_dims_to_operand_dims index_vector_dim"
    attributes = f"scatter_dimension_numbers = #stablehlo.scatter<{numbers(names)}>"
    operands = [x, indices, program.constant(picked, element)]
    combiner = rng.choice([None, "add", "maximum", "minimum", "multiply"])
    program.result("scatter", operands, shape, element, attributes, body(combiner, element))
    program.check("exact")


@drawn(15)
def test_reduce_and_dot(rng):
    program, element = (
        Program(rng),
        rng.choice([element for element in TYPES if not element.is_float or element.bits > 8]),
    )
    pool = [0.0, -0.0, 1.0, -2.0, 0.5] if element.is_inexact else None
    shape = program.shape()
    dims = rng.sample(range(len(shape)), rng.randint(0, len(shape)))
    kept = [size for axis, size in enumerate(shape) if axis not in dims]
    combiners = {"add": [0], "multiply": [1]} | ({} if element.is_complex else {"maximum": pool, "minimum": pool})
    for combiner, inits in (combiners | ({} if element.is_inexact else {"and": None, "or": None, "xor": [0]})).items():
        operands = [program.constant(shape, element, pool), program.constant([], element, inits)]
        program.result("reduce", operands, kept, element, f"dimensions = {array(dims)}", body(combiner, element))

    sizes = {label: rng.randint(1, 3) for label in "bkKmn" if rng.random() < 0.7}
    lhs, rhs = (rng.sample(found, len(found)) for found in ([c for c in sizes if c != skip] for skip in "nm"))
    fields = [
        f"{side}_{role}_dimensions = {[labels.index(label) for label in group if label in sizes]}"
        for role, group in (("batching", "b"), ("contracting", "kK"))
        for side, labels in (("lhs", lhs), ("rhs", rhs))
    ]
    operands = [program.constant([sizes[label] for label in labels], element, pool) for labels in (lhs, rhs)]
    result = [sizes[label] for label in "bmn" if label in sizes]
    program.result(
        "dot_general", operands, result, element, f"dot_dimension_numbers = #stablehlo.dot<{listed(fields)}>"
    )
    program.check("rounding", "fold-reduce", "fold-dot")
