"""Sums and extremes over windows that overlap, as in box filters and dilations."""

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.ir.combiners import is_identity
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.sums import may_regroup

group("tune-pooling", TUNE)


@rule("window-by-axes", enabled=False)
def window_by_axes(op: ReduceWindow, b: Builder) -> Outcome:
    """reduce_window(x, m x n) -> reduce_window(reduce_window(x, m x 1), 1 x n)"""
    wide, combiner = [axis for axis, size in enumerate(op.window) if size > 1], op.combiner
    if len(wide) < 2 or not op.size:
        return None
    if combiner is None or not is_identity(op.init, combiner) or not may_regroup(combiner, op.element, b):
        return Decline("its terms may not be regrouped")
    if all(size <= stride for size, stride in zip(op.window, op.strides or [1] * op.rank)):
        return Decline("its windows do not overlap")
    if max(op.base_dilations or [1]) > 1 or shardings_of(b.graph):
        return Decline("its input is dilated, or the program is sharded")

    def along(x: Value, axes: set[int]) -> Value:
        def only(values: tuple | None, plain: object) -> tuple | None:
            return values and tuple(value if axis in axes else plain for axis, value in enumerate(values))

        shape = [op.shape[axis] if axis in axes else size for axis, size in enumerate(x.shape)]
        steps = {name: only(getattr(op, name), 1) for name in ("window", "strides", "window_dilations")}
        return b.like(op, [x, op.init], shape, padding=only(op.padding, (0, 0)), **steps)

    def one_after_another() -> Value:
        x = along(op.operand, set(range(op.rank)) - set(wide[1:]))
        for axis in wide[1:]:
            x = along(x, {axis})
        return x

    return Cheapest(one_after_another)
