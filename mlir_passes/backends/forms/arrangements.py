"""Forms of ops that move elements."""

from mlir_passes.backends.form import form
from mlir_passes.datatypes.attributes import Ints
from mlir_passes.ir.ops.combining import Scatter, Sort
from mlir_passes.ir.ops.movement import BroadcastInDim, Gather, Pad


@form("transposing-broadcast", BroadcastInDim)
def transposing_broadcast(op: BroadcastInDim) -> bool:
    """broadcasts that change the order of axes"""
    dims = [dim for dim, size in zip(op.dims, op.operand.shape) if size != 1]
    return dims != sorted(dims)


@form("interior-padding", Pad, way_out="fix the sizes with --arg-shape")
def interior_padding(op: Pad) -> bool:
    """padding between elements"""
    return any(op.interior)


@form("general-pad", Pad)
def general_pad(op: Pad) -> bool:
    """pads of static shape whose elements are not floats, or whose value is not a constant"""
    return op.is_static and not (op.element.is_float and op.fill.is_constant)


@form("complex-pad", Pad)
def complex_pad(op: Pad) -> bool:
    """pads of complex numbers, of static shape"""
    return op.is_static and op.element.is_complex


@form("rearranging-gather", Gather, way_out="fix the sizes with --arg-shape")
def rearranging_gather(op: Gather) -> bool:
    """gathers whose index vectors are not the last axis, or that pick whole slices and order axes unlike numpy"""
    axes = op.axes
    if axes.index_vector_dim != op.indices.rank - 1:
        return True
    if not picks_whole_slices(op) or op.indices.rank == 1:
        return False
    return set(axes.start_index_map) != set(axes.collapsed_slice_dims) or axes.offset_dims != numpy_offsets(op)


@form("general-gather", Gather, is_refused=False)
def general_gather(op: Gather) -> bool:
    """gathers other than of whole slices along one axis or along the leading ones, after leading batching axes"""
    axes = op.axes
    batching, indexed = axes.operand_batching_dims, axes.start_index_map
    if not picks_whole_slices(op) or not batching == axes.start_indices_batching_dims == tuple(range(len(batching))):
        return True
    return len(indexed) != 1 and max(indexed, default=op.rank) >= len(indexed) + len(batching)


@form("scatter-without-index-rows", Scatter, way_out="fix the sizes with --arg-shape")
def scatter_without_index_rows(op: Scatter) -> bool:
    """scatters at a lone index vector, or at indices that have no axis for the vectors"""
    return not op.several_results and op.indices.rank in (1, op.axes.index_vector_dim)


@form("stable-sort-of-several", Sort, way_out="sort with is_stable=False, or use top_k")
def stable_sort_of_several(op: Sort) -> bool:
    """stable sorts of several operands, such as argsort"""
    return op.is_stable and len(op.operands) > 1


def picks_whole_slices(op: Gather) -> bool:
    """Whether it takes one element along each indexed axis and all of each other."""
    indexed = op.axes.start_index_map + op.axes.operand_batching_dims
    return all(size == (1 if axis in indexed else op.operand.shape[axis]) for axis, size in enumerate(op.sizes))


def numpy_offsets(op: Gather) -> Ints:
    """Where numpy puts the axes that are not indexed: around a lone indexed axis, and otherwise last."""
    axes = op.axes
    batching, indexed = len(axes.operand_batching_dims), axes.start_index_map
    count = op.operand.rank - batching - len(indexed)
    rank = op.rank - len(axes.offset_dims) + count
    is_lone = len(indexed) == 1 and axes.operand_batching_dims == tuple(range(batching))
    before = indexed[0] - batching if is_lone else 0
    return (*range(batching, batching + before), *range(rank - count + before, rank))
