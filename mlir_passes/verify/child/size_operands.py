"""The operands that hold sizes, which must become constants before a program can run."""

from typing import Any

from mlir_passes.verify.emitting import call_target, ops_in, outline

# For each op that takes sizes as values, the first of the operands that hold them.
_FIRST_SIZE_OPERAND = {
    "stablehlo.dynamic_broadcast_in_dim": 1,
    "stablehlo.dynamic_conv": 2,
    "stablehlo.dynamic_gather": 2,
    "stablehlo.dynamic_iota": 0,
    "stablehlo.dynamic_pad": 2,
    "stablehlo.dynamic_reshape": 1,
    "stablehlo.real_dynamic_slice": 1,
}


def is_dynamic(module: Any) -> bool:
    return any(map(size_operands, ops_in(module))) or "?x" in outline(module)


def size_operands(op: Any) -> range:
    """The positions of the operands that must be constants before `op` can run."""
    count = len(op.operands)
    return range(0 if call_target(op) == "shape_assertion" else _FIRST_SIZE_OPERAND.get(op.name, count), count)
