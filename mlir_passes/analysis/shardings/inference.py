"""The splits that Shardy may give to values that state none. It carries them along factors, in both directions."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from mlir_passes.analysis.shardings.ops import split_factors
from mlir_passes.datatypes.sharding import Sharding, Split
from mlir_passes.ir.axes import Role
from mlir_passes.ir.ops.control import Call, ControlFlow, While
from mlir_passes.ir.values import Op, Value

Dimension = tuple[Value, int]
# For a stated sharding that cannot be read. No mesh has such an axis.
_UNREAD: Split = ("",)


class Inference:
    def __init__(self, graph: Any, stated: dict[Value, Sharding | None], wanted: dict[Value, Sharding | None]) -> None:
        """A `stated` sharding is fixed. A `wanted` one is asked of a value by what reads it. None cannot be read."""
        self._leaders: dict[Dimension, Dimension] = {}
        offered: list[tuple[Dimension, Split]] = []
        for x, sharding in wanted.items():
            offered += [((x, axis), _UNREAD if sharding is None else sharding[axis]) for axis in range(x.rank)]
        for op in graph.live_ops():
            for linked in _linked(op, graph.function_bodies.get):
                free = [(x, axis) for x, axis in linked if x not in stated and x.shape[axis] != 1]
                for each in free[1:]:
                    self._leaders[self._leader(each)] = self._leader(free[0])
                fixed = [_UNREAD if (own := stated[x]) is None else own[axis] for x, axis in linked if x in stated]
                offered += [(each, split) for each in free[:1] for split in fixed]
        self._splits: dict[Dimension, set[Split]] = {}
        for dimension, split in offered:
            if split:
                self._splits.setdefault(self._leader(dimension), set()).add(split)

    def of(self, x: Value) -> Sharding | None:
        """None if it could go more than one way."""
        choices = [self._splits.get(self._leader((x, axis)), {()}) for axis in range(x.rank)]
        axes = [axis for splits in choices for split in splits for axis in split or ()]
        is_clear = all(len(splits) == 1 for splits in choices) and len(set(axes)) == len(axes) and "" not in axes
        return tuple([next(iter(splits)) for splits in choices]) if is_clear else None

    def _leader(self, dimension: Dimension) -> Dimension:
        while (above := self._leaders.get(dimension, dimension)) != dimension:
            self._leaders[dimension] = self._leaders.get(above, above)
            dimension = above
        return dimension


def _linked(op: Op, body_of: Callable[[str], Any]) -> Iterator[list[Dimension]]:
    """Sets of dimensions that take the same split."""
    if isinstance(op, While):
        yield from _alike(op.operands, op.results, op.cond.arguments, op.body.arguments, op.body.returned)
    elif isinstance(op, ControlFlow):
        yield from _alike(op.results, *(block.returned for block in op.regions))
    elif isinstance(op, Call) and (body := body_of(op.callee)):
        yield from _alike(op.operands, body.arguments)
        yield from _alike(op.results, body.returned)
    elif factors := op.results and split_factors(op):
        labelled = [*zip(op.operands, factors.operands), *[(x, range(factors.rank)) for x in op.results]]
        yield from _by_key(
            (factor, (x, axis))
            for x, own in labelled
            if not x.is_constant
            for axis, factor in enumerate(own)
            if factors.role(factor) not in (Role.WHOLE, Role.INDEXED)
        )
    elif op.results:
        values = [x for x in (*op.operands, *op.results) if x.type.is_plain]
        yield from _by_key((size, (x, axis)) for x in values for axis, size in enumerate(x.shape))


def _alike(*lists: Sequence[Value]) -> Iterator[list[Dimension]]:
    for values in zip(*lists):
        for axis in range(values[0].rank if all(x.type.is_plain for x in values) else 0):
            yield [(x, axis) for x in values if not x.is_constant]


def _by_key(pairs: Iterable[tuple[Any, Dimension]]) -> Iterator[list[Dimension]]:
    groups: dict[Any, list[Dimension]] = {}
    for key, dimension in pairs:
        groups.setdefault(key, []).append(dimension)
    return iter(groups.values())
