"""Making a program round at random, to learn how far its results may move under the `rounding` promise.

This is stochastic arithmetic. No fixed tolerance suits both a sum that cancels and one that does not, but the spread
of a few noisy runs does: it is wide exactly where last bits, the order of a sum or the sign of a zero matter.
"""

import math
from typing import Any

import ml_dtypes
import numpy as np

from mlir_passes.verify.child.work import terms_per_result
from mlir_passes.verify.emitting import children, compare, constant, dtype_of, emit, ir, ops_in, tensor
from mlir_passes.verify.protocol import Noise, epsilon

PRODUCT_SUMS = {"dot_general", "convolution"}
_FOLDS = {"reduce", "reduce_window", "scatter", "select_and_scatter"}
SUMS = {"add", "subtract"} | PRODUCT_SUMS | _FOLDS
_PARTIAL = {"divide", "power", "sqrt", "rsqrt", "log", "log_plus_one", "exponential", "exponential_minus_one", "tan"}
_ROUNDING = SUMS | _PARTIAL | {"multiply", "cbrt", "sine", "cosine", "tanh", "logistic", "atan2"}
_SIGNING_ZEROS = _ROUNDING | {"negate", "abs", "maximum", "minimum", "clamp", "select", "remainder", "pad"}
CONTROL_FLOW = {"builtin.module", "func.func", "stablehlo.while", "stablehlo.if", "stablehlo.case", "stablehlo.map"}


def inject(module: Any, noise: Noise) -> None:
    """The noise is made of constants, which suits the interpreter: it has nothing to compile."""
    rng = np.random.default_rng(noise.seed)
    for op in ops_in(module):
        name = op.name.removeprefix("stablehlo.")
        if name not in _SIGNING_ZEROS or op.parent.name not in CONTROL_FLOW:
            continue
        rounds = does_round(op)
        terms = max(1, terms_per_result(op))
        if rounds and name in SUMS:
            with ir.InsertionPoint(op):
                for i, operand in enumerate(list(op.operands)):
                    if _is_inexact(operand):
                        term = _spoil_near_overflow(operand, terms, name in PRODUCT_SUMS, rng)
                        op.operands[i] = _jitter(term, terms, rng)
        if name in _PARTIAL and _is_real(op.result):
            # These turn the sign of a zero into more than a sign, and the zero may be an argument's.
            with ir.InsertionPoint(op):
                for i, operand in enumerate(list(op.operands)):
                    op.operands[i] = _flip_zeros(operand, rng)
        for result in filter(_is_inexact, op.results):
            uses = [(use.owner, use.operand_number) for use in result.uses]
            with ir.InsertionPoint.after(op):
                value = _jitter(result, terms, rng) if rounds else result
                if _is_real(value):
                    value = _flip_zeros(value, rng)
                    if noise.real_numbers and name in _PARTIAL:
                        value = _spoil_undefined(value, rng)
            for user, index in uses:
                user.operands[index] = value


def does_round(op: Any) -> bool:
    name = op.name.removeprefix("stablehlo.")
    return any(map(does_round, children(op))) if name in _FOLDS else name in _ROUNDING


def relative_error(dtype: np.dtype, terms: int) -> float:
    """That of a sum of `terms` terms, which grows like a random walk."""
    return min(epsilon(dtype) * max(1.5, math.sqrt(terms) / 2), max(epsilon(dtype), 1 / 16))


def _is_real(value: Any) -> bool:
    return isinstance(value.type.element_type, ir.FloatType)


def _is_inexact(value: Any) -> bool:
    return _is_real(value) or isinstance(value.type.element_type, ir.ComplexType)


def _like(value: Any, array: Any) -> Any:
    return constant(np.broadcast_to(array, value.type.shape), value.type.element_type)


def _jitter(value: Any, terms: int, rng: np.random.Generator) -> Any:
    dtype, shape = dtype_of(value.type.element_type), value.type.shape
    size = relative_error(dtype, terms)
    factor: Any = 1 + rng.uniform(-size, size, shape)
    if not _is_real(value):
        return emit("multiply", [value, _like(value, factor + 1j * rng.uniform(-size, size, shape))])
    # A factor this near to 1 does not move a subnormal.
    step = float(ml_dtypes.finfo(dtype).smallest_subnormal) * rng.integers(-1, 1, shape, endpoint=True)
    moved = emit("add", [emit("multiply", [value, _like(value, factor)]), _like(value, step)])
    return emit("select", [compare("EQ", value, _like(value, 0.0)), value, moved])


def _flip_zeros(value: Any, rng: np.random.Generator) -> Any:
    zeros = _like(value, rng.choice([0.0, -0.0], value.type.shape))
    return emit("select", [compare("EQ", value, zeros), zeros, value])


def _spoil_near_overflow(term: Any, terms: int, is_factor: bool, rng: np.random.Generator) -> Any:
    """Whether a sum of huge terms overflows depends on its order, so let nothing that follows from one be stable."""
    if not _is_real(term):
        return term
    limit = float(ml_dtypes.finfo(dtype_of(term.type.element_type)).max) / max(4, terms)
    huge = compare("GT", emit("abs", [term]), _like(term, math.sqrt(limit) if is_factor else limit))
    spoiled = _like(term, rng.choice([0.0, np.nan]))
    return emit("select", [emit("and", [huge, emit("is_finite", [term], huge.type)]), spoiled, term])


def _spoil_undefined(value: Any, rng: np.random.Generator) -> Any:
    """An identity of real numbers promises nothing outside its domain, even if a later op hides the NaN."""
    finite = emit("is_finite", [value], tensor(value.type.shape, "i1"))
    return emit("select", [finite, value, _like(value, rng.normal(0, 8, value.type.shape))])
