"""Reductions over windows, and `select_and_scatter`, which is the gradient of a max pool."""

from itertools import pairwise
from math import prod

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.analysis.sizes.symbolic import bounds
from mlir_passes.backends.forms.windows import window_dynamic_general, window_unsigned_sum
from mlir_passes.datatypes.attributes import INTS, PAIRS, ScatterAxes
from mlir_passes.datatypes.elements import ELEMENTS, I32, I64
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.combiners import may_repeat
from mlir_passes.ir.ops.combining import ReduceWindow, Scatter, combiner_of
from mlir_passes.ir.ops.elementwise import Add, BitcastConvert, Maximum, Minimum
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents
from mlir_passes.rules.common.hidden_views import seen_as
from mlir_passes.rules.common.lacking import lacks_form, lacks_op
from mlir_passes.rules.legalize.dynamic_shapes import require_tensor_dialect
from mlir_passes.shapes.permutation import inverse, other_axes

group("legal-windows", LEGALIZE)


@rule("expand-select-and-scatter", named="stablehlo.select_and_scatter")
def expand_select_and_scatter(op: Opaque, b: Builder) -> Outcome:
    """select_and_scatter(x, source) -> a scatter of the source, at the places that a reduce_window over x picks"""
    if not lacks_op(b, op):
        return None
    (x, source, init), (select, combine), given = op.operands, op.regions, op.attributes
    if not x.type.is_plain or op.element is not x.element or "window_dimensions" not in given:
        return Decline("it changes the element type, or has no window")
    combiner = combiner_of(combine, x.element)
    if combiner is None or not may_repeat(init, combiner):
        return Decline("back ends differ in the order in which they combine, and in how often they use the start")
    window = INTS.decode(given["window_dimensions"])
    strides = INTS.decode(given["window_strides"]) if "window_strides" in given else None
    pairs = PAIRS.decode(given["padding"]) if "padding" in given else [(0, 0)] * x.rank
    low, high = ([pair[side] for pair in pairs] for side in (0, 1))
    element = I32 if x.size <= I32.highest else I64
    nowhere = b.scalar(-1, element)
    places = b.reshape(b.iota(tensor_type((x.size,), element), 0), x.shape)

    def pick(arguments: list[Value]) -> list[Value]:
        value, place, next_value, next_place = arguments
        zero = b.scalar(0, element)
        wins = b.and_(b.compare("GE", place, zero), b.inline(select, [value, next_value])[0])
        stays = b.or_(wins, b.compare("LT", next_place, zero))
        return [b.select(stays, value, next_value), b.select(stays, place, next_place)]

    operands = b.pad(x, init, low, high), b.pad(places, nowhere, low, high), init, nowhere
    types = [tensor_type(source.shape, each) for each in (x.element, element)]
    body = [init.type, nowhere.type] * 2, pick
    picked = b.op(ReduceWindow, operands, types, window, strides, None, None, None, regions=[body]).results[1]
    # A window that lies in the padding picks no place, and a scatter drops an update whose index is negative.
    flat = b.broadcast(init, (x.size,))
    lines = [b.reshape(each, (prod(source.shape),)) for each in (picked, source)]
    axes = ScatterAxes((), (0,), (), (), (0,), 1)
    return b.reshape(
        b.op(Scatter, (flat, *lines), flat.type, axes, False, False, regions=[b.body_of(combine)]), x.shape
    )


@rule("dynamic-window-as-pool", named=ReduceWindow.name, dynamic=True)
def dynamic_window_as_pool(given: ReduceWindow | Opaque, b: Builder) -> Outcome:
    """reduce_window(x) -> an unpadded pool over pad(x), with the other axes as its batch and its features"""
    op = seen_as(ReduceWindow, given)
    if not lacks_form(b, op, window_dynamic_general):
        return None
    require_tensor_dialect(b)
    e, ones = Extents(b), (1,) * op.rank
    window, strides, dilations = op.window, op.strides or ones, op.window_dilations or ones
    pooled = tuple(axis for axis in range(op.rank) if window[axis] > 1 or strides[axis] > 1)
    others = other_axes(op.rank, pooled)
    if op.combiner not in (Add, Maximum, Minimum) or len(pooled) > 3:
        return Decline("it is no sum, maximum or minimum over at most three axes")
    low, high = zip(*op.padding or [(0, 0)] * op.rank)
    if any(bounds(size)[0] + sum(edges) < 0 for size, *edges in zip(scope_at(op).shape(op.operand), low, high)):
        return Decline("the padding may cut away more than an axis has")
    x = b.pad(op.operand, op.init, low, high, [step - 1 for step in op.base_dilations or ones])
    batch, features = (others[:-1], others[-1:]) if len(others) > 1 else (others, ())
    order = batch + pooled + features
    sizes, x = e.of(x), b.transpose(x, order)
    if len(batch) > 1:
        x = e.join(x, [len(batch)] + [1] * (op.rank - len(batch)))
    # None stands for an axis of size 1 that is added.
    axes = [batch[0] if batch else None, *pooled, *[None] * (2 - len(pooled)), features[0] if features else None]
    real, extents = [dim for dim, axis in enumerate(axes) if axis is not None], iter(e.of(x))
    x = e.broadcast(x, [1 if axis is None else next(extents) for axis in axes], real)
    shape = [op.shape[axis] if axis in pooled else size for axis, size in zip(axes, x.shape)]
    attrs = [tuple(1 if axis is None else each[axis] for axis in axes) for each in (window, strides, dilations)]
    fields = {"window": attrs[0], "strides": attrs[1], "window_dilations": attrs[2]}
    result = b.like(op, (x, op.init), shape, base_dilations=None, padding=None, **fields)
    result = e.join(result, [end - start for start, end in pairwise([0, *real[1:], len(axes)])])
    if len(batch) > 1:
        result = e.split(result, [[sizes[axis] for axis in batch], *([size] for size in e.of(result)[1:])])
    return e.cast(b.transpose(result, inverse(order)), op.type)


@rule("window-signed-sum", dynamic=True, priority=1)
def window_signed_sum(op: ReduceWindow, b: Builder) -> Outcome:
    """reduce_window(x, add) on unsigned integers -> the same on signed ones, which wrap alike"""
    if not lacks_form(b, op, window_unsigned_sum):
        return None
    signed = ELEMENTS[f"i{op.element.bits}"]
    operands = [b.op(BitcastConvert, (x,), tensor_type(x.shape, signed)) for x in op.operands]
    sums = b.op(ReduceWindow, operands, tensor_type(op.shape, signed), *op.attrs, regions=[b.combining(Add, signed)])
    return b.op(BitcastConvert, (sums,), op.type)
