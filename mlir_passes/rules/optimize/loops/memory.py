"""Batching trades memory for time. These are the limits of that trade."""

from collections.abc import Mapping

from mlir_passes.analysis.cost.change import price_of
from mlir_passes.analysis.cost.ops import size_in_bytes
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Slice
from mlir_passes.ir.values import Op, Unsupported, Value, producer_of
from mlir_passes.rewrite.builder import Builder

OVER_THE_LIMIT = "a batch would exceed the batch limit"
# The values of one trip stay in the cache. A larger stack needs fresh pages, which cost this many passes over it.
_CACHES_TO_SPILL, _PASSES_TO_SPILL = 2, 6
# A profile may turn work on a value of this many caches into a loop, which must then stay one.
_CACHES_TO_LOOP = 16


def check_memory(b: Builder, replacements: Mapping[Value, Value]) -> None:
    """Raises `Unsupported` if the new ops need a value that is too large, or larger than their gain is worth."""
    largest = _largest_new_value(set(b.built), set(replacements.values()))
    if largest > b.batch_limit:
        raise Unsupported(OVER_THE_LIMIT)
    caches = largest / b.figures.cache_bytes
    if b.profile and caches > _CACHES_TO_LOOP:
        raise Unsupported("a batch would be far larger than the cache")
    spilling = b.figures.moving(_PASSES_TO_SPILL * largest)
    if caches > _CACHES_TO_SPILL and price_of(replacements, b.built, b.figures).saving < spilling:
        raise Unsupported("a batch would leave the cache for too little gain")


def _largest_new_value(built: set[Op], results: set[Value]) -> int:
    """In bytes. The results took their memory before, and views of other values take none."""
    largest, waiting = 0, list(results)
    while waiting:
        op = producer_of(waiting.pop())
        if op is None or op not in built:
            continue
        built.remove(op)
        if isinstance(op, Reshape) and op in results:
            results.add(op.operand)
        if not isinstance(op, Reshape | BroadcastInDim | Slice) and op.splat is None:
            largest = max([largest, *(size_in_bytes(x) for x in op.results if x not in results)])
        waiting += op.operands
        waiting += [x for block in op.regions for inner in block.operations for x in inner.operands]
    return largest
