"""Ops that repeat one after another, as the steps of a loop in Python leave them, and those of their gradient."""

from collections.abc import Hashable, Iterator, Mapping
from typing import NamedTuple

import numpy as np

from mlir_passes.ir.ops.combining import Combining
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Slice
from mlir_passes.ir.values import Block, Op, Opaque, Value
from mlir_passes.planning.periods import Repeat, narrowest_cut, repeats_in, stretches

FEWEST_STEPS = 5
# A step may read what this many steps before it have made.
_DEEPEST_MEMORY = 2
_LONGEST_STEP, _LARGEST_ENTRY = 512, 64


class Steps(NamedTuple):
    """`ops` are whole periods. An operand is a fixed number of ops back, or is the same throughout, or is an entry.

    Entries are small constants, or like slices of one tensor. A slice of a fixed value may also start anywhere.
    """

    ops: list[Op]
    period: int
    # For each operand of each op of a period, how many ops back it is made, or 0.
    distances: list[list[int]]


def steps_in(block: Block, shortest: int, tensors: Mapping[Value, Hashable] | None = None) -> Iterator[Steps]:
    """Each has `shortest` ops or more, and they may overlap. Values that share one of `tensors` count as its slices."""
    ops = [op for op in block.operations[:-1] if not op.is_constant]
    if len(ops) < shortest:
        return
    numbers: dict[Hashable, int] = {}
    kinds = [numbers.setdefault(_kind(op), len(numbers)) for op in ops]
    places: dict[Value, int] = {op: place for place, op in enumerate(ops)}
    for repeat in repeats_in(kinds, FEWEST_STEPS, shortest, _LONGEST_STEP):
        start, stop, period = repeat
        wirings = [_wiring(op, places, period, tensors or {}) for op in ops[start:stop]]
        is_like = np.array([first == second for first, second in zip(wirings, wirings[period:])])
        for wired in stretches(is_like, period, FEWEST_STEPS, start):
            steps = _whole_steps(ops, wired, places)
            if len(steps.ops) >= max(shortest, FEWEST_STEPS * period):
                yield steps


def slice_behind(x: Value) -> Slice | None:
    source = x.operand if isinstance(x, Reshape) else x
    return source if isinstance(source, Slice) and set(source.strides) <= {1} else None


def _kind(op: Op) -> Op | tuple:
    """An op that cannot be repeated by a copy is like no other."""
    is_plain = not (op.has_effects or op.notes or isinstance(op, Opaque)) and op.several_results is None
    combiner = op.combiner if isinstance(op, Combining) else None
    if not is_plain or (op.regions and not combiner) or not all(x.type.is_regular for x in (op, *op.operands)):
        return op
    attrs = op.strides if isinstance(op, Slice) else op.attrs
    return type(op), op.type, attrs, combiner, tuple(x.type for x in op.operands)


def _distance(op: Op, x: Value, places: dict[Value, int], period: int) -> int:
    distance = places[op] - places.get(x, places[op])
    return distance if distance <= _DEEPEST_MEMORY * period else 0


def _wiring(op: Op, places: dict[Value, int], period: int, tensors: Mapping[Value, Hashable]) -> list[Hashable]:
    """Equal for ops whose operands one op in a loop can give."""
    found: list[Hashable] = []
    for x in op.operands:
        if distance := _distance(op, x, places, period):
            found.append(distance)
        elif x.splat is not None:
            found.append("splat")
        elif x.is_constant and (source := x.operand if isinstance(x, BroadcastInDim) else x).size <= _LARGEST_ENTRY:
            found.append((source.type, x.dims if isinstance(x, BroadcastInDim) else None))
        else:
            found.append((entry.operand, entry.type) if (entry := slice_behind(x)) else tensors.get(x, x))
    if isinstance(op, Slice) and (found != op.operands or not slice_behind(op)):
        found.append(op.attrs)
    return found


def _whole_steps(ops: list[Op], repeat: Repeat, places: dict[Value, int]) -> Steps:
    """They start where the least has to be carried from one to the next."""
    start, stop, period = repeat
    lengths: dict[int, int] = {}
    for op in ops[start : start + period]:
        for x in op.operands:
            if distance := _distance(op, x, places, period):
                place = (places[x] - start) % period
                lengths[place] = max(lengths.get(place, 0), distance)
    start += narrowest_cut([(place, length, ops[start + place].size) for place, length in lengths.items()], period)
    distances = [[_distance(op, x, places, period) for x in op.operands] for op in ops[start : start + period]]
    return Steps(ops[start : stop - (stop - start) % period], period, distances)
