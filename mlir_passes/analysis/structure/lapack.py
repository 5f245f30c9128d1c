"""The calls of LAPACK that JAX writes for real matrices, and the ops that it puts around them."""

import numpy as np

from mlir_passes.analysis.structure.matrices import CHOLESKY, LU, SOLVE, Routine, routine_of
from mlir_passes.analysis.structure.sparsity import known_elements
from mlir_passes.ir.ops.elementwise import Compare, Select
from mlir_passes.ir.ops.movement import unmoved
from mlir_passes.ir.values import Op, Value, producer_of

LOWER, UPPER, UNIT_LOWER = (
    Routine(SOLVE, True),
    Routine(SOLVE, True, is_lower=False),
    Routine(SOLVE, True, is_unit=True),
)
LOWER_CHOLESKY, PIVOTED_LU = Routine(CHOLESKY, True), Routine(LU, True)


def real_call(x: Value | None, *names: str) -> Routine | None:
    """How `x` calls one of these routines of LAPACK, if it does so on real, square matrices."""
    if not isinstance(x, Op) or (routine := routine_of(x)) is None or routine.name not in names:
        return None
    a = x.operands[0]
    is_usual = routine.is_lapack and a.element.is_float and a.shape[-1] == a.shape[-2]
    return routine._replace(is_conjugated=False) if is_usual else None


def call_behind(factors: Value, routine: Routine) -> Op | None:
    """The call of `select(compare(info, 0), its factors, NaN)`, which is how JAX reports a failure."""
    if not isinstance(factors, Select) or not np.isnan(factors.on_false.splat or 0):
        return None
    call, test = producer_of(factors.on_true), unmoved(factors.pred)
    if call is None or real_call(call, routine.name) != routine or factors.on_true is not call.results[0]:
        return None
    if not isinstance(test, Compare) or test.direction != ("GE" if routine.name == LU else "EQ") or test.rhs.splat != 0:
        return None
    return call if unmoved(test.lhs) is call.results[-1] else None


def factored_by_cholesky(x: Value) -> Value | None:
    """The matrix whose lower factor `x` is, with zeros above it and NaN in it on failure."""
    if not isinstance(x, Select) or x.on_false.splat != 0 or (call := call_behind(x.on_true, LOWER_CHOLESKY)) is None:
        return None
    mask = known_elements(x.pred)
    is_lower = mask is not None and (mask == np.tri(x.shape[-1], dtype=bool)).all()
    return call.operands[0] if is_lower else None
