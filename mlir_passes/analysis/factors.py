"""The factors of an op, where planners can rely on them."""

from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.ir.axes import Factors, Role
from mlir_passes.ir.values import Op, Unsupported
from mlir_passes.shapes import ShapeError


def factors_of(op: Op) -> Factors | None:
    """None for an op that does not say, or has an empty value, or dynamic sizes that are not known to agree."""
    values = (*op.results, *op.operands)
    if not op.results or not all(x.type.is_plain and x.type.is_tensor and 0 not in x.shape for x in values):
        return None
    if op.is_static:
        return op.factors(shape_of)
    try:
        factors = op.factors(shape_of)
        return factors if factors and _sizes_agree(op, factors) else None
    except (Unsupported, ShapeError):
        return None


def _sizes_agree(op: Op, factors: Factors) -> bool:
    sizes: dict[int, int] = {}
    labelled = [*zip(op.operands, factors.operands), *[(x, range(factors.rank)) for x in op.results]]
    return all(
        sizes.setdefault(factor, size) == size
        for x, own in labelled
        for factor, size in zip(own, shape_of(x))
        if factors.role(factor) in (Role.PASSED, Role.SUMMED)
    )
