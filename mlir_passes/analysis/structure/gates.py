"""SiLU and the two forms of GELU: `x` times a function of `x` that rises from 0 to 1."""

import math
from dataclasses import dataclass
from typing import Any

from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.terms import coefficients_of, factors_of, is_about, unscaled, unshifted
from mlir_passes.ir.foreign import COMPOSITE, target_of
from mlir_passes.ir.ops.elementwise import Divide, Exponential, Multiply, Subtract
from mlir_passes.ir.values import Op, Value

_LINEAR, _CUBIC = math.sqrt(2 / math.pi), math.sqrt(2 / math.pi) * 0.044715

# For each curve f: the gate is `slope * f(p(x)) + offset`, and the polynomial p tells the patterns apart.
_GATES: dict[str, tuple[float, float, dict[str, tuple[float, ...]]]] = {
    "stablehlo.logistic": (1, 0, {"silu": (0, 1), "gelu-tanh": (0, 2 * _LINEAR, 0, 2 * _CUBIC)}),
    "stablehlo.tanh": (0.5, 0.5, {"gelu-tanh": (0, _LINEAR, 0, _CUBIC)}),
    "chlo.erf": (0.5, 0.5, {"gelu-erf": (0, math.sqrt(0.5))}),
    "chlo.erfc": (0.5, 0, {"gelu-erf": (0, -math.sqrt(0.5))}),
}
_ODD = ("stablehlo.tanh", "chlo.erf")


@dataclass(frozen=True, kw_only=True)
class Gated(Match):
    x: Value
    # The op that makes the curve, and its argument as a polynomial in `x`. None for `x / (1 + exp(-x))`.
    curve: Op | None
    coefficients: tuple[float, ...]

    @property
    def operands(self) -> list[Value]:
        return [self.x]


def gated_at(op: Op) -> Gated | None:
    if isinstance(op, Divide):
        return _silu_as_quotient(op)
    if not isinstance(op, Multiply):
        return None
    scale, factors = factors_of(op, lambda x: x.use_count == 1)
    if len(factors) != 2:
        return None
    return _gated(op, scale, *factors) or _gated(op, scale, *factors[::-1])


def curve_name(x: Any) -> str | None:
    """An export wraps each CHLO op in a composite of its name."""
    name = getattr(x, "name", None)
    return target_of(x) if name == COMPOSITE and len(x.operands) == 1 else name


def _gated(root: Op, scale: float, x: Value, gate: Value) -> Gated | None:
    offset, rest = unshifted(gate)
    slope, curve = unscaled(rest)
    if isinstance(gate, Subtract) and gate.lhs.splat is not None:
        offset, slope, curve = gate.lhs.splat, -1.0, gate.rhs
    name = curve_name(curve)
    if name not in _GATES or curve.type is not x.type or (found := coefficients_of(curve.operands[0], x)) is None:
        return None
    if name in _ODD and slope * scale < 0:
        slope, found = -slope, -found
    wanted_slope, wanted_offset, patterns = _GATES[name]
    if (slope * scale, offset * scale) != (wanted_slope, wanted_offset):
        return None
    for pattern, wanted in patterns.items():
        if len(found) == len(wanted) and all(is_about(a, b, x.element) for a, b in zip(found, wanted)):
            return Gated(pattern=pattern, root=root, x=x, curve=curve, coefficients=tuple(found.tolist()))
    return None


def _silu_as_quotient(op: Divide) -> Gated | None:
    one, power = unshifted(op.rhs)
    if one == 1 and isinstance(power, Exponential) and unscaled(power.operand) == (-1, op.lhs):
        return Gated(pattern="silu", root=op, x=op.lhs, curve=None, coefficients=(0.0, 1.0))
    return None
