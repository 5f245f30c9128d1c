"""The ops of the shape dialect."""

from functools import reduce
from typing import Any

from mlir_passes.verify.child.lowering.size_vectors import element_at, entries_of, product, require, sizes_of, vector
from mlir_passes.verify.emitting import (
    compare,
    constant,
    emit,
)


def lower_shape(op: Any, name: str, operands: list[Any]) -> Any:
    match name:
        case "shape_of":
            return vector(sizes_of(operands[0]))
        case "const_shape":
            return vector([constant(size) for size in op.attributes["shape"]])
        case "const_size":
            return constant(op.attributes["value"].value)
        case "from_extents":
            return vector(operands)
        case "to_extent_tensor" | "from_extent_tensor" | "index_to_size" | "size_to_index":
            return operands[0]
        case "dim":
            return element_at(vector(sizes_of(operands[0])), operands[1:])
        case "get_extent":
            return element_at(operands[0], operands[1:])
        case "num_elements":
            return product(entries_of(operands[0]))
        case "broadcast" | "cstr_broadcastable":
            return vector(_broadcast(operands))
        case "cstr_eq":
            for sizes in zip(*map(entries_of, operands)):
                for size in sizes[1:]:
                    require(compare("EQ", sizes[0], size), "shapes are not equal")
            return constant(1)
        case "cstr_require":
            require(operands[0], op.attributes["msg"].value)
            return constant(1)
        case "const_witness" | "assuming_all":
            return constant(1)
    return None


def _broadcast(shapes: list[Any]) -> list[Any]:
    def meet(a: Any, b: Any) -> Any:
        size = emit("select", [compare("EQ", a, constant(1)), b, a])
        require(emit("or", [compare("EQ", b, size), compare("EQ", b, constant(1))]), "shapes do not broadcast")
        return size

    entries = [entries_of(shape) for shape in shapes]
    rank = max(map(len, entries))
    return [reduce(meet, [sizes[dim] for sizes in entries if len(sizes) >= -dim]) for dim in range(-rank, 0)]
