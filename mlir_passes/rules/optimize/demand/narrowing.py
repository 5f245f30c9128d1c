"""Computing only the parts of values that slices and gathers read."""

from collections.abc import Sequence

from mlir_passes.analysis.cost.ops import FUSIBLE, arithmetic_time, size_in_bytes
from mlir_passes.analysis.sizes.stand_ins import shape_of, size_of
from mlir_passes.datatypes.types import tensor_type
from mlir_passes.ir.ops.dynamic import DynamicReshape
from mlir_passes.ir.ops.movement import Concatenate, Reshape
from mlir_passes.ir.values import Op, Result, Value, producer_of
from mlir_passes.rewrite.base import Cheapest, Decline, Outcome
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rewrite.phases import OPTIMIZE
from mlir_passes.rewrite.rule import group, rule
from mlir_passes.rules.common.along import Broadcast
from mlir_passes.rules.common.constants import splat_like
from mlir_passes.rules.optimize.demand.parts import Part, covers, held_shape, held_size, whole
from mlir_passes.rules.optimize.demand.readers import Reader, as_result, part_read
from mlir_passes.rules.optimize.demand.region import MOST_READERS, Demand
from mlir_passes.rules.optimize.demand.steps import Shrunk, step_for
from mlir_passes.rules.optimize.demand.taking import taken

group("demand", OPTIMIZE)

# Back ends fuse a slice with elementwise work themselves, so more ops are worth it only to save this many kernels.
_LEAST_FUSED_SAVING = 100


@rule("compute-only-what-is-read", priority=10, dynamic=True)
def compute_only_what_is_read(op: Reader, b: Builder) -> Outcome:
    """slice(f(x)) -> f(slice(x)), and so for dynamic slices and gathers, back to where all of a value is needed"""
    x, source = op.operand, producer_of(op.operand)
    if source is None or not source.operands or size_of(op) >= size_of(x):
        return Decline("it reads no less than all, or what it reads is not computed")
    if x.use_count > MOST_READERS or any(isinstance(u, Reader) and u.position > op.position for u, _ in x.uses):
        return Decline("a later reader of the same value decides")
    part = part_read(op)
    if part is None:
        return Decline("it gathers windows that are neither one element nor a whole axis")
    region = Demand(op, part, b.figures)
    if op not in region.readers:
        return Decline("all of the operand is needed")
    if not _is_worthwhile(region, b):
        return Decline("only a little elementwise work would be saved")
    return Cheapest(lambda: _Narrowing(region, b).replacements())


def _is_worthwhile(region: Demand, b: Builder) -> bool:
    saving = 0.0
    for op, steps in region.steps.items():
        if not isinstance(op, (*FUSIBLE, Reshape, DynamicReshape, Concatenate)):
            return True
        if not isinstance(op, Reshape | DynamicReshape | Broadcast):
            time = max(arithmetic_time(op, b.figures), b.figures.moving(size_in_bytes(op)))
            saving += time * (1 - sum(held_size(step.made) for step in steps) / size_of(op))
    return saving > _LEAST_FUSED_SAVING * b.figures.kernel


class _Narrowing:
    """Each step is built just before the first reader that needs it, since that is where its indices are known."""

    def __init__(self, region: Demand, b: Builder) -> None:
        self._region, self._b = region, b
        self._built: dict[tuple[Op, Part], Sequence[Value]] = {}

    def replacements(self) -> dict[Value, Value]:
        found: dict[Value, Value] = {}
        for reader in sorted(self._region.readers, key=lambda op: op.position):
            x, part = reader.operands[0], self._region.readers[reader]
            for op, step in self._missing(x, part):
                with self._b.before(reader):
                    self._b.source = op
                    self._built[op, step.made] = step.build(self._b, [self._part_of(*need) for need in step.needs])
            with self._b.before(reader):
                found[reader] = as_result(self._b, reader, part, self._part_of(x, part))
        return found

    def _source(self, x: Value, part: Part) -> tuple[Op, Shrunk] | None:
        op = producer_of(x)
        if op is None or op not in self._region.steps:
            return None
        return op, next(step for step in self._region.steps[op] if covers(step.made, part, shape_of(x)))

    def _missing(self, x: Value, part: Part) -> list[tuple[Op, Shrunk]]:
        found: dict[tuple[Op, Part], tuple[Op, Shrunk]] = {}
        waiting = [(x, part)]
        while waiting:
            if source := self._source(*waiting.pop()):
                op, step = source
                if (op, step.made) not in found and (op, step.made) not in self._built:
                    found[op, step.made] = source
                    waiting += step.needs
        return sorted(found.values(), key=lambda source: source[0].position)

    def _part_of(self, x: Value, part: Part) -> Value:
        b = self._b
        if source := self._source(x, part):
            op, step = source
            return taken(b, self._built[op, step.made][x.index if isinstance(x, Result) else 0], step.made, part)
        if part != whole(shape_of(x)):
            if x.splat is not None:
                return splat_like(x, tensor_type(held_shape(part), x.element), b)
            # A broadcast that others need is never stored, so it is made again at no cost.
            if isinstance(x, Broadcast) and (again := step_for(x, part)):
                return again.build(b, [self._part_of(*again.needs[0])])[0]
        return taken(b, x, whole(shape_of(x)), part)
