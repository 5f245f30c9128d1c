"""Which parts of its operands a part of an op's result needs, and how to compute it from them."""

from collections.abc import Callable, Collection, Sequence
from functools import singledispatch
from typing import Any, NamedTuple

from mlir_passes.analysis.factors import factors_of
from mlir_passes.analysis.sizes.stand_ins import shape_of
from mlir_passes.ir.values import Op, Value
from mlir_passes.rewrite.builder import Builder
from mlir_passes.rules.common.along import restated
from mlir_passes.rules.optimize.demand.parts import Part, keeps_its_place, layout


class Shrunk(NamedTuple):
    """`build` gives the part `made` of each result from the parts in `needs`. `made` covers what was asked for."""

    made: Part
    needs: Sequence[tuple[Value, Part]]
    build: Callable[[Builder, list[Value]], Sequence[Value]]


@singledispatch
def step_for(op: Op, part: Part) -> Shrunk | None:
    """Picks go through the axes that pass. Ops that can take them through other axes too have steps of their own."""
    factors = factors_of(op)
    if factors is None:
        return None
    made = part
    if factors.roles or factors.keeps_rank:
        made = tuple(limited(op, part, list(filter(factors.passes, range(factors.rank)))))
    needs, labels = [], []
    for x, own in zip(op.operands, factors.operands):
        need = tuple([made[each] if factors.passes(each) else range(size) for each, size in zip(own, shape_of(x))])
        needs.append((x, need))
        labels.append(tuple([own[label] if isinstance(label, int) else label for label in layout(need)]))
    return Shrunk(made, needs, lambda b, operands: restated(b, op, operands, labels, layout(made)))


def limited(op: Op, part: Part, free: Collection[int], static: Collection[int] = ()) -> list[Any]:
    """The picks of `part` on the `free` axes, its ranges on the `static` ones, and all of the rest."""
    return [
        pick
        if (axis in free and keeps_its_place(part, axis)) or (axis in static and isinstance(pick, range))
        else range(size)
        for axis, (pick, size) in enumerate(zip(part, shape_of(op.results[0])))
    ]
