"""Layer norm and RMS norm, each with or without a scale and a bias."""

from dataclasses import dataclass
from itertools import permutations
from math import prod
from typing import Any, NamedTuple

from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.placement import Placed, missing, reduced, source_of, whole
from mlir_passes.analysis.structure.terms import factors_of, is_about, terms_of, unscaled, unshifted
from mlir_passes.ir.ops.elementwise import Add, Convert, Divide, Maximum, Multiply, Negate, Power, Rsqrt, Sqrt, Subtract
from mlir_passes.ir.values import Op, Value


@dataclass(frozen=True, kw_only=True)
class Norm(Match):
    x: Value
    axes: tuple[int, ...]
    epsilon: float
    # These vary along `axes` and no others, which are their labels.
    scale: Placed | None
    bias: Placed | None
    # It subtracts the mean from `x` before it squares or scales.
    centres_first: bool

    @property
    def operands(self) -> list[Value]:
        return [self.x, *(each.value for each in (self.scale, self.bias) if each)]

    @property
    def attributes(self) -> dict[str, Any]:
        return {"axes": self.axes, "epsilon": self.epsilon, "has_scale": bool(self.scale), "has_bias": bool(self.bias)}

    @property
    def converts(self) -> bool:
        return any(isinstance(op, Convert) for op in self.ops) or any(
            x.element is not self.root.element for x in self.operands
        )


class _Product(NamedTuple):
    """`constant * rsqrt(spread)`, times the factors."""

    constant: float
    spread: Placed
    factors: list[Value]


def norm_at(op: Op) -> Norm | None:
    """`(x - mean) * rsqrt(variance + epsilon) * scale + bias`, in any grouping or multiplied out."""
    terms = terms_of(op)
    products = [_normalized(sign, term) for sign, term in terms] if len(terms) <= 3 else []
    main, shift = (next((each for each in products if each and each.constant == sign), None) for sign in (1, -1))
    if main is None or len(main.factors) > 2 or not (axes := missing(main.spread, whole(op))):
        return None
    others = [term for term, product in zip(terms, products) if product is None or product not in (main, shift)]
    bias = _source(others[0][1]) if others else None
    if len(terms) != 1 + bool(shift) + bool(bias) or (bias and (others[0][0] != 1 or bias.labels != axes)):
        return None
    rows = _Rows(op, axes)
    epsilon, variance = unshifted(main.spread.value)
    # With a single row, only the variance tells the data from the scale.
    for data, *scales in permutations(main.factors) if main.factors else ():
        scale = _source(scales[0]) if scales else None
        if (scale and scale.labels != axes) or (shift and not _is_scaled_mean(shift, main, data, rows)):
            continue
        x = data.lhs if not shift and isinstance(data, Subtract) and rows.uncentred(whole(data)) else data
        is_centred, moment = x is not data or shift is not None, main.spread.at(variance)
        squared = _square_root_of(rows.mean_of(moment))
        is_two_pass = squared is not None and (rows.uncentred(squared) if is_centred else squared) == _source(x)
        if is_two_pass or (is_centred and rows.is_one_pass_variance(moment, _source(x))):
            return Norm(
                pattern="layer-norm" if is_centred else "rms-norm",
                root=op,
                x=x,
                axes=axes,
                epsilon=epsilon,
                scale=scale,
                bias=bias,
                centres_first=is_two_pass and shift is None,
            )
    return None


def _is_scaled_mean(shift: _Product, main: _Product, data: Value, rows: "_Rows") -> bool:
    """Whether `shift` is `main` with the mean of `data` in place of `data`."""
    scales = [_source(x) for x in main.factors if x is not data]
    means = [placed for placed in map(_source, shift.factors) if placed not in scales]
    means = [each.at(each.value.operand) if _is_negated_statistic(each, shift.spread) else each for each in means]
    is_alike = shift.spread == main.spread and len(shift.factors) == len(main.factors)
    return is_alike and len(means) == 1 and rows.mean_of(means[0]) == _source(data)


class _Rows:
    """Statistics over some axes of tensors in the shape of `like`."""

    def __init__(self, like: Value, axes: tuple[int, ...]) -> None:
        self.like, self.axes = whole(like), axes
        self.share = 1 / prod(like.shape[axis] for axis in axes)

    def mean_of(self, mean: Placed) -> Placed | None:
        """What is averaged, if the value is a mean."""
        share, total = unscaled(mean.value)
        if missing(mean, self.like) != self.axes or not is_about(share, self.share, self.like.element):
            return None
        return reduced(mean.at(total), Add, self.axes)

    def uncentred(self, centred: Placed) -> Placed | None:
        """`x`, if the value is `x - mean(x)`."""
        if not isinstance(centred.value, Subtract):
            return None
        x, mean = map(centred.at, centred.value.operands)
        return x if self.mean_of(mean) == x else None

    def is_one_pass_variance(self, variance: Placed, x: Placed) -> bool:
        """`mean(x * x) - mean(x) * mean(x)`, perhaps kept from falling below zero."""
        if isinstance(variance.value, Maximum) and variance.value.rhs.splat == 0:
            variance = variance.at(variance.value.lhs)
        if not isinstance(variance.value, Subtract):
            return False
        mean_square, squared_mean = map(variance.at, variance.value.operands)
        mean = _square_root_of(squared_mean)
        return mean is not None and self.mean_of(mean) == x == _square_root_of(self.mean_of(mean_square))


def _source(x: Value) -> Placed:
    return source_of(whole(x))


def _square_root_of(square: Placed | None) -> Placed | None:
    op: Any = square and square.value
    if square and ((isinstance(op, Multiply) and op.lhs is op.rhs) or (isinstance(op, Power) and op.rhs.splat == 2)):
        return square.at(op.lhs)
    return None


def _normalized(sign: int, term: Value) -> _Product | None:
    if not isinstance(term, Multiply | Divide):
        return None
    # The factor `rsqrt(variance) * scale` is used twice where the product is multiplied out.
    constant, factors = factors_of(term, lambda x: x.use_count == 1 or _holds_inverse_root(x))
    for index, x in enumerate(factors):
        others, spread = factors[:index] + factors[index + 1 :], _under_inverse_root(_source(x))
        if spread is None and isinstance(x, Divide) and isinstance((root := _source(x.rhs)).value, Sqrt):
            others, spread = [x.lhs, *others], root.at(root.value.operand)
        if spread:
            flips = sum(_is_negated_statistic(_source(other), spread) for other in others)
            return _Product(sign * constant * (-1) ** flips, spread, others)
    return None


def _is_negated_statistic(factor: Placed, spread: Placed) -> bool:
    return isinstance(factor.value, Negate) and factor.labels == spread.labels


def _holds_inverse_root(x: Value) -> bool:
    """Whether it is the product of a reciprocal deviation and a scale. A norm of a norm has a full-size factor."""
    if not isinstance(x, Multiply) or x.use_count != 2:
        return False
    first, second = map(_source, x.operands)
    return set(first.labels).isdisjoint(second.labels) and any(map(_under_inverse_root, (first, second)))


def _under_inverse_root(placed: Placed) -> Placed | None:
    op = placed.value
    if isinstance(op, Rsqrt) or (isinstance(op, Power) and op.rhs.splat == -0.5):
        return placed.at(op.operands[0])
    if isinstance(op, Divide) and op.lhs.splat == 1 and isinstance(op.rhs, Sqrt):
        return placed.at(op.rhs.operand)
    return None
