"""Random rounding for a compiled program: the factors are arguments, so one compilation serves every noisy run.

Each op reads its factors from a random place in a pool. There is a pool for each element type and size of error.
"""

import math
from typing import Any

import numpy as np

from mlir_passes.verify.child.noise import PRODUCT_SUMS, SUMS, does_round, relative_error
from mlir_passes.verify.child.work import element_count, terms_per_result
from mlir_passes.verify.child.xla import ALIGNMENT, aligned_empty
from mlir_passes.verify.emitting import add_argument, call_target, dtype_of, emit, ir, ops_in, sees_main, tensor
from mlir_passes.verify.protocol import element_of

# Each result of these may depend on every element of an operand.
_BATCH_NORMS = {"batch_norm_grad", "batch_norm_inference", "batch_norm_training"}
_MIXING = {"fft", "cholesky", "triangular_solve", "sdy.manual_computation"} | _BATCH_NORMS
# A library reduces the operand of these to a small range first, which moves it.
_RANGE_REDUCING = {"sine", "cosine", "tan", "log", "exponential", "power"}
_BASIC = {"add", "subtract", "multiply", "divide", "sqrt", "convert"}
# In terms of a sum whose error is the same.
_LIBRARY_TERMS, _HIDDEN_TERMS = 32, 256
_PLACES, _WINDOWS = 1024, 64


class NoisePools:
    """Makes the `main` of an inlined module round at random. It then takes the arrays of `factors` too."""

    def __init__(self, module: Any) -> None:
        self._rng = np.random.default_rng(0)
        sites = [site for op in ops_in(module) for site in _sites(op)]
        lengths: dict[tuple[np.dtype, float], int] = {}
        for _, value, _, terms in sites:
            kind = _kind(value, terms)
            lengths[kind] = max(lengths.get(kind, 0), element_count(value) + _PLACES)
        pools = {kind: add_argument(module, tensor([n], element_of(kind[0]).name)) for kind, n in lengths.items()}
        for op, value, operand, terms in sites:
            pool = pools[_kind(value, terms)]
            if operand is None:
                uses = [(use.owner, use.operand_number) for use in value.uses]
                with ir.InsertionPoint.after(op):
                    moved = self._jittered(value, pool)
                for user, index in uses:
                    user.operands[index] = moved
            else:
                with ir.InsertionPoint(op):
                    op.operands[operand] = self._jittered(op.operands[operand], pool)
        self._pools = [self._filled(*kind, length + _WINDOWS * ALIGNMENT) for kind, length in lengths.items()]

    def factors(self, seed: int) -> list[np.ndarray]:
        """Each seed has another window on the same random numbers."""
        start = seed % _WINDOWS * ALIGNMENT
        return [pool[start : start + len(pool) - _WINDOWS * ALIGNMENT] for pool in self._pools]

    def _jittered(self, value: Any, pool: Any) -> Any:
        start, count = int(self._rng.integers(_PLACES)), element_count(value)
        box = {"start_indices": start, "limit_indices": start + count, "strides": 1}
        attributes = {name: ir.DenseI64ArrayAttr.get([bound]) for name, bound in box.items()}
        factors = emit("slice", [pool], tensor([count], pool.type.element_type), **attributes)
        return emit("multiply", [value, emit("reshape", [factors], value.type)])

    def _filled(self, dtype: np.dtype, error: float, length: int) -> np.ndarray:
        def errors() -> np.ndarray:
            return (self._rng.random(length, np.float32) - 0.5) * (2 * error)

        pool = aligned_empty((length,), dtype)
        pool[:] = errors() + 1j * errors() if dtype.kind == "c" else errors()
        pool += dtype.type(1)
        return pool


def _sites(op: Any) -> list[tuple[Any, Any, int | None, int]]:
    """Each value to move, with its position if it is an operand, and the terms of the sum whose error it gets."""
    name = op.name.removeprefix("stablehlo.")
    mixes = name in _MIXING or (call_target(op) or "").startswith("lapack_")
    if not (mixes or does_round(op) or _narrows(op)) or not sees_main(op):
        return []
    operands = [(i, value) for i, value in enumerate(op.operands) if _is_inexact(value)]
    terms = _HIDDEN_TERMS if name == "sdy.manual_computation" else terms_per_result(op)
    if name in PRODUCT_SUMS:
        # One factor moves every term, and the smaller one is seldom a weight.
        operands = sorted(operands, key=lambda operand: element_count(operand[1]))[:1]
        if operands and dtype_of(operands[0][1].type.element_type).itemsize < 4:
            terms = 1  # The sum is made in f32.
    elif not (mixes or name in SUMS or name in _RANGE_REDUCING):
        operands = []
    if not (mixes or name in SUMS or name in _BASIC):
        return [(op, x, i, 1) for i, x in operands] + [(op, x, None, _LIBRARY_TERMS) for x in _inexact_results(op)]
    # Moving the operands of an addition moves its result by enough.
    results = [] if name in ("add", "subtract") else _inexact_results(op)
    return [(op, x, i, terms) for i, x in operands] + [(op, x, None, terms) for x in results]


def _kind(value: Any, terms: int) -> tuple[np.dtype, float]:
    dtype = dtype_of(value.type.element_type)
    # A narrow type's library functions are computed in f32, and rounded once.
    terms = 1 if dtype.itemsize < 4 and terms <= _LIBRARY_TERMS else terms
    return dtype, relative_error(dtype, 4 ** math.ceil(math.log(max(terms, 4), 4)))


def _narrows(op: Any) -> bool:
    if op.name != "stablehlo.convert" or not (_is_inexact(op.result) and _is_inexact(op.operands[0])):
        return False
    source, result = (element_of(dtype_of(value.type.element_type)) for value in (op.operands[0], op.result))
    # What comes straight from an argument is the same in both programs.
    return not result.holds_all_of(source) and not isinstance(op.operands[0].owner, ir.Block)


def _inexact_results(op: Any) -> list[Any]:
    return list(filter(_is_inexact, op.results))


def _is_inexact(value: Any) -> bool:
    return isinstance(getattr(value.type, "element_type", None), ir.FloatType | ir.ComplexType)
