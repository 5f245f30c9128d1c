"""How much arithmetic a program does."""

import math
import re
from typing import Any

from mlir_passes.verify.emitting import ir, main_block, ops_in
from mlir_passes.verify.protocol import CannotRun

_ASSUMED_TRIP_COUNT = 8
_MOST_ELEMENTS = 500_000_000


def work_of(module: Any) -> int:
    """A rough count of the scalar operations in one run."""
    ops = ops_in(module)
    arguments = main_block(module).arguments
    if (
        max([sum(map(element_count, arguments)), *(element_count(result) for op in ops for result in op.results)])
        > _MOST_ELEMENTS
    ):
        raise CannotRun(f"its arguments, or one of its values, have more than {_MOST_ELEMENTS:,} elements")
    work = sum(element_count(result) * terms_per_result(op) for op in ops for result in op.results)
    return work * (_ASSUMED_TRIP_COUNT if any(op.name == "stablehlo.while" for op in ops) else 1)


def terms_per_result(op: Any) -> int:
    """Roughly how many terms go into each element that `op` gives."""
    match op.name:
        case "stablehlo.reduce":
            return max(1, element_count(op.operands[0]) // max(1, element_count(op.results[0])))
        case "stablehlo.reduce_window":
            return math.prod(op.attributes["window_dimensions"])
        case "stablehlo.dot_general":
            contracted = re.search(
                r"lhs_contracting_dimensions = \[(.*?)\]", str(op.attributes["dot_dimension_numbers"])
            )
            shape = op.operands[0].type.shape
            return math.prod(shape[int(dim)] for dim in re.findall(r"\d+", contracted[1] if contracted else ""))
        case "stablehlo.convolution":
            kernel = re.findall(r"x\[(.*?)\]", str(op.attributes["dimension_numbers"]))[0].split(", ")
            return math.prod(size for size, role in zip(op.operands[1].type.shape, kernel) if role != "o")
        case "stablehlo.fft":
            return math.prod(op.attributes["fft_length"])
        case "stablehlo.cholesky" | "stablehlo.triangular_solve" | "stablehlo.custom_call" if len(op.operands):
            return max(getattr(op.operands[0].type, "shape", [])[-2:], default=1)
    return 1


def element_count(value: Any) -> int:
    return math.prod(value.type.shape) if isinstance(value.type, ir.RankedTensorType) else 1
