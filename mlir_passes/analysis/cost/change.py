"""What a rewrite saves and what it adds. A value that something else still needs is not saved."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from mlir_passes.analysis.cost.figures import Figures
from mlir_passes.analysis.cost.ops import element_bytes
from mlir_passes.analysis.cost.subgraph import Estimate
from mlir_passes.analysis.shardings.values import shardings_of
from mlir_passes.ir.ops.movement import Reshape
from mlir_passes.ir.values import Op, Value, producer_of


class Price(NamedTuple):
    """The estimated seconds of the ops that go, and of those that come."""

    before: float
    after: float
    # Reshapes and constants aside.
    added_ops: int = 0

    @property
    def saving(self) -> float:
        return self.before - self.after


def price_of(replacements: Mapping[Value, Value], built: Sequence[Op], figures: Figures) -> Price:
    """`built` are the new ops, which stand in the program although nothing old reads them yet."""
    going, new = ops_exchanged(replacements, built)
    old_estimate, new_estimate = estimates_for(replacements, built, going, new, figures)
    before, after = old_estimate.of_ops(going), new_estimate.of_ops(new)
    if built and (shardings := shardings_of(built[0].block.graph)) and shardings.is_split:
        sent = shardings.derive_all(built)
        before += sum(figures.sending(shardings.sent_by([op]) * element_bytes(op)) for op in going)
        after += sum(figures.sending(sent[op].sent * element_bytes(op)) for op in new)
    return Price(before, after, _count(new) - _count(going))


def estimates_for(
    replacements: Mapping[Value, Value], built: Sequence[Op], going: Iterable[Op], new: Iterable[Op], figures: Figures
) -> tuple[Estimate, Estimate]:
    """Of the program without the rewrite, and with it."""
    inherited: dict[Value, list[Op]] = {}
    for old, value in replacements.items():
        inherited.setdefault(value, []).extend(user for user, _ in old.uses)
    function_times: dict[str, float] = {}
    made = set(built)
    unneeded = {op for op in made.difference(new) if not _is_within(op, made)}
    return (
        Estimate(figures, made, None, function_times),
        Estimate(figures, {*going, *unneeded}, inherited, function_times),
    )


def _count(ops: Iterable[Op]) -> int:
    return sum(not isinstance(op, Reshape) and not op.is_constant for op in ops)


def ops_exchanged(
    replacements: Mapping[Value, Value], built: Sequence[Op], unused: Sequence[Value] = ()
) -> tuple[dict[Op, None], dict[Op, None]]:
    """The outermost ops that would go, with those that make the `unused` values, and those that would come."""
    new = _needed(list(replacements.values()), set(built))
    stray = set() if unused else {op for op in built if op not in new and not _is_within(op, new)}
    return _dying(replacements, unused, stray), new


def _needed(waiting: list[Value], built: set[Op]) -> dict[Op, None]:
    """The outermost built ops that these values depend on."""
    found: dict[Op, None] = {}
    while waiting:
        op = producer_of(waiting.pop())
        if op in built and op not in found and op.block.owner not in built:
            found[op] = None
            waiting += _values_read(op)
    return found


def _dying(replacements: Mapping[Value, Value], unused: Sequence[Value], stray: set[Op]) -> dict[Op, None]:
    """The old ops that nothing would use any more."""
    lost: Counter[Value] = Counter(x for op in stray if not _is_within(op, stray) for x in _values_read(op))
    kept = set(replacements.values())
    found: dict[Op, None] = {}
    waiting = [*replacements, *unused]
    while waiting:
        op = producer_of(waiting.pop())
        if op is None or op in found or _is_within(op, found):
            continue
        if all(x not in kept and (x in replacements or lost[x] == x.use_count) for x in op.results):
            found[op] = None
            for x in _values_read(op):
                lost[x] += 1
                waiting.append(x)
    return found


def _values_read(op: Op) -> Iterator[Value]:
    yield from op.operands
    for block in op.regions:
        for inner in block.operations:
            yield from _values_read(inner)


def _is_within(op: Op, owners: Mapping[Op, None] | set[Op]) -> bool:
    owner = op.block.owner
    while owner is not None and owner not in owners:
        owner = owner.block.owner
    return owner is not None
