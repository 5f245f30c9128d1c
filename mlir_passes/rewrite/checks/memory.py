"""All rewrites together raise the peak of memory by no more than a quarter, or the batch limit if that is more."""

from mlir_passes.analysis.cost.change import estimates_for, ops_exchanged
from mlir_passes.analysis.cost.memory import Peak
from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.ir.values import Op
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change
from mlir_passes.rewrite.phases import LEGALIZE, SIMPLIFY

_SHARE_OF_PEAK = 0.25
# New values under this share of the limit are not worth the estimate.
_NEGLIGIBLE = 1 / 256


def check_memory(change: Change, b: Builder) -> str | None:
    """The whole program is read only once the rises that each rewrite makes by itself add up to the limit."""
    if change.rule.phase in (SIMPLIFY, LEGALIZE):
        return None
    if sum(size_in_bytes(x) for op in b.built for x in op.results if x.type.is_plain) <= b.batch_limit * _NEGLIGIBLE:
        return None
    replaced, tally = change.replacements, b.tally
    going, new = ops_exchanged(replaced, b.built)
    old_estimate, new_estimate = estimates_for(replaced, b.built, going, new, b.figures)
    before, after = Peak(old_estimate, old_estimate.absent), Peak(new_estimate, new_estimate.absent, replaced)
    rise = after.of_ops(_in_order(new), replaced.values()) - before.of_ops(_in_order(going), replaced)
    added = tally.bytes_added + max(rise, 0)
    if rise > 0 and added > b.batch_limit:
        bodies = b.graph.function_bodies.values() or b.graph.outermost
        if tally.first_peak is None:
            tally.first_peak = max(max(map(before.of_block, bodies)) - tally.bytes_added, 0)
        added = max(max(map(after.of_block, bodies)) - tally.first_peak, 0)
        if added > max(b.batch_limit, _SHARE_OF_PEAK * tally.first_peak):
            return "the peak of memory would rise by more than a quarter, and more than the batch limit"
    tally.bytes_added = added
    return None


def _in_order(ops: dict[Op, None]) -> list[Op]:
    return sorted(ops, key=lambda op: (op.block.depth, op.position))
