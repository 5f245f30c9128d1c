"""With `layout_sensitive`, what lets a rule that knows nothing of layouts run without changing one."""

from collections.abc import Sequence

from mlir_passes.ir.layouts import Layouts, is_row_major
from mlir_passes.ir.ops.memory import Bitcast, Copy
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change, touched_by

# These read their operand in any layout and write any other.
_RELAYOUTS = (BroadcastInDim, Copy, Reshape, Transpose)


def check_layouts(change: Change, b: Builder) -> str | None:
    if b.layouts.all_row_major:
        return None
    if b.journal.redirected or b.journal.restated or b.journal.moved or not change.replaces_op:
        return "an edit in place could change a layout"
    return (
        None
        if _keep_layouts(b.layouts, change.op, [*change.replacements.values()], b.built)
        else "a layout would change"
    )


def check_bitcasts(change: Change, b: Builder) -> str | None:
    """For a run that ignores layouts otherwise."""
    is_read = any(map(is_read_as_memory, touched_by(change, b)))
    is_read = is_read or any(isinstance(user, Bitcast) for user, _, _ in b.journal.redirected)
    return "a bitcast reads the value, so its layout is no hint" if is_read else None


def is_read_as_memory(x: Value) -> bool:
    return any(isinstance(user, Bitcast) for user, _ in x.uses)


def _keep_layouts(layouts: Layouts, op: Op, values: Sequence[Value], built: Sequence[Op]) -> bool:
    """Give the new ops their layouts, if `values` can then replace the results of `op`. Returns whether they can."""
    new = {result for each in built for result in each.results}
    read = [value for each in built for value in each.operands if value not in new and value.rank]
    wanted = [layouts.of(result) for result in op.results]
    kept = [(value, layout) for value, layout in zip(values, wanted) if value not in new]
    if None in wanted or any(layouts.of(value) != layout for value, layout in kept):
        return False
    if not built or isinstance(values[0], Bitcast):
        return not built or layouts.of(values[0]) == wanted[0]
    if all(map(is_row_major, wanted + [layouts.of(value) for value in read])):
        return True
    layout, tensors = wanted[0], [each for each in built if each.rank]
    if layout is None or len(wanted) > 1 or any(each.several_results is not None for each in built if each.regions):
        return False
    is_one_relayout = tensors == list(values) and isinstance(values[0], _RELAYOUTS)
    is_uniform = all(each.rank == op.rank for each in tensors) and all(layouts.of(value) == layout for value in read)
    if not (is_one_relayout or is_uniform):
        return False
    for each in tensors:
        layouts.assign(each, layout)
    return True
