"""opt-tool --simplify --load my_rules.py model.mlir"""

from mlir_passes.authoring import FAST, FLOAT, Builder, Decline, Outcome, Splat, Value, Var, guard, once, rule
from mlir_passes.authoring.ops import Convert, Reverse, Slice
from mlir_passes.authoring.patterns import ceil, exp, expm1, sub

x = Var("x")

rule("my-expm1", sub(once(exp(x)), Splat(1)), expm1(x), on=FLOAT, numerics=FAST)


@guard("the operand may have a fraction")
def is_whole(value: Value) -> bool:
    return isinstance(value, Convert) and value.operand.element.is_int


rule("my-ceil-of-whole", ceil(x), x, when=is_whole(x))


@rule("my-pick-from-reverse")
def pick_from_reverse(op: Slice, reverse: Reverse, b: Builder) -> Outcome:
    """slice(reverse(x)) -> slice(x), when it keeps one element of each reversed axis"""
    if any(op.shape[axis] != 1 for axis in reverse.dims):
        return Decline("it keeps several elements of a reversed axis")
    starts, limits = list(op.starts), list(op.limits)
    for axis in reverse.dims:
        starts[axis] = reverse.shape[axis] - 1 - starts[axis]
        limits[axis] = starts[axis] + 1
    return b.slice(reverse.operand, starts, limits, op.strides)
