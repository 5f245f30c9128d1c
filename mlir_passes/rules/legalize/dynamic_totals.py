"""Running totals along an axis of dynamic length, which JAX exports as a custom call."""

from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.datatypes.elements import I32
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.combiners import identity_of
from mlir_passes.ir.foreign import CUSTOM_CALL, target_of
from mlir_passes.ir.ops.combining import combiner_of
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.dynamic import RealDynamicSlice
from mlir_passes.ir.values import Opaque, Value
from mlir_passes.numerics import ROUNDING
from mlir_passes.rewrite.base import DONE, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import LEGALIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.extents import Extents
from mlir_passes.rules.legalize.dynamic_shapes import require_tensor_dialect

group("legal-dynamic-shapes", LEGALIZE)

_TARGET = "stablehlo.dynamic_reduce_window"


@rule("dynamic-total-by-doubling", named=CUSTOM_CALL, dynamic=True, numerics=ROUNDING)
def dynamic_total_by_doubling(op: Opaque, b: Builder) -> Outcome:
    """cumsum(x) of dynamic length -> a loop that adds x to itself, shifted by 1, 2, 4, ..., and so for other totals"""
    if target_of(op) != _TARGET or (b.profile is not None and not b.profile.lacks_custom_call(_TARGET)):
        return None
    require_tensor_dialect(b)
    x, init = op.operands[:2]
    body = b.graph.function_bodies.get(str(op.operation.attributes["called_computations"][0]))
    combiner = combiner_of(body, x.element) if body and op.several_results is None else None
    if combiner is None or init.splat is None or init.splat != identity_of(combiner, x.element):
        return Decline("it does not combine one operand with one op, from that op's identity")
    found = _running_axis(op)
    if found is None:
        return Decline("its windows are not all that comes before each element, or all that comes after")
    (axis, is_reversed), e, one = found, Extents(b), b.scalar(1, I32)
    sizes = e.of(x)
    length, blank = e.scalar(sizes[axis], I32), e.broadcast(init, sizes)

    def vector(entries: list[Value]) -> Value:
        return b.concatenate([b.reshape(entry, (1,)) for entry in entries], 0)

    def step(state: list[Value]) -> list[Value]:
        distance, totals = state
        start = distance if is_reversed else b.subtract(length, distance)
        starts = vector([start if each == axis else b.scalar(0, I32) for each in range(x.rank)])
        # Shape refinement finds the size of a slice whose limits are written so.
        limits = b.add(starts, extents)
        joined = b.concatenate([totals, blank] if is_reversed else [blank, totals], axis)
        shifted = b.op(RealDynamicSlice, (joined, starts, limits, b.splat(1, starts.type)), x.type)
        return [b.add(distance, distance), b.elementwise(combiner, totals, shifted)]

    extents = vector([e.scalar(size, I32) for size in sizes])
    types = [tensor_type((), I32), x.type]
    goes_on = types, lambda state: [b.compare("LT", state[0], length)]
    b.replace_uses(op, e.cast(b.op(While, [one, x], types, regions=[goes_on, (types, step)]).results[1], op.type))
    b.discard(op)
    return DONE


def _running_axis(op: Opaque) -> tuple[int, bool] | None:
    """The axis, and whether the total runs from its end."""
    scope = scope_at(op)
    sizes, (window, *steps, padding) = scope.shape(op.operands[0]), map(scope.contents, op.operands[2:])
    if window is None or padding is None or any(each != (1,) * op.rank for each in steps):
        return None
    axes = [axis for axis, size in enumerate(window) if size != 1]
    if len(axes) != 1 or window[axes[0]] != sizes[axes[0]]:
        return None
    (axis,) = axes
    for is_reversed in False, True:
        wanted = [scope.subtract(sizes[axis], 1) if i == 2 * axis + is_reversed else 0 for i in range(2 * op.rank)]
        if list(padding) == wanted:
            return axis, is_reversed
    return None
