"""Windows that combine all the elements up to each place, as `cumsum` and `cummax` are written."""

from typing import NamedTuple

from mlir_passes.ir.ops.combining import ReduceWindow


class Running(NamedTuple):
    axis: int
    # It starts at the last element.
    is_reversed: bool


def running_of(op: ReduceWindow) -> Running | None:
    steps = (op.strides or ()) + (op.base_dilations or ()) + (op.window_dilations or ())
    wide = [axis for axis, size in enumerate(op.window) if size != 1]
    if len(wide) != 1 or max(steps, default=1) != 1 or not op.padding or op.operand.shape != op.type.shape:
        return None
    axis, length = wide[0], op.window[wide[0]]
    if length != op.operand.shape[axis] or any(any(pair) for each, pair in enumerate(op.padding) if each != axis):
        return None
    return Running(axis, not op.padding[axis][0]) if 0 in op.padding[axis] else None
