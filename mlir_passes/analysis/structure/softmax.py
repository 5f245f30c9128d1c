"""Softmax and its logarithm."""

from dataclasses import dataclass
from typing import Any

from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.placement import Placed, missing, reduced, source_of, whole
from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.ops.elementwise import Add, Divide, Exponential, Log, Maximum, Multiply, Subtract
from mlir_passes.ir.values import Op, Value


@dataclass(frozen=True, kw_only=True)
class Softmax(Match):
    x: Value
    axes: tuple[int, ...]
    # The type in which the powers are summed.
    sum_element: Element
    # It is `x - (log(sum) + max)`, which rounds at the size of the maximum.
    adds_maximum: bool = False

    @property
    def operands(self) -> list[Value]:
        return [self.x]

    @property
    def attributes(self) -> dict[str, Any]:
        return {"axes": self.axes}


def softmax_at(op: Op) -> Softmax | None:
    """`exp(x - max(x)) / sum(exp(x - max(x)))`, or the product with the reciprocal of that sum."""
    if isinstance(op, Divide):
        powers, factor = op.lhs, op.rhs
    elif isinstance(op, Multiply):
        powers, factor = op.operands if isinstance(op.lhs, Exponential) else op.operands[::-1]
    else:
        return None
    if not isinstance(powers, Exponential):
        return None
    total = source_of(whole(factor))
    if isinstance(op, Multiply):
        if not isinstance(total.value, Divide) or total.value.lhs.splat != 1:
            return None
        total = total.at(total.value.rhs)
    axes = missing(total, whole(op))
    x = unshifted_by_maximum(powers.operand, axes)
    if x is None or reduced(total, Add, axes) != whole(powers):
        return None
    return Softmax(pattern="softmax", root=op, x=x, axes=axes, sum_element=total.value.element)


def log_softmax_at(op: Op) -> Softmax | None:
    """`(x - max(x)) - log(sum(exp(x - max(x))))`, or with the two subtrahends added first."""
    if not isinstance(op, Subtract):
        return None
    log, peak = source_of(whole(op.rhs)), None
    if isinstance(log.value, Add):
        log, peak = sorted(map(log.at, log.value.operands), key=lambda term: not isinstance(term.value, Log))
    if not isinstance(log.value, Log):
        return None
    axes, total = missing(log, whole(op)), log.at(log.value.operand)
    powers = reduced(total, Add, axes)
    if powers is None or not isinstance(powers.value, Exponential) or powers.value.type is not op.type:
        return None
    shifted = powers.value.operand
    x = unshifted_by_maximum(shifted, axes)
    if x is None or powers != whole(powers.value) or op.lhs is not (shifted if peak is None else x):
        return None
    if peak is not None and not _is_maximum(peak, x, axes):
        return None
    element = total.value.element
    return Softmax(pattern="log-softmax", root=op, x=x, axes=axes, sum_element=element, adds_maximum=peak is not None)


def unshifted_by_maximum(shifted: Value, axes: tuple[int, ...]) -> Value | None:
    """`x`, if `shifted` is `x - max(x)` over these axes."""
    if axes and isinstance(shifted, Subtract) and _is_maximum(source_of(whole(shifted.rhs)), shifted.lhs, axes):
        return shifted.lhs
    return None


def _is_maximum(peak: Placed, x: Value, axes: tuple[int, ...]) -> bool:
    return missing(peak, whole(x)) == axes and reduced(peak, Maximum, axes) == source_of(whole(x))
