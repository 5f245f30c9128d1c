"""Windows that combine all the elements up to each place, as `cumsum` and `cummax` are written."""

from typing import NamedTuple

from mlir_passes.ir.ops import elementwise as ew
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.values import Block, Value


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


def is_logaddexp(body: Block) -> bool:
    """Whether it is `select(d != d, a + b, max(a, b) + log1p(exp(-abs(d))))`, where `d` is `a - b`."""

    def is_of_both(x: Value, view: type[ew.Elementwise]) -> bool:
        return isinstance(x, view) and set(x.operands) == set(body.arguments)

    result = body.returned[0]
    if len(body.arguments) != 2 or not (isinstance(result, ew.Select) and is_of_both(result.on_true, ew.Add)):
        return False
    test, usual = result.pred, result.on_false
    if not (isinstance(test, ew.Compare) and test.direction == "NE" and isinstance(usual, ew.Add)):
        return False
    x, largest = sorted(usual.operands, key=lambda each: isinstance(each, ew.Maximum))
    for view in ew.LogPlusOne, ew.Exponential, ew.Negate, ew.Abs:
        if not isinstance(x, view):
            return False
        x = x.operands[0]
    return is_of_both(largest, ew.Maximum) and is_of_both(x, ew.Subtract) and test.operands == [x, x]
