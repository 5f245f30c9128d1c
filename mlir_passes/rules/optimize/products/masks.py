"""Masks that pick one element of each row, as tensors of ones and zeros."""

from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.values import Value
from mlir_passes.planning.products.formulas import Added, Einsum, Regrouped
from mlir_passes.rules.optimize.products.parts import Part, Rows, derived, einsum, made_up
from mlir_passes.rules.optimize.products.structures import Band, mask_of


def mask_part(x: Value, depth: int = 3) -> Part | None:
    if depth and isinstance(x, BroadcastInDim | Transpose | Reshape):
        if not (inner := mask_part(x.operand, depth - 1)):
            return None
        if isinstance(x, Reshape):
            return derived(Regrouped(), [inner], x.shape)
        return einsum([inner], x.factors(shape_of).operands, x.shape)
    mask = mask_of(x)
    if mask is None:
        return None
    if isinstance(mask, Band):
        part = _band(mask, x.shape)
    else:
        axes = (*mask.dims, mask.axis)
        part = einsum([made_up(Rows(mask.indices, None), [x.shape[axis] for axis in axes])], [axes], x.shape)
    part.held, part.is_structured, part.has_mask = 0, True, True
    return part


def _band(band: Band, shape: tuple[int, ...]) -> Part:
    """An identity matrix that is large enough, moved along the columns and cut to the shape."""
    square = [shape[band.rows] if axis == band.columns else size for axis, size in enumerate(shape)]
    output = tuple([band.rows if axis == band.columns else axis for axis in range(len(shape))])
    offsets = tuple([band.offset * (axis == band.columns) for axis in range(len(shape))])
    return derived(Added((1,), (offsets,)), [derived(Einsum((), output), (), square)], shape)
