"""Building calls of LAPACK as JAX does, on a batch of real matrices."""

from collections.abc import Mapping, Sequence
from math import nan

from mlir_passes.analysis.structure.lapack import LOWER_CHOLESKY
from mlir_passes.analysis.structure.matrices import LU, SOLVE, Routine
from mlir_passes.datatypes.elements import F32, I32
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.foreign import CUSTOM_CALL
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.lookups import taken_along
from mlir_passes.rules.common.looping import counted_loop


def trsm(b: Builder, a: Value, y: Value, triangle: Routine) -> Value:
    letters = {
        "uplo": "UL"[triangle.is_lower],
        "trans_x": "NT"[triangle.is_transposed],
        "diag": "NU"[triangle.is_unit],
        "side": "RL"[triangle.is_left],
    }
    return _call(b, triangle.name, [a, y], [y.type], letters)[0]


def factorization(b: Builder, routine: Routine, a: Value) -> Sequence[Value]:
    """The results of `getrf` or `potrf`: the factors, any pivots, and a status for each matrix."""
    status = tensor_type(a.shape[:-2], I32)
    if routine.name == LU:
        return _call(b, LU, [a], [a.type, tensor_type(a.shape[:-1], I32), status], {})
    return _call(b, routine.name, [a], [a.type, status], {"uplo": "UL"[routine.is_lower]})


def cholesky(b: Builder, a: Value) -> Value:
    """The lower factor, which is NaN if there is none."""
    factor, status = factorization(b, LOWER_CHOLESKY, a)
    succeeds = b.broadcast(b.compare("EQ", status, b.splat(0, status.type)), a.shape, range(status.rank))
    return triangle_kept(b, b.select(succeeds, factor, b.splat(nan, a.type)), "GE")


def has_gtsv(b: Builder, a: Value) -> bool:
    """Unlike the other routines, it is not spelled out for a back end that lacks it."""
    return not (b.profile and b.profile.lacks_custom_call(_target("gtsv", a)))


def gtsv(b: Builder, bands: Sequence[Value], y: Value) -> Value:
    """The solution for the three diagonals from below to above, which is NaN if the matrix is singular."""
    status = tensor_type(y.shape[:-2], I32)
    *_, x, info = _call(b, "gtsv", [*bands, y], [*(each.type for each in bands), y.type, status], {})
    succeeds = b.broadcast(b.compare("EQ", info, b.splat(0, status)), y.shape, range(status.rank))
    return b.select(succeeds, x, b.splat(nan, y.type))


def row_order(b: Builder, pivots: Value) -> Value:
    """The rows of the matrix that `getrf` has brought to each place."""
    axis = pivots.rank - 1

    def swap(trip: Value, order: Value) -> list[Value]:
        here = b.broadcast(trip, (*pivots.shape[:-1], 1))
        there = b.subtract(taken_along(b, pivots, here, axis), b.splat(1, here.type))
        swapped = order
        for target, source in (here, there), (there, here):
            place, row = (
                b.broadcast(x, order.shape, range(order.rank)) for x in (target, taken_along(b, order, source, axis))
            )
            swapped = b.select(b.compare("EQ", b.iota(order.type, axis), place), row, swapped)
        return [swapped]

    return counted_loop(b, pivots.shape[-1], [b.iota(pivots.type, axis)], swap)[0]


def triangle_kept(b: Builder, x: Value, direction: str) -> Value:
    """Zero, except where the number of the row compares so with that of the column."""
    numbers = tensor_type(x.shape[-2:], I32)
    mask = b.compare(direction, b.iota(numbers, 0), b.iota(numbers, 1))
    return b.select(b.broadcast(mask, x.shape, (x.rank - 2, x.rank - 1)), x, b.splat(0, x.type))


def _target(routine: str, a: Value) -> str:
    return f"lapack_{'s' if a.element is F32 else 'd'}{routine}_ffi"


def _call(
    b: Builder, routine: str, operands: list[Value], types: list[Type], letters: Mapping[str, str]
) -> Sequence[Value]:
    """Matrices lie column by column. Each operand gives its memory to a result, but for the matrix of a solve."""
    rank = operands[-1].rank

    def layouts(ranks: list[int]) -> str:
        orders = [
            [rank - 2, rank - 1, *range(rank - 3, -1, -1)] if each == rank else [*range(each)][::-1] for each in ranks
        ]
        return f"[{', '.join(f'dense<{order or str()}> : tensor<{len(order)}xindex>' for order in orders)}]"

    aliases = [
        f"#stablehlo.output_operand_alias<output_tuple_indices = {[result] * (len(types) > 1)}, "
        f"operand_index = {operand}, operand_tuple_indices = []>"
        for result, operand in enumerate(range(routine == SOLVE, len(operands)))
    ]
    attributes = {
        "call_target_name": f'"{_target(routine, operands[0])}"',
        "backend_config": '""',
        "mhlo.backend_config": f"{{{', '.join(f'{key} = {ord(letter)} : ui8' for key, letter in letters.items())}}}",
        "operand_layouts": layouts([x.rank for x in operands]),
        "result_layouts": layouts([type_.rank for type_ in types]),
        "output_operand_aliases": f"[{', '.join(aliases)}]",
    }
    return b.foreign(CUSTOM_CALL, operands, types, attributes).results
