"""A static `main` around a function, which takes and returns only element types that the bindings can exchange."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from mlir_passes.verify.child.devices import placed_as_declared
from mlir_passes.verify.child.isolation import function_named
from mlir_passes.verify.child.refinement import refined
from mlir_passes.verify.child.size_operands import is_dynamic
from mlir_passes.verify.emitting import (
    clone,
    constant,
    convert,
    dtype_of,
    emit,
    ir,
    is_token,
    members,
    tensor,
    update_signature,
)
from mlir_passes.verify.protocol import Port, Sizes, element_of


def make_static(isolated: Any, name: str, sizes: Sizes) -> Any:
    """A new module whose `main` runs function `name` at `sizes`, on arrays from `pack`."""
    module = with_main(isolated, name, sizes)
    return refined(module) if is_dynamic(isolated) else module


def with_main(isolated: Any, name: str, sizes: Sizes) -> Any:
    """As `make_static`, but the function stays as it is. A size may be None."""
    module = clone(isolated)
    function = function_named(module, name)
    function.attributes["sym_visibility"] = ir.StringAttr.get("private")
    symbols = ir.SymbolTable(module.operation)
    if "main" in symbols:
        ir.SymbolTable.replace_all_symbol_uses("main", "main.original", module.operation)
        ir.SymbolTable.set_symbol_name(symbols["main"], "main.original")
    _add_main(module, function, sizes)
    return module


def pack(arrays: Sequence[np.ndarray]) -> list[np.ndarray]:
    parts = [part for array in arrays for part in ((array.real, array.imag) if array.dtype.kind == "c" else (array,))]
    return [np.asarray(part, dtype_of(carrier(part.dtype)), order="C") for part in parts]


def unpack(arrays: Sequence[np.ndarray], ports: Sequence[Port]) -> list[np.ndarray]:
    parts, results = iter(arrays), []
    for port in ports:
        results.append(next(parts).astype(port.dtype, copy=False))
        if port.dtype.kind == "c":
            results[-1].imag = next(parts)
    return results


def carrier(dtype: np.dtype) -> str:
    """The element type in which a value, or each part of a complex one, travels. It holds every value exactly."""
    element = element_of(dtype)
    if element.is_inexact:
        return "f64" if element.part.bits == 64 else "f32"
    return f"{'ui' if element.is_unsigned else 'i'}{8 * dtype.itemsize}"


def _add_main(module: Any, function: Any, sizes: Sizes) -> None:
    signature = function.attributes["function_type"].value
    main = ir.Operation.create(
        "func.func", attributes={"sym_name": ir.StringAttr.get("main")}, regions=1, ip=ir.InsertionPoint(module.body)
    )
    block = main.regions[0].blocks.append()
    shapes, fixed = enumerate(sizes.shapes), dict(sizes.values)

    def argument(type_: Any) -> Any:
        if isinstance(type_, ir.TupleType):
            return emit("tuple", [argument(member) for member in members(type_)], type_)
        if is_token(type_):
            return emit("after_all", [], type_)
        (index, shape), dtype = next(shapes), dtype_of(type_.element_type)
        carried = tensor(shape, carrier(dtype))
        value = block.add_argument(carried, ir.Location.unknown())
        if dtype.kind == "c":
            imaginary = block.add_argument(carried, ir.Location.unknown())
            value = emit("complex", [value, imaginary], tensor(shape, type_.element_type))
        elif index in fixed:
            value = constant(np.reshape(fixed[index], shape), carried.element_type)
        return emit("convert", [value], type_)

    def parts(value: Any) -> Iterator[Any]:
        if isinstance(value.type, ir.TupleType):
            for i, member in enumerate(members(value.type)):
                yield from parts(emit("get_tuple_element", [value], member, index=ir.Attribute.parse(f"{i} : i32")))
        elif not is_token(value.type):
            dtype = dtype_of(value.type.element_type)
            if dtype.kind == "c":
                yield from (emit(part, [value], tensor(value.type.shape, carrier(dtype))) for part in ("real", "imag"))
            else:
                yield convert(value, carrier(dtype))

    with ir.InsertionPoint(block):
        callee = {"callee": ir.FlatSymbolRefAttr.get(function.attributes["sym_name"].value)}
        arguments = placed_as_declared(function, [argument(type_) for type_ in signature.inputs])
        call = ir.Operation.create("func.call", signature.results, arguments, callee)
        returned = [part for result in call.results for part in parts(result)]
        ir.Operation.create("func.return", operands=returned)
    update_signature(block)
