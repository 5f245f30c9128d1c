"""Restating tensor, shape and arith ops, and `mhlo.bitcast`, in StableHLO, so that either engine can run them.

Each op is translated alone and literally, with none of the simplifier's rules. A scalar becomes a tensor of rank 0, and
`index` becomes i64. What an op requires of its sizes becomes something that shape refinement checks.
"""

from collections.abc import Callable
from typing import Any

from mlir_passes.verify.child.lowering.arith_ops import lower_arith
from mlir_passes.verify.child.lowering.shape_ops import lower_shape
from mlir_passes.verify.child.lowering.size_vectors import require
from mlir_passes.verify.child.lowering.tensor_ops import lower_bitcast, lower_tensor
from mlir_passes.verify.emitting import (
    compare,
    constant,
    convert,
    emit,
    ir,
    ops_in,
    replace,
    replace_with_body,
    tensor,
)
from mlir_passes.verify.protocol import CannotRun

_DIVISIONS = {"arith.divsi", "arith.divui", "arith.remsi", "arith.remui", "arith.floordivsi", "arith.ceildivsi"}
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
        "arith": lower_arith,
        "mhlo.bitcast": lower_bitcast,
        "shape": lower_shape,
        "tensor": lower_tensor,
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
    require(is_nonzero, "a divisor is zero")
    return emit("select", [is_nonzero, divisor, convert(constant(1), element)])


def _as_tensor(type_: Any) -> Any:
    if isinstance(type_, ir.RankedTensorType):
        return tensor(type_.shape, "i64") if isinstance(type_.element_type, ir.IndexType) else type_
    if isinstance(type_, ir.IntegerType | ir.FloatType):
        return tensor([], type_)
    return tensor([], "i64") if str(type_) in ("index", "!shape.size") else type_
