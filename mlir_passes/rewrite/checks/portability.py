"""A back end that took the program still takes it."""

from mlir_passes.ir.ops.dynamic import DynamicReshape
from mlir_passes.ir.ops.tensor import TensorReshape
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change
from mlir_passes.rewrite.phases import LEGALIZE

# Every back end takes tensors of this rank.
_USUAL_RANK = 4


def check_rank(change: Change, b: Builder) -> str | None:
    """For output that is to stay portable. A rule that was asked for by name may do as it likes."""
    limit = max(b.graph.largest_rank, _USUAL_RANK)
    for op in b.built + b.journal.restated:
        if op.type.rank > limit and change.rule.name not in b.named_rules:
            return "it would raise the largest rank in the program"
    return None


def check_legality(change: Change, b: Builder) -> str | None:
    """Only legalization may pass through forms that the back end lacks, on its way to those that it takes."""
    profile = b.profile
    if profile is None or change.rule.phase is LEGALIZE:
        return None
    if (change.replaces_op or change.op in change.replacements) and profile.objection(change.op):
        return None
    # These can always be said in the tensor dialect.
    mended = () if profile.lacks_op(TensorReshape.name) else (DynamicReshape,)
    new = [op for op in b.built + b.journal.restated if not isinstance(op, mended)]
    return next(filter(None, map(profile.objection, new)), None)
