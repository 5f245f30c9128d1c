"""Forms of gathers and scatters."""

from mlir_passes.analysis.indices import unchecked_axes
from mlir_passes.analysis.sizes.scope import scope_at
from mlir_passes.backends.form import form
from mlir_passes.ir.axes import window_dims
from mlir_passes.ir.ops.combining import Scatter
from mlir_passes.ir.ops.movement import DynamicUpdateSlice, Gather


@form("general-scatter", Scatter)
def general_scatter(op: Scatter) -> bool:
    """scatters other than of whole rows of one input, at signed indices into its leading axes"""
    if op.several_results or not op.indices.element.is_signed:
        return True
    axes, scope = op.axes, scope_at(op)
    leading = tuple(range(len(axes.scatter_dims_to_operand_dims)))
    return not (
        leading
        and axes.scatter_dims_to_operand_dims == axes.inserted_window_dims == leading
        and not axes.input_batching_dims
        and axes.index_vector_dim >= op.indices.rank - 1
        and all(dim - op.updates.rank == axis - op.rank for axis, dim in window_dims(op).items())
        and all(scope.shape(op.updates)[dim] == scope.shape(op.operand)[axis] for axis, dim in window_dims(op).items())
    )


@form("scatter-out-of-range", Scatter, is_refused=False)
def scatter_out_of_range(op: Scatter) -> bool:
    """scatters whose indices may be out of range"""
    return not op.several_results and bool(unchecked_axes(op))


@form("gather-out-of-range", Gather, is_refused=False)
def gather_out_of_range(op: Gather) -> bool:
    """gathers whose indices may be out of range"""
    return bool(unchecked_axes(op))


@form("gather-unsigned-indices", Gather, is_refused=False)
def gather_unsigned_indices(op: Gather) -> bool:
    """gathers at unsigned indices"""
    return op.indices.element.is_unsigned


@form("gather-dynamic-index-vectors", Gather)
def gather_dynamic_index_vectors(op: Gather) -> bool:
    """gathers at a dynamic number of index vectors that have one element each"""
    indices, vector = op.indices, op.axes.index_vector_dim
    return not indices.type.is_static and vector < indices.rank and indices.shape[vector] == 1


@form("dynamic-update", DynamicUpdateSlice)
def dynamic_update(op: DynamicUpdateSlice) -> bool:
    """`dynamic_update_slice` on dynamic shapes"""
    return not op.is_static
