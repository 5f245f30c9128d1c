"""Forms of reductions over windows."""

from mlir_passes.backends.form import form
from mlir_passes.ir.ops.combining import ReduceWindow
from mlir_passes.ir.ops.elementwise import Add, Maximum, Minimum


def _is_padded(op: ReduceWindow) -> bool:
    return any(map(any, op.padding or ()))


@form("window-dynamic-general", ReduceWindow, way_out="fix the sizes with --arg-shape")
def window_dynamic_general(op: ReduceWindow) -> bool:
    """windows over a dynamic shape, other than an unpadded pool over the inner axes of four or five"""
    if op.is_static:
        return False
    is_inner = op.rank in (4, 5) and all(sizes[0] == sizes[-1] == 1 for sizes in (op.window, op.strides) if sizes)
    is_dilated = max(op.base_dilations or [1]) > 1
    return not is_inner or is_dilated or _is_padded(op) or op.combiner not in (Add, Maximum, Minimum)


@form("window-unsigned-sum", ReduceWindow)
def window_unsigned_sum(op: ReduceWindow) -> bool:
    """sums of unsigned integers over padded windows, such as a cumulative sum"""
    return op.element.is_unsigned and op.combiner is Add and _is_padded(op)
