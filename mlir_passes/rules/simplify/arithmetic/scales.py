"""Scales: factors that are the same for every element, be they splats or broadcasts of a scalar.

Two that meet in a product become one, and what is done to them is done once, on scalars. An optimizer applies the same
scales to every parameter, so there even the new scalar ops are shared.
"""

from collections.abc import Callable

from mlir_passes.datatypes.elements import FLOAT, Element
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim
from mlir_passes.ir.ops.elementwise import Add, Binary, Divide, Multiply, Negate, Select, Subtract
from mlir_passes.ir.ops.movement import BroadcastInDim, Pad, Reshape, Slice
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule

group("arithmetic")

# A number, or a value of rank 0.
Scale = float | Value
# Builds some value times the given scale, with no more ops on tensors than the value had.
Absorber = Callable[[Scale], Value]

# How many ops deep a scale looks for another.
_MOST_READERS = 16
_REACH = 4
_NARROW = Decline("a float of under 32 bits would lose too much of a merged scale")


@rule(
    "merge-scales",
    on=FLOAT,
    numerics=FAST,
    at=EITHER,
    any_operand=Constant | BroadcastInDim | DynamicBroadcastInDim,
    dynamic=True,
)
def merge_scales(
    op: Multiply | Divide, inner: Multiply | Divide | Add | Subtract | Negate | BroadcastInDim | Reshape, b: Builder
) -> Outcome:
    """(x * s * y) * t -> x * (s * t) * y, for scales s and t, through quotients and sums of scaled terms too"""
    outer = op.other(inner)
    if not _is_scale(outer) or _is_scale(inner) or (type(op) is Divide and inner is op.rhs):
        return None
    absorb = _absorber(inner, _REACH, outer.splat is not None, b)
    if absorb is None:
        return None
    if op.element.bits < 32:
        return _NARROW
    scale = _scale_of(outer, b)
    return absorb(scale if type(op) is Multiply else _quotient(1.0, scale, op.element, b))


@rule("merge-scales-of-factors", on=FLOAT, numerics=FAST, at=EITHER)
def merge_scales_of_factors(op: Multiply, scaled: Multiply, b: Builder) -> Outcome:
    """(x * c) * (y * s) -> x * (y * (s * c)), for a splat c and a scale s"""
    x, c = scaled.operands
    if c.splat is None or scaled.use_count != 1 or _is_scale(other := op.other(scaled)):
        return None
    absorb = _absorber(other, _REACH, True, b)
    if absorb is None:
        return None
    return _NARROW if op.element.bits < 32 else b.multiply(x, absorb(c.splat))


@rule("collect-scaled-terms", on=FLOAT, numerics=FAST, at=EITHER)
def collect_scaled_terms(op: Add | Subtract, term: Multiply, b: Builder) -> Outcome:
    """x + x * s -> x * (1 + s); x + (x * r + y) * s -> x * (1 + r * s) + y * s, for scales; differences too"""
    x, (rest, outer) = op.other(term), _split(term)
    if outer is None or term.use_count != 1:
        return None
    decay = None if rest is x else _scaled_term(rest, x)
    if rest is not x and decay is None:
        return None
    element = op.element
    if element.bits < 32:
        return _NARROW
    if x.use_count > _MOST_READERS or any(isinstance(user, Slice | Pad) for user in x.users):
        return Decline("x may be a stencil's, which a back end would then compute again for each shift")
    scale = _product(_scale_of(outer, b), op.sign_of(term), element, b)
    if decay is None:
        return _times(x, _sum(scale, op.sign_of(x), element, b), b)
    assert isinstance(rest, Add | Subtract)
    rate = _product(_scale_of(decay.other(x), b), rest.sign_of(decay), element, b)
    kept = _times(x, _sum(_product(scale, rate, element, b), op.sign_of(x), element, b), b)
    y = rest.other(decay)
    absorb = _absorber(y, _REACH, outer.splat is not None, b) or (lambda s: _times(y, s, b))
    return b.add(kept, absorb(_product(scale, rest.sign_of(y), element, b)))


def _scaled_term(total: Value, x: Value) -> Multiply | None:
    """The `x * scale` among the two terms of `total`, if nothing else uses either."""
    if isinstance(total, Add | Subtract) and total.use_count == 1:
        for term in total.operands:
            if type(term) is Multiply and term.use_count == 1 and x in term.operands and _is_scale(term.other(x)):
                return term
    return None


@rule("select-of-scaled", on=FLOAT, at=(1, 2))
def select_of_scaled(op: Select, scaled: Multiply | Divide, b: Builder) -> Outcome:
    """select(p, x, x * s) -> x * select(p, 1, s), for scalars p and s; likewise for a quotient"""
    pred, on_true, on_false = op.operands
    x, factor = _split(scaled)
    if factor is None or x is not (on_false if scaled is on_true else on_true) or factor.is_constant:
        return None
    if (pred.rank and not _is_scale(pred)) or pred.is_constant or not scaled.has_one_user:
        return Decline("the predicate is not one value, or the product has other users")
    choices = [_scalar(factor, b), b.scalar(1, op.element)]
    chosen = b.select(_scalar(pred, b), *(choices if scaled is on_true else choices[::-1]))
    return b.like(scaled, (x, b.broadcast(chosen, op.shape)))


def _absorber(value: Value, reach: int, is_number: bool, b: Builder) -> Absorber | None:
    """How `value` takes in a scale for free, if it can. Sums take only numbers, or each term would need a broadcast."""
    element = value.type.element
    if _is_scale(value):
        return lambda scale: _spread(_product(_scale_of(value, b), scale, element, b), value, b)
    if not reach or not isinstance(value, Binary | Negate | BroadcastInDim | Reshape):
        return None
    if isinstance(value, Multiply | Divide):
        return _product_absorber(value, reach - 1, is_number, b)
    if value.use_count != 1:
        return None
    if not isinstance(value, Binary):
        inner = _absorber(value.operand, reach - 1, is_number, b)
        return inner and (lambda scale: b.like(value, (inner(scale),)))
    if is_number and isinstance(value, Add | Subtract):
        right = _absorber(value.rhs, reach - 1, True, b)
        left = right and _absorber(value.lhs, reach - 1, True, b)
        if left and right:
            return lambda scale: b.like(value, (left(scale), right(scale)))
    return None


def _product_absorber(op: Multiply | Divide, reach: int, is_number: bool, b: Builder) -> Absorber | None:
    lhs, rhs = op.operands
    x, factor = _split(op)
    if factor is not None and (op.use_count == 1 or _is_only_scaled_again(op)):
        return lambda scale: _times(x, _merged(scale, op, factor, b), b)
    if op.use_count != 1:
        return None
    if type(op) is Multiply and lhs is rhs:
        return _square_absorber(lhs, b) if isinstance(lhs, Multiply | Divide) else None
    if left := _absorber(lhs, reach, is_number, b):
        return lambda scale: b.like(op, (left(scale), rhs))
    if type(op) is Multiply:
        right = _absorber(rhs, reach, is_number, b)
        return right and (lambda scale: b.multiply(lhs, right(scale)))
    divisor, below = _split(rhs) if type(rhs) is Multiply and rhs.use_count == 1 else (rhs, None)
    if below is None:
        return None
    # The scale leaves the divisor, where a learning rate of zero would make an infinity.
    return lambda scale: _times(b.divide(lhs, divisor), _merged(scale, op, below, b), b)


def _square_absorber(root: Multiply | Divide, b: Builder) -> Absorber | None:
    x, factor = _split(root)
    if factor is None or not _is_only_scaled_again(root):
        return None
    return lambda scale: _times(b.multiply(x, x), _merged(_merged(scale, root, factor, b), root, factor, b), b)


def _is_only_scaled_again(value: Value) -> bool:
    """Whether each of its few users scales it or its square, so that all can do without it."""
    if value.use_count > 3:
        return False
    for user in value.users:
        if type(user) is Multiply and user.lhs is user.rhs and user.use_count == 1:
            user = user.users[0]
        if type(user) is not Multiply or _split(user)[1] is None:
            return False
    return True


def _is_scale(value: Value) -> bool:
    return value.splat is not None or (type(value) is BroadcastInDim and value.operands[0].type.size == 1)


def _split(op: Multiply | Divide) -> tuple[Value, Value | None]:
    """What is scaled, and the scale if there is one."""
    lhs, rhs = op.operands
    if _is_scale(rhs):
        return lhs, rhs
    return (rhs, lhs) if type(op) is Multiply and _is_scale(lhs) else (lhs, None)


def _scalar(value: Value, b: Builder) -> Value:
    return b.reshape(value.operand, ()) if isinstance(value, BroadcastInDim) else value


def _scale_of(value: Value, b: Builder) -> Scale:
    return _scalar(value, b) if value.splat is None else value.splat


def _spread(scale: Scale, like: Value, b: Builder) -> Value:
    if isinstance(scale, Value):
        return b.broadcast(scale, like.shape)
    # Only elementwise ops lie between a dynamic value and the op being rewritten, so their sizes agree.
    return b.splat(scale, like.type) if like.type.is_static else b.splat_for(b.anchor, scale, like.element)


def _times(x: Value, scale: Scale, b: Builder) -> Value:
    return x if scale == 1 else b.multiply(x, _spread(scale, x, b))


def _merged(scale: Scale, op: Multiply | Divide, factor: Value, b: Builder) -> Scale:
    return (_product if type(op) is Multiply else _quotient)(scale, _scale_of(factor, b), op.element, b)


def _product(s: Scale, t: Scale, element: Element, b: Builder) -> Scale:
    if not isinstance(s, Value):
        if not isinstance(t, Value):
            return _normal(s * t, element) if s and t else s * t
        s, t = t, s
    return s if t == 1 else b.multiply(s, _as_value(t, element, b))


def _quotient(s: Scale, t: Scale, element: Element, b: Builder) -> Scale:
    if isinstance(t, Value):
        return b.divide(_as_value(s, element, b), t)
    return _product(s, 1 / _normal(t, element), element, b)


def _sum(s: Scale, t: float, element: Element, b: Builder) -> Scale:
    return b.add(s, b.scalar(t, element)) if isinstance(s, Value) else s + t


def _as_value(scale: Scale, element: Element, b: Builder) -> Value:
    return scale if isinstance(scale, Value) else b.scalar(scale, element)


def _normal(number: float, element: Element) -> float:
    if not element.is_normal(number):
        raise Unsupported("the merged scale is not a normal number")
    return number
