"""Restating tensor, shape and arith ops, and `mhlo.bitcast`, in StableHLO, so that either engine can run them.

Each op is translated alone and literally, with none of the simplifier's rules. A scalar becomes a tensor of rank 0, and
`index` becomes i64. What an op requires of its sizes becomes something that shape refinement checks.
"""

import math
from collections.abc import Callable, Sequence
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
    ops_in,
    replace,
    replace_with_body,
    tensor,
)
from mlir_passes.verify.protocol import CannotRun

_ELEMENTWISE = {
    **{"addi": "add", "subi": "subtract", "muli": "multiply", "divsi": "divide", "remsi": "remainder"},
    **{"maxsi": "maximum", "minsi": "minimum", "addf": "add", "subf": "subtract", "mulf": "multiply"},
    **{"divf": "divide", "negf": "negate", "maximumf": "maximum", "minimumf": "minimum"},
}
_BITWISE = {"andi": "and", "ori": "or", "xori": "xor", "select": "select"}
_UNSIGNED = {"divui": "divide", "remui": "remainder", "maxui": "maximum", "minui": "minimum"}
_CASTS = {"index_cast", "extsi", "trunci", "sitofp", "fptosi", "extf", "truncf"}
_UNSIGNED_CASTS = {"index_castui", "extui", "uitofp"}
_PREDICATES = ("EQ", "NE", "LT", "LE", "GT", "GE", "LT", "LE", "GT", "GE")
_FIRST_UNSIGNED_PREDICATE = 6
_DIVISIONS = {"arith.divsi", "arith.divui", "arith.remsi", "arith.remui"}
_SIZE_READS = {"tensor.dim", "shape.dim", "shape.shape_of", "stablehlo.get_dimension_size"}


def lower_to_stablehlo(module: Any) -> None:
    ops = ops_in(module)
    divided_by_sizes = _divided_by_sizes(ops)
    for op in ops:
        blocks = [block for region in op.regions for block in region]
        for value in [*op.results, *(argument for block in blocks for argument in block.arguments)]:
            value.set_type(_as_tensor(value.type))
        if op.name == "func.func":
            old = op.attributes["function_type"].value
            new = ir.FunctionType.get([_as_tensor(t) for t in old.inputs], [_as_tensor(t) for t in old.results])
            op.attributes["function_type"] = ir.TypeAttr.get(new)
    lowerings: dict[str, Callable[[Any, str, list[Any]], Any]] = {
        "arith": _arith,
        "mhlo.bitcast": _bitcast,
        "shape": _shape,
        "tensor": _tensor,
    }
    for op in ops:
        dialect, _, name = op.name.partition(".")
        lower = lowerings.get(op.name) or lowerings.get(dialect)
        if lower is None or name in ("assuming", "assuming_yield"):
            continue
        with ir.InsertionPoint(op):
            if op.name in _DIVISIONS and op.result in divided_by_sizes:
                op.operands[1] = _nonzero(op.operands[1])
            value = lower(op, name, list(op.operands))
            if value is None:
                raise CannotRun(f"{op.name} is not implemented")
            # A shape keeps its known length, which the ops that use it need.
            if dialect != "shape" and value.type != op.result.type:
                value = emit("convert", [value], op.result.type)
        replace(op, [value])
    for op in reversed([op for op in ops_in(module) if op.name == "shape.assuming"]):
        replace_with_body(op, op)


def _divided_by_sizes(ops: list[Any]) -> set[Any]:
    """The results of scalar divisions whose divisor follows from the shapes alone, so that refinement can check it."""
    sizes: set[Any] = set()
    constants: set[Any] = set()
    for op in ops:
        if op.name in ("arith.constant", "stablehlo.constant"):
            constants.add(op.result)
        elif op.name in _SIZE_READS or (
            op.name.startswith(("arith.", "shape.", "tensor."))
            and any(value in sizes for value in op.operands)
            and all(value in sizes or value in constants for value in op.operands)
        ):
            sizes.update(op.results)
    divisions = [op for op in ops if op.name in _DIVISIONS and not isinstance(op.result.type, ir.RankedTensorType)]
    return {op.result for op in divisions if op.operands[1] in sizes}


def _nonzero(divisor: Any) -> Any:
    """In arith a zero divisor is undefined. A 1 stands in for it, so that later sizes can still be worked out."""
    element = divisor.type.element_type
    is_nonzero = compare("NE", divisor, convert(constant(0), element))
    _require(is_nonzero, "a divisor is zero")
    return emit("select", [is_nonzero, divisor, convert(constant(1), element)])


def _as_tensor(type_: Any) -> Any:
    if isinstance(type_, ir.RankedTensorType):
        return tensor(type_.shape, "i64") if isinstance(type_.element_type, ir.IndexType) else type_
    if isinstance(type_, ir.IntegerType | ir.FloatType):
        return tensor([], type_)
    return tensor([], "i64") if str(type_) in ("index", "!shape.size") else type_


def _arith(op: Any, name: str, operands: list[Any]) -> Any:
    result = op.result.type
    if name == "constant":
        value = op.attributes["value"]
        if "index" in str(value.type):
            numbers = value.value if isinstance(value, ir.IntegerAttr) else np.array(value)
            return constant(np.broadcast_to(numbers, result.shape))
        is_tensor = isinstance(value.type, ir.RankedTensorType)
        return emit("constant", [], result, value=value if is_tensor else ir.DenseElementsAttr.get_splat(result, value))
    if name in _BITWISE:
        return emit(_BITWISE[name], operands, result)
    if name in _UNSIGNED:
        return emit(_UNSIGNED[name], [_unsigned(operand) for operand in operands])
    if name in _UNSIGNED_CASTS:
        return _unsigned(operands[0])
    if name == "cmpi":
        predicate = op.attributes["predicate"].value
        unsigned = predicate >= _FIRST_UNSIGNED_PREDICATE
        return compare(_PREDICATES[predicate], *(map(_unsigned, operands) if unsigned else operands))
    if any(str(value.type.element_type) == "i1" for value in [*operands, op.result]):
        return None  # To arith an i1 is a signed number, and to StableHLO a truth value.
    if name in _ELEMENTWISE:
        return emit(_ELEMENTWISE[name], operands, result)
    return operands[0] if name in _CASTS else None


def _shape(op: Any, name: str, operands: list[Any]) -> Any:
    match name:
        case "shape_of":
            return _vector(_sizes(operands[0]))
        case "const_shape":
            return _vector([constant(size) for size in op.attributes["shape"]])
        case "const_size":
            return constant(op.attributes["value"].value)
        case "from_extents":
            return _vector(operands)
        case "to_extent_tensor" | "from_extent_tensor" | "index_to_size" | "size_to_index":
            return operands[0]
        case "dim":
            return _element(_vector(_sizes(operands[0])), operands[1:])
        case "get_extent":
            return _element(operands[0], operands[1:])
        case "num_elements":
            return _product(_entries(operands[0]))
        case "broadcast" | "cstr_broadcastable":
            return _vector(_broadcast(operands))
        case "cstr_eq":
            for sizes in zip(*map(_entries, operands)):
                for size in sizes[1:]:
                    _require(compare("EQ", sizes[0], size), "shapes are not equal")
            return constant(1)
        case "cstr_require":
            _require(operands[0], op.attributes["msg"].value)
            return constant(1)
        case "const_witness" | "assuming_all":
            return constant(1)
    return None


def _tensor(op: Any, name: str, operands: list[Any]) -> Any:
    result = op.result.type
    match name:
        case "cast":
            return operands[0]
        case "dim":
            return _element(_vector(_sizes(operands[0])), operands[1:])
        case "rank":
            return constant(operands[0].type.rank)
        case "extract":
            return _element(operands[0], operands[1:])
        case "from_elements":
            return emit("reshape", [_vector(operands)], result)
        case "concat":
            return emit("concatenate", operands, result, dimension=op.attributes["dim"])
        case "reshape":
            return _reshape(operands[0], _entries(operands[1]), result)
        case "collapse_shape":
            sizes = _sizes(operands[0])
            groups = op.attributes["reassociation"]
            return _reshape(operands[0], [_product([sizes[dim.value] for dim in group]) for group in groups], result)
        case "expand_shape":
            sizes = _mixed(op.attributes["static_output_shape"], operands[1:])
            for size, group in zip(_sizes(operands[0]), op.attributes["reassociation"]):
                _require(compare("EQ", size, _product([sizes[dim.value] for dim in group])), "sizes do not split a dim")
            return _reshape(operands[0], sizes, result)
        case "empty" | "splat":
            filler = operands.pop(0) if name == "splat" else convert(constant(0), result.element_type)
            shape = _vector(_mixed(result.shape, operands))
            return emit("dynamic_broadcast_in_dim", [filler, shape], result, broadcast_dimensions=_array([]))
        case "extract_slice":
            return _extract_slice(op, operands[0], operands[1:])
    return None


def _bitcast(op: Any, name: str, operands: list[Any]) -> Any:
    """The operand's elements in the order of its memory, read in the result's layout."""

    def major_to_minor(layout: str, rank: int) -> list[int]:
        return np.array(op.attributes[layout]).tolist()[::-1] if rank and layout in op.attributes else list(range(rank))

    def transposed(value: Any, order: list[int]) -> Any:
        type_ = tensor([value.type.shape[dim] for dim in order], value.type.element_type)
        return emit("transpose", [value], type_, permutation=_array(order))

    source, result = operands[0], op.result.type
    if source.type.element_type != result.element_type or math.prod(source.type.shape) != math.prod(result.shape):
        return None
    order = major_to_minor("result_layout", result.rank)
    memory = transposed(source, major_to_minor("source_layout", source.type.rank))
    stored = emit("reshape", [memory], tensor([result.shape[dim] for dim in order], result.element_type))
    return transposed(stored, np.argsort(order).tolist())


def _extract_slice(op: Any, source: Any, dynamic: list[Any]) -> Any:
    offsets, sizes, strides = (_mixed(op.attributes[f"static_{n}"], dynamic) for n in ("offsets", "sizes", "strides"))
    limits = []
    for offset, size, stride in zip(offsets, sizes, strides):
        span = emit("add", [emit("multiply", [emit("subtract", [size, constant(1)]), stride]), constant(1)])
        limits.append(emit("add", [offset, emit("maximum", [span, constant(0)])]))
    declared = list(op.attributes["static_sizes"])
    bounds = [_vector(offsets), _vector(limits), _vector(strides)]
    sliced = emit("real_dynamic_slice", [source, *bounds], tensor(declared, source.type.element_type))
    kept: list[Any] = []
    wanted = op.result.type.shape
    for size, static in zip(sizes, declared):
        if wanted[len(kept) : len(kept) + 1] == [static]:
            kept.append(size)
    return _reshape(sliced, kept, op.result.type)


def _broadcast(shapes: list[Any]) -> list[Any]:
    def meet(a: Any, b: Any) -> Any:
        size = emit("select", [compare("EQ", a, constant(1)), b, a])
        _require(emit("or", [compare("EQ", b, size), compare("EQ", b, constant(1))]), "shapes do not broadcast")
        return size

    entries = [_entries(shape) for shape in shapes]
    rank = max(map(len, entries))
    return [reduce(meet, [sizes[dim] for sizes in entries if len(sizes) >= -dim]) for dim in range(-rank, 0)]


def _require(condition: Any, message: str) -> None:
    attributes = {
        "call_target_name": ir.StringAttr.get("shape_assertion"),
        "error_message": ir.StringAttr.get(message),
        "has_side_effect": ir.BoolAttr.get(True),
    }
    ir.Operation.create("stablehlo.custom_call", [], [condition], attributes)


def _array(values: Sequence[int]) -> Any:
    return ir.DenseI64ArrayAttr.get(list(values))


def _unsigned(value: Any) -> Any:
    width = value.type.element_type.width
    return value if width == 1 else convert(value, f"ui{width}")


def _mixed(static: Sequence[int], dynamic: list[Any]) -> list[Any]:
    """Values for a list in which each placeholder takes the next of `dynamic`, using it up."""
    placeholder = ir.ShapedType.get_dynamic_size()
    return [dynamic.pop(0) if entry == placeholder else constant(entry) for entry in static]


def _sizes(value: Any) -> list[Any]:
    return [
        convert(emit("get_dimension_size", [value], tensor([], "i32"), dimension=i64(dim)), "i64")
        for dim in range(value.type.rank)
    ]


def _product(sizes: list[Any]) -> Any:
    return reduce(lambda a, b: emit("multiply", [a, b]), sizes, constant(1))


def _vector(scalars: list[Any]) -> Any:
    if not scalars:
        return constant([])
    element = scalars[0].type.element_type
    pieces = [emit("reshape", [scalar], tensor([1], element)) for scalar in scalars]
    return emit("concatenate", pieces, tensor([len(pieces)], element), dimension=i64(0))


def _entries(vector: Any) -> list[Any]:
    if not vector.type.has_static_shape:
        raise CannotRun("a shape of unknown rank is not implemented")
    return [convert(_element(vector, [constant(i)]), "i64") for i in range(math.prod(vector.type.shape))]


def _element(source: Any, indices: list[Any]) -> Any:
    ones, element = _array([1] * len(indices)), source.type.element_type
    unit = tensor([1] * len(indices), element)
    if all(not isinstance(i.owner, ir.Block) and i.owner.operation.name == "stablehlo.constant" for i in indices):
        # Shape refinement folds `slice`, but not `dynamic_slice`.
        starts = [int(np.array(index.owner.attributes["value"])) for index in indices]
        limits = _array([start + 1 for start in starts])
        piece = emit("slice", [source], unit, start_indices=_array(starts), limit_indices=limits, strides=ones)
    else:
        piece = emit("dynamic_slice", [source, *indices], unit, slice_sizes=ones)
    return emit("reshape", [piece], tensor([], element))


def _reshape(value: Any, sizes: list[Any], result: Any) -> Any:
    if value.type.has_static_shape and result.has_static_shape:
        return emit("reshape", [value], result)
    _require(compare("EQ", _product(_sizes(value)), _product(sizes)), "a reshape changes the number of elements")
    return emit("dynamic_reshape", [value, _vector(sizes)], result)
