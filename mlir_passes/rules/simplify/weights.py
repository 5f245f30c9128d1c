"""Scales, biases and batch norm, folded into the constant weights of convolutions and dots.

On floats these need `fast`: scaling the terms of a sum, and not the sum, moves the point at which it overflows.
"""

from typing import Any, NamedTuple

import numpy as np

from mlir_passes.datatypes.elements import FLOAT, NUMBER, Element
from mlir_passes.evaluate.conversion import narrowed, widened
from mlir_passes.ir.combiners import is_narrow
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.dynamic import DynamicBroadcastInDim, reads_only_sizes
from mlir_passes.ir.ops.elementwise import Add, Multiply
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape
from mlir_passes.ir.ops.products import BatchNormInference, Convolution, DotGeneral, Product
from mlir_passes.ir.values import Op, Unsupported, Value
from mlir_passes.numerics import FAST
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.procedural import EITHER
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.constants import stored_elements, stored_shape
from mlir_passes.rules.common.sums import FULL_PRECISION, NARROW_SUM
from mlir_passes.rules.simplify.dot.sides import result_axes, sides_of
from mlir_passes.shapes.permutation import argsort, other_axes
from mlir_passes.shapes.reshape import unmodified_dims

group("weights")

_NO_LAYER = Decline("the operand is not a product with constant weights, all of it used only here")
_OTHER_AXES = Decline("the constant varies along an axis that the weights do not have")

# A scaled input is looked at from each of its users, so their number is bounded.
_MOST_USERS = 4


class _Layer(NamedTuple):
    """A product with weights that nothing else uses, and the constant that is added to it."""

    product: Op
    weights: Value
    bias: Value | None = None

    @property
    def input(self) -> Value:
        return self.product.other(self.weights)

    @property
    def output_axes(self) -> dict[int, int]:
        """The axis of the weights for each axis of the result that has one."""
        op = self.product
        if isinstance(op, Convolution):
            return {op.axes.output_feature: op.axes.kernel_output_feature}
        assert isinstance(op, DotGeneral)
        return {place: axis for axis, place in result_axes(op, sides_of(op, self.weights)[0]).items()}

    @property
    def input_axes(self) -> dict[int, int]:
        """The axis of the weights for each axis of the input that has one."""
        op = self.product
        if isinstance(op, Convolution):
            return {op.axes.input_feature: op.axes.kernel_input_feature}
        assert isinstance(op, DotGeneral)
        weights, x = sides_of(op, self.weights)
        return dict(zip(x.batch + x.summed, weights.batch + weights.summed))

    def rebuilt(self, x: Value, weights: Value, b: Builder, **fields: Any) -> Value:
        return b.like(self.product, [weights if old is self.weights else x for old in self.product.operands], **fields)


@rule("scale-into-weights", at=EITHER, any_operand=Constant | BroadcastInDim, on=NUMBER, numerics=FAST)
def scale_into_weights(op: Multiply, x: Convolution | DotGeneral | Add | Reshape, b: Builder) -> Outcome:
    """(product(x, w) + c) * s -> product(x, w * s) + c * s, for a convolution or dot and constants w, c and s"""
    scale, end = op.other(x), _unshaped(x)
    layer = _layer_ending_in(end) if scale.is_constant and x.use_count == 1 else None
    if layer is None:
        return _NO_LAYER
    places = _axes_in(x, end)
    if not _varies_only_along(scale, _chained(places, layer.output_axes)):
        return _OTHER_AXES
    return b.reshape(_scaled_output(layer, _aligned(_numbers(scale), places, end.rank), None, b), op.shape)


@rule(
    "dynamic-scale-into-weights", at=EITHER, any_operand=DynamicBroadcastInDim, on=NUMBER, numerics=FAST, dynamic=True
)
def dynamic_scale_into_weights(op: Multiply, x: Convolution | DotGeneral | Add, b: Builder) -> Outcome:
    """(product(x, w) + c) * s -> product(x, w * s) + c * s, for dynamic broadcasts of constants c and s"""
    bias: Any = next(filter(_is_spread_constant, x.operands), None) if isinstance(x, Add) else None
    scale, product = op.other(x), x.other(bias) if bias else x
    layer = _layer(product) if _is_spread_constant(scale) else None
    # A user that reads only sizes does not mind other weights.
    if layer is None or any(sum(not reads_only_sizes(user) for user, _ in y.uses) != 1 for y in (x, product)):
        return _NO_LAYER
    factor = _spread_numbers(scale)
    if any(size != 1 and axis not in layer.output_axes for axis, size in enumerate(factor.shape)):
        return _OTHER_AXES
    with b.before(layer.product):
        weights = _scaled_weights(layer.weights, _aligned(factor, layer.output_axes, layer.weights.rank), b)
    b.set_operand(layer.product, layer.product.operands.index(layer.weights), weights)
    if bias is None:
        return product
    with np.errstate(all="ignore"):
        shift = _spread_numbers(bias) * factor
    stored = _finite_constant(shift, shift.shape, op.element, b)
    return b.add(
        product, b.op(DynamicBroadcastInDim, (stored, bias.target), op.type, tuple(range(op.rank)), None, None)
    )


def _is_spread_constant(x: Value) -> bool:
    return isinstance(x, DynamicBroadcastInDim) and x.operand.is_constant


def _spread_numbers(x: Any) -> np.ndarray:
    return _aligned(_numbers(x.operand), dict(enumerate(x.dims)), x.rank)


@rule("batch-norm-into-weights", on=FLOAT, numerics=FAST)
def batch_norm_into_weights(op: BatchNormInference, x: Convolution | DotGeneral | Add, b: Builder) -> Outcome:
    """batch_norm_inference(product(x, w) + c) -> product(x, w * s) + c2, when all but x are constants"""
    layer = _layer_ending_in(x)
    if layer is None:
        return _NO_LAYER
    if not all(value.is_constant for value in op.operands[1:]):
        return Decline("the statistics are not constants")
    if op.feature_axis not in layer.output_axes:
        return _OTHER_AXES
    new_axes = other_axes(op.rank, (op.feature_axis,))
    gamma, beta, mean, variance = (np.expand_dims(_numbers(value), new_axes) for value in op.operands[1:])
    with np.errstate(all="ignore"):
        scale = gamma / np.sqrt(variance + op.epsilon)
        return _scaled_output(layer, scale, beta - mean * scale, b)


@rule("input-scale-into-weights", at=EITHER, any_operand=Constant, on=NUMBER, numerics=FAST)
def input_scale_into_weights(op: Convolution | DotGeneral, x: Multiply | Reshape, b: Builder) -> Outcome:
    """product(x * s, w) -> product(x, w * s), when every user of x * s can do so"""
    scaled = _unshaped(x)
    if not isinstance(scaled, Multiply):
        return None
    scale, layer = _constant_operand(scaled), _layer(op)
    if scale is None or layer is None:
        return Decline("the scale or the weights are not constant, or the weights have other users")
    if not _all_users_absorb(scaled, scale):
        return Decline("a user cannot take the scale into its weights")
    factor = _aligned(_numbers(scale), _axes_in(scaled, x), x.rank)
    if isinstance(op, Convolution) and op.feature_groups > 1 and factor.size > 1:
        # Each output feature sees only the input features of its own group.
        inputs, outputs = op.axes.kernel_input_feature, op.axes.kernel_output_feature
        per_output = factor.reshape(op.feature_groups, -1).repeat(op.rhs.shape[outputs] // op.feature_groups, axis=0)
        factor = _aligned(per_output, {0: outputs, 1: inputs}, op.rank)
    else:
        factor = _aligned(factor, layer.input_axes, layer.weights.rank)
    return layer.rebuilt(b.reshape(scaled.other(scale), x.shape), _scaled_weights(layer.weights, factor, b), b)


@rule("input-bias-into-bias", at=EITHER, any_operand=Constant, on=NUMBER, numerics=FAST)
def input_bias_into_bias(op: DotGeneral, x: Add | Reshape, b: Builder) -> Outcome:
    """dot(x + c, w) + c2 -> dot(x, w) + (dot(c, w) + c2), when every user of x + c can do so"""
    shifted = _unshaped(x)
    if not isinstance(shifted, Add):
        return None
    shift, layer = _constant_operand(shifted), _layer(op)
    if shift is None or layer is None:
        return Decline("the bias or the weights are not constant, or the weights have other users")
    if is_narrow(op.element):
        return NARROW_SUM
    if not _all_users_absorb(shifted, shift) or not _adds_no_op(op, [user for _, user in _readers(shifted)]):
        return Decline("a user is not a dot with a bias of its own")
    # The two products may cancel, and an accelerator takes several times as long over a dot that keeps all digits.
    precision = FULL_PRECISION if op.element.is_inexact else op.precision
    if b.profile is None and precision != op.precision:
        return Decline("the dot would need a higher precision")
    weights, axes = _numbers(layer.weights), range(layer.weights.rank)
    shifts = _aligned(_numbers(shift), _chained(_axes_in(shifted, x), layer.input_axes), weights.ndim)
    summed = sides_of(op, layer.weights)[0].summed
    sums = np.expand_dims(np.einsum(weights, axes, shifts, axes, other_axes(weights.ndim, summed)), summed)
    bias = _aligned(sums, {axis: place for place, axis in layer.output_axes.items()}, op.rank)
    product = layer.rebuilt(b.reshape(shifted.other(shift), x.shape), layer.weights, b, precision=precision)
    return b.add(product, _constant_like(op, bias, b))


def _layer(op: Value) -> _Layer | None:
    if not isinstance(op, Product):
        return None
    for weights in op.operands[1:] if isinstance(op, Convolution) else reversed(op.operands):
        if type(weights) is Constant and weights.use_count == 1 and weights.size and weights.splat is None:
            return _Layer(op, weights) if op.lhs.element is op.rhs.element is op.element else None
    return None


def _layer_ending_in(x: Value) -> _Layer | None:
    """The layer whose result is `x`, if no part of it has another user."""
    if x.use_count != 1:
        return None
    if not isinstance(x, Add):
        return _layer(x)
    bias = _constant_operand(x)
    layer = _layer(x.other(bias)) if bias is not None and x.other(bias).use_count == 1 else None
    if bias is None or layer is None or not _varies_only_along(bias, layer.output_axes):
        return None
    return layer._replace(bias=bias)


def _constant_operand(op: Op) -> Value | None:
    lhs, rhs = op.operands
    return rhs if rhs.is_constant else lhs if lhs.is_constant else None


def _all_users_absorb(x: Value, constant: Value) -> bool:
    if x.use_count > _MOST_USERS or any(user.use_count > _MOST_USERS for user in x.users if type(user) is Reshape):
        return False
    layers = [(read, _layer(user)) for read, user in _readers(x)]
    return all(
        layer and layer.input is read and _varies_only_along(constant, _chained(_axes_in(x, read), layer.input_axes))
        for read, layer in layers
    )


def _readers(x: Value) -> list[tuple[Value, Op]]:
    """Each op that reads `x` or a reshape of it, with what it reads."""
    views = [x, *(user for user in x.users if isinstance(user, Reshape))]
    return [(view, user) for view in views for user in view.users if user not in views]


def _unshaped(x: Value) -> Value:
    return x.operand if isinstance(x, Reshape) else x


def _axes_in(x: Value, reshaped: Value) -> dict[int, int]:
    """Where the axes of `x` are in another shape of it, for those that are neither split nor merged."""
    return {axis: axis for axis in range(x.rank)} if x is reshaped else dict(unmodified_dims(x.shape, reshaped.shape))


def _chained(first: dict[int, int], second: dict[int, int]) -> dict[int, int]:
    return {axis: second[place] for axis, place in first.items() if place in second}


def _adds_no_op(op: Op, users: list[Op]) -> bool:
    """One of several dots may lack a bias, as that for attention's keys does. It goes first, and the rest follow."""
    lacking = [user for user in users if not _is_dot_with_bias(user)]
    return not lacking or (lacking == [op] and len(users) > 1)


def _is_dot_with_bias(op: Op) -> bool:
    user = op.users[0] if isinstance(op, DotGeneral) and op.use_count == 1 else None
    if not isinstance(user, Add):
        return False
    layer, bias = _layer(op), user.other(op)
    return layer is not None and bias.is_constant and _varies_only_along(bias, layer.output_axes)


def _varies_only_along(constant: Value, axes: dict[int, int]) -> bool:
    return all(size == 1 or axis in axes for axis, size in enumerate(stored_shape(constant)))


def _numbers(constant: Value) -> np.ndarray:
    return widened(stored_elements(constant), constant.element)


def _aligned(array: np.ndarray, new_axis: dict[int, int], rank: int) -> np.ndarray:
    """The array with its axes moved to their places among `rank` axes. Those with no place have size 1."""
    axes = sorted(new_axis)
    places = [new_axis[axis] for axis in axes]
    ordered = array.reshape([array.shape[axis] for axis in axes]).transpose(argsort(places))
    return np.expand_dims(ordered, other_axes(rank, places))


@np.errstate(all="ignore")
def _scaled_output(layer: _Layer, scale: np.ndarray, shift: np.ndarray | None, b: Builder) -> Value:
    weights = _scaled_weights(layer.weights, _aligned(scale, layer.output_axes, layer.weights.rank), b)
    if layer.bias is not None:
        shift = _numbers(layer.bias) * scale + (0 if shift is None else shift)
    product = layer.rebuilt(layer.input, weights, b)
    return product if shift is None else b.add(product, _constant_like(product, shift, b))


@np.errstate(all="ignore")
def _scaled_weights(weights: Value, factor: np.ndarray, b: Builder) -> Value:
    element, wide = weights.element, _numbers(weights) * factor
    # Weights of a type with so little range are kept near the middle of it on purpose.
    if element.is_float and element.finfo.nexp < 8 and 0 < np.abs(wide).max() < _least_precise(element):
        raise Unsupported("the weights would underflow")
    return _constant_like(weights, wide, b)


def _least_precise(element: Element) -> float:
    """If the largest weight is below this, those that still count in a sum with it are subnormal."""
    return float(element.finfo.smallest_normal) * 2 ** (element.finfo.nmant // 2)


def _constant_like(x: Value, array: np.ndarray, b: Builder) -> Value:
    return _finite_constant(array, x.shape, x.element, b)


@np.errstate(all="ignore")
def _finite_constant(array: np.ndarray, shape: tuple[int, ...], element: Element, b: Builder) -> Value:
    array = narrowed(array, element)
    if element.is_inexact and not np.isfinite(array).all():
        raise Unsupported("a folded constant would not be finite")
    return b.constant(np.broadcast_to(array, shape), element)
