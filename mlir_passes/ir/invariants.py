"""What holds of a graph between rewrites. Nothing else is taken for granted.

1. Mirror. Each live op has one view, with the same name, operands and result types, in the same block.
2. Order. `position` sorts the ops of a block as MLIR has them, and each value is made before it is read.
3. Uses. `use_count` and `uses` count exactly the operands of live ops.
4. Numbering. An op's `known_as` is None, or the key under which its block lists it, which starts with its identity.
   An edit takes the number away, and the driver looks at an op without one afresh.
5. No dead ops. MLIR's driver would erase one and not tell. So a pure op goes with its last use, and an unused op of
   unknown effects gets a `Pin` as a user.
6. Analyses hold facts about values, and a rewrite keeps every value that it leaves, so no fact goes stale. The one
   exception is `restate`, which may rearrange the elements of a float tensor; no analysis knows those by position.
   An analysis of who reads a value registers with `Graph.followers`.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from typing import Any

from mlir_passes.ir.values import Block, Op, Opaque, Value, is_available_at


def check_blocks(blocks: Iterable[Block], views: Mapping[Any, Value]) -> None:
    """The blocks must hold all users of their values."""
    ops = list(_ops_in(blocks))
    read = Counter(value for op in ops for value in op.operands)
    for op in ops:
        operation = op.operation
        _require(operation.name == op.name, op, "has another name in MLIR")
        _require([views[raw] for raw in operation.operands] == op.operands, op, "has other operands in MLIR")
        types = [op.block.graph.codecs.types[raw.type] for raw in operation.results]
        _require(types == [result.type for result in op.results], op, "has other types in MLIR")
        for value in op.operands:
            is_ordered = isinstance(op, Opaque) or value.block is not op.block or is_available_at(value, op)
            _require(value.is_alive and is_ordered, op, "reads a value that is gone, or is made later")
        for value in (*op.results, *(argument for block in op.regions for argument in block.arguments)):
            _require(value.use_count == len(value.uses) == read[value], op, "has its uses miscounted")
        if op.known_as:
            identity = op.identity() or op.known_as
            is_listed = op.block.known.get(op.known_as) is op and op.known_as[: len(identity)] == identity
            _require(is_listed, op, "is listed under a stale identity")
        is_dead = op.is_unused and op.results and not op.has_effects and not isinstance(op, Opaque)
        _require(not is_dead, op, "is dead")


def _ops_in(blocks: Iterable[Block]) -> Iterator[Op]:
    for block in blocks:
        ops = block.operations
        raws = [view.operation for view in block.raw.operations]
        for op in ops:
            _require(op.block is block and len(ops) == len(raws), op, "is in a block that MLIR has otherwise")
        for op, raw in zip(ops, raws):
            _require(op.operation == raw, op, "is elsewhere in MLIR")
        for first, second in pairwise(ops):
            _require(first.position < second.position, second, "shares its position")
        for op in ops:
            yield op
            yield from _ops_in(op.regions)


def _require(holds: object, op: Op, fault: str) -> None:
    if not holds:
        raise AssertionError(f"{op!r} {fault}")
