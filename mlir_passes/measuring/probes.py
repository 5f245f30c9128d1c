"""Small programs whose time is nearly all one figure of the cost model."""

from collections.abc import Callable, Iterator, Sequence
from math import log2, prod
from typing import NamedTuple

import numpy as np

from mlir_passes.analysis.cost.routines import ROW_IN_COMPARISONS

Shape = tuple[int, ...]


class Probe(NamedTuple):
    figure: str
    # In the figure's unit: bytes, operations, elements or starts.
    amount: float
    text: str
    arguments: Callable[[np.random.Generator], list[np.ndarray]]


def _type(shape: Shape, element: str = "f32") -> str:
    return f"tensor<{''.join(f'{size}x' for size in shape)}{element}>"


def _probe(figure: str, amount: float, shapes: Sequence[Shape], result: str, body: str, indices: Shape = ()) -> Probe:
    """The arguments are %x0, %x1 and so on, and then %at, which holds places along the first axis of %x0."""
    ports = [f"%x{i}: {_type(shape)}" for i, shape in enumerate(shapes)] + [f"%at: {_type(indices, 'i32')}"] * bool(
        indices
    )

    def arguments(rng: np.random.Generator) -> list[np.ndarray]:
        arrays: list[np.ndarray] = [np.asarray(rng.random(shape, np.float32)) for shape in shapes]
        return [*arrays, rng.integers(0, shapes[0][0], indices, np.int32)] if indices else arrays

    text = f"func.func @main({', '.join(ports)}) -> {result} {{\n{body}\nreturn %r : {result}\n}}"
    return Probe(figure, amount, text, arguments)


def _chain(figure: str, amount: float, size: int, steps: Sequence[str]) -> Probe:
    """Each step is an op with its operands, of which `{}` is the value so far."""
    names, type_ = ["%x0", *(f"%v{i}" for i in range(1, len(steps))), "%r"], _type((size,))
    lines = [f"{new} = stablehlo.{step.format(old)} : {type_}" for step, old, new in zip(steps, names, names[1:])]
    return _probe(figure, amount, [(size,)] * 2, type_, "\n".join(lines))


def loop(figure: str, trips: int, size: int, kernels: int = 1) -> Probe:
    """Each trip updates `kernels` arrays, each from the one before, and so that they cannot be fused."""
    type_, index = _type((size,)), _type((), "i32")
    states = range(kernels)
    updates = "\n".join(
        f"%t{k} = stablehlo.reverse %s{k}, dims = [0] : {_type((size + k,))}"
        if kernels > 1
        else f"%t{k} = stablehlo.add %s{k}, %x{k} : {type_}"
        for k in states
    )
    types = ", ".join([index, *(_type((size + k,)) for k in states)])
    ends = "\n".join(
        f"%e{k} = stablehlo.slice %w#{k + 1} [0:1] : ({_type((size + k,))}) -> {_type((1,))}" for k in states
    )
    body = f"""
    %zero = stablehlo.constant dense<0> : {index}
    %one = stablehlo.constant dense<1> : {index}
    %end = stablehlo.constant dense<{trips}> : {index}
    %w:{kernels + 1} = stablehlo.while(%i = %zero, {", ".join(f"%s{k} = %x{k}" for k in states)}) : {types}
    cond {{
      %go = stablehlo.compare LT, %i, %end : ({index}, {index}) -> tensor<i1>
      stablehlo.return %go : tensor<i1>
    }} do {{
      %next = stablehlo.add %i, %one : {index}
      {updates}
      stablehlo.return %next, {", ".join(f"%t{k}" for k in states)} : {types}
    }}
    {ends}
    %r = stablehlo.concatenate {", ".join(f"%e{k}" for k in states)}, dim = 0
      : ({", ".join([_type((1,))] * kernels)}) -> {_type((kernels,))}"""
    return _probe(figure, trips, [(size + k,) for k in states], _type((kernels,)), body)


def idle() -> Probe:
    """What any call costs."""
    return _chain("", 1, 1, ["add {}, %x1"])


def _dot(figure: str, amount: float, batch: int, size: int) -> Probe:
    shape = (batch, size, size)
    type_, dims = _type(shape), "batching_dims = [0] x [0], contracting_dims = [2] x [1]"
    body = f"%r = stablehlo.dot_general %x0, %x1, {dims} : ({type_}, {type_}) -> {type_}"
    return _probe(figure, amount, [shape] * 2, type_, body)


def _convolution(figure: str, batch: int, groups: int) -> Probe:
    image, kernel = (batch, 32, 32, 64), (3, 3, 64 // groups, 64)
    body = f"""%r = stablehlo.convolution(%x0, %x1) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f],
      window = {{pad = [[1, 1], [1, 1]]}} {{batch_group_count = 1 : i64, feature_group_count = {groups} : i64}}
      : ({_type(image)}, {_type(kernel)}) -> {_type(image)}"""
    return _probe(figure, 2 * prod(image) * prod(kernel[:3]), [image, kernel], _type(image), body)


def _reduction(rows: int) -> Probe:
    shape = (rows, 1024)
    body = f"""%zero = stablehlo.constant dense<0.0> : tensor<f32>
    %r = stablehlo.reduce(%x0 init: %zero) applies stablehlo.add across dimensions = [1]
      : ({_type(shape)}, tensor<f32>) -> {_type((rows,))}"""
    return _probe("reduction_rate", prod(shape), [shape], _type((rows,)), body)


def _transpose(rows: int) -> Probe:
    shape, result = (rows, 500), _type((500, rows))
    body = f"%r = stablehlo.transpose %x0, dims = [1, 0] : ({_type(shape)}) -> {result}"
    return _probe("transpose_rate", prod(shape), [shape], result, body)


def _gather(count: int) -> Probe:
    table, indices = (2**16,), (count, 1)
    body = f"""%r = "stablehlo.gather"(%x0, %at) {{slice_sizes = array<i64: 1>, dimension_numbers = #stablehlo.gather<
      collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>}}
      : ({_type(table)}, {_type(indices, "i32")}) -> {_type((count,))}"""
    return _probe("gather_slice", count, [table], _type((count,)), body, indices)


def _scatter(count: int) -> Probe:
    table, indices = (2**16,), (count, 1)
    body = f"""%r = "stablehlo.scatter"(%x0, %at, %x1) ({{
    ^bb0(%a: tensor<f32>, %b: tensor<f32>):
      %sum = stablehlo.add %a, %b : tensor<f32>
      stablehlo.return %sum : tensor<f32>
    }}) {{scatter_dimension_numbers = #stablehlo.scatter<
      inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}}
      : ({_type(table)}, {_type(indices, "i32")}, {_type((count,))}) -> {_type(table)}"""
    return _probe("scatter_element", count, [table, (count,)], _type(table), body, indices)


def _sort(figure: str, rows: int, operands: int) -> Probe:
    shape = (rows, 1024)
    types = ", ".join([_type(shape)] * operands)
    pairs = ", ".join(f"%a{i}: tensor<f32>, %b{i}: tensor<f32>" for i in range(operands))
    body = f"""{"%keys, " * (operands - 1)}%r = "stablehlo.sort"({", ".join(f"%x{i}" for i in range(operands))}) ({{
    ^bb0({pairs}):
      %less = stablehlo.compare LT, %a0, %b0 : (tensor<f32>, tensor<f32>) -> tensor<i1>
      stablehlo.return %less : tensor<i1>
    }}) {{dimension = 1 : i64}} : ({types}) -> ({types})"""
    return _probe(figure, prod(shape) * (log2(shape[1]) + ROW_IN_COMPARISONS), [shape] * operands, _type(shape), body)


def _fourier(rows: int) -> Probe:
    shape, result = (rows, 1024), _type((rows, 513), "complex<f32>")
    body = f"%r = stablehlo.fft %x0, type = RFFT, length = [1024] : ({_type(shape)}) -> {result}"
    return _probe("fourier_step", prod(shape) * log2(shape[1]), [shape], result, body)


def probes_at(scale: int) -> Iterator[Probe]:
    """At scale 1 each suits one core of a CPU. A faster device needs more work to outweigh the cost of a call."""
    small, large, side = 2**16 * scale, 2**22 * min(scale, 16), 512 * 2 ** int(log2(scale) / 3)
    yield _chain("memory_rate", 3 * 4 * large, large, ["add {}, %x1"])
    yield _chain("elementwise_rate", 32 * small, small, ["multiply {}, %x1", "add {}, %x0"] * 16)
    yield _chain("transcendental_rate", 6 * small, small, ["exponential {}", "tanh {}", "log_plus_one {}"] * 2)
    yield _dot("dot_rate", 2 * side**3, 1, side)
    yield _dot("dot_batch", 2**12 * scale, 2**12 * scale, 2)
    yield _convolution("convolution_rate", 2 * scale, 1)
    yield _convolution("depthwise_rate", 2 * scale, 64)
    yield _reduction(256 * scale)
    yield _transpose(500 * scale)
    yield _gather(small)
    yield _scatter(small)
    yield _sort("sort_comparison", 8 * scale, 2)
    yield _sort("plain_comparison", 8 * scale, 1)
    yield _fourier(64 * scale)
