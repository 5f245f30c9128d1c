"""The ops before some readers of which only parts are needed, found by a walk from users to operands."""

from heapq import heappop, heappush
from itertools import count
from math import prod

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.ops import dot_time, element_bytes
from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.stand_ins import shape_of, size_of
from mlir_passes.ir.axes import Role
from mlir_passes.ir.ops.products import DotGeneral
from mlir_passes.ir.values import Op, Value, producer_of
from mlir_passes.rules.optimize.demand import movement_steps, window_steps  # noqa: F401  (register their steps)
from mlir_passes.rules.optimize.demand.parts import Part, held_size, merged
from mlir_passes.rules.optimize.demand.readers import Reader, part_read
from mlir_passes.rules.optimize.demand.steps import Shrunk, step_for

MOST_READERS = 64
# An op is computed in at most this many pieces.
_MOST_PARTS = 4
# How many ops a search for further readers may visit, and how often the walk starts again with those that it finds.
_MOST_AHEAD, _MOST_WALKS = 12, 4


class Demand:
    def __init__(self, reader: Op, part: Part, figures: Figures) -> None:
        self._block, self._figures = reader.block, figures
        self.readers: dict[Op, Part] = {reader: part}
        # The ops that go, each with the steps that replace it.
        self.steps: dict[Op, list[Shrunk]] = {}
        for _ in range(_MOST_WALKS):
            further = self._walk()
            if not further:
                break
            self.readers |= further
        self.readers = {op: part for op, part in self.readers.items() if self._is_served(op)}

    def _is_served(self, reader: Op) -> bool:
        return reader not in self.steps and producer_of(reader.operands[0]) in self.steps

    def _walk(self) -> dict[Op, Part]:
        """Returns readers that would let it go on where it had to stop."""
        self.steps = {}
        further: dict[Op, Part] = {}
        wanted: dict[Op, list[Part]] = {}
        waiting: list[tuple[list[float], int, Op]] = []
        ticks = count()

        def want(x: Value, part: Part) -> None:
            op = producer_of(x)
            if op is not None and op.block is self._block:
                if op not in wanted:
                    heappush(waiting, ([-each for each in op.position], next(ticks), op))
                wanted.setdefault(op, []).append(part)

        for reader, part in self.readers.items():
            want(reader.operands[0], part)
        while waiting:
            op = heappop(waiting)[2]
            if op in self.readers or not _may_shrink(op, wanted[op]):
                continue
            others = [use for x in op.results for use in x.uses if not self._is_inside(*use)]
            found = self._readers_after(others)
            if found is None:
                continue
            if any(user not in found for user, _ in others):
                further |= {reader: part for reader, part in found.items() if reader not in self.readers}
            elif steps := self._steps_of(op, [*wanted[op], *(found[user] for user, _ in others)]):
                self.readers |= found
                self.steps[op] = steps
                for step in steps:
                    for x, part in step.needs:
                        want(x, part)
        return further

    def _is_inside(self, user: Op, index: int) -> bool:
        return user in self.steps or (index == 0 and user in self.readers)

    def _readers_after(self, uses: list[tuple[Op, int]]) -> dict[Op, Part] | None:
        """The readers in which all of these uses soon end, or None if some use does not."""
        found: dict[Op, Part] = {}
        waiting, seen = uses[:], set()
        while waiting:
            user, index = waiting.pop()
            if user.block is not self._block:
                return None
            if index == 0 and isinstance(user, Reader) and (part := part_read(user)) is not None:
                found[user] = part
            elif user not in seen and user not in self.steps:
                seen.add(user)
                if len(seen) > _MOST_AHEAD or user.is_unused or any(x.use_count > MOST_READERS for x in user.results):
                    return None
                waiting += [use for x in user.results for use in x.uses]
        return found

    def _steps_of(self, op: Op, parts: list[Part]) -> list[Shrunk] | None:
        result, steps = op.results[0], []
        for part in merged(parts, shape_of(result), _MOST_PARTS):
            if held_size(part) >= size_of(result) or (step := step_for(op, part)) is None:
                return None
            steps.append(step)
        if sum(held_size(step.made) for step in steps) >= size_of(result):
            return None
        return None if isinstance(op, DotGeneral) and op.is_static and not self._pays(op, steps) else steps

    def _pays(self, op: DotGeneral, steps: list[Shrunk]) -> bool:
        """A part of a weight must be copied out, which may take longer than the arithmetic that is saved."""
        figures, width = self._figures, element_bytes(op.lhs)
        summed = prod(op.lhs.shape[axis] for axis in op.axes.lhs_contracting_dimensions)
        time = 0.0
        for step in steps:
            sizes = {x: held_size(part) for x, part in step.needs}
            time += max(
                2 * held_size(step.made) * summed / figures.dot_rate, figures.moving(sum(sizes.values()) * width)
            )
            stored = [x for x, size in sizes.items() if size != x.size and (x.is_constant or not producer_of(x))]
            time += figures.moving(2 * width * sum(sizes[x] for x in stored))
        return time < dot_time(op, figures)


def _may_shrink(op: Op, parts: list[Part]) -> bool:
    result = op.results[0]
    if not (op.operands and result.type.is_plain and all(x.size != 0 for x in op.operands)):
        return False
    if not op.is_static and not _passes_dynamic_axes(op):
        return False
    if op.captures or any(x.use_count > MOST_READERS for x in op.results) or (op.regions and op.has_effects):
        return False
    return all(x.shape == result.shape for x in op.results) and max(map(held_size, parts)) < size_of(result)


def _passes_dynamic_axes(op: Op) -> bool:
    """Whether no step would cut or pad one."""
    factors = factors_of(op)
    if factors is None:
        return False
    labelled = [*zip(op.operands, factors.operands), (op.results[0], range(factors.rank))]
    dynamic = (factor for x, own in labelled for factor, size in zip(own, x.shape) if size is None)
    return not any(factors.role(factor) is Role.WINDOWED for factor in dynamic)
