"""Calls of which little is read. Demand cannot pass into a function that others share, so it is copied."""

from mlir_passes.analysis.inlinable import layer_called
from mlir_passes.ir.ops.control import Call
from mlir_passes.rewrite.base import Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.optimize.demand.readers import Reader
from mlir_passes.rules.optimize.demand.region import MOST_READERS

group("demand", OPTIMIZE)


@rule("inline-little-read-call")
def inline_little_read_call(op: Call, b: Builder) -> Outcome:
    """slice(call(x)) -> slice(the body on x), when at most half of some result is read; adds ops"""
    for x in op.results:
        if not (x.type.is_regular and 0 < x.use_count <= MOST_READERS):
            continue
        is_picked = all(index == 0 and isinstance(user, Reader) and user.is_static for user, index in x.uses)
        if is_picked and 2 * sum(user.size for user in x.users) <= x.size:
            body = layer_called(op)
            return b.inline(body, op.operands) if body else Decline("the function is cheap, or cannot be copied")
    return Decline("much of each result is read")
