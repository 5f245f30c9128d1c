"""How many floats an op adds up in one run. The error of a sum grows with that, until it stalls."""

from math import prod

from mlir_passes.analysis.loops import counter_of
from mlir_passes.ir.ops.combining import Reduce, ReduceWindow, Scatter
from mlir_passes.ir.ops.control import While
from mlir_passes.ir.ops.elementwise import Add
from mlir_passes.ir.ops.products import Convolution, DotGeneral
from mlir_passes.ir.values import Op
from mlir_passes.shapes.permutation import other_axes

# A rewrite may make a sum this long. One by one in f32, so many equal terms are still right to 4e-5.
LONGEST_NEW_SUM = 4096
# A dynamic size may be anything, so it counts as long.
_DYNAMIC = 2**20

SUMMING = (Reduce, DotGeneral, Convolution, ReduceWindow)


def sum_length(op: Op) -> int:
    """0 for an op that adds no floats."""
    if not op.element.is_inexact:
        return 0
    if isinstance(op, While):
        counter = counter_of(op)
        return counter.trips if counter else 0
    if isinstance(op, DotGeneral):
        sizes = [op.lhs.shape[axis] for axis in op.axes.lhs_contracting_dimensions]
    elif isinstance(op, Convolution):
        sizes = [op.rhs.shape[axis] for axis in (op.axes.kernel_input_feature, *op.axes.kernel_spatial)]
    elif isinstance(op, Reduce) and op.combiner is Add:
        sizes = [op.operand.shape[axis] for axis in op.dims]
    elif isinstance(op, ReduceWindow) and op.combiner is Add:
        sizes = list(op.window)
    elif isinstance(op, Scatter) and op.combiner is Add:
        listed = () if op.unique_indices else other_axes(op.indices.rank, (op.axes.index_vector_dim,))
        sizes = [op.indices.shape[axis] for axis in listed if axis not in op.axes.scatter_indices_batching_dims]
    else:
        return 0
    return prod(_DYNAMIC if size is None else size for size in sizes)


def run_length(op: Op) -> int:
    """Its `sum_length`, if back ends add those terms one by one. Some add up a reduction as a tree."""
    return 0 if isinstance(op, Reduce) else sum_length(op)
