"""Factorizations and triangular solves, as StableHLO's ops or as the calls of LAPACK that JAX writes for the CPU."""

import re
from typing import NamedTuple

from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import Type, tensor_type
from mlir_passes.ir.foreign import CUSTOM_CALL, target_of
from mlir_passes.ir.values import Op, Opaque

MATRIX_OPS = ("stablehlo.cholesky", "stablehlo.triangular_solve", CUSTOM_CALL)
CHOLESKY, SOLVE, LU, QR, TIMES_Q = "potrf", "trsm", "getrf", "geqrf", "ormqr"

_TARGET = re.compile("lapack_([sdcz])(potrf|trsm|getrf|geqrf|ormqr)_ffi")
_ELEMENTS = {"s": "f32", "d": "f64", "c": "complex<f32>", "z": "complex<f64>"}
_SETTINGS = {
    CHOLESKY: {"uplo"},
    SOLVE: {"side", "uplo", "diag", "trans_x"},
    LU: set(),
    QR: set(),
    TIMES_Q: {"left", "transpose"},
}


class Routine(NamedTuple):
    """The first operand is a batch of matrices. The other fields say how it is read."""

    name: str
    # Then a factorization also gives LAPACK's `info`, and leaves the triangle that it does not read as it was.
    is_lapack: bool
    is_lower: bool = True
    is_left: bool = True
    is_unit: bool = False
    is_transposed: bool = False
    is_conjugated: bool = False

    @property
    def flips(self) -> bool:
        """Whether a solve reads its matrix transposed, once it is stated from the left: x a = y is a' x' = y'."""
        return self.is_transposed == self.is_left

    def order_of_rows(self, count: int) -> range:
        """In which a solve finds its unknowns."""
        return range(count)[:: 1 if self.is_lower != self.flips else -1]


def routine_of(op: Op) -> Routine | None:
    """None unless its shapes are static, not empty, and those that the routine has."""
    if not isinstance(op, Opaque) or op.name not in MATRIX_OPS or not op.operands or op.operands[0].rank < 2:
        return None
    if not all(x.type.is_regular and x.size for x in (*op.operands, *op.results)):
        return None
    if "routine" not in vars(op):
        vars(op)["routine"] = _of_call(op) if op.name == CUSTOM_CALL else _of_op(op)
    routine: Routine | None = vars(op)["routine"]
    return routine if routine and _result_types(op, routine) == [x.type for x in op.results] else None


def _of_op(op: Opaque) -> Routine:
    given = op.attributes
    if op.name == "stablehlo.cholesky":
        return Routine(CHOLESKY, False, given.get("lower") == "true")
    is_lower, is_left, is_unit = (given[key] == "true" for key in ("lower", "left_side", "unit_diagonal"))
    turn = given["transpose_a"]
    return Routine(SOLVE, False, is_lower, is_left, is_unit, "NO_TRANSPOSE" not in turn, "ADJOINT" in turn)


def _of_call(op: Opaque) -> Routine | None:
    found = _TARGET.fullmatch(target_of(op) or "")
    if not found or op.operands[0].element.name != _ELEMENTS[found[1]]:
        return None
    given, name = op.attributes, found[2]
    config = given.get("mhlo.backend_config", "") + given.get("backend_config", "")
    settings = {key: chr(int(code)) for key, code in re.findall(r"(\w+) = (\d{1,3}) : ui8", config)}
    settings |= dict(re.findall(r"(\w+) = (true|false)", config))
    if settings.keys() != _SETTINGS[name] or given.get("has_side_effect") == "true":
        return None
    is_left = settings.get("side") != "R" and settings.get("left") != "false"
    turn = settings.get("trans_x", "C" if settings.get("transpose") == "true" else "N")
    return Routine(
        name, True, settings.get("uplo") != "U", is_left, settings.get("diag") == "U", turn != "N", turn == "C"
    )


def _result_types(op: Op, routine: Routine) -> list[Type] | None:
    """None if the operands do not fit each other."""
    a, last = op.operands[0], op.operands[-1]
    *batch, rows, columns = a.shape
    info, steps = tensor_type(batch, I32), (*batch, min(rows, columns))
    if len(op.operands) != {SOLVE: 2, TIMES_Q: 3}.get(routine.name, 1):
        return None
    if routine.name == LU:
        return [a.type, tensor_type(steps, I32), info]
    if routine.name == QR:
        return [a.type, tensor_type(steps, a.element)]
    if routine.name == TIMES_Q:
        if op.operands[1].type is not tensor_type(steps, a.element):
            return None
    elif rows != columns:
        return None
    if routine.name == CHOLESKY:
        return [a.type, info] if routine.is_lapack else [a.type]
    fits = last.rank == a.rank and list(last.shape[:-2]) == batch and last.shape[-1 - routine.is_left] == rows
    return [last.type] if fits and last.element is a.element else None
