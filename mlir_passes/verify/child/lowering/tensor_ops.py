"""The ops of the tensor dialect, and `mhlo.bitcast`."""

import math
from typing import Any

import numpy as np

from mlir_passes.verify.child.lowering.size_vectors import (
    element_at,
    entries_of,
    i64_array,
    mixed,
    product,
    require,
    reshaped,
    sizes_of,
    vector,
)
from mlir_passes.verify.emitting import (
    compare,
    constant,
    convert,
    emit,
    tensor,
)


def lower_tensor(op: Any, name: str, operands: list[Any]) -> Any:
    result = op.result.type
    match name:
        case "cast":
            return operands[0]
        case "dim":
            return element_at(vector(sizes_of(operands[0])), operands[1:])
        case "rank":
            return constant(operands[0].type.rank)
        case "extract":
            return element_at(operands[0], operands[1:])
        case "from_elements":
            return emit("reshape", [vector(operands)], result)
        case "concat":
            return emit("concatenate", operands, result, dimension=op.attributes["dim"])
        case "reshape":
            return reshaped(operands[0], entries_of(operands[1]), result)
        case "collapse_shape":
            sizes = sizes_of(operands[0])
            groups = op.attributes["reassociation"]
            return reshaped(operands[0], [product([sizes[dim.value] for dim in group]) for group in groups], result)
        case "expand_shape":
            sizes = mixed(op.attributes["static_output_shape"], operands[1:])
            for size, group in zip(sizes_of(operands[0]), op.attributes["reassociation"]):
                require(compare("EQ", size, product([sizes[dim.value] for dim in group])), "sizes do not split a dim")
            return reshaped(operands[0], sizes, result)
        case "empty" | "splat":
            filler = operands.pop(0) if name == "splat" else convert(constant(0), result.element_type)
            shape = vector(mixed(result.shape, operands))
            return emit("dynamic_broadcast_in_dim", [filler, shape], result, broadcast_dimensions=i64_array([]))
        case "extract_slice":
            return _extract_slice(op, operands[0], operands[1:])
        case "insert_slice" if operands[0].type.rank == result.rank > 0:
            return _insert_slice(op, operands[0], operands[1], operands[2:])
    return None


def lower_bitcast(op: Any, name: str, operands: list[Any]) -> Any:
    """The operand's elements in the order of its memory, read in the result's layout."""

    def major_to_minor(layout: str, rank: int) -> list[int]:
        return np.array(op.attributes[layout]).tolist()[::-1] if rank and layout in op.attributes else list(range(rank))

    def transposed(value: Any, order: list[int]) -> Any:
        type_ = tensor([value.type.shape[dim] for dim in order], value.type.element_type)
        return emit("transpose", [value], type_, permutation=i64_array(order))

    source, result = operands[0], op.result.type
    if source.type.element_type != result.element_type or math.prod(source.type.shape) != math.prod(result.shape):
        return None
    order = major_to_minor("result_layout", result.rank)
    memory = transposed(source, major_to_minor("source_layout", source.type.rank))
    stored = emit("reshape", [memory], tensor([result.shape[dim] for dim in order], result.element_type))
    return transposed(stored, np.argsort(order).tolist())


def _extract_slice(op: Any, source: Any, dynamic: list[Any]) -> Any:
    offsets, sizes, strides = (mixed(op.attributes[f"static_{n}"], dynamic) for n in ("offsets", "sizes", "strides"))
    limits = []
    for offset, size, stride in zip(offsets, sizes, strides):
        span = emit("add", [emit("multiply", [emit("subtract", [size, constant(1)]), stride]), constant(1)])
        limits.append(emit("add", [offset, emit("maximum", [span, constant(0)])]))
    declared = list(op.attributes["static_sizes"])
    bounds = [vector(offsets), vector(limits), vector(strides)]
    sliced = emit("real_dynamic_slice", [source, *bounds], tensor(declared, source.type.element_type))
    kept: list[Any] = []
    wanted = op.result.type.shape
    for size, static in zip(sizes, declared):
        if wanted[len(kept) : len(kept) + 1] == [static]:
            kept.append(size)
    return reshaped(sliced, kept, op.result.type)


def _insert_slice(op: Any, source: Any, whole: Any, dynamic: list[Any]) -> Any:
    """The source is padded to its place, and a mask that is padded alike tells where that is."""
    if all(stride == 1 for stride in op.attributes["static_strides"]):
        # Unlike a pad, this has a known size when its place is found at run time.
        return emit(
            "dynamic_update_slice", [whole, source, *mixed(op.attributes["static_offsets"], dynamic)], whole.type
        )
    offsets, sizes, strides = (
        vector(mixed(op.attributes[f"static_{n}"], dynamic)) for n in ("offsets", "sizes", "strides")
    )
    ones, zeros = constant([1] * whole.type.rank), constant([0] * whole.type.rank)
    gaps = emit("subtract", [strides, ones])
    span = emit("add", [sizes, emit("multiply", [emit("maximum", [emit("subtract", [sizes, ones]), zeros]), gaps])])
    after = emit("subtract", [emit("subtract", [vector(sizes_of(whole)), offsets]), span])

    def placed(value: Any) -> Any:
        element = value.type.element_type
        operands = [value, convert(constant(0), element), offsets, after, gaps]
        return emit("dynamic_pad", operands, tensor(whole.type.shape, element))

    mask, true = tensor(source.type.shape, "i1"), convert(constant(1), "i1")
    inside = emit("dynamic_broadcast_in_dim", [true, sizes], mask, broadcast_dimensions=i64_array([]))
    return emit("select", [placed(inside), placed(source), whole])
