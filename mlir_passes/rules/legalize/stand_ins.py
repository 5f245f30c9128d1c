"""Ops that a few commoner ones stand in for."""

from math import log, prod

from mlir_passes.backends.forms.options import dynamic_barrier
from mlir_passes.datatypes.elements import FLOAT, I32
from mlir_passes.ir.foreign import attributes_of
from mlir_passes.ir.ops.control import Case, If
from mlir_passes.ir.ops.elementwise import Add, Log, Power, Sqrt
from mlir_passes.ir.ops.products import BatchNormInference
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.lacking import lacks_form, lacks_op
from mlir_passes.shapes.permutation import other_axes

group("stand-ins", LEGALIZE)


@rule("if-to-case", dynamic=True)
def if_to_case(op: If, b: Builder) -> Outcome:
    """if(p, yes, no) -> case(convert(p), no, yes)"""
    if not lacks_op(b, op):
        return None
    branches = [b.body_of(block) for block in reversed(op.regions)]
    return b.op(Case, [b.convert(op.pred, I32)], [x.type for x in op.results], regions=branches)


@rule("drop-barrier", named="stablehlo.optimization_barrier", dynamic=True)
def drop_barrier(op: Opaque, b: Builder) -> Outcome:
    """optimization_barrier(x) -> x, for a back end that has none"""
    return list(op.operands) if lacks_op(b, op) or lacks_form(b, op, dynamic_barrier) else None


@rule("expand-fma", named="stablehlo.fma", on=FLOAT, numerics=ROUNDING, dynamic=True)
def expand_fma(op: Opaque, b: Builder) -> Outcome:
    """fma(x, y, z) -> x * y + z"""
    return b.add(b.multiply(*op.operands[:2]), op.operands[2]) if lacks_op(b, op) else None


@rule("expand-base-two", named=["stablehlo.log2", "stablehlo.exp2"], on=FLOAT, numerics=ROUNDING)
def expand_base_two(op: Opaque, b: Builder) -> Outcome:
    """log2(x) -> log(x) / log(2), and exp2(x) -> pow(2, x)"""
    if not lacks_op(b, op):
        return None
    (x,) = op.operands
    if op.name == "stablehlo.exp2":
        return b.elementwise(Power, b.splat(2, x.type), x)
    return b.divide(b.elementwise(Log, x), b.splat(log(2), x.type))


@rule("expand-batch-norm", on=FLOAT, numerics=ROUNDING)
def expand_batch_norm(op: BatchNormInference, b: Builder) -> Outcome:
    """batch_norm_inference(x) -> (x - mean) / sqrt(variance + epsilon) * scale + offset"""
    if not lacks_op(b, op):
        return None
    x, scale, offset, mean, variance = op.operands
    centred = b.subtract(x, b.broadcast(mean, x.shape, [op.feature_axis]))
    return _normalized(centred, scale, offset, variance, op.epsilon, op.feature_axis, b)


@rule("expand-batch-norm-training", named="stablehlo.batch_norm_training", on=FLOAT, numerics=ROUNDING)
def expand_batch_norm_training(op: Opaque, b: Builder) -> Outcome:
    """batch_norm_training(x) -> the mean and the variance of x, and x normalized with them"""
    (x, scale, offset), settings = op.operands, attributes_of(op)
    if not lacks_op(b, op) or not x.size:
        return None
    axis = settings["feature_index"]
    others = other_axes(x.rank, (axis,))

    def average(y: Value) -> Value:
        total = b.reduce(y, b.scalar(0, y.element), others, Add)
        return b.divide(total, b.splat(prod(x.shape[each] for each in others), total.type))

    mean = average(x)
    centred = b.subtract(x, b.broadcast(mean, x.shape, [axis]))
    variance = average(b.multiply(centred, centred))
    return [_normalized(centred, scale, offset, variance, settings["epsilon"], axis, b), mean, variance]


def _normalized(
    centred: Value, scale: Value, offset: Value, variance: Value, epsilon: float, axis: int, b: Builder
) -> Value:
    deviation = b.elementwise(Sqrt, b.add(variance, b.splat(epsilon, variance.type)))
    deviation, scale, offset = (b.broadcast(each, centred.shape, [axis]) for each in (deviation, scale, offset))
    return b.add(b.multiply(b.divide(centred, deviation), scale), offset)
