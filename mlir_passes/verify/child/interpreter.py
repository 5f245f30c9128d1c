"""Running a static module on StableHLO's reference interpreter, around its known faults."""

import re
from typing import Any

import numpy as np

from mlir_passes.bindings.host import stablehlo_library
from mlir_passes.verify.child.work import element_count
from mlir_passes.verify.emitting import (
    call_target,
    compare,
    constant,
    convert,
    dense,
    emit,
    ir,
    ops_in,
    replace,
    tensor,
)
from mlir_passes.verify.protocol import CannotRun, Run

# The interpreter aborts on these, and a new process costs more than this list.
_NOT_INTERPRETED = {
    f"stablehlo.{name}"
    for name in (
        *("batch_norm_grad", "batch_norm_inference", "batch_norm_training", "cholesky", "custom_call", "einsum"),
        *("fft", "rng_bit_generator", "torch_index_select", "triangular_solve"),
    )
}
_INDEX_OPERANDS = {
    "stablehlo.dynamic_slice": lambda op: range(1, len(op.operands)),
    "stablehlo.dynamic_update_slice": lambda op: range(2, len(op.operands)),
    "stablehlo.gather": lambda op: [1],
    "stablehlo.scatter": lambda op: [len(op.results)],
}


def on_interpreter(module: Any) -> Run:
    for op in ops_in(module):
        if op.name in _NOT_INTERPRETED or not op.name.startswith(("stablehlo.", "func.", "builtin.", "sdy.mesh")):
            raise CannotRun(f"{call_target(op) or op.name} is not implemented")
        if op.name in _INDEX_OPERANDS:
            _make_indices_signed(op)
        if op.name == "stablehlo.scatter":
            _copy_scatter_inputs(op)
        elif op.name == "stablehlo.compare" and "compare_type" in op.attributes:
            _spell_out_total_order(op)
        elif op.name in ("stablehlo.divide", "stablehlo.remainder"):
            _define_division(op)
        elif op.name in ("stablehlo.dot_general", "stablehlo.convolution") and not all(map(element_count, op.operands)):
            # The interpreter aborts on a sum of no terms.
            with ir.InsertionPoint(op):
                replace(op, [convert(constant(np.zeros(op.result.type.shape)), op.result.type.element_type)])
        elif op.name == "stablehlo.convolution":
            _widen_factors(op)
            _put_features_last(op)
    main = ir.SymbolTable(module.operation)["main"]
    elements = [type_.element_type for type_ in main.attributes["function_type"].value.inputs]

    def run(arrays: list[np.ndarray]) -> list[np.ndarray]:
        results = stablehlo_library().eval_module(module, [dense(a, element) for a, element in zip(arrays, elements)])
        return [np.array(result) if len(result) else np.empty(result.type.shape) for result in results]

    return run


def _copy_scatter_inputs(op: Any) -> None:
    """The interpreter of jaxlib 0.10 writes into these operands, which may have other readers."""
    with ir.InsertionPoint(op):
        for i in range(len(op.results)):
            op.operands[i] = emit("convert", [op.operands[i]])


def _make_indices_signed(op: Any) -> None:
    """The interpreter takes an unsigned index whose top bit is set for a negative one."""
    for i in _INDEX_OPERANDS[op.name](op):
        index = op.operands[i]
        if index.type.element_type.is_unsigned:
            with ir.InsertionPoint(op):
                beyond_any_size = constant(np.full(index.type.shape, 2**62), "ui64")
                op.operands[i] = convert(emit("minimum", [convert(index, "ui64"), beyond_any_size]), "i64")


def _spell_out_total_order(op: Any) -> None:
    """The interpreter compares as usual, though in the total order -0.0 is below 0.0 and NaN has a place."""
    if "TOTALORDER" not in str(op.attributes["compare_type"]):
        return
    width = max(32, op.operands[0].type.element_type.width)
    with ir.InsertionPoint(op):
        for i, operand in enumerate(list(op.operands)):
            shape, integer = operand.type.shape, f"i{width}"
            bits = emit("bitcast_convert", [convert(operand, f"f{width}")], tensor(shape, integer))
            zero, magnitude = (constant(np.full(shape, number), integer) for number in (0, 2 ** (width - 1) - 1))
            op.operands[i] = emit("select", [compare("LT", bits, zero), emit("xor", [bits, magnitude]), bits])
    del op.attributes["compare_type"]


def _widen_factors(op: Any) -> None:
    """The interpreter would sum a convolution in the type of its operands, and not in that of its result."""
    element = op.result.type.element_type
    with ir.InsertionPoint(op):
        for i, factor in enumerate(list(op.operands)):
            if factor.type.element_type != element:
                op.operands[i] = convert(factor, element)


def _put_features_last(op: Any) -> None:
    """The interpreter aborts on a convolution whose axes are in some other orders."""
    given = [roles.split(", ") for roles in re.findall(r"\[(.*?)\]", str(op.attributes["dimension_numbers"]))]
    spatial = [str(axis) for axis in range(len(given[0]) - 2)]
    usual = [["b", *spatial, "f"], [*spatial, "i", "o"], ["b", *spatial, "f"]]
    if given == usual:
        return

    def moved_type(value: Any, order: list[int]) -> Any:
        return tensor([value.type.shape[axis] for axis in order], value.type.element_type)

    def transposed(value: Any, order: list[int]) -> Any:
        return emit("transpose", [value], moved_type(value, order), permutation=ir.DenseI64ArrayAttr.get(order))

    orders = [list(map(old.index, new)) for old, new in zip(given, usual)]
    numbers = "#stablehlo.conv<[{}]x[{}]->[{}]>".format(*map(", ".join, usual))
    attributes = {name: op.attributes[name] for name in op.attributes}
    attributes["dimension_numbers"] = ir.Attribute.parse(numbers)
    with ir.InsertionPoint(op):
        operands = list(map(transposed, op.operands, orders))
        result = emit("convolution", operands, moved_type(op.result, orders[2]), **attributes)
        replace(op, [transposed(result, list(map(usual[2].index, given[2])))])


def _define_division(op: Any) -> None:
    """Give integer division by zero and overflow XLA's results. The interpreter's vary by version, or it crashes."""
    result, (dividend, divisor) = op.result, op.operands
    element = result.type.element_type
    if not isinstance(element, ir.IntegerType):
        return

    def filled(value: int) -> Any:
        return constant(np.full(result.type.shape, value), element)

    divides = op.name == "stablehlo.divide"
    with ir.InsertionPoint(op):
        by_zero = compare("EQ", divisor, filled(0))
        safe = emit("select", [by_zero, filled(1), divisor])
        if not element.is_unsigned:
            lowest = compare("EQ", dividend, filled(-(2 ** (element.width - 1))))
            safe = emit("select", [emit("and", [lowest, compare("EQ", divisor, filled(-1))]), filled(1), safe])
        value = emit("divide" if divides else "remainder", [dividend, safe])
        result.replace_all_uses_with(emit("select", [by_zero, filled(-1) if divides else dividend, value]))
    op.erase()
