"""A rewrite may not make a long sum of floats longer."""

from collections.abc import Iterator
from itertools import islice

from mlir_passes.analysis.sum_lengths import LONGEST_NEW_SUM, SUMMING, run_length, sum_length
from mlir_passes.ir.values import Op, producer_of
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.change import Change, touched_by
from mlir_passes.rewrite.phases import LEGALIZE

_MOST_OPS_SEEN = 2000


def check_sum_lengths(change: Change, b: Builder) -> str | None:
    for new in b.built:
        if isinstance(new, SUMMING) and sum_length(new) > LONGEST_NEW_SUM and change.rule.phase is not LEGALIZE:
            length = run_length if run_length(new) else sum_length
            if not any(length(old) >= length(new) for old in islice(_taken_apart(change, b), _MOST_OPS_SEEN)):
                return f"it would make one sum of {sum_length(new):,} floats, whose error grows with its length"
    return None


def _taken_apart(change: Change, b: Builder) -> Iterator[Op]:
    """The old ops between what the change replaces and what its new ops read."""
    seen = {*b.built, *(x for op in b.built for x in op.operands)} - {change.op}
    waiting = [change.op, *touched_by(change, b)]
    for x in waiting:
        op = producer_of(x)
        if op is not None and op not in seen:
            seen.add(op)
            yield op
            waiting += [operand for operand in op.operands if operand not in seen]
            waiting += [inner for block in op.regions for inner in block.operations]
