"""Following a value up through the ops that only repeat or rearrange it, without losing track of its axes."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from mlir_passes.datatypes.elements import Element
from mlir_passes.ir.combiners import Combiner, is_identity
from mlir_passes.ir.ops.combining import Reduce
from mlir_passes.ir.ops.elementwise import Convert
from mlir_passes.ir.ops.movement import BroadcastInDim, Reshape, Transpose
from mlir_passes.ir.values import Value
from mlir_passes.shapes.permutation import inverse, permute
from mlir_passes.shapes.reshape import without_unit_dims


class Placed(NamedTuple):
    """A value, with a label for each axis whose size is not 1. Equal labels mean the same index.

    Conversions are looked through as long as they lose nothing of `element`.
    """

    value: Any
    labels: tuple[Any, ...]
    element: Element

    @property
    def by_axis(self) -> list[Any]:
        """The label of each axis, and None for one of size 1."""
        labels = iter(self.labels)
        return [None if size == 1 else next(labels) for size in self.value.shape]

    def at(self, x: Value, by_axis: Sequence[Hashable] | None = None) -> "Placed":
        """The source of `x`, which has the shape of this value unless its labels are given."""
        return source_of(labelled(x, self.by_axis if by_axis is None else by_axis, self.element))


def labelled(x: Value, by_axis: Sequence[Hashable], element: Element) -> Placed:
    return Placed(x, tuple([label for label, size in zip(by_axis, x.shape) if size != 1]), element)


def whole(x: Value) -> Placed:
    """`x` with the numbers of its axes for labels."""
    return labelled(x, range(x.rank), x.element)


def step_up(placed: Placed) -> Placed | None:
    """The operand, if the value only repeats, rearranges or widens it."""
    x, element = placed.value, placed.element
    if isinstance(x, BroadcastInDim):
        return labelled(x.operand, permute(placed.by_axis, x.dims), element)
    if isinstance(x, Transpose):
        return labelled(x.operand, permute(placed.by_axis, inverse(x.permutation)), element)
    if isinstance(x, Reshape) and without_unit_dims(x.shape) == without_unit_dims(x.operand.shape):
        return Placed(x.operand, placed.labels, element)
    if isinstance(x, Convert) and all(y.element.is_float and y.element.holds_all_of(element) for y in (x, x.operand)):
        return Placed(x.operand, placed.labels, element)
    return None


def source_of(placed: Placed) -> Placed:
    while above := step_up(placed):
        placed = above
    return placed


def reduced(placed: Placed, combiner: Combiner, over: Sequence[Hashable]) -> Placed | None:
    """What the value reduces, if it does so with `combiner` alone. The axes that go get the labels `over`."""
    op = placed.value
    if not isinstance(op, Reduce) or op.combiner is not combiner or not is_identity(op.init, combiner):
        return None
    gone = [axis for axis in sorted(op.dims) if op.operand.shape[axis] != 1]
    if len(gone) != len(over):
        return None
    kept, new = iter(placed.by_axis), dict(zip(gone, over))
    return placed.at(op.operand, [new.get(axis) if axis in op.dims else next(kept) for axis in range(op.operand.rank)])


def missing(part: Placed, full: Placed) -> tuple[Any, ...]:
    """The labels of `full` along which `part` only repeats."""
    return tuple([label for label in full.labels if label not in part.labels])
