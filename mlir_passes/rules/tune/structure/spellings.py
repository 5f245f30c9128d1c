"""Each pattern as JAX writes it, which is what back ends look for."""

from collections.abc import Sequence
from functools import singledispatch
from math import prod
from typing import Any

from mlir_passes.analysis.structure.attention import Attention
from mlir_passes.analysis.structure.gates import Gated, curve_name
from mlir_passes.analysis.structure.match import Match
from mlir_passes.analysis.structure.norms import Norm
from mlir_passes.analysis.structure.placement import Placed
from mlir_passes.analysis.structure.softmax import Softmax
from mlir_passes.analysis.structure.terms import unscaled
from mlir_passes.datatypes.attributes import DotAxes
from mlir_passes.ir.combiners import Combiner, identity_of
from mlir_passes.ir.ops.elementwise import Add, Exponential, Log, Logistic, Maximum, Rsqrt, Tanh
from mlir_passes.ir.values import Unsupported, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.builder import Builder
from mlir_passes.shapes.permutation import other_axes, permute


@singledispatch
def spelled(match: Match, b: Builder) -> Value:
    """What replaces the root. Raises `Unsupported` if the result would move further than the level allows."""
    raise NotImplementedError


@spelled.register
def _softmax(match: Softmax, b: Builder) -> Value:
    x, axes = match.x, match.axes
    _needs_fast(match.adds_maximum, match, b)
    shifted = b.subtract(x, _spread(_reduced(x, axes, Maximum, b), x, b))
    powers = b.elementwise(Exponential, shifted)
    total = b.convert(_reduced(b.convert(powers, match.sum_element), axes, Add, b), x.element)
    if match.pattern == "softmax":
        return b.divide(powers, _spread(total, x, b))
    return b.subtract(shifted, _spread(b.elementwise(Log, total), x, b))


@spelled.register
def _norm(match: Norm, b: Builder) -> Value:
    x, axes = match.x, match.axes
    if match.converts and x.element.bits < 32:
        raise Unsupported("its statistics need their wider type")
    _needs_fast(match.converts or not match.centres_first, match, b)

    def mean(y: Value) -> Value:
        total, count = _reduced(y, axes, Add, b), prod(x.shape[axis] for axis in axes)
        if not y.element.is_normal(1 / count):
            raise Unsupported("the type cannot hold the share of one element")
        return _times(total, 1 / count, b)

    def weight(placed: Placed) -> Value:
        compact = b.reshape(b.convert(placed.value, x.element), [x.shape[axis] for axis in axes])
        return b.reshape(compact, x.shape) if compact.size == x.size else b.broadcast(compact, x.shape, axes)

    centred = b.subtract(x, _spread(mean(x), x, b)) if match.pattern == "layer-norm" else x
    variance = mean(b.multiply(centred, centred))
    y = b.multiply(centred, _spread(b.elementwise(Rsqrt, _plus(variance, match.epsilon, b)), x, b))
    if match.scale:
        y = b.multiply(y, weight(match.scale))
    return b.add(y, weight(match.bias)) if match.bias else y


@spelled.register
def _gated(match: Gated, b: Builder) -> Value:
    x, curve, coefficients = match.x, match.curve, match.coefficients
    if match.pattern == "silu" or curve is None:
        _needs_fast(curve is None, match, b)
        return b.multiply(x, b.elementwise(Logistic, x))
    if match.pattern == "gelu-erf":
        gate: Value = b.copy(curve, {curve.operands[0]: _times(x, coefficients[1], b)})
        return b.multiply(_times(x, 0.5, b), gate if curve_name(curve) == "chlo.erfc" else _plus(gate, 1, b))
    # `1 + tanh` loses the digits that `logistic` keeps below zero.
    _needs_fast(isinstance(curve, Logistic), match, b)
    linear = coefficients[1] / (2 if isinstance(curve, Logistic) else 1)
    cubic = _times(b.multiply(b.multiply(x, x), x), coefficients[3] / coefficients[1], b)
    gate = _plus(b.elementwise(Tanh, _times(b.add(x, cubic), linear, b)), 1, b)
    return b.multiply(x, _times(gate, 0.5, b))


@spelled.register
def _attention(match: Attention, b: Builder) -> Value:
    """The scale is on the scores and not on the query or the key, and both dots have the same batch axes."""
    dot, bare = match.scores.value, {match.query.value, match.key.value}
    copies: dict[Value, Value] = {}
    # Scores that are not yet scaled could overflow.
    if bare != set(dot.operands) and dot.element.bits >= 32 and b.allows(FAST, dot.element):
        scales, operands = zip(*[(1.0, x) if x in bare else unscaled(x) for x in dot.operands])
        copies[dot] = _times(b.like(dot, operands), prod(scales), b)
        for op in match.ops:
            if not copies.keys().isdisjoint(op.operands):
                copies[op] = b.copy(op, copies)
    last = match.result._replace(value=copies.get(match.root, match.root))
    return _with_batch(last, match.scores.by_axis[: len(dot.axes.lhs_batching_dimensions)], b)


def _with_batch(dot: Placed, wanted: list[Any], b: Builder) -> Value:
    """The dot with its batch axes in the order of these labels, where None is an axis of size 1."""
    op = dot.value
    batch = dot.by_axis[: len(op.axes.lhs_batching_dimensions)]
    labels = [label for label in wanted if label]
    if batch == wanted or set(labels) != set(batch) - {None}:
        return op
    operands, batches, sums = [], [], []
    for x, axes, summed in zip(op.operands, op.axes[:2], op.axes[2:]):
        kept = other_axes(x.rank, [axis for axis, label in zip(axes, batch) if not label])
        units = iter(range(wanted.count(None)))
        place = {axis: wanted.count(None) + index for index, axis in enumerate(kept)}
        operands.append(b.reshape(x, (1,) * wanted.count(None) + permute(x.shape, kept)))
        batches.append(tuple(place[axes[batch.index(label)]] if label else next(units) for label in wanted))
        sums.append(tuple(place[axis] for axis in summed))
    new = b.dot_general(operands[0], operands[1], DotAxes(*batches, *sums), op.element, op.precision)
    order = [wanted.index(label) for label in batch if label]
    order += other_axes(new.rank, order)
    return b.reshape(new if labels == [label for label in batch if label] else b.transpose(new, order), op.shape)


def _needs_fast(holds: bool, match: Match, b: Builder) -> None:
    if holds and not b.allows(FAST, match.root.element):
        raise Unsupported("only the fast level allows the change from this spelling")


def _reduced(x: Value, axes: Sequence[int], combiner: Combiner, b: Builder) -> Value:
    """The reduced axes stay, with size 1."""
    reduction = b.reduce(x, b.scalar(identity_of(combiner, x.element) or 0, x.element), axes, combiner)
    return b.reshape(reduction, [1 if axis in axes else size for axis, size in enumerate(x.shape)])


def _spread(statistic: Value, like: Value, b: Builder) -> Value:
    return b.broadcast(statistic, like.shape, range(like.rank))


def _times(x: Value, factor: float, b: Builder) -> Value:
    return b.multiply(x, b.splat(factor, x.type))


def _plus(x: Value, term: float, b: Builder) -> Value:
    return b.add(x, b.splat(term, x.type)) if term else x
