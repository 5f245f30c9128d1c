"""Sizes as values: scalars of i64, and vectors of them."""

import math
from collections.abc import Sequence
from functools import reduce
from typing import Any

import numpy as np

from mlir_passes.verify.emitting import (
    compare,
    constant,
    convert,
    emit,
    i64,
    ir,
    tensor,
)
from mlir_passes.verify.protocol import CannotRun


def require(condition: Any, message: str) -> None:
    attributes = {
        "call_target_name": ir.StringAttr.get("shape_assertion"),
        "error_message": ir.StringAttr.get(message),
        "has_side_effect": ir.BoolAttr.get(True),
    }
    ir.Operation.create("stablehlo.custom_call", [], [condition], attributes)


def i64_array(values: Sequence[int]) -> Any:
    return ir.DenseI64ArrayAttr.get(list(values))


def mixed(static: Sequence[int], dynamic: list[Any]) -> list[Any]:
    """Values for a list in which each placeholder takes the next of `dynamic`, using it up."""
    placeholder = ir.ShapedType.get_dynamic_size()
    return [dynamic.pop(0) if entry == placeholder else constant(entry) for entry in static]


def sizes_of(value: Any) -> list[Any]:
    return [
        convert(emit("get_dimension_size", [value], tensor([], "i32"), dimension=i64(dim)), "i64")
        for dim in range(value.type.rank)
    ]


def product(sizes: list[Any]) -> Any:
    return reduce(lambda a, b: emit("multiply", [a, b]), sizes, constant(1))


def vector(scalars: list[Any]) -> Any:
    if not scalars:
        return constant([])
    element = scalars[0].type.element_type
    pieces = [emit("reshape", [scalar], tensor([1], element)) for scalar in scalars]
    return emit("concatenate", pieces, tensor([len(pieces)], element), dimension=i64(0))


def entries_of(vector: Any) -> list[Any]:
    if not vector.type.has_static_shape:
        raise CannotRun("a shape of unknown rank is not implemented")
    return [convert(element_at(vector, [constant(i)]), "i64") for i in range(math.prod(vector.type.shape))]


def element_at(source: Any, indices: list[Any]) -> Any:
    ones, element = i64_array([1] * len(indices)), source.type.element_type
    unit = tensor([1] * len(indices), element)
    if all(not isinstance(i.owner, ir.Block) and i.owner.operation.name == "stablehlo.constant" for i in indices):
        # Shape refinement folds `slice`, but not `dynamic_slice`.
        starts = [int(np.array(index.owner.attributes["value"])) for index in indices]
        limits = i64_array([start + 1 for start in starts])
        piece = emit("slice", [source], unit, start_indices=i64_array(starts), limit_indices=limits, strides=ones)
    else:
        piece = emit("dynamic_slice", [source, *indices], unit, slice_sizes=ones)
    return emit("reshape", [piece], tensor([], element))


def reshaped(value: Any, sizes: list[Any], result: Any) -> Any:
    if value.type.has_static_shape and result.has_static_shape:
        return emit("reshape", [value], result)
    require(compare("EQ", product(sizes_of(value)), product(sizes)), "a reshape changes the number of elements")
    return emit("dynamic_reshape", [value, vector(sizes)], result)
