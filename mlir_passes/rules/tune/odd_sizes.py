"""Products with an odd number of rows or columns, for a back end whose tiles must divide the sizes."""

from math import prod

import numpy as np

from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.datatypes.elements import F32, FLOAT
from mlir_passes.ir.ops.constant import Constant
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Value
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import TUNE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.movement import behind_barrier

group("tune-odd-sizes", TUNE)

_TILE = 16
# Below these, the added rows and the copies cost more than whole tiles save.
_FEWEST_ROWS, _FEWEST_COLUMNS, _FEWEST_TERMS = 3 * _TILE, 64, 64


@rule("pad-dot-to-tiles", on=FLOAT, enabled=False, priority=-5)
def pad_dot_to_tiles(op: DotGeneral, b: Builder) -> Outcome:
    """dot(x, y) -> slice(dot(pad(x), y)), when the rows or columns are odd in number, as 197 tokens are"""
    if not op.lhs.element is op.rhs.element is op.element is F32 or shardings_of(b.graph):
        return Decline("it is not in f32, or is sharded")
    frees = op.lhs_free, op.rhs_free
    counts = [prod(x.shape[axis] for axis in free) for x, free in zip(op.operands, frees)]
    if prod(op.lhs.shape[axis] for axis in op.axes[2]) < _FEWEST_TERMS:
        return Decline("the sums are short")
    extras = [
        [_lacking(size) if axis in free and other >= _FEWEST_COLUMNS else 0 for axis, size in enumerate(x.shape)]
        for x, free, other in zip(op.operands, frees, reversed(counts))
    ]
    added = [0] * len(op.axes[0]) + [extra[axis] for extra, free in zip(extras, frees) for axis in free]
    if not any(added):
        return Decline("its sizes are even, or it is thin")
    operands = [_padded(x, extra, b) for x, extra in zip(op.operands, extras)]
    whole = b.like(op, operands, [size + more for size, more in zip(op.shape, added)])
    # Without a barrier, both we and the back end would take the padding out again.
    return b.slice(behind_barrier(b, whole), [0] * op.rank, op.shape, [1] * op.rank)


def _lacking(size: int) -> int:
    return -size % _TILE if size >= _FEWEST_ROWS and size % 2 else 0


def _padded(x: Value, extra: list[int], b: Builder) -> Value:
    if not any(extra):
        return x
    if isinstance(x, Constant) and x.splat is None and x.use_count == 1:
        return b.constant(np.pad(x.array, [(0, more) for more in extra]), x.element)
    # IREE cannot compile some kernels that write into a padded tensor.
    return behind_barrier(b, b.pad(behind_barrier(b, x), b.scalar(0, x.element), [0] * x.rank, extra))
